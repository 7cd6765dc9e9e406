"""The forms of standard DDS that retrotex only reads."""

import struct
from pathlib import Path

import numpy as np
import pytest
from makers import pixels, same_pixels, write
from PIL import Image


def dds(body, size=(4, 4), four_cc=b"", flags=4, bits=0, masks=(0, 0, 0, 0)):
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x1007, size[1], size[0], 0, 0, 0)
    return header + struct.pack("<2I4s5II16x", 32, flags, four_cc, bits, *masks, 0x1000) + body


def dx10(number, body, size=(4, 4), alpha_mode=0):
    return dds(struct.pack("<5I", number, 3, 0, 1, alpha_mode) + body, size, b"DX10")


def bc7_blocks(mode, count):
    """Random blocks, of which each 64 in a row go through every value of the six bits after the mode."""
    random = np.random.default_rng(mode)
    words = (int.from_bytes(random.bytes(16), "little") << 6 | index % 64 for index in range(count))
    return b"".join((((word << 1 | 1) << mode) % 2**128).to_bytes(16, "little") for word in words)


@pytest.fixture
def exported(run):
    return lambda content: pixels(run("convert", "-", "-", "--to", "png", input=content).raw)


@pytest.mark.parametrize("mode", range(8))
def test_every_partition_of_every_bc7_mode_has_pillows_pixels(exported, mode):
    content = dx10(98, bc7_blocks(mode, 1024), (126, 127))
    assert np.array_equal(exported(content), pixels(content))


def test_a_bc7_block_of_the_reserved_mode_is_clear_black(exported):
    assert not exported(dx10(99, b"\0" + b"\xff" * 15)).any()


def test_bc7_becomes_what_a_game_takes_and_otherwise_loses_nothing(run, info):
    write("a.dds", dx10(98, bc7_blocks(1, 16), (16, 16)))
    assert info("a.dds")["format"] == "bc7"
    assert "unlisted-format" in run("check", "a.dds", "--game", "nwnee", "--json", status=None).codes
    for game, output in [("nwnee", "b.dds"), ("kotor", "b.tpc")]:
        run("convert", "a.dds", output, "--game", game)
        assert (info(output)["format"], info(output)["levels"]) == ("dxt1", 5)
    run("convert", "a.dds", "flipped.dds", "--flip")
    assert np.array_equal(pixels("flipped.dds"), pixels("a.dds")[::-1])


@pytest.mark.parametrize(("name", "straight", "number"), [(b"DXT2", b"DXT3", 74), (b"DXT4", b"DXT5", 77)])
def test_premultiplied_colour_is_divided_by_its_alpha(exported, name, straight, number):
    blocks = np.random.default_rng(1).bytes(16 * 64)
    stored = exported(dds(blocks, (32, 32), straight))
    expected = pixels(Image.frombytes("RGBa", (32, 32), stored.tobytes()).convert("RGBA")).astype(int)
    for content in (dds(blocks, (32, 32), name), dx10(number, blocks, (32, 32), alpha_mode=2)):
        assert np.abs(exported(content) - expected).max() <= 1  # Pillow rounds down.


@pytest.mark.parametrize("header", [{"flags": 0x20, "bits": 8}, {"flags": 0x20, "bits": 24}, {"four_cc": b"\x29"}])
@pytest.mark.parametrize("alpha", [0, 255, None])
def test_a_palette_gives_its_colours(run, info, header, alpha):
    palette = np.random.default_rng(1).integers(0, 256, (256, 4), np.uint8)
    palette[:, 3] = palette[:, 3] if alpha is None else alpha
    indices = np.arange(255, dtype=np.uint8).reshape(15, 17)
    write("a.dds", dds(palette.tobytes() + indices.tobytes(), (17, 15), **header))
    palette[:, 3] = palette[:, 3] if alpha is None else 255
    assert info("a.dds")["format"] == ("rgba" if alpha is None else "p8")
    for output in ("b.png", "b.tga"):
        run("convert", "a.dds", output)
        assert np.array_equal(pixels(output), palette[indices])
    run("convert", "a.dds", "b.dds", "--flip")
    run("convert", "b.dds", "c.png", "--flip")
    assert same_pixels("c.png", "b.png")


@pytest.mark.parametrize(
    ("number", "texel", "colour"),
    [
        (20, "010203", (3, 2, 1, 255)),
        (21, "01020304", (3, 2, 1, 4)),
        (22, "01020304", (3, 2, 1, 255)),
        (23, "00f8", (255, 0, 0, 255)),
        (24, "007c", (255, 0, 0, 255)),
        (25, "e003", (0, 255, 0, 0)),
        (26, "2143", (0x33, 0x22, 0x11, 0x44)),
        (27, "e3", (255, 0, 255, 255)),
        (28, "07", (0, 0, 0, 7)),
        (29, "1c07", (0, 255, 0, 7)),
        (30, "2143", (0x33, 0x22, 0x11, 255)),
        (31, "ff0300c0", (255, 0, 0, 255)),
        (32, "01020304", (1, 2, 3, 4)),
        (33, "01020304", (1, 2, 3, 255)),
        (34, "01010202", (1, 2, 0, 255)),
        (35, "ff0300c0", (0, 0, 255, 255)),
        (50, "07", (7, 7, 7, 255)),
        (51, "0709", (7, 7, 7, 9)),
        (52, "21", (0x11, 0x11, 0x11, 0x22)),
        (81, "0707", (7, 7, 7, 255)),
    ],
)
def test_a_direct3d_number_names_the_channels(exported, number, texel, colour):
    assert exported(dds(bytes.fromhex(texel), (1, 1), bytes([number]))).tolist() == [[list(colour)]]


def test_ten_bit_masks_are_read_and_written_as_d3dx_does(run, exported):
    red = bytes.fromhex("ff0300c0")
    old = dds(red * 2, (1, 2), flags=0x41, bits=32, masks=(0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000))
    assert exported(old).tolist() == exported(dx10(24, red * 2, (1, 2))).tolist() == [[[255, 0, 0, 255]]] * 2
    rewritten = run("convert", "-", "-", "--to", "dds", "--mips", "all", input=old).raw
    assert rewritten[92:108] == old[92:108] and rewritten[128:] == red * 3


@pytest.mark.parametrize("rows", ["top", "bottom"])
@pytest.mark.parametrize(("name", "face_bytes", "chain_bytes"), [(b"DXT5", 16, 48), (b"\x15", 64, 84)])
def test_a_cube_that_gains_mips_keeps_its_faces(run, rows, name, face_bytes, chain_bytes):
    faces = [np.random.default_rng(face).bytes(face_bytes) for face in range(6)]
    cube = bytearray(dds(b"".join(faces), four_cc=name))
    struct.pack_into("<I", cube, 112, 0xFE00)
    output = run("convert", "-", "-", "--to", "dds", "--mips", "all", "--dds-rows", rows, input=bytes(cube)).raw
    assert [output[128 + face * chain_bytes :][:face_bytes] for face in range(6)] == faces


@pytest.mark.parametrize(
    "content",
    [
        dx10(98, bc7_blocks(6, 1)),
        dds(bc7_blocks(0, 1), four_cc=b"DXT4"),
        dds(bytes([9, 8, 7, 255, 1, 2, 3, 255]) * 128 + bytes(range(16)), flags=0x20, bits=8),
    ],
)
def test_an_unedited_export_returns_to_a_format_that_is_only_read(run, info, content):
    write("a.dds", content)
    run("convert", "a.dds", "a.png")
    run("convert", "a.png", "same.dds", "--like", "a.dds")
    assert Path("same.dds").read_bytes() == content
    Image.new("RGB", (4, 4), "red").save("a.png")
    run("convert", "a.png", "edited.dds", "--like", "a.dds")
    assert info("edited.dds")["format"] in ("dxt1", "dxt5") and pixels("edited.dds")[0, 0, :3].tolist() == [255, 0, 0]


def test_an_unedited_export_returns_to_a_bc7_cube(run):
    cube = bytearray(dx10(98, bc7_blocks(6, 6)))
    struct.pack_into("<I", cube, 136, 4)
    run("convert", write("a.dds", cube), "a.png")
    run("convert", "a.png", "same.dds", "--like", "a.dds")
    assert Path("same.dds").read_bytes() == cube
