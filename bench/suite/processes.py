"""Running programs, and measuring their time and memory."""

import json
import math
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "build/bin"
RETROTEX = PROGRAMS / "retrotex"
BASELINE_PROGRAMS = Path(os.environ["RETROTEX_BASELINE"])  # Those of version 0.1.0.
ENVIRONMENT = os.environ | {"MAGICK_THREAD_LIMIT": "1", "OMP_NUM_THREADS": "1"}

LONG_ROUND_SECONDS = 3

Words = Sequence[str | Path]


@dataclass(frozen=True)
class Job:
    """A command, and the folder that it writes to, which is emptied before each run."""

    words: Words
    output: Path | None = None
    worst_status: int = 0  # A comparison that finds a difference exits with 1.

    def empty_output(self) -> None:
        if self.output:
            shutil.rmtree(self.output, ignore_errors=True)
            self.output.mkdir(parents=True)

    def run(self, stdout: int = subprocess.PIPE) -> str:
        done = subprocess.run(self.words, stdout=stdout, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT)
        if not 0 <= done.returncode <= self.worst_status:
            sys.exit(f"{' '.join(map(str, self.words[:12]))} failed:\n{done.stderr[-2000:]}")
        return done.stdout


def converting(source: Path, output: Path, options: Words, threads: int = 1, programs: Path = PROGRAMS) -> Job:
    return Job([programs / "retrotex", "convert", source, "-o", output, *options, "-j", str(threads)], output)


@dataclass(frozen=True)
class Times:
    cpu_ms: float = math.inf
    wall_ms: float = math.inf


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def improved(best: Times, job: Job) -> Times:
    job.empty_output()
    cpu_start, wall_start = children_cpu_seconds(), time.perf_counter()
    job.run(subprocess.DEVNULL)
    cpu_seconds, wall_seconds = children_cpu_seconds() - cpu_start, time.perf_counter() - wall_start
    return Times(min(best.cpu_ms, cpu_seconds * 1000), min(best.wall_ms, wall_seconds * 1000))


def race(*jobs: Job, seconds: float = 0.25) -> list[Times]:
    """Runs the jobs by turns, and gives the best times of each.

    There are up to ten rounds that start within `seconds`. A second starts later too, unless the first was very long:
    a virtual machine is slow to hand out memory that has been idle. For that reason, too, the order alternates.
    """
    best = [Times() for _ in jobs]
    start = time.perf_counter()
    for done in range(1, 11):
        for index in range(len(jobs))[:: 1 if done % 2 else -1]:
            best[index] = improved(best[index], jobs[index])
        if time.perf_counter() - start > (seconds if done > 1 else LONG_ROUND_SECONDS):
            break
    return best


def in_memory_ms(verb: str, source: Path, arguments: Words, programs: Path = PROGRAMS) -> float:
    """The CPU time of a command's work in the library, on files that are already loaded."""
    return 1000 * float(Job([programs / "retrotex_in_memory", verb, source, *arguments]).run())


def peak_megabytes(job: Job) -> float:
    # A child of this process would inherit its peak, so a small program stands between them.
    job.empty_output()
    words: Words = ["/usr/bin/time", "--format", "%M", "--output", "/dev/stdout", *job.words]
    output = Job(words, worst_status=job.worst_status).run()
    return int(output.split()[-1]) * 1024 / 1e6


def pooled_psnr(first: Path, second: Path) -> float | None:
    """Over the RGB of two folders of textures of one size. None where they are the same."""
    lines = Job([RETROTEX, "compare", first, second, "--json"], worst_status=1).run().splitlines()
    errors = [10 ** (-(json.loads(line)["psnr_rgb"] or math.inf) / 10) for line in lines]
    return -10 * math.log10(sum(errors) / len(errors)) if any(errors) else None
