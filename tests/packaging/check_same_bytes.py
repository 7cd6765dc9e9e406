"""A package converts the samples, and writes what a plain Linux build writes."""

import shutil

import numpy as np
import pytest
from cli.makers import natural, picture, pixels, tree
from PIL import Image

FORMATS_3DF = "rgb332 yiq a8 i8 ai44 p8 argb8332 ayiq8422 rgb565 argb1555 argb4444 ai88 ap88 argb8888".split()
ENCODINGS = [
    *(f"--to 3df --resize auto --format {name}" for name in FORMATS_3DF),
    *(
        f"--to 3df --resize auto --format {name} --dither {dither}"
        for name in ("rgb565", "argb4444", "p8", "yiq")
        for dither in ("ordered", "diffusion")
    ),
    *(
        f"--to 3df --resize auto --format {name} --quality {quality}"
        for name in ("p8", "yiq")
        for quality in ("fast", "best")
    ),
    *(
        f"--to dds --format {name} --quality {quality}"
        for name in ("dxt1", "dxt3", "dxt5", "bc4", "bc5")
        for quality in ("fast", "normal", "best")
    ),
    "--to 3df --resize auto --format p8 --shared-palette",
    "--to dds --format dxt1 --alpha cutout",
    "--to dds --format rgba --alpha cutout --mip-filter lanczos",
    "--to dds --format rgba --gamma 2.2",
    "--to dds --format rgba --mip-filter lanczos --gamma 2.2",
    "--to png --resize 100x37",
    "--to png --resize 100x37 --mip-filter lanczos --quality best",
    "--to tga",
    "--game kotor",
    "--game nwn",
    "--game nwnee",
]
SAMPLE_CONVERSIONS = ["--to png", "--to png --split", "--to tga", "--to dds", "--flip", "--game kotor"]


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    noise = np.random.default_rng(1).integers(0, 256, (32, 32, 4), np.uint8)
    picture(folder / "opaque.png", natural(256, 128))
    picture(folder / "alpha.tga", natural(64, 64, alpha=True))
    picture(folder / "odd.png", natural(75, 21, alpha=True))
    picture(folder / "grey.png", natural(32, 64).convert("L"))
    picture(folder / "noise.png", Image.fromarray(noise))
    return folder


def promised(folder):
    """Each file's bytes, but a PNG's pixels: how it is deflated depends on the processor."""
    files = tree(folder)
    for name in files:
        if name.endswith(".png"):
            texels = pixels(f"{folder}/{name}")
            files[name] = texels.shape, texels.tobytes()
    return files


@pytest.fixture
def expect_same_outputs(run, reference):
    def convert_with_both(source, options, output=""):
        run("convert", source, "-o", f"ours{output}", *options.split())
        reference("convert", source, "-o", f"theirs{output}", *options.split())
        ours, theirs = promised("ours"), promised("theirs")
        assert theirs and ours.keys() == theirs.keys()
        assert [name for name in ours if ours[name] != theirs[name]] == []

    return convert_with_both


@pytest.mark.parametrize("options", ENCODINGS)
def test_pictures_encode_to_the_same_bytes(expect_same_outputs, art, options):
    expect_same_outputs(art, options)


@pytest.mark.parametrize("options", SAMPLE_CONVERSIONS)
def test_the_samples_convert_to_the_same_bytes(expect_same_outputs, root, options):
    expect_same_outputs(shutil.copytree(root / "samples", "samples"), options)


def test_an_archive_has_the_same_bytes(expect_same_outputs, art):
    expect_same_outputs(art, "--game nwnee", "/art.hak")


def test_each_sample_becomes_a_picture(run, samples):
    for sample in samples:
        run("convert", sample, f"{sample.stem}.png")
        assert pixels(f"{sample.stem}.png")[..., :3].std() > 10
