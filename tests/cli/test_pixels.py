"""Pixel options through the program, judged by Pillow and by real files."""

import struct
from pathlib import Path

import numpy as np
import pytest
from makers import BLUE, RED, flat, names, natural, picture, pixels, red_over_blue, same_pixels, tree, write
from PIL import Image

KINDS = {"png": "png", "tga": "tga", "3df": "3df", "dds": "dds", "bioware-dds": "dds", "tpc": "tpc"}


def psnr(first, second):
    error = np.mean((pixels(first).astype(float) - pixels(second)) ** 2)
    return 10 * np.log10(255**2 / error) if error else np.inf


@pytest.mark.parametrize("size", [(64, 32), (13, 7)])
@pytest.mark.parametrize("format", ["dxt1", "dxt3", "dxt5", "bc4", "bc5", "rgba", "rgb", "grey"])
def test_pillow_reads_our_dds_to_the_same_pixels(run, format, size):
    source = picture("in.png", natural(*size, alpha=True))
    run("convert", source, "out.dds", "--format", format)
    run("convert", "out.dds", "back.png")
    assert same_pixels("out.dds", "back.png")
    if format in ("dxt3", "dxt5", "rgba"):
        assert psnr(source, "out.dds") > 28


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "L", "LA", "P"])
def test_pillow_reads_our_pictures_to_the_same_pixels(run, mode):
    source = picture("in.png", natural(37, 21, alpha=mode.endswith("A")).convert(mode))
    run("convert", source, "out.tga")
    run("convert", "out.tga", "out.png")
    assert same_pixels(source, "out.tga") and same_pixels(source, "out.png")


@pytest.mark.parametrize("alpha", [False, True])
@pytest.mark.parametrize("source", ["in.tga", "in.dds", "blocks.dds"])
def test_pillow_reads_a_picture_that_was_written_in_several_bands(run, source, alpha):
    picture("in.tga", natural(701, 399, alpha=alpha))
    picture("in.dds", Image.open("in.tga"))
    run("convert", "in.tga", "blocks.dds")
    for output, *options in (["a.png"], ["b.png", "--quality", "best"], ["c.tga"], ["d.dds", "--format", "rgba"]):
        run("convert", source, output, *options)
        assert same_pixels(source, output)


def test_a_dds_takes_the_row_order_of_an_original_with_other_masks(run):
    def rgba_dds(red_mask, blue_mask, texels):
        layout = (32, 0x41, 32, red_mask, 0xFF00, blue_mask, 0xFF000000)
        return struct.pack("<4s7I44x2I4x5II16x", b"DDS ", 124, 0x100F, 16, 16, 64, 0, 0, *layout, 0x1000) + texels

    image = natural(alpha=True)
    write("art/wall.dds", rgba_dds(0xFF, 0xFF0000, image.tobytes()))
    write("nwn/override/wall.dds", rgba_dds(0xFF0000, 0xFF, bytes(1024)))
    write("nwn/data/nwn_base.key", b"")
    run("convert", "art", "-o", "out", "--like", "nwn/override")
    assert np.array_equal(pixels("out/wall.dds"), np.flipud(pixels(image)))


def test_pillow_reads_the_blocks_of_a_bioware_dds_bottom_row_first(run):
    run("convert", picture("in.png", red_over_blue()), "out.dds", "--to", "bioware-dds")
    data = Path("out.dds").read_bytes()
    assert struct.unpack_from("<IIIIf", data) == (16, 16, 3, 128, 1.0)
    stored = Image.frombytes("RGBA", (16, 16), data[20:148], "bcn", 1)
    assert (stored.getpixel((0, 0)), stored.getpixel((0, 15))) == (BLUE, RED)


@pytest.mark.parametrize("first", KINDS)
def test_red_stays_on_top_through_every_pair_of_kinds(run, first):
    run("convert", picture("in.png", red_over_blue()), f"first.{KINDS[first]}", "--to", first)
    for second, extension in KINDS.items():
        run("convert", f"first.{KINDS[first]}", f"second/{second}.{extension}", "--to", second)
    run("convert", "second", "-o", "back", "--to", "png")
    assert len(names("back")) == len(KINDS)
    assert all(same_pixels(content, red_over_blue()) for content in tree("back").values())


def test_every_instruction_set_and_thread_count_gives_the_same_bytes(run, monkeypatch):
    picture("in/odd.png", natural(301, 207, alpha=True))
    picture("in/opaque.png", natural(128, 256, seed=2))
    for options in ["--to tpc", "--to dds --quality best --mip-filter lanczos", "--game voodoo --format ayiq8422"]:
        outputs = []
        for cap, threads in ("baseline", 1), ("sse4", 3), ("avx2", 2):
            monkeypatch.setenv("RETROTEX_MAX_SIMD", cap)
            run("convert", "in", "-o", cap, "--force", "-j", threads, *options.split())
            outputs.append(tree(cap))
        assert outputs[0] == outputs[1] == outputs[2]


def test_the_samples_convert(run):
    samples = Path(__file__).parents[2] / "samples"
    run("convert", samples, "-o", "out", "--to", "png")
    assert Image.open("out/sky.png").size == (64, 384)
    assert "numx 4" in Path("out/lava.txi").read_text()
    assert run("check", samples, "--strict").status == 0


@pytest.mark.parametrize("kind", ["png", "tga"])
@pytest.mark.parametrize("folder", ["tpc", "bioware-dds", "3df", "dds"])
def test_every_real_texture_returns_from_an_export_to_identical_bytes(run, corpus, folder, kind):
    run("convert", corpus / folder, "-o", "art", "--to", kind)
    run("convert", "art", "-o", "back", "--like", corpus / folder)
    back = {name.lower(): content for name, content in tree("back").items()}
    originals = {name.lower(): content for name, content in tree(corpus / folder).items()}
    assert sorted(back) == sorted(originals)
    assert [name for name in originals if back[name] != originals[name]] == []


def test_real_sheets_give_the_layers_that_tga2tpc_made(run, corpus):
    run("convert", corpus / "tga/sheets", "-o", "ours", "--to", "tpc", "--sheet", "tga2tpc")
    for name, folder in ("ours", "ours"), ("theirs", corpus / "tpc/tga2tpc"):
        run("convert", folder, "-o", f"{name}-split", "--to", "png", "--split", "--level", 0)
    ours, theirs = ({name: data for name, data in tree(f).items() if name.endswith(".png")} for f in ("ours-split", "theirs-split"))
    assert sorted(ours) == sorted(theirs)
    assert {name for name in ours if psnr(ours[name], theirs[name]) < 27} == set()
