"""--update judges each output by what made it; --prune removes those whose inputs are gone."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from makers import age, encoded, erf, erf_members, flat, names, natural, picture, same_pixels, tpc, tree, write
from systems import posix_only

EXPORT = ("convert", "m.hak", "-o", "art", "--to", "png", "--update", "--json")
BUILD = ("convert", "in", "-o", "out", "--game", "kotor", "--update", "--json")


def statuses(result):
    return {Path(record["path"]).name: record["status"] for record in result.records}


def hak(**seeds):
    members = {f"{name}.tga": encoded(natural(seed=seed), "tga") for name, seed in seeds.items()}
    erf("m.hak", members | {"w.txi": b"decal 1"})


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("RETROTEX_CACHE", str(folder))
    return folder


class TestSomeoneElsesWork:
    def test_a_painting_survives_a_change_to_another_member(self, run):
        hak(w=1, other=2)
        run(*EXPORT)
        picture("art/w.png", flat())
        hak(w=1, other=3)
        assert statuses(run(*EXPORT)) == {"other.tga": "converted", "w.tga": "edited"}
        assert same_pixels("art/w.png", flat()) and same_pixels("art/other.png", natural(seed=3))

    @pytest.mark.parametrize("edit", [lambda run: write("art/w.txi", "clamp 3"), lambda run: run("txi", "art/w.png", "--set", "clamp 3")])
    def test_an_edited_txi_is_kept_while_its_picture_is_renewed(self, run, edit):
        hak(w=1)
        run(*EXPORT)
        edit(run)
        text = tree("art")["w.txi"]
        assert statuses(run(*EXPORT)) == {"w.tga": "edited"}
        hak(w=2)
        run(*EXPORT)
        assert tree("art")["w.txi"] == text and same_pixels("art/w.png", natural(seed=2))

    def test_when_both_sides_changed_it_fails_and_names_force(self, run):
        hak(w=1)
        run(*EXPORT)
        picture("art/w.png", flat())
        hak(w=2)
        result = run(*EXPORT, status=1)
        assert result.codes == ["output-edited"] and "--force" in result.err and same_pixels("art/w.png", flat())

    def test_an_edit_that_keeps_the_size_and_the_date_is_seen(self, run):
        picture("in/a.png")
        run("convert", "in", "out", "--to", "tga")
        before = os.stat("out/a.tga")
        with open("out/a.tga", "r+b") as file:
            file.seek(20)
            file.write(b"edit")
        os.utime("out/a.tga", ns=(before.st_atime_ns, before.st_mtime_ns))
        picture("in/a.png", flat())
        assert run("convert", "in", "out", "--to", "tga", "--update", "--json", status=1).codes == ["output-edited"]

    def test_the_same_texels_in_other_bytes_are_up_to_date(self, run):
        picture("in/a.tga")
        mine = picture("out/a.png").read_bytes()
        assert statuses(run("convert", "in", "out", "--to", "png", "--update", "--json")) == {"a.tga": "up-to-date"}
        assert tree("out") == {"a.png": mine}

    def test_a_member_edited_by_txi_is_kept(self, run, info):
        picture("in/a.png")
        words = ("convert", "in", "-o", "m.erf", "--game", "kotor", "--update", "--json")
        run(*words)
        run("txi", "m.erf/a.tpc", "--set", "decal 1")
        picture("in/b.png")
        assert statuses(run(*words)) == {"a.png": "edited", "b.png": "converted"}
        assert "decal 1" in info("m.erf/a.tpc")["txi"]

    def test_a_member_that_txi_made_is_kept(self, run):
        words = ("convert", "in", "-o", "m.hak", "--to", "tga", "--update", "--json")
        picture("in/a.png")
        run(*words)
        run("txi", "m.hak", "--set", "decal 1")
        picture("in/a.png", flat())
        run(*words)
        write("in/a.txi", "clamp 3")
        assert run(*words, status=1).codes == ["output-edited"] and b"decal 1" in dict(erf_members("m.hak"))["a.txi"]

    def test_a_file_that_was_only_looked_at_in_place_is_not_taken_for_an_output(self, run):
        mine = picture("out/a.tga").read_bytes()
        run("convert", "out", "-o", "out", "--update")
        picture("in/a.png", flat())
        assert run("convert", "in", "out", "--to", "tga", "--update", "--json", status=1).codes == ["output-unknown"]
        assert tree("out") == {"a.tga": mine}


class TestWhatMadeIt:
    @pytest.mark.parametrize("change", [("--format", "dxt5"), ("--max-size", 8), ("--role", "a=interface"), ("--flip",)])
    def test_other_options_replace_the_output(self, run, change):
        picture("in/a.png")
        run(*BUILD)
        assert statuses(run(*BUILD)) == {"a.png": "up-to-date"}
        assert statuses(run(*BUILD, *change)) == {"a.png": "converted"}
        run("convert", "in", "-o", "fresh", "--game", "kotor", *change)
        assert tree("out") == tree("fresh")

    def test_another_game_replaces_the_output(self, run, info):
        picture("in/a.png")
        for game, kind in (("nwn", "bioware-dds"), ("nwnee", "dds")):
            run("convert", "in", "out", "--game", game, "--to", kind, "--update")
            assert info("out/a.dds")["kind"] == kind

    def test_either_txi_may_be_deleted(self, run):
        picture("in/a.tga")
        write("in/a.txi", "decal 1")
        words = ("convert", "in", "out", "--to", "png", "--update")
        run(*words)
        os.remove("out/a.txi")
        run(*words)
        assert tree("out")["a.txi"] == b"decal 1"
        os.remove("in/a.txi")
        run(*words)
        assert names("out") == ["a.png"]

    def test_a_deleted_txi_does_not_come_back_from_the_earlier_tpc(self, run, info):
        write("kotor/chitin.key", b"KEY V1  " + bytes(56))
        picture("in/a.png")
        write("in/a.txi", "decal 1")
        words = ("convert", "in", "-o", "kotor/Override", "--game", "kotor", "--update")
        run(*words)
        os.remove("in/a.txi")
        run(*words)
        assert not info("kotor/Override/a.tpc").get("txi")

    def test_a_new_input_with_an_old_date_counts(self, run):
        picture("in/a.png")
        run("convert", "in", "out", "--to", "tga")
        age(picture("in/a.png", flat()), 1000)
        run("convert", "in", "out", "--to", "tga", "--update")
        assert same_pixels("out/a.tga", flat())

    def test_a_changed_original_counts(self, run, info):
        picture("in/a.png")
        for text in (b"decal 1\r\n", b"clamp 3\r\n"):
            write("game/a.tpc", tpc(flat(), text))
            run("convert", "in", "out", "--like", "game", "--update")
            assert info("out/a.tpc")["txi"] == text.decode()

    def test_a_newly_unzipped_tga_is_converted_before_it_is_moved(self, run):
        words = ("convert", "Override", "-o", "Override", "--game", "kotor", "--move-originals", "old", "--update")
        for colour in ((255, 0, 0, 255), (0, 0, 255, 255)):
            age(picture("Override/a.tga", flat(colour, 128, 128)), 1000)
            run(*words)
            run(*words)
            assert names("Override") == ["a.tpc"]
            assert same_pixels(run("convert", "Override/a.tpc", "-", "--to", "png").raw, flat(colour, 128, 128))

    def test_a_dry_run_tells_and_records_nothing(self, run, cache):
        picture("in/a.png")
        picture("in/b.png")
        run(*BUILD)
        picture("in/b.png", flat())
        before = tree("."), tree(cache)
        assert statuses(run(*BUILD, "--dry-run")) == {"a.png": "up-to-date", "b.png": "planned"}
        assert (tree("."), tree(cache)) == before

    @posix_only("signals")
    def test_it_finishes_an_interrupted_force(self, run, program):
        for index in range(40):
            picture(f"in/{index:02}.tga", natural(256, 256, seed=index))
            write(f"out/{index:02}.png", "old")
        words = ["convert", "in", "out", "--to", "png", "-j", "1"]
        # Its output fills no pipe, so it is stopped by hand as soon as the first file is done.
        with subprocess.Popen([program, *words, "--force", "--json"], stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGKILL)
        run(*words, "--update")
        assert all(same_pixels(f"out/{index:02}.png", f"in/{index:02}.tga") for index in range(40))


class TestWithoutARecord:
    def test_only_an_older_game_texture_or_a_member_is_replaced(self, run):
        for name in ("older", "newer"):
            age(picture(f"in/{name}.png"), 100)
        age(picture("out/older.tpc", flat()), 200)
        newer = picture("out/newer.tpc", flat()).read_bytes()
        result = run(*BUILD, status=1)
        assert statuses(result) == {"newer.png": "failed", "older.png": "converted"}
        assert result.codes == ["output-unknown"] and "--force" in result.err and tree("out")["newer.tpc"] == newer
        erf("m.erf", {"newer.tpc": newer})
        run("convert", "in", "m.erf", "--game", "kotor", "--update")
        assert dict(erf_members("m.erf"))["newer.tpc"] == tree("out")["older.tpc"]

    def test_an_older_picture_is_not_replaced(self, run):
        picture("in/a.tga")
        age(picture("out/a.png", flat()), 100)
        assert run("convert", "in", "out", "--to", "png", "--update", "--json", status=1).codes == ["output-unknown"]

    @pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-3], lambda data: b"\xff" * len(data), lambda data: data + b"x"])
    def test_a_damaged_record_is_ignored_and_made_again(self, run, cache, damage):
        picture("in/a.tga")
        words = ("convert", "in", "out", "--to", "png", "--update", "--json")
        run(*words)
        for name, data in tree(cache).items():
            write(cache / name, damage(data))
        assert statuses(run(*words)) == {"a.tga": "up-to-date"}
        picture("in/a.tga", flat())
        assert statuses(run(*words)) == {"a.tga": "converted"} and names("out") == ["a.png"]

    def test_a_cache_that_cannot_be_written_stops_nothing(self, run, monkeypatch):
        monkeypatch.setenv("RETROTEX_CACHE", str(write("file", "").resolve() / "cache"))
        picture("in/a.png")
        assert [statuses(run(*BUILD))["a.png"] for _ in range(2)] == ["converted", "up-to-date"]

    def test_a_twin_in_the_outputs_place_is_never_replaced(self, run, cache):
        picture("Override/a.tga", natural(128, 128))
        words = ("convert", "Override", "-o", "Override", "--game", "kotor", "--update", "--json")
        run(*words)
        shutil.rmtree(cache)
        assert statuses(run(*words)) == {"a.tga": "up-to-date"}
        shutil.rmtree(cache)
        twin = picture("Override/a.tpc", flat())
        age(twin, 100)
        before = tree("Override")
        assert run(*words, status=1).codes == ["output-clash"] and tree("Override") == before

    def test_the_record_does_not_grow_with_repeated_runs(self, run, cache):
        for index in range(300):
            write(f"in/{index}.txt", "text")
        sizes = []
        for _ in range(12):
            run("convert", "in", "out", "--all", "--force")
            sizes.append(sum(map(len, tree(cache).values())))
        assert max(sizes) < 8 * sizes[0]


@pytest.mark.parametrize("output", ["out", "m.hak"])
class TestPrune:
    @pytest.fixture
    def build(self, run, output):
        for name in ("a", "b", "sub/c"):
            picture(f"in/{name}.png")
        write("in/b.txi", "decal 1")

        def build_again(*options, status=0):
            result = run("convert", "in", "-o", output, "--to", "tga", *options, status=status)
            listed = names(output) if output == "out" else dict(erf_members(output))
            return sorted(Path(name).name for name in listed), result

        build_again()
        return build_again

    def test_outputs_of_deleted_and_renamed_inputs_go_with_their_txis(self, build, output):
        os.remove("in/b.png")
        os.remove("in/b.txi")
        os.rename("in/sub/c.png", "in/d.png")
        left, result = build("--prune", "--dry-run")
        assert left == ["a.tga", "b.tga", "b.txi", "c.tga"] and f"would remove {output}/b.txi" in result.out
        left, result = build("--prune")
        assert left == ["a.tga", "d.tga"] and "3 pruned" in result.err

    def test_inputs_that_fail_or_are_filtered_out_do_not_count(self, build):
        write("in/a.png", "broken")
        for force in ((), ("--force",)):
            assert build("--prune", "--exclude", "sub", "--match", "a", *force, status=1)[0] == ["a.tga", "b.tga", "b.txi", "c.tga"]

    def test_an_input_that_retrotex_moved_does_not_count(self, run, build):
        run("convert", "in/a.png", "-o", "elsewhere", "--move-originals", "old")
        for force in ((), ("--force",)):
            assert "a.tga" in build("--prune", *force)[0]

    def test_a_run_with_no_inputs_prunes_nothing(self, build):
        shutil.rmtree("in")
        assert len(build("--prune", "--force", status=1)[0]) == 4
        os.mkdir("in")
        assert len(build("--prune", "--force")[0]) == 4

    def test_outputs_of_other_inputs_and_edited_ones_stay_unless_an_archive_is_forced(self, run, build, output):
        run("convert", picture("other/e.png"), "-o", output, "--to", "tga")
        run("txi", f"{output}/b.tga", "--set", "clamp 3")
        os.remove("in/b.png")
        os.remove("in/b.txi")
        assert build("--prune")[0] == ["a.tga", "b.txi", "c.tga", "e.tga"]
        left, _ = build("--prune", "--force")
        assert left == (["a.tga", "c.tga"] if output == "m.hak" else ["a.tga", "b.txi", "c.tga", "e.tga"])


def test_prune_removes_an_earlier_output_that_would_hide_the_new_one(run):
    picture("in/a.png")
    run("convert", "in", "m.hak", "--game", "nwnee")
    run("convert", "in", "m.hak", "--to", "tga", "--prune")
    assert [name for name, _ in erf_members("m.hak")] == ["a.tga"]


def test_prune_leaves_the_txi_of_an_edited_picture(run):
    for name in "ab":
        write(f"in/{name}.tpc", tpc(natural(), b"decal 1"))
    run("convert", "in", "art", "--to", "png")
    picture("art/a.png", flat())
    os.remove("in/a.tpc")
    run("convert", "in", "art", "--to", "png", "--prune")
    assert names("art") == ["a.png", "a.txi", "b.png", "b.txi"]


def test_prune_leaves_an_output_that_now_lies_among_the_inputs(run):
    picture("Override/a.png")
    words = ("convert", "Override", "-o", "Override", "--to", "tga", "--prune")
    run(*words)
    os.remove("Override/a.png")
    run(*words)
    assert names("Override") == ["a.tga"]
