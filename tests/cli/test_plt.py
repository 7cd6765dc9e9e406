"""PLT, NWN's tintable texture, and the two pictures that stand for it."""

import os
import struct
from pathlib import Path

import numpy as np
import pytest
from makers import erf, erf_members, flat, names, natural, picture, pixels, tree, write
from PIL import Image

MARKS = np.array(
    [
        list(bytes.fromhex(colour))
        for colour in "FF8000 800000 80FFFF FFFF80 0080FF 000080 008000 80FF00 FF0080 8000FF".split()
    ],
    np.uint8,
)
SHADES = np.asarray(natural(16, 24))[..., 0]
# Skin over cloth1 on the left, and tattoo2 on the right: a blend of their numbers would be another layer.
LAYERS = np.block([[np.full((11, 7), 0), np.full((11, 9), 9)], [np.full((13, 7), 4), np.full((13, 9), 9)]])


def plt(shades=SHADES, layers=LAYERS, count=10):
    height, width = shades.shape
    return struct.pack("<8s4I", b"PLT V1  ", count, 0, width, height) + (
        np.dstack([shades, layers]).astype(np.uint8)[::-1].tobytes()
    )


def planes(path):
    """The upright shades and layers of a PLT."""
    data = Path(path).read_bytes()
    width, height = struct.unpack_from("<2I", data, 16)
    texels = np.frombuffer(data, np.uint8, offset=24).reshape(height, width, 2)[::-1]
    return texels[..., 0], texels[..., 1]


def pair(stem, shades=SHADES, layers=LAYERS):
    picture(f"{stem}.png", Image.fromarray(shades))
    return picture(f"{stem}.layers.png", Image.fromarray(MARKS[layers]))


def enlarged(plane, factor):
    return plane.repeat(factor, 0).repeat(factor, 1)


def test_a_plt_exports_as_its_shade_and_a_picture_of_its_layers(run):
    layers = np.arange(16 * 24).reshape(24, 16) % 10
    write("a.plt", plt(layers=layers))
    assert run("convert", "a.plt", "-o", "art", "--to", "png", "--dry-run", "--json").records[0]["outputs"] == [
        "art/a.png",
        "art/a.layers.png",
    ]
    run("convert", "a.plt", "-o", "art", "--to", "png")
    assert np.array_equal(np.asarray(Image.open("art/a.png")), SHADES)
    assert np.array_equal(pixels("art/a.layers.png")[..., :3], MARKS[layers])
    run("convert", "art", "-o", "back", "--to", "plt")
    assert tree("back") == {"a.plt": plt(layers=layers)}


@pytest.mark.parametrize("content", [plt(count=12), plt(layers=LAYERS * 3), plt() + b"tail"])
def test_an_unedited_export_returns_to_the_identical_file(run, content):
    write("mod/a.plt", content)
    write("mod/a.txi", "mipmap 0\n")
    run("convert", "mod", "-o", "art", "--to", "png")
    run("convert", "art", "-o", "back", "--like", "mod")
    assert tree("back") == tree("mod")


def test_an_edit_keeps_the_originals_count_while_that_covers_its_layers(run):
    write("mod/a.plt", plt(layers=LAYERS % 5, count=7))
    pair("same/a", SHADES // 2, LAYERS % 5)
    pair("more/a")
    run("convert", "same/a.png", "same.plt", "--like", "mod/a.plt")
    run("convert", "more/a.png", "more.plt", "--like", "mod/a.plt")
    assert Path("same.plt").read_bytes() == plt(SHADES // 2, LAYERS % 5, count=7)
    assert Path("more.plt").read_bytes() == plt(count=10)


def test_an_upscaled_shade_gets_the_originals_layers(run):
    write("mod/a.plt", plt())
    shade = Image.fromarray(SHADES).resize((64, 96), Image.LANCZOS)
    picture("art/a.png", shade.convert("RGB"))
    run("convert", "art", "-o", "out", "--like", "mod", "--game", "nwnee")
    assert tree("out") == {"a.plt": plt(np.asarray(shade), enlarged(LAYERS, 4))}


def test_a_layer_picture_of_another_size_is_scaled_without_blending(run):
    pair("art/a", enlarged(SHADES, 3))
    run("convert", "art/a.png", "a.plt")
    assert np.array_equal(planes("a.plt")[1], enlarged(LAYERS, 3))


@pytest.mark.parametrize("first", range(9))
def test_a_blend_of_two_layers_never_becomes_a_third(run, first):
    for second in range(first + 1, 10):
        ramp = np.linspace(MARKS[first], MARKS[second], 64).round().astype(np.uint8)
        picture(f"art/{second}.png", flat((90, 90, 90, 255), 64, 1))
        picture(f"art/{second}.layers.png", Image.fromarray(ramp[None]))
    run("convert", "art", "-o", "out", "--to", "plt")
    for second in range(first + 1, 10):
        assert planes(f"out/{second}.plt")[1].tolist() == [[first] * 32 + [second] * 32]


@pytest.mark.parametrize("size", [(8, 12), (5, 7), (37, 53)])
def test_resizing_blends_neither_layers_nor_their_shades_nor_holes(run, size):
    shades = (LAYERS * 20 + 10).astype(np.uint8)
    shades[:5, :3] = 255
    write("a.plt", plt(shades))
    run("convert", "a.plt", "b.plt", "--resize", "{}x{}".format(*size))
    rows, columns = ((2 * np.arange(new) + 1) * old // (2 * new) for old, new in zip((24, 16), size[::-1]))
    assert Path("b.plt").read_bytes() == plt(shades[rows][:, columns], LAYERS[rows][:, columns])


def test_shades_within_a_layer_are_filtered(run):
    write("a.plt", plt(np.array([[10, 20], [30, 60]]), np.full((2, 2), 3)))
    run("convert", "a.plt", "b.plt", "--max-size", 1)
    assert Path("b.plt").read_bytes() == plt(np.array([[30]]), np.array([[3]]))


def test_flipping_turns_both_planes(run):
    write("a.plt", plt())
    run("convert", "a.plt", "b.plt", "--flip")
    assert Path("b.plt").read_bytes() == plt(SHADES[::-1], LAYERS[::-1])


def test_what_is_erased_becomes_a_hole(run):
    pair("a")
    shade = Image.fromarray(SHADES).convert("RGBA")
    shade.paste((0, 0, 0, 0), (8, 0, 16, 4))
    picture("a.png", shade)
    run("convert", "a.png", "a.plt")
    shades, layers = SHADES.copy(), LAYERS.copy()
    shades[:4, 8:], layers[:4, 8:] = 255, 0
    assert Path("a.plt").read_bytes() == plt(shades, layers)


@pytest.mark.parametrize("options", [["--game", "nwn"], ["--game", "nwnee", "--to", "dds", "--format", "dxt5"]])
def test_for_nwn_a_plt_or_a_pair_is_a_plt(run, options):
    write("mod/a.plt", plt())
    pair("mod/b")
    run("convert", "mod", "-o", "m.hak", *options)
    assert dict(erf_members("m.hak")) == {"a.plt": plt(), "b.plt": plt()}
    run("check", "m.hak", "--strict", *options[:2])


def test_the_tga_beside_a_plt_stays_a_tga(run):
    write("mod/a.plt", plt())
    picture("mod/a.tga")
    run("convert", "mod", "-o", "out", "--game", "nwnee")
    assert names("out") == ["a.plt", "a.tga"]
    run("check", "out", "--game", "nwnee", "--strict")


def test_a_lone_shade_with_a_plt_namesake_fails_naming_like(run):
    write("game/a.plt", plt())
    picture("art/a.png", Image.fromarray(SHADES))
    result = run("convert", "art", "-o", "out", "--game", "nwnee", "--against", "game", status=1)
    assert "would-hide" in result.err and "--like" in result.err


def test_what_cannot_be_done_is_refused_with_its_cause(run):
    def codes(*arguments, status=1):
        return run("convert", *arguments, "--json", status=status).codes

    write("a.plt", plt())
    assert codes("a.plt", "a.dds") == codes("a.plt", "-o", "out", "--game", "kotor") == ["plt-needs-colours"]
    assert "plt-layers-not-saved" in run("convert", "a.plt", "-", "--to", "png").err
    picture("lone.png", Image.fromarray(SHADES))
    assert codes("lone.png", "b.plt") == ["plt-needs-layers"]
    picture("colour.png", flat())
    assert codes("colour.png", "b.plt", "--like", "a.plt") == ["plt-shade-not-grey"]
    picture("lone.layers.png", flat())
    assert codes("lone.png", "b.plt") == ["plt-no-layer-colours"]
    marks = Image.fromarray(MARKS[LAYERS])
    marks.paste((255, 0, 0), (2, 2, 6, 6))
    picture("lone.layers.png", marks)
    assert codes("lone.png", "b.plt", status=0) == ["plt-foreign-colour"]
    assert "--mips" in run("convert", "a.plt", "c.plt", "--mips", "all", status=2).err


@pytest.mark.parametrize("content", [plt().replace(b"\0", b""), plt().split(b"\0")[0]])
def test_lost_zero_bytes_are_named_as_the_cause(run, content):
    write("a.plt", content)
    assert run("info", "a.plt", "--json", status=1).codes == ["plt-lost-zero-bytes"]


def test_a_size_that_the_file_cannot_hold_is_refused(run):
    write("short.plt", plt()[:-2])
    write("huge.plt", plt()[:16] + struct.pack("<2I", 16384, 16384) + bytes(64))
    write("past.plt", plt()[:16] + struct.pack("<2I", 16385, 1) + bytes(32770))
    assert run("check", "short.plt", "huge.plt", "past.plt", "--json", status=1).codes == [
        "missing-pixels",
        "missing-pixels",
        "over-limit",
    ]


def test_info_lists_the_layers_in_use(run):
    write("a.plt", plt())
    assert "skin, cloth1, tattoo2" in run("info", "a.plt").out
    write("b.plt", plt(layers=LAYERS * 3))
    assert run("check", "b.plt", "--json").codes == ["plt-unknown-layer"]


def test_compare_sees_one_dark_texel_change_its_layer(run):
    shades, layers = np.zeros_like(SHADES), LAYERS.copy()
    write("a.plt", plt(shades, layers))
    write("b.plt", plt(shades, layers, count=11))
    run("compare", "a.plt", "b.plt")
    layers[0, 0] = 6
    write("b.plt", plt(shades, layers))
    run("compare", "a.plt", "b.plt", status=1)


def test_compare_sets_a_plt_against_its_two_pictures(run):
    write("mod/a.plt", plt())
    pair("art/a")
    run("compare", "mod", "art")
    pair("art/a", layers=LAYERS[::-1])
    run("compare", "mod", "art", status=1)


def test_the_made_up_tints_tell_every_shade_and_layer_apart(run):
    layers, shades = np.mgrid[0:10, 0:256]
    write("a.plt", plt(shades, layers))
    run("convert", "a.plt", "a.png", "--colours", "preview")
    tints = pixels("a.png")
    assert len(np.unique(tints[..., :3].reshape(-1, 3), axis=0)) == 2560
    assert np.argwhere(tints[..., 3] == 0).tolist() == [[layer, 255] for layer in range(10) if layer not in (1, 3)]


def test_colours_come_from_the_rows_of_the_palettes(run):
    palettes = {name: natural(256, 8, seed, alpha=True) for seed, name in enumerate(["skin01", "cloth01", "tattoo01"])}
    write("mod/a.plt", plt())
    picture("mod/pal_skin01.tga", palettes["skin01"])
    command = ["convert", "mod", "--match", "a", "-o", "out", "--update", "--json", "--colours"]
    assert run(*command, "skin=2", status=1).codes == ["plt-palette-missing"]

    erf("game.hak", {f"pal_{name}.tga": picture("p.tga", image).read_bytes() for name, image in palettes.items()})
    assert run(*command, "skin=8", "--against", "game.hak", status=1).codes == ["plt-colour-missing"]
    for skin in (palettes["skin01"], natural(256, 8, 9, alpha=True)):
        picture("mod/pal_skin01.tga", skin)
        run(*command, "Skin=2, 9=7", "--against", "game.hak")
        rows = {0: pixels(skin)[2], 4: pixels(palettes["cloth01"])[0], 9: pixels(palettes["tattoo01"])[7]}
        expected = [[rows[layer][shade] for shade, layer in zip(*row)] for row in zip(SHADES, LAYERS)]
        assert names("out") == ["a.png"] and np.array_equal(pixels("out/a.png"), expected)


@pytest.mark.parametrize("value", ["skin", "skin=256", "fur=1", "10=1"])
def test_colours_that_mean_nothing_are_a_usage_error(run, value):
    assert "tattoo2" in run("convert", write("a.plt", plt()), "a.png", "--colours", value, status=2).err


def test_the_layer_picture_follows_its_shade(run):
    pair("art/b")
    picture("art/a_x4.png", Image.fromarray(SHADES))
    picture("art/a.layers_x4.png", Image.fromarray(MARKS[LAYERS]))
    run("convert", "art", "-o", "out", "--to", "plt", "--strip-suffix", "_x4", "--match", "a*", "--move-originals", "old")
    assert tree("out") == {"a.plt": plt()}
    assert (names("art"), names("old")) == (["b.layers.png", "b.png"], ["a.layers_x4.png", "a_x4.png"])


def test_update_sees_an_edit_of_the_layer_picture_and_keeps_it(run):
    write("mod/a.plt", plt())
    export = ["convert", "mod", "-o", "art", "--to", "png", "--update"]
    build = ["convert", "art", "-o", "out", "--game", "nwn", "--update"]
    run(*export)
    run(*build)
    picture("art/a.layers.png", Image.fromarray(MARKS[LAYERS[::-1]]))
    run(*export)
    run(*build)
    assert tree("out") == {"a.plt": plt(layers=LAYERS[::-1])}
    os.remove("art/a.layers.png")
    run(*export)
    assert np.array_equal(pixels("art/a.layers.png")[..., :3], MARKS[LAYERS])


def test_a_layer_picture_fails_by_itself(run):
    pair("art/a")
    os.remove("art/a.png")
    assert run("convert", "art", "-o", "out", "--game", "nwn", "--json", status=1).codes == ["layers-without-shade"]
