"""What convert does with paths: names, clashes, replacing, TXIs, --like and --move-originals."""

import os
from pathlib import Path

import pytest
from makers import RED, age, erf, flat, names, natural, picture, pixels, same_pixels, tpc, tree, write


def statuses(result):
    return {record["path"]: record["status"] for record in result.records}


def test_a_folder_is_mirrored_and_a_bad_file_does_not_stop_it(run):
    picture("in/a.tga")
    picture("in/sub/deep/B.TGA", flat())
    write("in/bad.tga", "text")
    write("in/notes.txt", "text")
    erf("in/pack.erf", {"c.tpc": tpc(natural())})
    result = run("convert", "in", "-o", "out", "--to", "png", status=1)
    assert names("out") == ["a.png", "pack.erf/c.png", "sub/deep/B.png"]
    assert same_pixels("out/sub/deep/B.png", flat())
    assert "in/bad.tga: error" in result.err and "3 converted, 1 passed over, 1 failed" in result.err


def test_names_in_cyrillic_with_spaces(run):
    picture("мои текстуры/Стена дома.tga")
    write("мои текстуры/стена ДОМА.txi", "decal 1")
    run("convert", "мои текстуры", "-o", "новая папка", "--to", "png")
    assert names("новая папка") == ["Стена дома.png", "Стена дома.txi"]


def test_records_keep_input_order_and_bytes_do_not_depend_on_threads(run):
    for index in range(30):
        picture(f"in/{index:02}.png", natural(*[256 if index % 7 == 0 else 8] * 2, seed=index))
    for threads in (1, 8):
        result = run("convert", "in", threads, "--to", "tpc", "--json", "-j", threads)
        assert [record["output"] for record in result.records] == [f"{threads}/{i:02}.tpc" for i in range(30)]
    assert tree("1") == tree("8")


def test_a_dry_run_shows_the_plan_and_its_failures_but_writes_nothing(run):
    picture("in/a.tga")
    write("in/bad.tga", "text")
    for output in ("out", "new/out.hak"):
        result = run("convert", "in", output, "--to", "tpc", "--dry-run", status=1)
        assert result.out == f"in/a.tga -> {output}/a.tpc\n" and os.listdir() == ["in"]


def test_all_copies_other_files(run):
    picture("in/a.tga")
    write("in/docs/read.me", "hello")
    write("in/lonely.txi", "decal 1")
    run("convert", "in", "out", "--all")
    assert tree("out") == tree("in")


def test_one_output_needs_a_texture(run):
    write("in/notes.txt", "text")
    assert run("convert", "in", "a.png", "--json", status=1).codes == ["not-one-texture"]


def test_nothing_is_replaced_without_force_in_any_letter_case(run):
    picture("in/a.tga")
    write("out/A.PNG", "mine")
    assert run("convert", "in", "out", "--to", "png", "--json", status=1).codes == ["output-exists"]
    assert tree("out") == {"A.PNG": b"mine"}
    run("convert", "in", "out", "--to", "png", "--force")
    assert names("out") == ["A.PNG"] and same_pixels("out/A.PNG", natural())


def test_two_paths_never_replace_a_file_with_the_inputs_extension(run):
    picture("a.png")
    write("b.PNG", "mine")
    assert "wildcard" in run("convert", "a.png", "b.PNG", "--force", status=1).err
    assert tree()["b.PNG"] == b"mine"
    run("convert", "a.png", "-o", "b.PNG", "--force")
    assert tree()["b.PNG"] == tree()["a.png"]


def test_pictures_that_clash_keep_their_source_extension(run):
    picture("in/black.dds")
    write("in/BLACK.tpc", tpc(flat(), b"decal 1"))
    run("convert", "in", "out", "--to", "png")
    assert names("out") == ["BLACK.tpc.png", "BLACK.tpc.txi", "black.dds.png"]
    run("convert", "in", "split", "--split")
    assert [name for name in names("split") if "png" in name] == ["BLACK.tpc-0-0.png", "black.dds-0-0.png"]


def test_game_textures_that_clash_fail_until_one_is_preferred(run):
    picture("in/Стена.png", flat())
    picture("in/стена.tga")
    picture("in/other.png")
    result = run("convert", "in", "out", "--to", "dds", "--json", status=1)
    assert result.codes == ["output-clash"] * 2 and "--prefer" in result.err and names("out") == ["other.dds"]
    assert run("convert", "in", "out", "--to", "dds", "--prefer", "png", "--force", "--json").codes == ["not-preferred"]
    assert same_pixels("out/Стена.dds", flat())


def test_outputs_cannot_share_a_txi_that_their_inputs_did_not(run):
    picture("one/a.dds")
    write("one/a.txi", "decal 1")
    picture("two/a.tpc")
    assert run("convert", "one", "two", "-o", "out", "--json", status=1).codes == ["output-clash"] * 2
    picture("one/a.tga")
    run("convert", "one", "-o", "out")
    assert tree("out") == tree("one")


def test_split_writes_each_surface_and_can_be_narrowed(run):
    picture("cube.png", natural(4, 24))
    write("cube.txi", "cube 1")
    run("convert", "cube.png", "game/cube.tpc")
    run("convert", "game", "all", "--split", "--to", "tga")
    assert names("all") == [f"cube-{layer}-{level}.tga" for layer in range(6) for level in range(3)]
    assert pixels("all/cube-5-1.tga").shape == (2, 2, 4)
    run("convert", "game", "tops", "--split", "--level", 0)
    assert names("tops") == [f"cube-{layer}-0.png" for layer in range(6)]


def test_a_name_that_the_game_cannot_load_is_refused(run):
    picture("a_name_of_over_16_bytes.png")
    assert "16" in run("convert", "a_name_of_over_16_bytes.png", "-o", "out", "--game", "kotor", status=1).err
    assert not Path("out").exists()


def test_shared_palette_gives_every_output_one_table(run):
    for index in range(3):
        age(picture(f"in/{index}.png", natural(seed=index)), 100)
    words = ("convert", "in", "out", "--to", "3df", "--format", "p8", "--mips", "none", "--shared-palette", "--update")

    def palettes():
        return {content[-256 - 1024 : -256] for content in tree("out").values()}

    run(*words)
    (first,) = palettes()
    picture("in/3.png", flat())
    run(*words)
    (second,) = palettes()
    assert first != second


class TestTxiBesideTheOutput:
    def test_one_of_other_text_is_not_replaced_without_force(self, run):
        write("a.tpc", tpc(natural(), b"decal 1"))
        write("out/a.txi", "clamp 3")
        assert run("convert", "a.tpc", "out/a.png", "--json", status=1).codes == ["output-exists"]
        assert tree("out") == {"a.txi": b"clamp 3"}
        run("convert", "a.tpc", "out/a.png", "--force")
        assert tree("out")["a.txi"] == b"decal 1"

    def test_it_cannot_hide_a_new_tpcs_own(self, run, info):
        write("a.tpc", tpc(natural(), b"decal 1"))
        picture("out/a.tpc")
        write("out/a.txi", "cube 1")
        run("convert", "a.tpc", "-o", "out", "--force")
        assert info("out/a.tpc")["txi"] == "decal 1"

    def test_a_replaced_textures_is_set_aside(self, run):
        picture("a.tga")
        picture("out/a.png")
        write("out/a.txi", "cube 1")
        assert run("convert", "a.tga", "out/a.png", "--force", "--json").codes == ["txi-set-aside"]
        assert names("out") == ["a.png", "a.txi.old"]

    def test_one_that_another_texture_uses_stays(self, run):
        picture("a.tga")
        picture("out/a.png")
        picture("out/a.dds")
        write("out/a.txi", "decal 1")
        assert run("convert", "a.tga", "out/a.png", "--force", "--json").codes == ["stale-txi"]
        assert tree("out")["a.txi"] == b"decal 1"

    @pytest.mark.parametrize("output", [["a.tpc"], ["a.tga"], ["a.dds", "--to", "bioware-dds"]])
    def test_the_inputs_own_is_left_alone(self, run, output):
        picture("a.png")
        text = write("a.txi", b"\xef\xbb\xbfdecal 1\nalphamean 0.5\n").read_bytes()
        assert run("convert", "a.png", *output, "--json").codes == []
        assert tree()["a.txi"] == text


class TestLike:
    def test_each_file_is_modelled_on_its_namesake_and_one_without_fails(self, run, info):
        erf("pack.erf", {"WALL.tpc": tpc(natural(), b"decal 1\r\n")})
        picture("art/wall.png", flat())
        picture("art/stray.png")
        result = run("convert", "art", "out", "--like", "pack.erf", "--json", status=1)
        assert result.codes == ["no-original"] and names("out") == ["wall.tpc"]
        assert (info("out/wall.tpc")["format"], info("out/wall.tpc")["txi"]) == ("rgba", "decal 1\r\n")

    def test_exports_that_kept_their_extension_go_back_to_their_own_originals(self, run):
        picture("game/black.tga", flat())
        picture("game/black.tpc")
        run("convert", "game", "art", "--to", "png")
        run("convert", "art", "back", "--like", "game")
        assert tree("back") == tree("game")

    def test_one_named_original_serves_one_input_of_any_name(self, run, info):
        write("original.tpc", tpc(natural(), b"decal 1"))
        picture("edited.png")
        run("convert", "edited.png", "out.tpc", "--like", "original.tpc")
        assert info("out.tpc")["txi"] == "decal 1"

    def test_the_same_subfolder_wins_and_doubt_is_reported(self, run, info):
        write("game/one/a.tpc", tpc(natural(), b"decal 1"))
        write("game/two/a.tpc", tpc(natural(), b"clamp 3"))
        picture("art/two/a.png")
        picture("art/a.png")
        assert run("convert", "art", "out", "--like", "game", "--json").codes == ["several-originals"]
        assert info("out/two/a.tpc")["txi"] == "clamp 3"

    def test_a_missing_path_fails_once(self, run):
        picture("a.png")
        assert "nowhere" in run("convert", "a.png", "a.tpc", "--like", "nowhere", status=1).err


class TestMoveOriginals:
    SHRINK = ("convert", "Override", "-o", "Override", "--game", "kotor", "--move-originals", "old", "--json")
    SHRINK += ("--role", "*=surface")

    def test_an_override_folder_shrinks_in_place(self, run, info):
        picture("Override/a.tga")
        write("Override/A.txi", "decal 1\n")
        picture("Override/sub/b.tga")
        before = tree("Override")
        write("Override/m.mdl", "model")
        run(*self.SHRINK)
        assert names("Override") == ["a.tpc", "m.mdl", "sub/b.tpc"] and tree("old") == before
        assert info("Override/a.tpc")["txi"] == "decal 1\r\n"
        assert run(*self.SHRINK).codes == ["same-file"] * 2 and tree("old") == before

    def test_a_rival_in_the_outputs_place_is_kept_too(self, run):
        picture("Override/a.tga", flat())
        picture("Override/a.tpc")
        before = tree("Override")
        assert run(*self.SHRINK, status=1).codes == ["output-clash"] * 2
        run(*self.SHRINK, "--prefer", "tga")
        assert names("Override") == ["a.tpc"] and tree("old") == before
        assert tuple(pixels(run("convert", "Override/a.tpc", "-", "--to", "png").raw)[0, 0]) == RED

    def test_a_texture_that_would_hide_the_output_is_named_or_moved(self, run):
        picture("art/a.png")
        hider = picture("Override/A.tpc").read_bytes()
        words = ("convert", "art", "Override", "--to", "tga", "--game", "kotor", "--force", "--json")
        assert run(*words).codes == ["output-hidden"]
        run(*words, "--move-originals", "old")
        assert names("Override") == ["a.tga"] and tree("old")["A.tpc"] == hider and names("art") == []

    def test_a_file_is_shrunk_under_its_own_name_only_once(self, run, info):
        original = picture("in/a.tga", natural(32, 32)).read_bytes()
        for _ in range(2):
            run("convert", "in", "in", "--max-size", 8, "--flip", "--move-originals", "old", "--update")
            assert info("in/a.tga")["width"] == 8 and tree("old") == {"a.tga": original}

    def test_nothing_in_the_folder_is_replaced(self, run):
        original = picture("Override/a.tga").read_bytes()
        write("old/a.tga", "earlier")
        assert run(*self.SHRINK).codes == ["original-renamed"]
        assert tree("old") == {"a.tga": b"earlier", "a~2.tga": original}

    def test_an_input_is_never_moved_onto_itself(self, run):
        picture("in/a.tga")
        assert run("convert", "in", "out", "--move-originals", "in", "--json", status=1).codes == ["cannot-move"]
        assert names("in") == ["a.tga"]

    def test_a_failed_input_and_a_txi_that_it_needs_stay(self, run):
        picture("in/a.tga")
        write("in/a.dds", "broken")
        write("in/a.txi", "decal 1")
        run("convert", "in", "out", "--move-originals", "old", status=1)
        assert names("in") == ["a.dds", "a.txi"] and names("old") == ["a.tga", "a.txi"]

    def test_update_finishes_a_move_that_was_interrupted(self, run):
        age(picture("Override/a.tga"), 100)
        run("convert", "Override", "Override", "--game", "kotor")
        run(*self.SHRINK, "--update")
        assert names("Override") == ["a.tpc"] and names("old") == ["a.tga"]


def test_a_file_named_both_by_itself_and_through_its_folder_counts_once(run):
    picture("in/a.tga")
    picture("in/b.tga")
    result = run("convert", "in/b.tga", "in", "-o", "out", "--to", "png", "--json")
    assert [record["path"] for record in result.records] == ["in/b.tga", "in/a.tga"]
    assert names("out") == ["a.png", "b.png"]
