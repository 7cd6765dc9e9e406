"""Every operation, on one small file, one large file and many small files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .batches import within_memory
from .peers import COMPARE, IDENTIFY, Peer, mogrify, mogrify_dds, nvcompress, pillow
from .processes import PROGRAMS, RETROTEX, Job, Words, converting, pooled_psnr, race
from .rows import Case, Row
from .workloads import ALPHA, DDS, OPAQUE, PNG, TPC, Form, Workload, Workloads

OPAQUE_3DF_FORMATS = ("rgb332", "yiq", "i8", "p8", "rgb565")
ALPHA_3DF_FORMATS = ("a8", "ai44", "argb8332", "ayiq8422", "argb1555", "argb4444", "ai88", "ap88", "argb8888")
NO_MIPS = ("-define", "dds:mipmaps=0")


@dataclass(frozen=True)
class Operation:
    name: str
    input: Form
    options: str = ""  # {three_quarters} stands for that share of the input's size.
    peers: Sequence[Peer] = ()  # The first is the fastest on all but one small file, where start-up decides.
    verb: str = "convert"
    other: Form | None = None  # For --like and compare.
    is_lossy: bool = False


TO_TGA = [pillow("tga"), mogrify("tga")]


def both_ways(name: str, picture: Form, kind: str, encoders: list[Peer], decoders: list[Peer]) -> list[Operation]:
    options = f"{kind} --format {name} --mips none"
    return [
        Operation(f"TGA to {name}", picture, options, encoders, is_lossy=name in ("dxt1", "dxt3", "dxt5")),
        Operation(f"{name} to TGA", (*picture, options), "--to tga", decoders),
    ]


def format_operations() -> Iterator[Operation]:
    for name in OPAQUE_3DF_FORMATS + ALPHA_3DF_FORMATS:
        yield from both_ways(name, OPAQUE if name in OPAQUE_3DF_FORMATS else ALPHA, "--game voodoo5", [], [])
    dds = "--to dds"
    yield from both_ways("dxt1", OPAQUE, dds, [mogrify_dds("dxt1", *NO_MIPS), nvcompress("-nomips", "-bc1")], TO_TGA)
    yield from both_ways("dxt3", ALPHA, dds, [nvcompress("-nomips", "-bc2")], TO_TGA)
    yield from both_ways("dxt5", ALPHA, dds, [mogrify_dds("dxt5", *NO_MIPS), nvcompress("-nomips", "-bc3")], TO_TGA)
    yield from both_ways("bc4", OPAQUE, dds, [nvcompress("-nomips", "-bc4")], [pillow("tga")])
    yield from both_ways("bc5", OPAQUE, dds, [nvcompress("-nomips", "-bc5")], [pillow("tga")])
    yield from both_ways("rgba", ALPHA, dds, [pillow("dds"), mogrify_dds("none", *NO_MIPS)], TO_TGA)
    yield from both_ways("rgb", OPAQUE, dds, [pillow("dds"), mogrify_dds("none", *NO_MIPS)], TO_TGA)
    yield from both_ways("grey", OPAQUE, dds, [pillow("grey")], [pillow("tga")])
    yield from both_ways("grey-alpha", ALPHA, dds, [], [pillow("tga")])


RESIZE = "--resize {three_quarters} --mip-filter lanczos"
OPERATIONS = [
    *format_operations(),
    Operation("PNG to TGA", PNG, "--to tga", TO_TGA),
    Operation("TGA to PNG", OPAQUE, "--to png", [pillow("png"), mogrify("png")]),
    Operation("PNG with alpha to TGA", (*ALPHA, "--to png"), "--to tga", TO_TGA),
    Operation("TGA with alpha to PNG", ALPHA, "--to png", [pillow("png"), mogrify("png")]),
    Operation("box mips", ALPHA, "--to dds --format rgba", [mogrify_dds("none")]),
    Operation("Lanczos mips, gamma 2.2", ALPHA, "--to dds --format rgba --mip-filter lanczos --gamma 2.2"),
    Operation("Lanczos resize", OPAQUE, RESIZE, [pillow("resize"), mogrify("tga", "-resize", "75%")]),
    Operation("ordered dither", OPAQUE, "--game voodoo5 --format rgb565 --mips none --dither ordered"),
    Operation("diffusion dither", OPAQUE, "--game voodoo5 --format rgb565 --mips none --dither diffusion"),
    Operation("lossless flip", DDS, "--flip"),
    Operation("TPC to DDS", TPC, "--to dds"),
    Operation("--like, nothing edited", (*TPC, "--to tga"), other=TPC),
    Operation("--like, all edited", OPAQUE, other=TPC),
    Operation("info", DDS, "", [pillow("info"), IDENTIFY], verb="info"),
    Operation("check", TPC, "--game kotor", verb="check"),
    Operation("compare", DDS, "", [pillow("compare"), COMPARE], verb="compare", other=OPAQUE),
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
    peers = [peer for peer in operation.peers if peer.takes_batches or workload.count == 1]
    peers = peers if workload is workloads.small else peers[:1]
    folders = [workloads.outputs / peer.name for peer in peers]
    peer_jobs = [
        peer.job(source, workload.files(operation.other) if operation.other else folder)
        for peer, folder in zip(peers, folders)
    ]
    seconds = 0.8 if workload is workloads.large else 0.25
    ours, *theirs = race(our_job(operation.verb, source, arguments, workloads.our_output), *peer_jobs, seconds=seconds)
    library_seconds = float(Job([PROGRAMS / "retrotex_in_memory", operation.verb, source, *arguments]).run())
    row = Row("ms", ours.cpu_ms, library_seconds * 1000)
    if not peers:
        return row

    peer_ms, peer_name, folder = min(zip((times.cpu_ms for times in theirs), (peer.name for peer in peers), folders))
    ratio = peer_ms / ours.cpu_ms
    row = replace(row, peer_name=peer_name, peer=peer_ms, ratio=ratio, target="2x", met=ratio >= 2)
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
