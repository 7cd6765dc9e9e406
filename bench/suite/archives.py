"""Archives the size of a retail texture pack, and with ten times its members."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .batches import within_memory
from .processes import RETROTEX, Job, converting, race
from .rows import Case, Row
from .workloads import TPC, Workload, Workloads

MEMBERS = 3300
# Ten times the members may take this much more than ten times as long.
SLACK = 1.5


def packing(source: Path, output: Path) -> Job:
    return Job([RETROTEX, "convert", source, "-o", output / "pack.erf", "-j", "2"], output)


def archive_of(workload: Workload) -> Path:
    folder = workload.folder / "archive"
    if not folder.exists():
        packing(workload.files(TPC), folder).run()
    return folder / "pack.erf"


def job_on(action: str, workload: Workload, output: Path) -> Job:
    if action == "info":
        return Job([RETROTEX, "info", archive_of(workload), "-j", "2"])
    if action == "packing":
        return packing(workload.files(TPC), output)
    return converting(archive_of(workload), output, ["--to", "dds"], threads=2)


def info(workload: Workload, output: Path) -> Row:
    (times,) = race(job_on("info", workload, output), seconds=1)
    return Row("ms elapsed", times.wall_ms, target="at most 250 ms", met=times.wall_ms <= 250)


def growth(action: str, workload: Workload, tenth: Workload, output: Path) -> Row:
    jobs = job_on(action, workload, output), job_on(action, tenth, output)
    whole, part = (times.cpu_ms for times in race(*jobs, seconds=2))
    target = f"at most {10 * SLACK:.0f} times as long"
    return Row("ms", whole, None, "a tenth of it", part, target=target, met=whole <= 10 * SLACK * part)


def memory(action: str, workload: Workload, output: Path) -> Row:
    return within_memory(job_on(action, workload, output), 2 * workload.rgba_megabytes)


def cases(workloads: Workloads) -> Iterator[Case]:
    output = workloads.our_output
    # As DXT1 with mips, these textures make 400 MB.
    pack, crowded = workloads.of(MEMBERS, 512, 356), workloads.of(10 * MEMBERS, 32)
    yield f"archive, info, {pack.name}", partial(info, pack, output)
    for workload in (pack, crowded):
        tenth = workloads.of(workload.count // 10, *workload.size)
        for action in ("info", "to DDS", "packing"):
            yield f"archive growth, {action}, {workload.name}", partial(growth, action, workload, tenth, output)
            if action != "info":
                yield f"archive memory, {action}, {workload.name}", partial(memory, action, workload, output)
