import io
import pickle
import struct
from pathlib import Path

import makers
import numpy as np
import pytest
from PIL import Image, UnidentifiedImageError

import retrotex
import retrotex.pillow

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
Image.init()  # The loose detectors are then all in line.

OURS = {
    "bricks.tpc": "TPC",
    "lava.tpc": "TPC",
    "sky.tpc": "TPC",
    "fern.dds": "BIOWARE-DDS",
    "planks.3df": "3DF",
    "sunset.3df": "3DF",
}


def opened(content):
    return Image.open(io.BytesIO(content))


@pytest.mark.parametrize("name", OURS)
def test_a_path_or_a_stream_opens_as_the_program_exports_it(name, cli):
    cli("convert", f"samples/{name}", "a.png")
    for image in (Image.open(f"samples/{name}"), opened(Path("samples", name).read_bytes())):
        assert (image.format, image.mode, image.size) == (OURS[name], "RGBA", Image.open("a.png").size)
        assert makers.same_pixels(image, "a.png")


@pytest.mark.parametrize("name", OURS)
def test_an_unedited_image_saves_back_whole(name):
    Path("out").mkdir()
    pickle.loads(pickle.dumps(Image.open(f"samples/{name}"))).copy().save(f"out/{name}", OURS[name])
    stem = name.split(".")[0]
    assert makers.tree("out") == {path.name: path.read_bytes() for path in Path("samples").glob(f"{stem}.*")}


@pytest.mark.parametrize("name", ["sky.tpc", "lava.tpc"])
def test_an_upscaled_sheet_keeps_its_layers_in_order(name):
    image = Image.open(f"samples/{name}")
    image.resize((image.width * 2, image.height * 2), Image.Resampling.NEAREST).save("a.tpc")
    before, after = retrotex.open(f"samples/{name}"), retrotex.open("a.tpc")
    assert (after.info.layout, after.info.layers) == (before.info.layout, before.info.layers)
    for layer in range(before.info.layers):
        assert np.abs(np.asarray(after.decode(layer), int)[::2, ::2] - before.decode(layer)).mean() < 1


def test_an_edit_in_place_changes_only_its_blocks():
    before = bytes(retrotex.open("samples/bricks.tpc").surface())
    with Image.open("samples/bricks.tpc") as image:
        image.load()[0, 255] = (0, 255, 0, 255)
        image.save("samples/bricks.tpc")
    after = retrotex.open("samples/bricks.tpc").surface()
    assert after[:8] != before[:8] and after[8:] == before[8:]


def test_decoding_waits_until_the_texels_are_needed(monkeypatch):
    calls, decode = [], retrotex.Texture.decode
    monkeypatch.setattr(retrotex.Texture, "decode", lambda texture: calls.append(texture) or decode(texture))
    image = Image.open("samples/bricks.tpc")
    file = image.fp
    assert image.size == (256, 256) and not calls
    assert image.getpixel((0, 0)) == image.getpixel((0, 0)) and len(calls) == 1 and file.closed


@pytest.mark.parametrize("to", ["tpc", "bioware-dds"])
@pytest.mark.parametrize("format", ["dxt1", "dxt5"])
@pytest.mark.parametrize("size", [(1, 1), (4, 4), (256, 256), (512, 256), (512, 512), (2, 256), (1024, 8)])
@pytest.mark.parametrize("alpha_mean", [1, 0.3])
def test_no_loose_detector_takes_our_streams(to, format, size, alpha_mean):
    picture = retrotex.from_array(np.zeros((*size, 4), np.uint8))
    assert opened(picture.convert(to=to, format=format, alpha_mean=alpha_mean).data).format == to.upper()


def test_a_tpc_that_starts_like_an_icon_is_ours_even_when_it_is_short():
    content = bytes(retrotex.open("samples/fern.dds").convert(to="tpc").data)[: 128 + 65536 + 100]
    assert content.startswith(b"\0\0\1\0") and retrotex.open(content).info.findings
    assert opened(content).format == "TPC"


def test_a_bioware_dds_with_reserved_bytes_set_is_ours():
    content = bytearray(Path("samples/fern.dds").read_bytes())
    content[9:12] = b"\xcd" * 3
    assert opened(content).format == "BIOWARE-DDS"


@pytest.mark.parametrize("format", "TGA DDS ICO BMP PNG PCX TIFF SGI GIF JPEG PPM IM".split())
@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB"])
@pytest.mark.parametrize("side", [16, 256, 260])
def test_other_formats_stay_pillows_under_any_name(format, mode, side):
    file = io.BytesIO()
    try:
        Image.new(mode, (side, side)).save(file, format)  # Black is zeros, like a TPC's reserved bytes.
    except (OSError, ValueError):
        Image.new("RGB", (side, side)).save(file, format)
    assert opened(file.getvalue()).format == format
    for name in ("a.tpc", "a.dds", "a.3df"):
        assert Image.open(makers.write(name, file.getvalue())).format == format


@pytest.mark.parametrize("padding", [0, 70000])
def test_a_black_icon_of_sixteen_colours_stays_an_icon(padding):
    bitmap = struct.pack("<IiiHH24x", 40, 32, 64, 1, 4) + bytes(64 + 512 + 128)
    icon = struct.pack("<3H4B2H2I", 0, 1, 1, 32, 32, 16, 0, 1, 4, len(bitmap), 22) + bitmap + bytes(padding)
    assert opened(icon).format == "ICO"
    assert Image.open(makers.write("a.tpc", icon)).format == "ICO"


def test_a_damaged_file_says_what_is_wrong():
    with pytest.raises(retrotex.Error, match="level 0 needs"):
        Image.open(makers.write("a.tpc", Path("samples/bricks.tpc").read_bytes()[:999]))
    with pytest.raises(UnidentifiedImageError):
        Image.open(makers.write("model.3df", b"a model of a dinosaur" * 9))


def test_saving_dds_is_pillows_unless_our_format_is_named():
    image = makers.natural()
    image.save("standard.dds")
    image.save("bioware.dds", "bioware-dds")
    assert [Image.open(name).format for name in ("standard.dds", "bioware.dds")] == ["DDS", "BIOWARE-DDS"]


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_saving_gives_the_programs_bytes(mode, cli):
    image = makers.natural(alpha=True).convert(mode)
    image.save("a.png")
    cli("convert", "a.png", "theirs.3df", "--format", "argb4444", "--mips", "2")
    image.save("ours.3df", pixel_format="argb4444", mips=2, optimize=True)
    assert Path("ours.3df").read_bytes() == Path("theirs.3df").read_bytes()


def test_text_in_a_picture_cannot_name_an_original():
    image = makers.natural()
    image.info["original"] = "samples/fern.dds"
    image.save("a.tpc")
    assert not retrotex.open("a.tpc").info.txi


def test_a_transparent_palette_entry_becomes_alpha():
    image = Image.new("P", (4, 4), 7)
    image.info["transparency"] = 7
    image.save("a.tpc")
    assert Image.open("a.tpc").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("mode", ["I;16", "I", "F"])
def test_deep_modes_are_refused_rather_than_clipped(mode):
    with pytest.raises(OSError, match="8 bits"):
        Image.new(mode, (4, 4)).save("a.tpc")


def test_the_txi_that_was_saved_is_the_one_in_use():
    makers.write("a.TXI", "clamp 1\n")
    makers.natural().save("a.tpc", txi="clamp 3\n")
    assert Image.open("a.tpc").info["txi"].split() == ["clamp", "3"]


def test_a_txi_that_is_lost_or_left_over_gets_a_warning():
    with pytest.warns(UserWarning, match="no room for the TXI"):
        Image.open("samples/fern.dds").save(io.BytesIO(), "BIOWARE-DDS")
    with pytest.warns(UserWarning, match="fern.txi"):
        makers.natural().save("samples/fern.dds", "BIOWARE-DDS")


def test_a_plt_opens_tinted_and_takes_a_new_shade() -> None:
    header = struct.pack("<8s4I", b"PLT V1  ", 10, 0, 2, 1)
    content = header + bytes([100, 4, 255, 0])
    image = Image.open(io.BytesIO(content))
    assert (image.format, image.size, image.tobytes()[2:4], image.tobytes()[7]) == ("PLT", (2, 1), bytes([100, 255]), 0)
    unedited, edited = io.BytesIO(), io.BytesIO()
    image.save(unedited, "PLT")
    Image.new("L", (2, 1), 7).save(edited, "PLT", like=image.info["original"])
    assert (unedited.getvalue(), edited.getvalue()) == (content, header + bytes([7, 4, 7, 0]))
