"""JPEG, WebP, BMP and PPM as inputs. Pillow and ImageMagick are the judges of their pixels."""

import io
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from makers import names, natural, pixels, same_pixels, write
from PIL import Image, ImageOps

needs_magick = pytest.mark.skipif(not shutil.which("convert"), reason="ImageMagick is not installed")
PHOTO = natural(37, 22)
WITH_ALPHA = natural(37, 22, alpha=True)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def magick(content, *arguments):
    return subprocess.run(["convert", "-", *arguments], input=content, capture_output=True, check=True).stdout


def largest_difference(first, second):
    return np.abs(pixels(first).astype(int) - pixels(second)).max()


@pytest.fixture
def exported(run):
    """The PNG that a file of any name becomes."""

    def export(content, *options):
        return run("convert", write("input", content), "-", "--to", "png", *options).raw

    return export


@pytest.fixture
def refusal(run):
    def refuse(content, *options):
        result = run("convert", write("input", content), "out.png", "--json", *options, status=1)
        assert not Path("out.png").exists()
        return result.records[0]["findings"][-1]

    return refuse


def bmp(width, height, bits, texels, compression=0, extra=b"", colours=0):
    """`extra` is the masks or the palette."""
    header = struct.pack("<IiiHHI12xI4x", 40, width, height, 1, bits, compression, colours)
    return b"BM" + struct.pack("<I4xI", 54 + len(extra) + len(texels), 54 + len(extra)) + header + extra + texels


SAMPLES = {
    "baseline.jpg": saved(PHOTO, "JPEG"),
    "progressive.jpeg": saved(PHOTO, "JPEG", progressive=True, subsampling=0),
    "grey.jpg": saved(PHOTO.convert("L"), "JPEG"),
    "cmyk.jpg": saved(Image.frombytes("CMYK", PHOTO.size, WITH_ALPHA.tobytes()), "JPEG"),
    "lossy.webp": saved(PHOTO, "WEBP"),
    "lossy_alpha.webp": saved(WITH_ALPHA, "WEBP"),
    "lossless.webp": saved(PHOTO, "WEBP", lossless=True),
    "lossless_alpha.webp": saved(WITH_ALPHA, "WEBP", lossless=True),
    "two_tone.bmp": saved(PHOTO.convert("1"), "BMP"),
    "indexed.bmp": saved(PHOTO.quantize(100), "BMP"),
    "empty_fourth_byte.bmp": saved(Image.merge("RGBA", [*PHOTO.split(), Image.new("L", PHOTO.size)]), "BMP"),
    "colour.bmp": saved(PHOTO, "BMP"),
    "colour.ppm": saved(PHOTO, "PPM"),
    "grey.pgm": saved(PHOTO.convert("L"), "PPM"),
    "two_tone.pbm": saved(PHOTO.convert("1"), "PPM"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_picture_becomes_a_png_with_pillows_pixels(run, info, name):
    run("convert", write(name, SAMPLES[name]), "-o", "out")
    (output,) = names("out")
    assert output == Path(name).stem + ".png"
    assert largest_difference(f"out/{output}", name) <= (1 if name == "cmyk.jpg" else 0)
    assert info(name)["findings"] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_picture_that_is_cut_short_is_refused(refusal, name):
    assert refusal(SAMPLES[name][:-40])["code"] == "picture-damaged"


@pytest.mark.parametrize("kind, options", [("JPEG", {}), ("WEBP", {"lossless": True}), ("BMP", {}), ("PPM", {})])
def test_salvage_keeps_the_rows_before_the_damage(exported, kind, options):
    whole = saved(natural(64, 128), kind, **options)
    salvaged, wanted = pixels(exported(whole[: len(whole) * 3 // 4], "--salvage")), pixels(whole)
    kept = slice(-32, None) if kind == "BMP" else slice(32)
    assert np.array_equal(salvaged[kept], wanted[kept]) and not np.array_equal(salvaged, wanted)


@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("orientation", range(10))
def test_a_jpeg_is_turned_as_its_exif_data_says(exported, info, orientation, byte_order):
    tiff = (b"II" if byte_order == "<" else b"MM") + struct.pack(byte_order + "HIHHHIH6x", 42, 8, 1, 274, 3, 1, orientation)
    jpeg = saved(PHOTO, "JPEG", exif=b"Exif\0\0" + tiff)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(jpeg)))
    assert same_pixels(exported(jpeg), upright)
    assert (info("input")["width"], info("input")["height"]) == upright.size


def test_a_jpeg_with_harmless_faults_is_read(exported):
    jpeg = SAMPLES["baseline.jpg"]
    stray_bytes = jpeg.replace(b"\xff\xdb", b"\0\0\xff\xff\xdb", 1)
    broken_exif = saved(PHOTO, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\xff")
    for odd in jpeg[:-2], jpeg + b"trailer", stray_bytes, broken_exif:
        assert same_pixels(exported(odd), jpeg)


def test_a_jpeg_past_the_limit_on_scans_is_refused(refusal):
    jpeg = saved(Image.new("L", (8, 8)), "JPEG", progressive=True)
    last_scan = jpeg[jpeg.rindex(b"\xff\xda") : -2]
    assert refusal(jpeg[:-2] + last_scan * 300 + jpeg[-2:], "--salvage")["code"] == "over-limit"


def test_a_huge_claim_is_refused_even_when_salvaging(refusal):
    jpeg = SAMPLES["baseline.jpg"].replace(struct.pack(">HH", 22, 37), struct.pack(">HH", 16000, 16000), 1)
    webp = SAMPLES["lossless.webp"][:21] + b"\xff\xff\xff\x0f" + SAMPLES["lossless.webp"][25:99]
    for claim in jpeg, webp, bmp(16000, 16000, 8, b"\0\1", 1, bytes(4), 1), b"P6 16000 16000 255 abc":
        assert refusal(claim, "--salvage")["code"] == "picture-too-short"
    for claim in bmp(20000, 1, 24, bytes(60000)), b"P6\n#" + b"x" * 70000:
        assert refusal(claim)["code"] == "over-limit"


@pytest.mark.parametrize(
    "content, name",
    [
        (saved(PHOTO, "WEBP", save_all=True, append_images=[natural(37, 22, seed=2)]), "animated WebP"),
        (SAMPLES["baseline.jpg"].replace(b"\xff\xc0\0\x11\x08", b"\xff\xc1\0\x11\x0c"), "12-bit JPEG"),
        (bmp(1, 1, 0, b"\x89PNG", compression=5), "wraps a JPEG or a PNG"),
        (b"TXSF 1.000000 10 1 1 1 00000020 \0\xf8", "3dfx TXS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_refused_by_name(refusal, content, name):
    assert name in refusal(content)["message"]


@needs_magick
@pytest.mark.parametrize(
    "arguments",
    [
        "-alpha off -colors 200 -compress RLE bmp3:-",
        "-alpha off -colors 16 -compress None bmp3:-",
        "-alpha off -colors 16 bmp2:-",
        "-alpha off bmp2:-",
        "bmp:-",
        "-alpha off -compress None ppm:-",
        "-alpha off -compress None pgm:-",
        "-alpha off -compress None pbm:-",
        "-alpha off -depth 16 ppm:-",
        "-alpha off -depth 4 pgm:-",
    ],
)
def test_what_imagemagick_writes_has_its_pixels(exported, arguments):
    content = magick(saved(WITH_ALPHA, "PNG"), *arguments.split())
    # Left with a palette, ImageMagick 6 writes alpha into the PNG that it did not read from the BMP.
    assert same_pixels(exported(content), magick(content, "-type", "TrueColorAlpha", "png32:-"))


@needs_magick
@pytest.mark.parametrize(
    "content",
    [
        saved(WITH_ALPHA, "BMP"),
        bmp(1, -2, 24, b"\1\2\3\0\4\5\6\0"),
        bmp(2, 1, 16, struct.pack("<2H", 0x7C00, 0x03FF)),
        bmp(2, 1, 16, struct.pack("<2H", 0xF800, 0x07FF), 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F)),
    ],
    ids=["alpha", "top first", "555", "565"],
)
def test_the_forms_of_bmp_have_imagemagicks_pixels(exported, content):
    assert same_pixels(exported(content), magick(content, "png32:-"))


def test_the_runs_of_a_bmp_may_move_and_end_early(exported):
    # A run, five indices as they are, the end of the row, a move right and up, a run, and the end.
    runs = bytes.fromhex("0312 0005 0121 2000 0000 0002 0201 0222 0001")
    indices = pixels(exported(bmp(8, 3, 4, runs, 2, bytes([0] * 4 + [1] * 4 + [2] * 4), 3)))[:, :, 0]
    assert indices.tolist() == [[0, 0, 2, 2, 0, 0, 0, 0], [0] * 8, [1, 2, 1, 0, 1, 2, 1, 2]]


def test_a_ppm_may_have_comments_and_windows_line_ends(exported):
    for header in b"P6#a\n1 #" + b"b" * 200 + b"\r1\t255\n", b"P6\r\n1 1\r\n255\r\n":
        assert pixels(exported(header + b"\n\2\3")).tolist() == [[[10, 2, 3, 255]]]


def test_a_photograph_becomes_a_game_texture_but_is_never_written(run, info):
    run("convert", write("a.jpg", saved(natural(32, 32), "JPEG")), "-o", "out", "--game", "kotor")
    assert (info("out/a.tpc")["format"], info("out/a.tpc")["levels"]) == ("dxt1", 6)
    assert "cannot write .jpg" in run("convert", "out/a.tpc", "b.jpg", status=2).err
