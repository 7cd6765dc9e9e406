"""Every operation, on one small file, one large file and many small files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .batches import race_against, within_memory
from .peers import Peer, mogrify_dds, nvcompress, pillow
from .processes import RETROTEX, Job, Words, converting, in_memory_ms, pooled_psnr, race
from .rows import Case, Row
from .workloads import ALPHA, DDS, OPAQUE, PNG, TPC, Form, Workload, Workloads

OPAQUE_3DF_FORMATS = ("rgb332", "yiq", "i8", "p8", "rgb565")
ALPHA_3DF_FORMATS = ("a8", "ai44", "argb8332", "ayiq8422", "argb1555", "argb4444", "ai88", "ap88", "argb8888")
SMALL_FILE_MS = 5
NO_MIPS = ("-define", "dds:mipmaps=0")


@dataclass(frozen=True)
class Operation:
    name: str
    input: Form
    options: str = ""  # {three_quarters} stands for that share of the input's size.
    peer: Peer | None = None  # The fastest that can do the job.
    verb: str = "convert"
    other: Form | None = None  # For --like and compare.
    is_lossy: bool = False


def both_ways(name: str, picture: Form, kind: str, encoder: Peer | None, decoder: Peer | None) -> list[Operation]:
    options = f"{kind} --format {name} --mips none"
    return [
        Operation(f"TGA to {name}", picture, options, encoder, is_lossy=name in ("dxt1", "dxt3", "dxt5")),
        Operation(f"{name} to TGA", (*picture, options), "--to tga", decoder),
    ]


def format_operations() -> Iterator[Operation]:
    for name in OPAQUE_3DF_FORMATS + ALPHA_3DF_FORMATS:
        yield from both_ways(name, OPAQUE if name in OPAQUE_3DF_FORMATS else ALPHA, "--game voodoo5", None, None)
    dds = "--to dds"
    yield from both_ways("dxt1", OPAQUE, dds, mogrify_dds("dxt1", *NO_MIPS), pillow("tga"))
    yield from both_ways("dxt3", ALPHA, dds, nvcompress("-nomips", "-bc2"), pillow("tga"))
    yield from both_ways("dxt5", ALPHA, dds, mogrify_dds("dxt5", *NO_MIPS), pillow("tga"))
    yield from both_ways("bc4", OPAQUE, dds, nvcompress("-nomips", "-bc4"), pillow("tga"))
    yield from both_ways("bc5", OPAQUE, dds, nvcompress("-nomips", "-bc5"), pillow("tga"))
    yield from both_ways("rgba", ALPHA, dds, pillow("dds"), pillow("tga"))
    yield from both_ways("rgb", OPAQUE, dds, pillow("dds"), pillow("tga"))
    yield from both_ways("grey", OPAQUE, dds, pillow("grey"), pillow("tga"))
    yield from both_ways("grey-alpha", ALPHA, dds, None, pillow("tga"))


RESIZE = "--resize {three_quarters} --mip-filter lanczos"
OPERATIONS = [
    *format_operations(),
    Operation("PNG to TGA", PNG, "--to tga", pillow("tga")),
    Operation("TGA to PNG", OPAQUE, "--to png", pillow("png")),
    Operation("PNG with alpha to TGA", (*ALPHA, "--to png"), "--to tga", pillow("tga")),
    Operation("TGA with alpha to PNG", ALPHA, "--to png", pillow("png")),
    Operation("box mips", ALPHA, "--to dds --format rgba", mogrify_dds("none")),
    Operation("Lanczos mips, gamma 2.2", ALPHA, "--to dds --format rgba --mip-filter lanczos --gamma 2.2"),
    Operation("Lanczos resize", OPAQUE, RESIZE, pillow("resize")),
    Operation("ordered dither", OPAQUE, "--game voodoo5 --format rgb565 --mips none --dither ordered"),
    Operation("diffusion dither", OPAQUE, "--game voodoo5 --format rgb565 --mips none --dither diffusion"),
    Operation("lossless flip", DDS, "--flip"),
    Operation("TPC to DDS", TPC, "--to dds"),
    Operation("--like, nothing edited", (*TPC, "--to tga"), other=TPC),
    Operation("--like, all edited", OPAQUE, other=TPC),
    Operation("info", DDS, "", pillow("info"), verb="info"),
    Operation("check", TPC, "--game kotor", verb="check"),
    Operation("compare", DDS, "", pillow("compare"), verb="compare", other=OPAQUE),
]


def arguments_of(operation: Operation, workload: Workload) -> Words:
    side = workload.size[0] * 3 // 4
    options: Words = operation.options.format(three_quarters=f"{side}x{side}").split()
    if operation.other is None:
        return options
    return [*(["--like"] if operation.verb == "convert" else []), workload.files(operation.other), *options]


def our_job(verb: str, source: Path, arguments: Words, output: Path) -> Job:
    if verb == "convert":
        return converting(source, output, arguments)
    return Job([RETROTEX, verb, source, *arguments, *(["-j", "1"] if verb == "info" else [])], worst_status=1)


def measure(operation: Operation, workload: Workload, workloads: Workloads) -> Row:
    source, arguments = workload.files(operation.input), arguments_of(operation, workload)
    peer, folder = operation.peer, workloads.peer_output
    job = our_job(operation.verb, source, arguments, workloads.our_output)
    library_ms = in_memory_ms(operation.verb, source, arguments)
    seconds = 0.8 if workload is workloads.large else 0.25
    if workload is workloads.small:
        our_ms = race(job)[0].cpu_ms
        return Row("ms", our_ms, library_ms, target=f"under {SMALL_FILE_MS} ms", met=our_ms < SMALL_FILE_MS)
    if peer is None or workload.count > 1 and not peer.takes_batches:
        return Row("ms", race(job, seconds=seconds)[0].cpu_ms, library_ms)

    peer_job = peer.job(source, workload.files(operation.other) if operation.other else folder)
    row = replace(race_against(peer.name, job, peer_job, 2, seconds), library=library_ms)
    if not operation.is_lossy:
        return row
    return replace(row, our_quality=pooled_psnr(source, workloads.our_output), peer_quality=pooled_psnr(source, folder))


def memory(operation: Operation, workload: Workload, workloads: Workloads) -> Row:
    source, arguments = workload.files(operation.input), arguments_of(operation, workload)
    pictures = 1 if operation.other is None else 2
    job = our_job(operation.verb, source, arguments, workloads.our_output)
    return within_memory(job, pictures * workload.rgba_megabytes)


def cases(workloads: Workloads) -> Iterator[Case]:
    for operation in OPERATIONS:
        is_3df = "voodoo5" in operation.options + operation.input[-1]
        large = workloads.largest_3df if is_3df else workloads.large
        # Fitting an NCC table takes milliseconds, however small the picture.
        many = workloads.fewer if "yiq" in operation.options else workloads.many
        for workload in (workloads.small, large, many):
            yield f"{operation.name}, {workload.name}", partial(measure, operation, workload, workloads)
        if not is_3df:
            yield f"{operation.name}, memory, {large.name}", partial(memory, operation, large, workloads)
