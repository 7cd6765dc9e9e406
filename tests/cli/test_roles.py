"""What each texture is for, and what a game gets because of it."""

from pathlib import Path

import numpy as np
import pytest
from makers import erf, flat, names, natural, picture, same_pixels, write
from PIL import Image

GREY = flat((90, 90, 90, 255), 128, 128)
COLOUR = natural(128, 128)


def normals(side=128):
    y, x = np.mgrid[0:side, 0:side]
    across, down = 0.4 * np.sin(x / 5), 0.4 * np.cos(y / 7)
    vectors = np.dstack([across, down, np.sqrt(1 - across**2 - down**2)])
    return Image.fromarray((127.5 + 127.5 * vectors).round().astype(np.uint8))


def model(*bitmaps):
    return "newmodel m\n" + "".join(f"node trimesh n\n  bitmap {bitmap}\nendnode\n" for bitmap in bitmaps)


@pytest.fixture
def roles(run):
    def by_name(*words):
        return {Path(record["path"]).stem: record["role"] for record in run("info", *words, "--json").records}

    return by_name


@pytest.fixture
def formats(run):
    return lambda folder: {Path(record["path"]).name: record["format"] for record in run("info", folder, "--json").records}


def test_the_evidence_ranks_as_documented(roles):
    expected = {
        "pal_skin01": "palette",  # Even though a model draws it.
        "is_bumps": "normal",  # An MTR's slot beats the name.
        "gui_frame": "interface",  # NWN draws its GUI through models.
        "po_elf_h": "portrait",
        "spark": "interface",  # A table's icon column beats a model.
        "is_wall": "surface",  # A model beats other interface names.
        "is_fire": "interface",
        "lamp": "lightmap",
        "other": "surface",
    }
    for name in expected:
        picture(f"mod/{name}.tga", COLOUR)
    write("mod/m.mdl", model("pal_skin01", "gui_frame", "spark", "is_wall"))
    write("mod/wall.mtr", "texture1 is_bumps\n")
    write("mod/spells.2da", "2DA V2.0\n\n  Label IconResRef\n0 Spark spark\n")
    write("mod/lamp.txi", "islightmap 1")
    assert roles("mod") == expected
    assert roles("mod", "--role", "*=surface", "--role", "other=normal") == {name: "surface" for name in expected} | {"other": "normal"}


def test_size_counts_only_for_a_tga_of_no_known_use(roles):
    picture("mod/small.tga", natural(64, 64))
    picture("mod/odd.tga", natural(200, 100))
    picture("mod/drawn.tga", natural(32, 32))
    picture("mod/painted.png", natural(32, 32))
    write("mod/m.mdl", model("DRAWN"))
    assert roles("mod") == {"small": "interface", "odd": "interface", "drawn": "surface", "painted": "surface"}


@pytest.mark.parametrize("base", ["wall", "WALL_d"])
def test_a_suffix_counts_beside_its_base_if_the_texels_agree(run, formats, base):
    for name, image in {base: COLOUR, "wall_n": normals(), "wall_s": GREY, "wall_h": COLOUR, "lone_n": normals()}.items():
        picture(f"art/{name}.png", image)
    run("convert", "art", "out", "--game", "nwnee")
    assert formats("out") == {f"{base}.dds": "dxt1", "wall_n.dds": "bc5", "wall_s.dds": "bc4", "wall_h.dds": "dxt1", "lone_n.dds": "dxt1"}
    run("convert", "art/wall_n.png", "alone/wall_n.dds", "--game", "nwnee")
    assert formats("alone") == {"wall_n.dds": "bc5"}


def test_short_vectors_count_as_normals_but_a_bluish_picture_does_not(roles):
    short = np.array(normals())
    short[..., 2] = 170
    light = np.asarray(COLOUR.convert("L"), float) / 4
    night = np.dstack([light + 128 - light.mean(), light + 128 - light.mean(), light + 150])
    for name, texels in {"pipes": short, "town": night.astype(np.uint8)}.items():
        picture(f"art/{name}.png")
        picture(f"art/{name}_n.png", Image.fromarray(texels))
    assert roles("art", "--match", "*_n") == {"pipes_n": "normal", "town_n": "surface"}


def test_references_come_from_what_match_leaves_out_and_from_against(roles, info):
    picture("mod/small.tga")
    erf("models.hak", {"m.mdl": model("small").encode()})
    assert roles("mod") == {"small": "interface"}
    assert roles("mod", "models.hak", "--match", "small") == roles("mod", "--against", "models.hak") == {"small": "surface"}
    record = info("mod", "--against", "models.hak")
    assert record["used_by"] == ["models.hak/m.mdl"] and "m.mdl" in record["role_reason"]


def test_interface_art_keeps_its_texels_and_the_summary_says_why(run, formats):
    art = {"iwswls_b_011": natural(32, 128), "pal_skin01": natural(256, 176), "ls_cave": natural(200, 120)}
    for name, image in art.items():
        picture(f"mod/{name}.png", image)
    picture("mod/wall.png", COLOUR)
    err = run("convert", "mod", "out", "--game", "nwnee").err
    assert names("out") == sorted([*(f"{name}.tga" for name in art), "wall.dds"])
    assert all(same_pixels(f"out/{name}.tga", image) for name, image in art.items())
    assert "Left uncompressed: " in err and "(2)" in err and "(1)" in err
    assert "interface art (2), palette (1)" in run("convert", "out", "m.hak", "--game", "nwnee").err
    run("convert", "mod", "all", "--game", "nwnee", "--role", "*=surface", "--exclude", "pal_*")
    assert formats("all") == dict.fromkeys(["iwswls_b_011.dds", "ls_cave.dds", "wall.dds"], "dxt1")


def test_unused_lists_what_nothing_names_and_says_what_it_cannot_see(run):
    for name in ("drawn", "shine", "spare"):
        picture(f"mod/{name}.png")
    write("mod/m.mdl", model("drawn"))
    write("mod/drawn.txi", "envmaptexture shine")
    result = run("info", "mod", "--unused")
    assert [line.split()[-1] for line in result.out.splitlines()[1:-1]] == ["mod/spare.png"]
    assert "1 unused texture," in result.out and "Scripts" in result.err


def test_a_damaged_model_stops_nothing(run):
    picture("mod/a.png")
    write("mod/m.mdl", bytes(4) + b"\xff" * 300)
    run("convert", "mod", "out", "--game", "nwnee")
    assert names("out") == ["a.dds"]


@pytest.mark.parametrize("rule", ["a", "=surface", "a=icon"])
def test_a_wrong_role_rule_names_the_roles(run, rule):
    assert "interface, portrait" in run("info", ".", "--role", rule, status=2).err
