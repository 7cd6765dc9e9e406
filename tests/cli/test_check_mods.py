"""`retrotex check` on whole mods: what names textures, what they are for, and which of them meet."""

import struct

import pytest
from block_files import bioware_dds, standard_dds
from makers import bif, encoded, erf, flat, key, natural, picture, tpc, write
from PIL import Image

CANVASES = {"h": (256, 512), "l": (128, 256), "m": (64, 128), "s": (32, 64), "t": (16, 32)}


def model(*nodes):
    """A text model. Each node is the lines of one mesh."""
    return "newmodel m\n" + "".join(f"node trimesh n\n{node}\nendnode\n" for node in nodes) + "donemodel m\n"


def make_install(folder, members):
    key(f"{folder}/chitin.key", {"data\\textures.bif": members})
    bif(f"{folder}/data/textures.bif", members)


@pytest.fixture
def found(run):
    """The (path, code, severity) of each finding."""

    def findings_of(*words):
        records = run("check", *words, "--json", status=None).records
        return [(r["path"], f["code"], f["severity"]) for r in records for f in r["findings"]]

    return findings_of


def test_names_that_nothing_supplies_are_one_count_without_an_install(run, found):
    for number in range(20):
        write(f"mod/m{number}.mdl", model("bitmap Wall", f"bitmap gone{number:02}", "bitmap hidden\nrender 0"))
    picture("mod/wall.tga")
    assert found("mod") == [("mod", "missing-texture", "note")]
    assert "20 textures that models, materials or tables name are not here" in run("check", "mod").out


def test_against_an_install_each_missing_name_is_a_warning_that_names_the_model(run, found):
    make_install("game", {"stock.tga": encoded(flat(), "tga"), "own.mdl": model("bitmap cut").encode()})
    erf("mod.hak", {"a.mdl": model("bitmap Stock", "bitmap steel", "bitmap gone", "materialname lost").encode()})
    write("mod/steel.mtr", "texture0 stock\ntexture1 steel_n")
    write("mod/spells.2da", "2DA V2.0\n\nLabel IconResRef\n0 fire is_fire\n1 none ****\n")
    paths = ["mod.hak/a.mdl", "mod.hak/a.mdl", "mod/spells.2da", "mod/steel.mtr"]
    assert found("mod.hak", "mod", "--against", "game") == [(path, "missing-texture", "warning") for path in paths]
    out = run("check", "mod.hak", "mod", "--against", "game").out
    assert "a.mdl names `gone`, and no texture" in out and "a.mdl names `lost`, and no MTR" in out
    assert found("game") == []


def test_a_material_cannot_stand_for_its_own_colour_map(found):
    write("mod/steel.mtr", "texture0 steel")
    assert found("mod") == [("mod", "missing-texture", "note")]


def test_a_repeated_slot_and_its_missing_texture_are_both_found(run, found):
    picture("mtr/a.tga")
    write("mtr/a.mtr", "texture0 a\ntexture1 a\ntexture1 gone\n")
    repeated = ("mtr/a.mtr", "repeated-mtr-slot", "warning")
    assert found("mtr", "--game", "nwnee") == [repeated, ("mtr", "missing-texture", "note")]
    assert "the game's own: gone;" in run("check", "mtr", "--game", "nwnee").out
    assert found("mtr/a.mtr") == [repeated, ("mtr/a.mtr", "missing-texture", "note")]


def test_a_damaged_model_is_a_warning_and_the_rest_are_checked(found):
    write("mod/a.mdl", struct.pack("<3I", 0, 900, 0) + b"cut")
    picture("mod/b.tga")
    write("mod/b.txi", "clamp 9")
    assert found("mod") == [("mod/a.mdl", "references-unreadable", "warning"), ("mod/b.tga", "bad-txi-value", "warning")]


@pytest.mark.parametrize("name", ["iashlw_021", "iss_fire", "gui_mp_walk", "pal_skin01"])
def test_an_icon_a_cursor_or_a_palette_needs_a_tga(found, name):
    erf("icons.hak", {f"{name}.dds": bioware_dds()})
    assert found("icons.hak", "--game", "nwnee") == [(f"icons.hak/{name}.dds", "needs-tga", "warning")]
    assert found("icons.hak", "--game", "kotor") == []
    picture(f"more/{name}.tga")
    assert found("icons.hak", "--game", "nwnee", "--against", "more") == []


def test_a_spells_icon_needs_a_tga_only_in_the_original_game(found):
    write("mod/fot_spark.dds", bioware_dds())
    write("mod/spells.2da", "2DA V2.0\n\nLabel IconResRef\n0 spark fot_spark\n")
    assert found("mod", "--game", "nwn") == [("mod/fot_spark.dds", "needs-tga", "warning")]
    assert found("mod", "--game", "nwnee") == []


def portraits(stem, letters, scale=1):
    for letter in letters:
        picture(f"{stem}{letter}.tga", flat(width=CANVASES[letter][0] * scale, height=CANVASES[letter][1] * scale))


def test_a_portrait_set_is_reported_once_with_the_sizes_that_it_lacks(run, found):
    portraits("mod/po_whole_", "hlmst")
    portraits("mod/po_ann_", "hlt")
    portraits("mod/po_chest_", "mst")
    assert found("mod", "--game", "nwn") == [
        ("mod/po_ann_h.tga", "portrait-incomplete", "warning"),
        ("mod/po_chest_m.tga", "portrait-incomplete", "note"),
    ]
    assert "lacks po_ann_m, po_ann_s;" in run("check", "mod", "--game", "nwn").out
    assert found("mod", "--game", "kotor") == []
    assert found("mod", "--game", "nwn", "--match", "po_whole_m") == []


def test_a_portrait_needs_its_canvas_which_may_be_larger_only_in_the_enhanced_edition(found):
    portraits("portraits/ann", "hlms")
    portraits("portraits/ann", "t", scale=4)
    picture("portraits/annh.tga", flat(width=256, height=400))
    wrong = [(f"portraits/ann{letter}.tga", "portrait-canvas", "warning") for letter in "ht"]
    assert found("portraits", "--game", "nwn") == wrong
    assert found("portraits", "--game", "nwnee") == wrong[:1]


@pytest.mark.parametrize(
    ("slot", "four_cc", "is_fit"),
    [(0, "DXT1", True), (0, "ATI2", False), (1, "ATI2", True), (1, "DXT1", False), (1, "ATI1", False), (2, "ATI1", True)],
)
def test_a_map_needs_a_format_that_suits_its_slot(run, slot, four_cc, is_fit):
    write("mod/map.dds", standard_dds(four_cc))
    write("mod/steel.mtr", f"texture{slot} map")
    codes = run("check", "mod", "--game", "nwnee", "--dds-rows", "bottom", "--json").codes
    assert codes == ([] if is_fit else ["unfit-map-format"])


def test_a_grey_tga_does_not_work_as_a_materials_map(found):
    for name in ("shine", "steel", "ripples"):
        picture(f"mod/{name}.tga", natural().convert("L"))
    write("mod/steel.mtr", "texture2 shine")
    write("mod/steel.txi", "bumpmaptexture ripples")
    assert found("mod", "--game", "nwnee") == [("mod/shine.tga", "grey-tga-map", "warning")]


def test_one_name_in_two_inputs_gives_both_sizes_and_a_way_out(run, found):
    picture("one/wall.tpc", flat(width=32, height=32))
    picture("two/Wall.tga")
    assert found("one", "two") == [("two/Wall.tga", "name-clash", "warning")]
    out = run("check", "one", "two").out
    assert "one/wall.tpc (32x32) and two/Wall.tga (16x16)" in out and "--prefer last" in out


@pytest.mark.parametrize(
    ("top", "game", "clashes"),
    [("Override", "kotor2", True), ("Override", "kotor", False), ("mod", "kotor2", False), ("project", "nwnee", True)],
)
def test_one_name_in_two_subfolders_clashes_where_the_game_merges_them(found, top, game, clashes):
    picture(f"{top}/a/wall.tga")
    picture(f"{top}/b/wall.tga")
    write("project/nasher.cfg", "")
    assert found(top, "--game", game) == [(f"{top}/b/wall.tga", "name-clash", "warning")] * clashes


def test_a_file_that_is_named_alone_still_loses_to_its_neighbour(run):
    picture("a.tga")
    picture("a.tpc", flat(width=32, height=32))
    assert "KOTOR loads a.tpc (32x32), not a.tga (16x16)" in run("check", "a.tga", "--game", "kotor").out


def test_screenshots_are_not_warnings_but_a_texture_left_as_a_png_is(found):
    picture("mod/Override/wall.tga")
    picture("mod/Override/floor.png")
    picture("mod/art/door.png")
    write("mod/art/door.mdl", model("bitmap door"))
    picture("mod/How it looks in the game.png", natural(30, 20))
    picture("mod/docs/logo.png")
    picture("mod/Screenshots/swkotor 2004-01-01 0001.tga", natural(30, 20))
    natural(30, 20).save("mod/docs/shot.jpg")
    serious = [(path, code) for path, code, severity in found("mod", "--game", "kotor") if severity != "note"]
    assert sorted(serious) == [("mod/Override/floor.png", "ignored-kind"), ("mod/art/door.png", "ignored-kind")]


def test_the_enhanced_edition_loads_png_for_its_interface_only(found):
    png = encoded(flat(), "png")
    erf("a.hak", {"nui_back.png": png, "banner.png": png, "iit_gem_001.png": png, "wall.png": png})
    write("mod/a.mdl", model("bitmap wall"))
    unloaded = [(f"a.hak/{name}.png", "ignored-kind", "warning") for name in ("iit_gem_001", "wall")]
    assert found("a.hak", "mod", "--game", "nwnee") == unloaded
    assert len(found("a.hak", "mod", "--game", "nwn")) == 4


def test_the_txi_words_of_fonts_and_of_the_enhanced_edition_are_known(found):
    write("mod/fnt_main.txi", "ttfContrast 1.2\nttfOutlineOpacity 0.5\nttfOutlineBrightness 0")
    lines = "blending lighten\nrows 4\ncols 4\ncodepage 936\ncandownsample 0\ndownsamplefactor 1\ndbmapping 1"
    write("mod/a.tpc", tpc(flat(), f"{lines}\npltreplacement b\nbumpreplacementtexture b".encode()))
    write("mod/b.tpc", tpc(flat(), b"blending normal"))
    assert found("mod", "--game", "kotor") == []


def test_a_txi_that_notepad_named_txt_is_found(found):
    picture("mod/a.tga")
    write("mod/a.TXI.txt", "decal 1")
    write("mod/readme.txt", "decal 1")
    assert found("mod", "--game", "kotor") == found("mod/a.TXI.txt") == [("mod/a.TXI.txt", "txi-named-txt", "warning")]


def test_a_member_without_a_name_is_found(found):
    erf("a.erf", {".tga": encoded(Image.new("RGB", (4, 4)), "tga")})
    assert found("a.erf", "--game", "nwn") == [("a.erf", "nameless-member", "warning")]


def test_a_dds_that_hides_a_plt_is_a_warning_and_a_tga_beside_one_is_usual(found):
    for name in ("helm_001", "ihelm_001"):
        write(f"mod/{name}.plt", struct.pack("<8s4I2x", b"PLT V1  ", 10, 0, 1, 1))
    write("mod/helm_001.dds", bioware_dds())
    picture("mod/ihelm_001.tga")
    clashes = [("mod/helm_001.plt", "name-clash", "warning"), ("mod/ihelm_001.tga", "name-clash", "note")]
    assert found("mod") == found("mod", "--game", "nwnee") == clashes


def test_a_body_part_with_a_plt_needs_no_other_texture(run):
    write("mod/pmh0_foot001.plt", struct.pack("<8s4I2x", b"PLT V1  ", 10, 0, 1, 1))
    for name in ("pmh0_foot001", "pfe2_foot001", "pfe2_foot002"):
        write(f"mod/{name}.mdl", model(f"bitmap {name}x"))
    assert "the game's own: pfe2_foot002x;" in run("check", "mod").out


def whole_project():
    """Art of every role, some of it faulty already."""
    write("mod/nasher.cfg", "")
    write("mod/src/mdl/crate.mdl", model("bitmap crate", "bitmap steel", "bitmap pond", "bitmap iron_001", "bitmap odd"))
    write("mod/src/mtr/steel.mtr", "texture0 steel_d\ntexture1 steel_n\ntexture2 steel_s\ntexture3 steel_d\ntexture5 glow")
    write("mod/src/mtr/cloth.mtr", "texture0 weave\ntexture1 weave\ntexture6 data")
    write("mod/src/2da/spells.2da", "2DA V2.0\n\nLabel IconResRef\n0 spark fot_spark\n")
    write("mod/src/2da/baseitems.2da", "2DA V2.0\n\nLabel DefaultIcon\n0 gem gem_icon\n")
    write("mod/src/txi/pond.txi", "proceduretype water\r\n")
    write("mod/src/dds/crate.dds", bioware_dds())
    write("mod/src/plt/pmh0_foot001.plt", struct.pack("<8s4I2x", b"PLT V1  ", 10, 0, 1, 1))
    for name in "crate pond iron_001 steel_d steel_n weave data fot_spark iit_gem_001 gui_mp_walk".split():
        picture(f"mod/src/tga/{name}.tga")
    for name in ("gem_icon", "iit_gem_002", "is_fire", "nui_back", "pal_hair01"):
        picture(f"mod/src/png/{name}.png", natural(alpha=True))
    for name in ("steel_s", "glow"):
        picture(f"mod/src/png/{name}.png", natural().convert("L"))
    picture("mod/src/tga/odd.tga", natural(24, 20))
    picture("mod/src/tga/pal_skin01.tga", natural(256, 176))
    for letter, (width, height) in CANVASES.items():
        picture(f"mod/src/png/po_ann_{letter}.png", natural(width, height * 25 // 32))


@pytest.mark.parametrize("game", ["kotor", "kotor2", "nwn", "nwnee"])
@pytest.mark.parametrize("words", [("-o", "out.erf"), ("-o", "out", "--all"), ("-o", "out.erf", "--to", "tga")])
def test_a_project_converted_for_a_game_has_no_warning_as_a_whole(run, game, words):
    whole_project()
    keeps_nwn_files = game.startswith("nwn") and "tga" not in words
    left_out = () if keeps_nwn_files else ("--exclude", "*.plt", "--exclude", "crate.tga")
    run("convert", "mod", *words, "--game", game, *left_out)
    result = run("check", words[1], "--game", game, "--strict", status=None)
    assert result.status == 0, result.out
