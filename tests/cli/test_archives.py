"""Archives and game installs, as inputs and as outputs."""

import os
from pathlib import Path

import pytest
from makers import (
    BLUE,
    RED,
    bif,
    encoded,
    erf,
    erf_members,
    flat,
    key,
    names,
    natural,
    picture,
    pixels,
    red_over_blue,
    same_pixels,
    tpc,
    tree,
    write,
)

TGA = encoded(natural(), "tga")


def test_a_member_has_a_path_and_brings_its_txi(run):
    erf("a.erf", {"Wall.tga": TGA, "WALL.txi": b"decal 1", "other.tga": TGA})
    run("convert", "a.erf/wall.TGA", "out/wall.png")
    assert same_pixels("out/wall.png", natural()) and tree("out")["wall.txi"] == b"decal 1"
    assert "no such member" in run("info", "a.erf/door.tga", status=1).err


def test_one_bad_member_does_not_stop_the_rest(run):
    whole = erf("a.erf", {"good.tga": TGA, "junk.tga": b"junk", "cut.tga": TGA}).read_bytes()
    write("a.erf", whole[:-10])
    result = run("convert", "a.erf", "out", status=1)
    assert names("out") == ["good.tga"] and "a.erf/cut.tga: error" in result.err and "a.erf/junk.tga" in result.err


def test_a_key_finds_its_bifs_in_any_letter_case_and_names_a_missing_one(run):
    key("game/my.key", {"data\\Textures.bif": {"a.tga": TGA}, "data\\gone.bif": {"b.tga": TGA}})
    bif("game/DATA/textures.BIF", {"a.tga": TGA})
    assert "gone.bif" in run("convert", "game/my.key", "out", status=1).err
    assert tree("out") == {"a.tga": TGA}


def test_hostile_and_repeated_names_stay_inside_the_folder_and_lose_nothing(run):
    stems = ["sixteen_chars_16", "twin", "TWIN", "twin", "../x", "con", "/abs", "a\\b", ""]
    members = [(f"{stem}.tga", encoded(natural(seed=seed), "tga")) for seed, stem in enumerate(stems)]
    erf("in/a.erf", members)
    run("convert", "in/a.erf", "-o", "deep/out")
    assert sorted(tree("deep/out").values()) == sorted(content for _, content in members)
    assert len(names()) == len(members) + 1 and not any(name.startswith("con.") for name in names("deep/out"))
    for source in ("deep/out", "in/a.erf"):
        run("convert", source, "-o", f"{source}.hak")
        repacked = erf_members(f"{source}.hak")
        assert sorted(repacked) == sorted(members)
        assert [member for member in repacked if member[0].lower() == "twin.tga"] == members[1:4]


@pytest.mark.parametrize("name, signature", [("a.mod", b"MOD V1.0"), ("a.HAK", b"HAK V1.0"), ("a.erf", b"ERF V1.0")])
def test_one_file_is_packed_under_the_right_signature(run, name, signature):
    write("model.mdl", "model")
    run("convert", "model.mdl", name)
    assert Path(name).read_bytes().startswith(signature) and erf_members(name) == [("model.mdl", b"model")]


def test_pictures_and_resources_come_back_out_of_a_hak_the_same(run):
    picture("art/a.tga")
    write("art/a.txi", "decal 1")
    picture("art/b.png", natural(alpha=True))
    write("art/m.mdl", "model")
    write("art/empty.mtr", "")
    expected = tree("art")
    write("art/layers.psd", "not a resource")
    assert "1 passed over" in run("convert", "art", "my.hak").err
    run("convert", "my.hak", "textures")
    assert names("textures") == ["a.tga", "a.txi", "b.png"]
    run("convert", "my.hak", "everything", "--all")
    assert tree("everything") == expected
    assert run("convert", "art/layers.psd", "my.hak", "--all", "--json", status=1).codes == ["not-a-resource"]


def test_a_wildcard_that_names_a_texture_and_its_txi_packs_each_once(run):
    run("convert", picture("a.tga"), write("a.txi", "decal 1"), write("m.mdl", "model"), "-o", "a.hak")
    assert [name for name, _ in erf_members("a.hak")] == ["a.tga", "a.txi", "m.mdl"]


def test_a_finished_dds_goes_into_a_hak_unchanged_and_comes_out_with_only_a_mark(run):
    picture("in/a.dds", red_over_blue())
    run("convert", "in", "a.hak")
    run("convert", "a.hak", "out")
    assert dict(erf_members("a.hak")) == tree("in")
    finished = tree("in")["a.dds"]
    assert tree("out") == {"a.dds": finished[:48] + b"retrotexBOT1" + finished[60:]}


def test_standard_dds_is_bottom_row_first_only_in_a_hak(run, info):
    source = picture("a.png", red_over_blue())
    for archive, first_row, order in [("a.hak", BLUE, "bottom-first"), ("a.erf", RED, "top-first")]:
        run("convert", source, archive, "--to", "dds")
        assert tuple(pixels(erf_members(archive)[0][1])[0, 0]) == first_row
        assert info(archive)["row_order"] == order
        assert same_pixels(run("convert", archive, "-", "--to", "png").raw, red_over_blue())


def test_the_same_inputs_give_the_same_archive_on_any_number_of_threads(run):
    for index in range(24):
        picture(f"art/{index}.png", natural(*[128 if index % 5 == 0 else 8] * 2, seed=index))
    for threads in (1, 8):
        run("convert", "art", f"{threads}.hak", "--game", "nwn", "-j", threads)
    assert Path("1.hak").read_bytes() == Path("8.hak").read_bytes()


def test_an_existing_archive_keeps_its_members_and_description(run):
    before = erf("a.hak", {"z.mdl": b"model", "OLD.tga": b"old"}, description=b"My hak").read_bytes()
    write("art/old.tga", TGA)
    assert run("convert", "art", "a.hak", "--json", status=1).codes == ["output-exists"]
    assert Path("a.hak").read_bytes() == before
    write("art/new.tga", TGA)
    run("convert", "art", "a.hak", "--force")
    assert erf_members("a.hak") == [("z.mdl", b"model"), ("OLD.tga", TGA), ("new.tga", TGA)]
    assert Path("a.hak").read_bytes()[32:174] == before[32:174]


def test_update_replaces_only_members_that_differ(run):
    erf("a.hak", {"same.tga": TGA, "differs.mdl": b"old"})
    write("art/same.tga", TGA)
    write("art/differs.mdl", "new")
    records = run("convert", "art", "a.hak", "--update", "--json").records
    assert [record["status"] for record in records] == ["copied", "up-to-date"]
    written = os.stat("a.hak").st_ino
    run("convert", "art", "a.hak", "--update")
    assert os.stat("a.hak").st_ino == written and erf_members("a.hak")[1] == ("differs.mdl", b"new")


def test_an_archive_can_be_converted_in_place_and_a_member_written_by_path(run, info):
    erf("a.hak", {"a.tga": TGA, "m.mdl": b"model"})
    run("convert", "a.hak", "-o", "a.hak", "--game", "nwn", "--role", "*=surface")
    run("convert", picture("b.png"), "a.hak/c.tga")
    assert [name for name, _ in erf_members("a.hak")] == ["a.tga", "m.mdl", "a.dds", "c.tga"]


def test_a_long_name_is_refused_and_subfolders_can_clash(run):
    for seed, name in enumerate(("seventeen_chars17", "sixteen_chars_16", "one/a", "two/A")):
        picture(f"art/{name}.tga", natural(seed=seed))
    result = run("convert", "art", "a.hak", "--json", status=1)
    assert [record["status"] for record in result.records] == ["failed", "copied", "failed", "failed"]
    assert [name for name, _ in erf_members("a.hak")] == ["sixteen_chars_16.tga"]


@pytest.mark.parametrize("extension", ["mdl", "tga"])
def test_inputs_of_over_2_gib_are_refused_before_anything_is_written(run, extension):
    for index in range(3):
        os.truncate(write(f"art/{index}.{extension}", TGA), 800 << 20)
    assert run("convert", "art", "a.hak", "--json", status=1).codes == ["over-limit"]
    assert os.listdir() == ["art"]


def test_a_file_that_is_no_archive_is_not_replaced_by_one(run):
    write("music.mod", "a tracker module, not a game module")
    run("convert", picture("a.tga"), "music.mod", "--force", status=1)
    assert tree()["music.mod"].startswith(b"a tracker")


def test_originals_move_once_the_archive_is_written(run):
    picture("art/a.tga")
    write("art/a.txi", "decal 1")
    before = tree("art")
    run("convert", "art", "a.hak", "--move-originals", "old")
    assert names("art") == [] and tree("old") == before == dict(erf_members("a.hak"))


@pytest.fixture
def kotor():
    in_bif = {name: TGA for name in ("bif_only.tga", "packed.tga", "modded.tga")} | {"packed.txi": b"clamp 3"}
    key("kotor/CHITIN.KEY", {"data\\a.bif": in_bif})
    bif("kotor/data/a.bif", in_bif)
    for pack, side in (("tpa", 16), ("tpb", 8)):
        texture = tpc(natural(side, side), b"decal 1")
        erf(f"kotor/TexturePacks/swpc_tex_{pack}.erf", {"packed.tpc": texture, "modded.tpc": texture})
    picture("kotor/Override/MODDED.tga", flat())
    picture("kotor/Override/both.tga")
    picture("kotor/Override/both.tpc")
    picture("kotor/Override/packed.png")
    erf("kotor/modules/level.mod", {"in_module.tga": TGA})
    return "kotor"


def test_an_install_lists_what_the_game_would_load_and_what_that_hides(run, kotor):
    packs = "kotor/TexturePacks/swpc_tex_"
    assert {record["path"]: record["hides"] for record in run("info", kotor, "--json").records} == {
        "kotor/CHITIN.KEY/bif_only.tga": [],
        "kotor/Override/both.tpc": ["kotor/Override/both.tga"],
        "kotor/Override/MODDED.tga": [
            packs + "tpa.erf/modded.tpc",
            packs + "tpb.erf/modded.tpc",
            "kotor/CHITIN.KEY/modded.tga",
        ],
        packs + "tpa.erf/packed.tpc": [packs + "tpb.erf/packed.tpc", "kotor/CHITIN.KEY/packed.tga"],
    }
    assert "hides  kotor/Override/both.tga" in run("info", kotor).out


def test_an_install_exports_one_file_for_each_name_with_the_txi_that_the_game_would_use(run, kotor):
    run("convert", kotor, "out", "--to", "png")
    files = tree("out")
    assert sorted(files) == ["MODDED.png", "MODDED.txi", "bif_only.png", "both.png", "packed.png", "packed.txi"]
    assert (files["packed.txi"], files["MODDED.txi"]) == (b"clamp 3", b"decal 1")


def test_like_takes_an_install(run, info, kotor):
    picture("art/both.png")
    run("convert", "art", "out", "--like", kotor)
    assert info("out/both.tpc")["format"] == "rgba"


def test_txi_cannot_change_a_bif(run, kotor):
    before = tree(kotor)
    assert "not-writable" in run("txi", kotor, "--match", "packed", "--set", "decal 1", "--force", status=1).err
    assert tree(kotor) == before


def test_standard_dds_is_bottom_row_first_anywhere_in_an_nwn_install(run, info):
    members = {"a.dds": encoded(red_over_blue(), "dds"), "a.tga": TGA}
    key("nwn/data/nwn_base.key", {"data\\base.bif": members})
    bif("nwn/data/base.bif", members)
    assert (info("nwn")["path"], info("nwn")["row_order"]) == ("nwn/data/nwn_base.key/a.dds", "bottom-first")
    run("convert", picture("b.png", red_over_blue()), "nwn/ovr/b.dds")
    assert tuple(pixels("nwn/ovr/b.dds")[0, 0]) == BLUE and info("nwn/ovr/b.dds")["row_order"] == "bottom-first"


def test_every_real_archive_opens_or_names_its_missing_part(run, corpus):
    archives = [path for path in (corpus / "archives").iterdir() if path.is_file()]
    failed = {path.name: result.err for path in archives if (result := run("info", path, status=None)).status != 0}
    assert len(archives) > 10 and sorted(failed) == ["file1.bif", "file1.key"]
    assert "KEY" in failed["file1.bif"] and "data/2da.bif" in failed["file1.key"]


def test_real_archives_lose_nothing_when_repacked(run, corpus):
    for name in ("test.hak", "101per.sav", "DockerDemo.mod", "Zeon_P.erf"):
        run("convert", corpus / "archives" / name, "-o", f"{name}.erf")
        assert sorted(erf_members(f"{name}.erf")) == sorted(erf_members(corpus / "archives" / name))


def test_the_constructed_erf_rim_and_key_give_the_same_three_textures(run, corpus):
    for kind in ("erf", "rim", "key"):
        run("convert", corpus / f"archives/constructed/pack.{kind}", kind, "--to", "png")
    assert tree("erf") == tree("rim") == tree("key") and sum(name.endswith(".png") for name in names("erf")) == 3
