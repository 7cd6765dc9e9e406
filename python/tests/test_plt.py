import pickle
import struct
from pathlib import Path

import makers
import numpy as np
import pytest
from PIL import Image

import retrotex

RANDOM = np.random.default_rng(1)
SHADES, LAYERS = RANDOM.integers(0, 256, (8, 16), np.uint8), RANDOM.integers(0, 10, (8, 16), np.uint8)
TEXELS = np.dstack([SHADES, LAYERS])[::-1].tobytes()
FILE = b"PLT V1  " + struct.pack("<4I", 10, 0, 16, 8) + TEXELS
PALETTE = RANDOM.integers(0, 256, (4, 256, 3), np.uint8)


def test_planes_come_out_upright_and_go_back_in():
    shades, layers = retrotex.open(FILE).plt_planes()
    assert np.array_equal(shades, SHADES) and np.array_equal(layers, LAYERS)
    assert retrotex.from_plt_planes(SHADES, LAYERS).data[24:] == TEXELS


def test_a_plt_can_be_pickled():
    assert np.array_equal(pickle.loads(pickle.dumps(retrotex.open(FILE))).plt_planes()[1], LAYERS)


def test_a_plt_exports_the_programs_pair_of_pictures_which_make_it_again(cli):
    makers.write("a.plt", FILE)
    cli("convert", "a.plt", "theirs/a.png")
    saved = retrotex.open("a.plt").save("ours/a.png")
    assert makers.tree("ours") == makers.tree("theirs")
    assert saved.layers_data == Path("ours/a.layers.png").read_bytes()
    for pair in saved, retrotex.open("ours/a.png"), pickle.loads(pickle.dumps(saved)):
        assert pair.convert(to="plt").data[24:] == TEXELS
    assert retrotex.from_array(SHADES).convert(to="plt", layers="ours/a.layers.png").data[24:] == TEXELS
    assert retrotex.open("samples/bricks.tpc").convert(to="png").layers_data is None


def test_colours_are_rows_of_palettes_given_or_nearby():
    hair = retrotex.from_plt_planes(SHADES, np.full_like(LAYERS, retrotex.PLT_LAYERS.index("hair")))
    hair.save("mod/hair.plt")
    makers.picture("mod/PAL_hair01.tga", Image.fromarray(PALETTE))
    for texture, palettes in [
        (hair, {"pal_hair01": retrotex.from_array(PALETTE)}),
        (hair, "mod"),
        (retrotex.find("mod", match="*.plt")[0].open(), None),
    ]:
        tinted = texture.convert(to="png", colours={"hair": 2}, palettes=palettes)
        assert np.array_equal(np.asarray(tinted.decode())[..., :3], PALETTE[2][SHADES])
    with pytest.raises(retrotex.Error, match="pal_hair01"):
        hair.convert(to="png", colours={})
    with pytest.raises(FileNotFoundError):
        hair.convert(to="png", colours={}, palettes="absent")


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("no layer 10", lambda: retrotex.from_plt_planes(SHADES, np.full_like(LAYERS, 10))),
        ("same shape", lambda: retrotex.from_plt_planes(SHADES, LAYERS.T)),
        ("only a PLT", lambda: retrotex.open("samples/bricks.tpc").plt_planes()),
    ],
)
def test_planes_that_no_plt_has_are_refused(words, call):
    with pytest.raises(retrotex.UsageError, match=words):
        call()
