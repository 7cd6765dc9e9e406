"""Files as careless writers leave them: each gives the right picture, or a message that names the cause."""

import struct
from pathlib import Path

import pytest
from makers import encoded, erf, flat, picture, pixels, same_pixels, write


def test_an_archive_with_a_blank_tag_is_read(run):
    erf("a.erf", {"a.tga": encoded(flat(), "tga")}, signature=b"    V1.0")
    assert [record["kind"] for record in run("info", "a.erf", "--json").records] == ["tga"]


def test_a_member_without_a_name_is_reported(run):
    erf("a.erf", {".tga": encoded(flat(), "tga"), "good.tga": encoded(flat(), "tga")})
    assert run("check", "a.erf", "--game", "nwn", "--json").codes.count("nameless-member") == 1


def tga(texels, size=(4, 4), bits=32, alpha_bits=0, alpha_type=None):
    """With `alpha_type`, it has the extension area and the footer of version 2."""
    file = struct.pack("<2xB9x2H2B", 2, *size, bits, alpha_bits) + texels
    if alpha_type is None:
        return file
    return file + struct.pack("<H492xB2I", 495, alpha_type, len(file), 0) + b"TRUEVISION-XFILE.\0"


def test_a_fourth_byte_that_is_only_padding_does_not_hide_a_tga(run):
    write("a.tga", tga(b"\1\2\3\0" * 16))
    assert run("convert", "a.tga", "a.png", "--json").codes == ["tga-empty-alpha"]
    assert same_pixels("a.png", flat((3, 2, 1, 255), 4, 4))
    run("convert", "a.tga", "b.tga", "--game", "nwnee")
    assert same_pixels("b.tga", "a.png") and Path("b.tga").read_bytes() != Path("a.tga").read_bytes()


@pytest.mark.parametrize(
    ("content", "txi", "options"),
    [
        (tga(b"\1\2\3\0" * 16, alpha_bits=8), "", []),
        (tga(b"\1\2\3\0" * 16, alpha_type=3), "", []),
        (tga(b"\1\2\3\0" * 15 + b"\1\2\3\1"), "", []),
        (tga(bytes(64)), "", []),
        (tga(b"\1\2\3\0" * 16), "envmaptexture CM_Baremetal", []),
        (tga(b"\1\2\3\0" * 16), "", ["--game", "kotor2"]),
    ],
)
def test_alpha_of_zero_stays_where_it_may_be_meant(run, content, txi, options):
    write("a.tga", content)
    write("a.txi", txi)
    run("convert", "a.tga", "b.png", *options)
    assert pixels("b.png")[0, 0, 3] == 0


@pytest.mark.parametrize(("alpha_bits", "alpha_type", "alpha"), [(1, 3, 0), (1, 0, 255), (1, None, 255), (0, 3, 255)])
def test_the_top_bit_of_16_is_alpha_where_header_and_footer_agree(run, alpha_bits, alpha_type, alpha):
    write("a.tga", tga(b"\0\xfc\x1f\0", (2, 1), 16, alpha_bits, alpha_type))
    run("convert", "a.tga", "a.png")
    assert pixels("a.png").tolist() == [[[255, 0, 0, 255], [0, 0, 255, alpha]]]


@pytest.mark.parametrize("alpha_type", [None, 3])
def test_a_tga_whose_length_fits_another_depth_is_refused_or_salvaged(run, alpha_type):
    write("a.tga", tga(b"\1\2\3\4" * 16, bits=24, alpha_type=alpha_type))
    result = run("convert", "a.tga", "a.png", status=1)
    assert "tga-wrong-depth" in result.err and "fits 32 bits" in result.err
    run("convert", "a.tga", "b.tga", "--salvage")
    assert same_pixels("b.tga", flat((3, 2, 1, 4), 4, 4))


def test_a_txi_with_cr_line_ends_keeps_its_lines_and_reaches_a_game_mended(run):
    picture("a.tga")
    write("a.txi", "blending additive\rdecal 1\rmipmap 0\r")
    run("txi", "a.txi", "--set", "blending punchthrough")
    assert Path("a.txi").read_bytes() == b"blending punchthrough\rdecal 1\rmipmap 0\r"
    run("convert", "a.tga", "-o", "out", "--game", "nwn")
    assert Path("out/a.txi").read_bytes() == b"blending punchthrough\r\ndecal 1\r\nmipmap 0\r\n"


def test_a_font_with_a_txi_of_megabytes_is_converted(run):
    corners = b"0.123456 0.654321 0\r\n" * 65536
    txi = b"numchars 65536\r\nupperleftcoords 65536\r\n" + corners + b"lowerrightcoords 65536\r\n" + corners
    picture("font.tga")
    write("font.txi", txi)
    run("convert", "font.tga", "out/font.tpc")
    assert Path("out/font.tpc").read_bytes().endswith(txi)
