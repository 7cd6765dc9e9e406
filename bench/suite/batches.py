"""The targets for whole processes: batches against Pillow and ImageMagick, threads, and memory."""

import filecmp
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .peers import mogrify_dds, pillow
from .processes import Job, converting, peak_megabytes, pooled_psnr, race
from .rows import Case, Row
from .workloads import DDS, OPAQUE, PNG, Form, Workload, Workloads

RACE_SECONDS = 3


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


def dds_to_png(workloads: Workloads) -> Row:
    source, peer = workloads.batch.files(DDS), pillow("png")
    outputs = workloads.our_output, workloads.peer_output
    jobs = converting(source, outputs[0], ["--to", "png"]), peer.job(source, outputs[1])
    ours, theirs = (times.cpu_ms for times in race(*jobs, seconds=RACE_SECONDS))
    our_size, peer_size = map(megabytes_in, outputs)
    met = theirs / ours >= 12 and our_size <= peer_size
    return Row("ms", ours, None, peer.name, theirs, theirs / ours, our_size, peer_size, "MB", "no larger; 12x", met)


def png_to_dxt1(workloads: Workloads) -> Row:
    source, peer = workloads.batch.files(PNG), mogrify_dds("dxt1")
    outputs = workloads.our_output, workloads.peer_output
    jobs = converting(source, outputs[0], ["--to", "dds"]), peer.job(source, outputs[1])
    ours, theirs = (times.cpu_ms for times in race(*jobs, seconds=RACE_SECONDS))
    our_db, peer_db = (pooled_psnr(source, output) for output in outputs)
    met = theirs / ours >= 3.5 and (our_db is None or peer_db is not None and our_db >= peer_db + 2)
    return Row("ms", ours, None, peer.name, theirs, theirs / ours, our_db, peer_db, "dB", "2 dB above; 3.5x", met)


def two_threads(form: Form, workload: Workload, least_ratio: float, workloads: Workloads) -> Row:
    source, outputs = workload.files(form), (workloads.our_output, workloads.peer_output)
    jobs = (converting(source, output, ["--to", "dds"], threads) for output, threads in zip(outputs, (2, 1)))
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
    yield f"DDS to PNG, {batch.name}", partial(dds_to_png, workloads)
    yield f"PNG to dxt1 with mips, {batch.name}", partial(png_to_dxt1, workloads)
    yield f"two threads, PNG to dxt1, {batch.name}", partial(two_threads, PNG, batch, 1.8, workloads)
    yield f"two threads, TGA to dxt1, {large.name}", partial(two_threads, OPAQUE, large, 1.6, workloads)
    for name, form, kind in (("PNG to dxt1", PNG, "dds"), ("DDS to PNG", DDS, "png"), ("TGA to PNG", OPAQUE, "png")):
        for workload in (batch, large, workloads.many):
            yield f"memory, {name}, {workload.name}", partial(memory, form, kind, workload, workloads)
