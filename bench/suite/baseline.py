"""The targets that are set against version 0.1.0."""

from collections.abc import Iterator
from functools import partial

from .batches import compared, race_against, with_quality
from .processes import BASELINE_PROGRAMS, PROGRAMS, Job, Words, converting, in_memory_ms, race
from .rows import Case, Row
from .workloads import DDS, OPAQUE, PNG, RGBA, TPC, Enlargement, Form, Workload, Workloads

NAME = "0.1.0"


def both_jobs(workload: Workload, form: Form, options: Words, workloads: Workloads) -> tuple[Job, Job]:
    source = workload.files(form)
    return (
        converting(source, workloads.our_output, options),
        converting(source, workloads.peer_output, options, programs=BASELINE_PROGRAMS),
    )


def command(workload: Workload, form: Form, kind: str, least_ratio: float, workloads: Workloads) -> Row:
    return race_against(NAME, *both_jobs(workload, form, ["--to", kind], workloads), least_ratio)


def upscales(pictures: Enlargement, workloads: Workloads) -> Row:
    return race_against(NAME, *both_jobs(pictures, PNG, ["--like", pictures.originals.files(TPC)], workloads), 1.6)


def encoder(workload: Workload, options: str, least_ratio: float, least_lead_db: float, workloads: Workloads) -> Row:
    source, words = workload.files(RGBA), [*options.split(), "--mips", "none"]
    versions = PROGRAMS, BASELINE_PROGRAMS
    rounds = [[in_memory_ms("convert", source, words, programs) for programs in versions] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds))
    race(*both_jobs(workload, RGBA, words, workloads), seconds=0)
    return with_quality(compared(NAME, ours, theirs, least_ratio), workload.files(OPAQUE), least_lead_db, workloads)


def cases(workloads: Workloads) -> Iterator[Case]:
    batch, uncached = workloads.batch, workloads.of(24, 1024)
    large, several = Enlargement(workloads.of(1, 1024)), Enlargement(workloads.of(6, 512))
    yield f"beside {NAME}, DDS to PNG, {batch.name}", partial(command, batch, DDS, "png", 2, workloads)
    yield f"beside {NAME}, enlarged PNG to TGA, {large.name}", partial(command, large, PNG, "tga", 1.5, workloads)
    yield f"beside {NAME}, upscales to TPC with --like, {several.name}", partial(upscales, several, workloads)
    for name, workload, options, least_ratio, least_lead_db in (
        ("dxt1 normal", uncached, "--to dds --format dxt1 --quality normal", 1.5, -0.03),
        ("dxt1 fast", uncached, "--to dds --format dxt1 --quality fast", 1.6, 0),
        ("yiq", workloads.of(40, 64), "--game voodoo5 --format yiq", 3, -0.05),
        ("p8, ordered dither", workloads.of(4, 512), "--game voodoo5 --format p8 --dither ordered", 3, -0.05),
        ("p8, diffusion dither", workloads.of(4, 512), "--game voodoo5 --format p8 --dither diffusion", 3, -0.05),
    ):
        measure = partial(encoder, workload, options, least_ratio, least_lead_db, workloads)
        yield f"beside {NAME}, {name} in memory, {workload.name}", measure
