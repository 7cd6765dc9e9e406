"""The commands of the other programs."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .processes import Job, Words


@dataclass(frozen=True)
class Peer:
    name: str
    job: Callable[[Path, Path], Job]  # From the folder of inputs, and that of the outputs or the files to compare with.
    takes_batches: bool = True


def only_file(folder: Path) -> Path:
    (path,) = folder.iterdir()
    return path


def pillow(action: str) -> Peer:
    words = [sys.executable, str(Path(__file__).with_name("pillow_peer.py")), action]
    return Peer("Pillow", lambda source, other: Job([*words, source, other], None if action == "compare" else other))


def mogrify_dds(compression: str, *options: str) -> Peer:
    words = ["-format", "dds", "-define", f"dds:compression={compression}", *options]

    def job(source: Path, output: Path) -> Job:
        return Job(["mogrify", "-path", output, *words, *sorted(source.iterdir())], output)

    return Peer("ImageMagick", job)


def nvcompress(*options: str) -> Peer:
    def job(source: Path, output: Path) -> Job:
        path = only_file(source)
        words: Words = ["nvcompress", "-nocuda", "-fast", *options, path, output / f"{path.stem}.dds"]
        return Job(words, output)

    return Peer("nvcompress -fast", job, takes_batches=False)
