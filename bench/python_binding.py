#!/usr/bin/env python3
"""Times the installed retrotex package against the C++ library, and its Pillow plugin against Pillow's DDS reader.

usage: scripts/check-python --wheel-only && pip install dist/retrotex-*.whl && bench/python_binding.py
Times are the least CPU time of one call on one thread, except that threads are compared by the clock.
"""

import io
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

import retrotex
import retrotex.pillow

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-python"
CALLS_BY_SIDE = {64: 1000, 256: 100, 2048: 4}
ROUNDS = 5

Work = Callable[[], object]


def least_seconds(work: Work, calls: int, clock: Callable[[], float] = time.thread_time) -> float:
    def once() -> float:
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(calls))


def race(label: str, ours: Callable[[], float], peer: Callable[[], float]) -> None:
    our_seconds, peer_seconds = map(min, zip(*[(ours(), peer()) for _ in range(ROUNDS)]))
    print(f"  {label:<28}{our_seconds * 1e6:>12.1f} us{peer_seconds * 1e6:>12.1f} us{our_seconds / peer_seconds:>8.2f}")


def make_texture(side: int, folder: Path) -> Path:
    tile = np.asarray(retrotex.open(ROOT / "samples/bricks.tpc").decode())
    tiles = -(-side // len(tile))
    # Grain keeps the encoder off its short cut for texels that were DXT before.
    grain = np.random.default_rng(1).integers(0, 8, (side, side, 3), dtype=np.uint8)
    texels = np.tile(tile, (tiles, tiles, 1))[:side, :side, :3] ^ grain
    path = folder / str(side) / "bricks.tpc"
    retrotex.from_array(texels.data).save(path)
    return path


def against_library(path: Path, calls: int) -> None:
    texture, content = retrotex.open(path), path.read_bytes()
    picture = retrotex.from_array(texture.decode())
    operations: dict[str, Work] = {
        "open path": lambda: retrotex.open(path),
        "open bytes": lambda: retrotex.open(content),
        "decode": lambda: texture.decode(threads=1),
        "encode": lambda: picture.convert(to="tpc", threads=1),
    }
    for name, work in operations.items():
        command = [str(BUILD / "bin/library_timer"), name, str(path), str(calls)]
        race(f"{name} / library", lambda: least_seconds(work, calls), lambda: float(subprocess.check_output(command)))


def against_pillow(path: Path, calls: int) -> None:
    standard = path.with_suffix(".dds")
    retrotex.open(path).save(standard)

    def loading(source: Path | bytes) -> Callable[[], float]:
        def load() -> None:
            Image.open(io.BytesIO(source) if isinstance(source, bytes) else source).load()

        # The plugin may use several threads.
        return lambda: least_seconds(load, calls, time.process_time)

    race("Image.open path / its DDS", loading(path), loading(standard))
    race("Image.open bytes / its DDS", loading(path.read_bytes()), loading(standard.read_bytes()))


def against_one_thread(path: Path, calls: int) -> None:
    picture = retrotex.from_array(retrotex.open(path).decode())

    def encode_share(share: int) -> None:
        for _ in range(share):
            picture.convert(to="tpc", threads=1)

    def encoding(threads: int) -> Callable[[], float]:
        def encode_all() -> None:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(encode_share, [calls // threads] * threads))

        return lambda: least_seconds(encode_all, 3, time.perf_counter) / calls

    race("encode, 2 threads / 1", encoding(2), encoding(1))


def main() -> None:
    subprocess.run(["cmake", "--build", BUILD, "--target", "library_timer"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as scratch:
        for side, calls in CALLS_BY_SIDE.items():
            print(f"DXT1 TPC of {side}x{side}")
            path = make_texture(side, Path(scratch))
            for comparison in (against_library, against_pillow, against_one_thread):
                comparison(path, calls)


if __name__ == "__main__":
    main()
