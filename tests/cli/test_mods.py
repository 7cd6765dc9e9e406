"""convert on whole mods: inherited TXIs, twins, merging, upscales and backups."""

import os
import struct
from pathlib import Path

import pytest
from makers import BLUE, RED, encoded, erf, erf_members, flat, names, natural, picture, pixels, tpc, tree, write
from systems import UNDER_WINE, posix_only

SHINY = b"envmaptexture CM_Baremetal\r\n"


def big(colour=RED, side=128):
    """Too large to be taken for an icon."""
    return flat(colour, side, side)


@pytest.fixture
def colour_of(run):
    return lambda path: tuple(pixels(run("convert", path, "-", "--to", "png").raw)[0, 0])


@pytest.fixture
def kotor():
    write("kotor/chitin.key", b"KEY V1  " + bytes(56))
    erf("kotor/TexturePacks/swpc_tex_tpa.erf", {"a.tpc": tpc(natural(), SHINY)})


class TestInheritedTxi:
    def test_from_a_hidden_tpc_beside_it(self, run, info):
        picture("o/a.tga", big())
        write("o/a.tpc", tpc(natural(), SHINY))
        run("convert", "o", "-o", "o", "--game", "kotor", "--prefer", "tga", "--move-originals", "old")
        assert names("o") == ["a.tpc"] and info("o/a.tpc")["txi"] == SHINY.decode() and info("o/a.tpc")["width"] == 128

    def test_from_the_installs_pack(self, run, info, kotor):
        picture("kotor/Override/a.tga", big())
        assert info("kotor/Override/a.tga")["txi_path"].endswith("swpc_tex_tpa.erf/a.tpc")
        run("convert", "kotor/Override", "-o", "kotor/Override", "--game", "kotor", "--move-originals", "old")
        assert info("kotor/Override/a.tpc")["txi"] == SHINY.decode()

    @pytest.mark.parametrize("words", [("-o", "out", "--against", "kotor"), ("-o", "kotor/Override")])
    def test_for_a_folder_outside_the_install(self, run, info, kotor, words):
        for image in (big(), big(BLUE)):
            picture("mod/a.tga", image)
            run("convert", "mod", *words, "--game", "kotor", "--update")
            assert info(f"{words[1]}/a.tpc")["txi"] == SHINY.decode()

    @pytest.mark.parametrize("output", ["out", "out.erf"])
    def test_from_the_tpc_that_force_replaces(self, run, info, output):
        write("out/a.tpc", tpc(natural(), SHINY))
        erf("out.erf", {"a.tpc": tpc(natural(), SHINY)})
        for image, how in ((big(), "--force"), (big(BLUE), "--update")):
            picture("mod/a.png", image)
            run("convert", "mod", "-o", output, "--game", "kotor", how)
            assert info(f"{output}/a.tpc")["txi"] == SHINY.decode()

    def test_txi_changes_the_games_own_pack_only_with_force(self, run, info, kotor):
        assert run("txi", "kotor", "--set", "decal 1", "--json", status=1).codes == ["read-only"]
        assert info("kotor")["txi"] == SHINY.decode()
        run("txi", "kotor", "--set", "decal 1", "--force")
        assert "decal 1" in info("kotor")["txi"]

    @pytest.mark.parametrize("output, game, name", [("o", "kotor", "a.tpc"), ("out", "nwnee", "a.dds")])
    def test_from_an_earlier_output_whose_txi_was_moved_away(self, run, info, output, game, name):
        write("o/a.txi", SHINY)
        for image in (big(), big(BLUE), big()):
            picture("o/a.tga", image)
            for _ in range(2):
                run("convert", "o", "-o", output, "--game", game, "--move-originals", "old", "--update")
            assert info(f"{output}/{name}")["txi"] == SHINY.decode()

    def test_from_an_output_that_txi_has_edited(self, run, info):
        picture("mod/a.png")
        run("convert", "mod", "out", "--game", "kotor")
        run("txi", "out/a.tpc", "--set", "decal 1")
        run("convert", "mod", "out", "--game", "kotor", "--force")
        assert "decal 1" in info("out/a.tpc")["txi"]

    @pytest.mark.parametrize("lender", ["A/a.tpc", "B/a.tpc"])
    def test_it_goes_when_the_file_that_lent_it_is_deleted(self, run, info, lender):
        os.mkdir("B")
        picture("A/a.tga", big())
        write(lender, tpc(natural(), SHINY))
        words = ("convert", "A", "B", "-o", "out", "--game", "kotor", "--prefer", "last", "--prefer", "tga", "--update")
        run(*words)
        assert info("out/a.tpc")["txi"] == SHINY.decode()
        os.remove(lender)
        run(*words)
        assert not info("out/a.tpc").get("txi")

    def test_its_own_wins(self, run, info, kotor):
        picture("kotor/Override/a.tga", big())
        write("kotor/Override/a.txi", "decal 1\r\n")
        run("convert", "kotor/Override", "-o", "out", "--game", "kotor")
        assert info("out/a.tpc")["txi"] == "decal 1\r\n"


class TestSeenAsTheGameWill:
    @pytest.mark.parametrize("output, project", [("a.hak", False), ("out", True)])
    def test_a_txi_belongs_to_its_name_in_any_folder(self, run, output, project):
        picture("p/src/tga/water.tga", big())
        write("p/src/txi/water.txi", "proceduretype water\r\n")
        if project:
            write("p/nasher.cfg", "[package]\n")
        run("convert", "p", "-o", output, "--game", "nwnee")
        written = names(output) if project else dict(erf_members(output))
        assert sorted(Path(name).name for name in written) == ["water.tga", "water.txi"]

    @pytest.mark.parametrize("game", ["nwn", "nwnee"])
    def test_a_dds_and_its_tga_twin_are_both_packed_unchanged(self, run, game):
        run("convert", picture("a.png", natural(256, 256)), "mod/dds/a.dds", "--game", "nwn")
        run("convert", "a.png", "mod/tga/a.tga", "--game", "nwn", "--max-size", 128)
        assert "2 copied" in run("convert", "mod", "a.hak", "--game", game).err
        assert dict(erf_members("a.hak")) == {Path(name).name: data for name, data in tree("mod").items()}

    def test_a_tga_beside_its_own_earlier_output_is_no_twin(self, run, colour_of):
        for colour in (RED, BLUE):
            picture("mod/a.tga", big(colour))
            run("convert", "mod", "-o", "mod", "--game", "nwnee", "--update")
            assert colour_of("mod/a.dds") == colour

    def test_prefer_keeps_the_tga_that_an_icon_needs(self, run):
        for name in ("is_fire", "wall"):
            run("convert", picture(f"mod/{name}.tga", big()), f"mod/{name}.dds", "--to", "bioware-dds")
        run("convert", "mod", "out", "--game", "nwn", "--prefer", "dds")
        assert names("out") == ["is_fire.dds", "is_fire.tga", "wall.dds"]

    def test_namesakes_in_a_projects_subfolders_do_not_become_a_tie(self, run):
        write("p/nasher.cfg", "")
        picture("p/png/a.png", big())
        picture("p/tga/a.tga", big(BLUE))
        assert run("convert", "p", "out", "--game", "nwnee", "--json", status=1).codes == ["output-clash"] * 2
        run("convert", "p", "out", "--game", "nwnee", "--prefer", "png")
        assert names("out") == ["png/a.dds"]

    @pytest.mark.parametrize("moving", [(), ("--move-originals", "old")])
    def test_a_project_converted_in_place_keeps_its_one_txi(self, run, moving):
        write("p/nasher.cfg", "")
        picture("p/tga/a.tga", big())
        write("p/txi/a.txi", "decal 1\r\n")
        run("convert", "p", "-o", "p", "--game", "nwnee", *moving)
        assert [name for name in names("p") if name.endswith((".dds", ".txi"))] == ["tga/a.dds", "txi/a.txi"]

    def test_twins_lose_their_shared_txi_together(self, run):
        for index in range(20):
            picture(f"mod/{index}.dds")
            picture(f"mod/{index}.tga")
            write(f"mod/{index}.txi", "decal 1\r\n")
        run("convert", "mod", "out", "--game", "nwnee")
        for index in range(20):
            os.remove(f"mod/{index}.txi")
        run("convert", "mod", "out", "--game", "nwnee", "--update", "-j", 8)
        assert names("out") == names("mod")

    def test_the_same_file_in_two_subfolders_is_packed_once(self, run):
        for folder in ("one", "two"):
            picture(f"mod/{folder}/a.png")
            write(f"mod/{folder}/m.mdl", "model")
        assert run("convert", "mod", "a.hak", "--json").codes == ["repeated-input"] * 2
        assert sorted(dict(erf_members("a.hak"))) == ["a.png", "m.mdl"]


class TestMerging:
    MERGE = ("convert", "A", "B", "-o", "Override", "--json")

    @pytest.mark.parametrize("game", [(), ("--game", "kotor")])
    def test_the_later_mod_brings_its_texture_and_txi_and_nothing_of_the_earlier(self, run, info, colour_of, game):
        for name in "ab":
            write(f"A/{name}.tpc", tpc(big(), SHINY))
            picture(f"B/{name}.tga", big(BLUE))
        write("B/b.txi", "decal 1\r\n")
        write("A/c.txi", SHINY)
        picture("B/c.tga", big(BLUE))
        write("A/m.mdl", "old")
        write("B/m.mdl", "new")
        run(*self.MERGE, *game, "--prefer", "last", "--all")
        found = {Path(record["path"]).stem: record for record in run("info", "Override", "--json").records}
        assert {name: record.get("txi") or "" for name, record in found.items()} == {"a": "", "b": "decal 1\r\n", "c": ""}
        assert {colour_of(record["path"]) for record in found.values()} == {BLUE} and tree("Override")["m.mdl"] == b"new"

    def test_a_mod_added_later_replaces_all_of_the_earlier_ones_output(self, run, info):
        picture("A/a.tga", big())
        write("A/a.txi", SHINY)
        os.mkdir("B")
        for game, name in (("kotor", "a.tpc"), ("nwnee", "a.dds")):
            words = ("convert", "A", "B", "-o", game, "--game", game, "--prefer", "last", "--update")
            run(*words)
            picture("B/a.png", big(BLUE))
            run(*words)
            assert names(game) == [name] and not info(f"{game}/{name}").get("txi")
            os.remove("B/a.png")

    @pytest.mark.parametrize("first, second", [("A/a.tga", "B/a.tga"), ("A/a.tga", "A/a.tpc"), ("A/one/a.png", "A/two/a.png")])
    @pytest.mark.parametrize("side", [128, 256])
    def test_a_clash_gives_both_sizes_and_a_value_that_works(self, run, first, second, side):
        os.mkdir("B")
        picture(first, big())
        picture(second, big(BLUE, side))
        words = ("convert", "A", "B", "-o", "m.erf", "--game", "kotor", "--json")
        (finding,) = run(*words, status=1).records[0]["findings"]
        assert f"{first} (128x128)" in finding["message"] and f"{second} ({side}x{side})" in finding["message"]
        run(*words, "--prefer", finding["remedy"].split("--prefer ")[1].split(",")[0])
        assert names(".").count("m.erf") == 1 and [name for name, _ in erf_members("m.erf")] == ["a.tpc"]

    def test_the_txi_of_an_earlier_mod_that_was_installed_by_hand_is_set_aside(self, run):
        for folder in ("A", "Override"):
            picture(f"{folder}/a.tga", big())
            write(f"{folder}/a.txi", SHINY)
        picture("B/a.tga", big(BLUE))
        assert "txi-set-aside" in run(*self.MERGE, "--game", "kotor", "--prefer", "last", "--force").codes
        assert names("Override") == ["a.tga", "a.tpc", "a.txi.old"]

    def test_the_first_preference_counts_most(self, run, colour_of):
        picture("A/a.tga", big(RED, 256))
        picture("B/a.tga", big(BLUE))
        for order, colour in ((("largest", "last"), RED), (("tga", "last"), BLUE)):
            run(*self.MERGE, "--force", "--prefer", order[0], "--prefer", order[1])
            assert colour_of("Override/a.tga") == colour

    def test_a_file_that_would_hide_the_winner_fails_it_until_forced(self, run):
        os.mkdir("A")
        picture("B/a.tga", big())
        old = picture("Override/a.tpc").read_bytes()
        assert run(*self.MERGE, "--prefer", "last", status=1).codes == ["winner-hidden"] and names("Override") == ["a.tpc"]
        assert run(*self.MERGE, "--prefer", "last", "--force").codes == ["texture-set-aside"]
        assert names("Override") == ["a.tga", "a.tpc.old"] and tree("Override")["a.tpc.old"] == old


@pytest.mark.skipif(UNDER_WINE, reason="Wine ignores a rename that changes only letter case")
class TestLowerCase:
    def test_new_and_existing_outputs_get_lower_case_names(self, run):
        picture("in/Sub/WALL.PNG")
        picture("in/Стена.png")
        write("in/Стена.TXI", "decal 1")
        run("convert", "in/Стена.png", "-o", "out", "--to", "tga")
        run("convert", "in", "out", "--to", "tga", "--lower-case", "--update")
        assert names("out") == ["sub/wall.tga", "стена.tga", "стена.txi"]
        assert "2 up to date" in run("convert", "in", "out", "--to", "tga", "--lower-case", "--update").err

    def test_a_folder_can_be_renamed_in_place(self, run):
        picture("o/A.TGA")
        write("o/A.TXI", "decal 1")
        write("o/M.MDL", "model")
        before = tree("o")
        run("convert", "o", "-o", "o", "--lower-case", "--all")
        assert tree("o") == {name.lower(): data for name, data in before.items()}


class TestUpscales:
    @pytest.fixture(autouse=True)
    def game(self):
        write("game/wall.tpc", tpc(natural(), SHINY))
        write("game/door.tpc", tpc(natural()))

    def test_the_message_suggests_the_ending_which_then_finds_the_original_and_the_txi(self, run, info):
        picture("up/wall_x4.png", natural(64, 64))
        picture("up/door_X4.png", natural(64, 64))
        write("up/door.txi", "decal 1\r\n")
        words = ("convert", "up", "out", "--like", "game", "--game", "kotor", "--json")
        result = run(*words, status=1)
        assert result.codes == ["no-original"] * 2 and "--strip-suffix _x4" in result.err
        run(*words, "--strip-suffix", "_x4")
        assert [info(f"out/{name}.tpc")["txi"] for name in ("door", "wall")] == ["decal 1\r\n", SHINY.decode()]

    def test_a_new_texture_gets_the_games_defaults_if_others_have_originals(self, run, info):
        words = ("convert", "art", "out", "--like", "game", "--game", "kotor", "--json", "--force")
        picture("art/new.png")
        assert run(*words, status=1).codes == ["no-original"]
        picture("art/wall.png")
        assert run(*words).codes == ["new-texture"] and info("out/new.tpc")["format"] == "dxt1"
        picture("art/wall_out.png")
        assert run(*words, status=1).codes == ["new-texture", "no-original"]


class TestScreenshots:
    def test_a_jpeg_in_a_mod_is_converted_only_if_something_shows_it_to_be_a_texture(self, run):
        for name in ("shot", "drawn", "twin", "old"):
            write(f"mod/{name}.jpg", encoded(natural(), "jpeg"))
        picture("mod/twin.tga")
        write("mod/m.mdl", "newmodel m\nnode trimesh box\n  bitmap drawn\nendnode\n")
        assert "screenshots: 3" in run("convert", "mod", "out", "--to", "png").err
        assert names("out") == ["drawn.png", "twin.png"]
        run("convert", "mod", "matched", "--match", "shot")
        assert names("matched") == ["shot.png"]
        picture("game/old.tpc")
        run("convert", "mod", "liked", "--like", "game", status=1)
        assert names("liked") == ["old.tpc"]

    def test_in_a_folder_with_no_other_texture_each_is_one(self, run):
        write("photos/a.jpg", encoded(natural(), "jpeg"))
        run("convert", "photos", "out")
        assert names("out") == ["a.png"]


def test_by_content_finds_textures_with_wrong_extensions_or_none(run):
    write("dump/0001", encoded(natural(), "png"))
    write("dump/0002.dat", encoded(natural(), "dds"))
    write("dump/notes.txt", "text")
    result = run("convert", "dump", "out", "--to", "tga", "--json")
    assert result.codes == ["no-textures"] and ".dat, .txt" in result.records[0]["findings"][0]["message"]
    run("convert", "dump", "out", "--to", "tga", "--by-content")
    assert names("out") == ["0001.tga", "0002.tga"]


class TestBackups:
    def test_a_replaced_member_is_kept(self, run):
        old = encoded(natural(), "tga")
        erf("m.hak", {"a.tga": old, "a.txi": b"decal 1"})
        new = picture("in/a.tga", flat()).read_bytes()
        write("in/a.txi", "clamp 3")
        run("convert", "in", "-o", "m.hak", "--force", "--move-originals", "B")
        assert tree("B") == {"a.tga": new, "a.txi": b"clamp 3", "m.hak/a.tga": old, "m.hak/a.txi": b"decal 1"}

    def test_temporary_files_of_a_killed_run_are_cleared(self, run):
        write("B/.retrotex-999999999-0.tmp", "half")
        picture("in/a.tga")
        run("convert", "in", "out", "--move-originals", "B")
        assert names("B") == ["a.tga"]

    @posix_only("links")
    def test_a_relative_link_is_backed_up_as_its_file(self, run):
        data = picture("store/real.tga").read_bytes()
        os.mkdir("in")
        os.symlink("../store/real.tga", "in/a.tga")
        run("convert", "in", "out", "--move-originals", "deep/B")
        assert tree("deep/B") == {"a.tga": data} and os.listdir("in") == [] and names("store") == ["real.tga"]

    @posix_only("links")
    def test_nothing_is_moved_out_of_a_linked_folder(self, run):
        picture("store/a.tga")
        os.mkdir("in")
        os.symlink("../store", "in/linked")
        assert run("convert", "in", "out", "--move-originals", "B", "--json").codes == ["original-not-moved"]
        assert names("store") == ["a.tga"] and names("out") == ["linked/a.tga"]

    def test_an_output_hidden_in_an_archive_is_reported(self, run):
        erf("m.erf", {"a.tpc": tpc(natural())})
        picture("a.png")
        assert run("convert", "a.png", "-o", "m.erf", "--to", "tga", "--game", "kotor", "--json").codes == ["output-hidden"]


def test_a_dry_run_refuses_what_the_run_refuses(run):
    picture("sky.png", natural(4, 24))
    write("sky.txi", "cube 1")
    run("convert", "sky.png", "game/sky.tpc")
    words = ("convert", "game/sky.tpc", "-o", "out", "--to", "bioware-dds", "--json")
    assert run(*words, "--dry-run", status=1).codes == run(*words, status=1).codes != []


def test_a_dry_run_sees_that_an_input_would_be_replaced(run):
    picture("in/a.tga")
    assert run("convert", "in", "in", "--max-size", 8, "--dry-run", "--json", status=1).codes == ["output-is-input"]
    run("convert", "in", "in", "--max-size", 64, "--dry-run")


def test_an_archives_room_is_judged_by_the_outputs_and_not_the_inputs(run):
    header = bytearray(encoded(flat(), "dds")[:128])
    struct.pack_into("<III", header, 12, 16384, 16384, 4 * 16384)
    for name in "abc":
        os.truncate(write(f"in/{name}.dds", bytes(header)), 128 + 2**30)
    assert "3 planned" in run("convert", "in", "b.hak", "--to", "bioware-dds", "--dry-run").err
    assert "GiB" in run("convert", "in", "b.hak", "--dry-run", status=1).err


def test_match_ignores_letter_case_in_any_alphabet(run):
    picture("in/Άλφα.tpc")
    assert len(run("info", "in", "--match", "άλφα", "--json").records) == 1


def test_folders_past_the_depth_limit_are_refused(run):
    picture("d/" * 300 + "a.tga")
    assert run("info", "d", "--json", status=1).codes == ["over-limit"]
