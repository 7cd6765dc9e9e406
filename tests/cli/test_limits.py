"""Files that claim more than they hold, and files that really are large, within a small address space."""

import os
import resource
import struct
import subprocess
import zlib

import pytest
from makers import bif, key, names, write

SIDE = 16384


def small_memory():
    resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))


def png(width, height, stream, depth=8, colour_type=6):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBB3x", width, height, depth, colour_type)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", stream) + chunk(b"IEND", b"")


def deflated_zeros(mebibytes):
    """A full flush makes every mebibyte's blocks alike, so they need deflating only once."""
    deflater = zlib.compressobj(wbits=-15)
    blocks = deflater.compress(bytes(1 << 20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    return b"\x78\x9c" + blocks * mebibytes + deflater.flush() + struct.pack(">HH", (mebibytes << 20) % 65521, 1)


def tga(side, image_type, data):
    return struct.pack("<2xB9xHHBB", image_type, side, side, 32, 8) + data


def black_tga(side):
    return tga(side, 10, b"\xff\0\0\0\xff" * (side * side // 128))


def dds(side, caps2=0):
    return struct.pack("<4s7I44x2I4s20x2I12x", b"DDS ", 124, 0x1007, side, side, 0, 0, 1, 32, 4, b"DXT5", 0x1000, caps2)


def dxt1_tpc(side, data_size, content):
    return struct.pack("<IfHHBB114x", data_size, 1.0, side, side, 2, 1) + content


def flipbook(across):
    """Frames of one texel, each a block of eight bytes."""
    txi = f"proceduretype cycle\nnumx {across}\nnumy {across}\nfps 8\n".encode()
    return dxt1_tpc(across, 8 * across**2, bytes(8 * across**2) + txi)


def archive(signature, count):
    """A header alone. ERF, RIM and KEY keep the count of members in one of these two fields."""
    fields = (0, 0, count, 160, 160, 160) if signature.startswith(b"ERF") else (0, count, 120, 120, 0, 0)
    return struct.pack("<8s6I200x", signature, *fields)


# The file, the code of its refusal, and what the message must mention.
CLAIMS = {
    "huge.3df": (b"3df v1.1\nargb8888\nlod range: 1 2048\naspect ratio: 1 1\n" + bytes(64), "missing-pixels", "bytes"),
    "beyond.3df": (b"3df v1.1\nrgb565\nlod range: 1 65536\naspect ratio: 1 1\n", "over-limit", 65536),
    "huge.dds": (dds(SIDE) + bytes(64), "missing-pixels", SIDE**2),
    "cube.dds": (dds(SIDE, 0xFE00) + bytes(64), "missing-pixels", SIDE**2),
    "beyond.dds": (dds(0xFFFFFFFF), "over-limit", SIDE),
    "bioware.dds": (struct.pack("<4If64x", SIDE, SIDE, 4, SIDE**2, 1.0), "missing-pixels", SIDE**2),
    "huge.tpc": (dxt1_tpc(SIDE, SIDE**2 // 2, bytes(64)), "missing-pixels", SIDE**2 // 2),
    "beyond.tpc": (dxt1_tpc(65535, 8, bytes(64)), "over-limit", SIDE),
    "frames.tpc": (flipbook(257), "over-limit", 65536),
    "huge.tga": (tga(SIDE, 2, bytes(64)), "picture-too-short", SIDE),
    "runs.tga": (tga(SIDE, 10, b"\xff" * 5000), "picture-too-short", SIDE),
    "beyond.tga": (tga(65535, 10, b"\xff" * 64), "over-limit", SIDE),
    "huge.png": (png(SIDE, SIDE, deflated_zeros(1)), "picture-too-short", SIDE),
    "beyond.png": (png(1 << 30, 1, deflated_zeros(1)), "over-limit", SIDE),
    "beyond.erf": (archive(b"ERF V1.0", 0xFFFFFFFF), "over-limit", 1000000),
    "beyond.rim": (archive(b"RIM V1.0", 0xFFFFFFFF), "over-limit", 1000000),
    "beyond.key": (archive(b"KEY V1  ", 0xFFFFFFFF), "over-limit", 1000000),
    "many.erf": (archive(b"ERF V1.0", 1000000), "truncated", 24000000),
    "many.rim": (archive(b"RIM V1.0", 1000000), "truncated", 32000000),
    "many.key": (archive(b"KEY V1  ", 1000000), "truncated", 22000000),
}


def errors(result):
    return [finding for record in result.records for finding in record["findings"] if finding["severity"] == "error"]


@pytest.fixture
def convert_in_small_memory(run):
    def convert(*arguments):
        return run("convert", *arguments, "-o", "out", "--to", "dds", "--json", status=1, preexec_fn=small_memory)

    return convert


@pytest.mark.parametrize("options", [[], ["--salvage", "-j", 64]], ids=["plain", "salvaging"])
@pytest.mark.parametrize("name", CLAIMS)
def test_a_huge_claim_is_refused_for_its_cause(convert_in_small_memory, name, options):
    content, code, mention = CLAIMS[name]
    (error,) = errors(convert_in_small_memory(write(name, content), *options))
    assert error["code"] == code
    assert str(mention) in error["message"]


def test_a_bif_that_claims_too_many_members_is_refused(convert_in_small_memory):
    members = {"wall.tga": b""}
    whole = bif("a.bif", members).read_bytes()
    write("a.bif", whole[:8] + b"\xff" * 4 + whole[12:])
    (error,) = errors(convert_in_small_memory(key("chitin.key", {"a.bif": members})))
    assert error["code"] == "over-limit"


def test_a_png_whose_stream_goes_on_for_a_gibibyte_is_refused(convert_in_small_memory):
    (error,) = errors(convert_in_small_memory(write("bomb.png", png(4, 4, deflated_zeros(1024)))))
    assert error["code"] == "picture-damaged"


@pytest.mark.parametrize(
    "txi", ["numx 1024\nnumy 1024\nproceduretype cycle\n", "decal 1\n" * (1 << 21) + "\n"], ids=["frames", "length"]
)
def test_a_txi_past_a_limit_is_refused(run, txi):
    write("a.txi", txi)
    result = run("convert", write("a.tga", black_tga(1024)), "a.tpc", "--json", status=1, preexec_fn=small_memory)
    assert [error["code"] for error in errors(result)] == ["over-limit"]


@pytest.mark.parametrize("threads", [1, 16, 64])
def test_a_batch_goes_on_past_claims_and_pictures_too_large_for_memory(convert_in_small_memory, threads):
    for name, (content, *_) in CLAIMS.items():
        write(f"in/bad_{name.replace('.', '_')}/{name}", content)
    # At one bit a texel, each row and its filter byte take 2 KiB.
    write("in/large_png.png", png(SIDE - 8, SIDE, deflated_zeros(32), depth=1, colour_type=0))
    write("in/large_tga.tga", black_tga(8192))
    # Each of these fits, but not one on every thread.
    for index in range(24):
        write(f"in/fits{index}.tga", black_tga(1024))
    result = convert_in_small_memory("in", "-j", threads)
    out_of_memory = [record["path"] for record in result.records if "out-of-memory" in str(record["findings"])]
    assert sorted(out_of_memory) == ["in/large_png.png", "in/large_tga.tga"]
    assert len(names("out")) == 24


def peak_bytes(program, *arguments):
    # A child of this process would inherit its peak, so a small program stands between them.
    done = subprocess.run(["time", "--format", "%M", program, *arguments], capture_output=True, check=True)
    return int(done.stderr.split()[-1]) << 10


def test_many_threads_work_on_one_huge_picture_at_a_time(program):
    for index in range(3):
        write(f"in/{index}.tga", black_tga(8192))
    peak = peak_bytes(program, "convert", "in", "-o", "out", "--to", "dds", "--mips", "none", "--quality", "fast", "-j", "16")
    picture_bytes = 8192 * 8192 * 4
    # One in work is held as stored, as RGBA and as output.
    assert picture_bytes < peak < 3 * picture_bytes
    assert len(os.listdir("out")) == 3


@pytest.mark.parametrize("options", ["--to png", "--to dds --format rgba", "--to tpc --format rgba"])
def test_an_uncompressed_output_is_in_memory_only_once(program, options):
    write("in/a.tga", tga(4096, 2, b"\1\2\3\4" * 4096 * 4096))
    assert peak_bytes(program, "convert", "in", "-o", "out", *options.split()) < 3 * 4096 * 4096 * 4
