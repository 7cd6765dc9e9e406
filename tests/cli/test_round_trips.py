"""What an export and its import keep, and options that must not pass without effect."""

import struct
from pathlib import Path

import pytest
from makers import encoded, erf_members, flat, names, natural, picture, pixels, same_pixels, tpc, tree, write
from PIL import Image

BC1_SRGB = 72


def dx10_dds(dxgi_format=BC1_SRGB):
    """8x8 with all four levels, in four-colour DXT1 blocks that all differ."""
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0xA1007, 8, 8, 32, 0, 4)
    header += struct.pack("<II4s20xI16x", 32, 4, b"DX10", 0x401008) + struct.pack("<5I", dxgi_format, 3, 0, 1, 0)
    return header + b"".join(struct.pack("<HHI", 0xF800 + block, 0x001F, 0xE4E41B1B) for block in range(7))


def test_namesakes_return_to_their_names_and_their_one_txi(run):
    run("convert", picture("in.png", natural(alpha=True)), "old/w.dds", "--to", "bioware-dds", "--alpha-mean", "0.9")
    picture("old/w.tga")
    write("old/w.txi", "decal 1")
    write("old/e.tpc", tpc(natural(), b"clamp 3\r\n"))
    picture("old/e.tga")
    run("convert", "old", "-o", "art", "--to", "png")
    assert {"w.dds.txi", "w.tga.txi", "e.tpc.txi"} < set(names("art"))

    run("convert", "art", "-o", "back", "--like", "old")
    assert tree("back") == tree("old")
    run("convert", "art", "-o", "back.erf", "--like", "old")
    assert sorted(erf_members("back.erf")) == sorted(tree("old").items())

    write("art/w.tga.txi", "decal 0")
    assert "output-clash" in run("convert", "art", "-o", "edited.erf", "--like", "old", "--json", status=1).codes


def test_each_export_returns_to_the_original_in_its_own_subfolder(run):
    picture("old/first/t.tga")
    write("old/second/t.tpc", tpc(flat(), b"decal 1\r\n"))
    run("convert", "old", "-o", "art", "--to", "png")
    run("convert", "art", "-o", "back", "--like", "old")
    assert tree("back") == tree("old")


def test_the_exported_float_returns_to_the_header_after_lines_are_added(run, info):
    run("convert", picture("in.png", natural(alpha=True)), "old.tpc", "--alpha-mean", "0.25")
    run("convert", "old.tpc", "art.png")
    run("txi", "art.png", "--set", "envmaptexture CM_Baremetal")
    run("convert", "art.png", "new.tpc")
    record = info("new.tpc")
    assert (record["alpha_mean"], record["txi"]) == (0.25, "envmaptexture CM_Baremetal\r\n")


def test_an_srgb_dds_stays_srgb(run):
    original = write("old.dds", dx10_dds()).read_bytes()
    run("convert", "old.dds", "flipped.dds", "--flip")
    run("convert", "flipped.dds", "back.dds", "--flip")
    assert Path("flipped.dds").read_bytes() != original and Path("back.dds").read_bytes() == original

    run("convert", picture("edit.png", flat(width=8, height=8)), "edited.dds", "--like", "old.dds")
    assert Path("edited.dds").read_bytes()[:148] == original[:148]
    run("convert", "old.dds", "wider.dds", "--format", "dxt5")
    assert Path("wider.dds").read_bytes()[84:88] == b"DXT5"


def test_nwnee_gets_the_old_dds_header(run):
    original = write("old.dds", dx10_dds()).read_bytes()
    assert run("check", "old.dds", "--game", "nwnee", "--json").codes == ["unlisted-format"]
    assert run("convert", "old.dds", "new.dds", "--game", "nwnee", "--json").codes == ["dds-rows-assumed"]
    new = Path("new.dds").read_bytes()
    assert (new[84:88], new[128:]) == (b"DXT1", original[148:])


@pytest.mark.parametrize("extension", ["png", "tga"])
def test_a_named_format_takes_the_palette_out_of_a_picture(run, extension):
    source = picture(f"in.{extension}", natural().quantize(16))
    run("convert", source, f"out.{extension}", "--format", "rgb")
    assert Image.open(f"out.{extension}").mode == "RGB" and same_pixels(source, f"out.{extension}")


def test_a_named_format_takes_a_png_from_16_bits_to_8(run):
    write("in.png", encoded(Image.new("I", (4, 4), 0x8080), "png"))
    run("convert", "in.png", "out.png", "--format", "grey")
    assert Image.open("out.png").mode == "L" and (pixels("out.png")[..., 0] == 0x80).all()


def test_a_bioware_dds_is_short_only_on_request_and_then_its_txi_says_so(run, info):
    picture("a.png")
    write("a.txi", "mipmap 0\r\n")
    run("convert", "a.png", "-o", "full", "--game", "nwn")
    assert info("full/a.dds")["levels"] == 5
    assert run("convert", "a.png", "-o", "short", "--game", "nwn", "--mips", "none", "--json").codes == []
    assert info("short/a.dds")["levels"] == 1
    Path("short/a.txi").unlink()
    assert run("check", "short", "--json").codes == ["short-chain"]


def test_an_odd_size_is_no_news_when_the_original_has_it(run):
    picture("a.png", natural(12, 20))
    assert run("convert", "a.png", "old/a.tpc", "--json").codes == ["odd-game-size"]
    assert run("convert", "a.png", "-o", "new", "--like", "old", "--json").codes == []


def test_a_cube_is_resized_by_its_face_or_by_its_strip(run):
    picture("sky.png", natural(8, 48))
    write("sky.txi", "cube 1\r\n")
    run("convert", "sky.png", "face.tpc", "--resize", "16x16")
    run("convert", "sky.png", "strip.tpc", "--resize", "16x96")
    assert Path("face.tpc").read_bytes() == Path("strip.tpc").read_bytes()


@pytest.mark.parametrize("txi", ["cube 1", "numx 2\nnumy 2"])
def test_a_sheet_cannot_change_its_layout_between_pictures(run, txi):
    picture("art/plain.png")
    picture("art/sheet.png", natural(8, 48))
    write("art/sheet.txi", txi)
    result = run("convert", "art", "-o", "out", "--to", "tga", "--sheet", "tga2tpc", "--json", status=1)
    assert result.codes == ["option-cannot-apply"] and names("out") == ["plain.tga"]
