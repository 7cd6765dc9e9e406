"""The targets for whole processes: batches against Pillow and ImageMagick, threads, and memory."""

import filecmp
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from .peers import Peer, mogrify_dds, pillow
from .processes import Job, converting, peak_megabytes, pooled_psnr, race
from .rows import Case, Row
from .workloads import BC7, DDS, GREY, JPEG, OPAQUE, PLT, PNG, Form, Workload, Workloads

RACE_SECONDS = 3


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


def compared(peer_name: str, our_ms: float, peer_ms: float, least_ratio: float) -> Row:
    ratio = peer_ms / our_ms
    return Row("ms", our_ms, None, peer_name, peer_ms, ratio, target=f"{least_ratio}x", met=ratio >= least_ratio)


def race_against(peer_name: str, ours: Job, theirs: Job, least_ratio: float, seconds: float = RACE_SECONDS) -> Row:
    our_times, peer_times = race(ours, theirs, seconds=seconds)
    return compared(peer_name, our_times.cpu_ms, peer_times.cpu_ms, least_ratio)


def converting_against(peer: Peer, source: Path, kind: str, least_ratio: float, workloads: Workloads) -> Row:
    ours = converting(source, workloads.our_output, ["--to", kind])
    return race_against(peer.name, ours, peer.job(source, workloads.peer_output), least_ratio)


def with_quality(row: Row, source: Path, least_lead_db: float, workloads: Workloads) -> Row:
    """Adds the PSNR of what both sides have just written."""
    ours, theirs = (pooled_psnr(source, output) for output in (workloads.our_output, workloads.peer_output))
    is_good = ours is None or theirs is not None and ours >= theirs + least_lead_db
    target = f"{row.target}; {least_lead_db:+} dB or better"
    return replace(row, our_quality=ours, peer_quality=theirs, target=target, met=row.met and is_good)


def dds_to_png(workloads: Workloads) -> Row:
    row = converting_against(pillow("png"), workloads.batch.files(DDS), "png", 24, workloads)
    ours, theirs = map(megabytes_in, (workloads.our_output, workloads.peer_output))
    row = replace(row, our_quality=ours, peer_quality=theirs, quality_unit="MB")
    return replace(row, target=f"{row.target}; no larger", met=row.met and ours <= theirs)


def to_dxt1(form: Form, least_ratio: float, workloads: Workloads) -> Row:
    source = workloads.batch.files(form)
    row = converting_against(mogrify_dds("dxt1"), source, "dds", least_ratio, workloads)
    return with_quality(row, source, 2, workloads)


def bc7_to_tga(workloads: Workloads) -> Row:
    return converting_against(pillow("tga"), workloads.largest_3df.files(BC7), "tga", 2, workloads)


def plt_to_png(workloads: Workloads) -> Row:
    batch = workloads.batch
    doubled = workloads.of(batch.count, batch.size[0], 2 * batch.size[1])
    ours = converting(batch.files(PLT), workloads.our_output, ["--to", "png"])
    grey = converting(doubled.files(GREY), workloads.peer_output, ["--to", "png"])
    return race_against("grey TGA of twice the size", ours, grey, 1)


def two_threads(form: Form, kind: str, workload: Workload, least_ratio: float, workloads: Workloads) -> Row:
    source, outputs = workload.files(form), (workloads.our_output, workloads.peer_output)
    jobs = (converting(source, output, ["--to", kind], threads) for output, threads in zip(outputs, (2, 1)))
    two, one = (times.wall_ms for times in race(*jobs, seconds=RACE_SECONDS))
    same = all(filecmp.cmp(path, outputs[0] / path.name, shallow=False) for path in outputs[1].iterdir())
    target, met = f"same bytes; {least_ratio}x", same and one / two >= least_ratio
    return Row("ms elapsed", two, None, "one thread", one, one / two, target=target, met=met)


def within_memory(job: Job, rgba_megabytes_in_work: float) -> Row:
    peak, limit = peak_megabytes(job), 32 + 3 * rgba_megabytes_in_work
    return Row("MB", peak, target=f"at most {limit:.0f} MB", met=peak <= limit)


def memory(form: Form, kind: str, workload: Workload, workloads: Workloads) -> Row:
    job = converting(workload.files(form), workloads.our_output, ["--to", kind], threads=2)
    return within_memory(job, workload.rgba_megabytes * min(2, workload.count))


def cases(workloads: Workloads) -> Iterator[Case]:
    batch, large = workloads.batch, workloads.large
    yield f"export, DDS to PNG, {batch.name}", partial(dds_to_png, workloads)
    yield f"PNG to dxt1 with mips, {batch.name}", partial(to_dxt1, PNG, 3.5, workloads)
    yield f"JPEG to dxt1 with mips, {batch.name}", partial(to_dxt1, JPEG, 5, workloads)
    yield f"bc7 to TGA, {workloads.largest_3df.name}", partial(bc7_to_tga, workloads)
    yield f"PLT to PNG, {batch.name}", partial(plt_to_png, workloads)
    yield f"two threads, PNG to dxt1, {batch.name}", partial(two_threads, PNG, "dds", batch, 1.8, workloads)
    yield f"two threads, TGA to dxt1, {large.name}", partial(two_threads, OPAQUE, "dds", large, 1.6, workloads)
    yield f"two threads, TGA to PNG, {large.name}", partial(two_threads, OPAQUE, "png", large, 1.7, workloads)
    for name, form, kind in (("PNG to dxt1", PNG, "dds"), ("DDS to PNG", DDS, "png"), ("TGA to PNG", OPAQUE, "png")):
        for workload in (batch, large, workloads.many):
            yield f"memory, {name}, {workload.name}", partial(memory, form, kind, workload, workloads)
