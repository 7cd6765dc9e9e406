"""Listing inputs, and the verbs info and txi."""

import os
import resource
import struct
import subprocess
from pathlib import Path

import pytest
from makers import encoded, erf, erf_members, natural, picture, tpc, tree, write
from systems import UNDER_WINE, posix_only


def paths(result):
    return [record["path"] for record in result.records]


def test_info_gives_the_documented_fields(run, info):
    picture("a.png", natural(32, 16))
    write("a.txi", "decal 1\r\n")
    run("convert", "a.png", "out/a.tpc", "--alpha-mean", "0.2")
    record = info("out/a.tpc")
    expected = {"path": "out/a.tpc", "kind": "tpc", "format": "dxt1", "width": 32, "height": 16, "levels": 6}
    expected |= {"layers": 1, "layout": "plain", "alpha_mean": 0.2, "txi": "decal 1\r\n"}
    expected |= {"memory_bytes": 256 + 64 + 16 + 3 * 8}
    assert {name: record[name] for name in expected} == expected


def test_a_16_bit_tga_takes_two_bytes_for_each_texel(info):
    write("a.tga", struct.pack("<2xB9xHHBB", 2, 4, 3, 16, 0) + bytes(24))
    assert info("a.tga")["memory_bytes"] == 24


def test_the_table_totals_texture_memory_and_counts_other_files(run):
    picture("in/a.tpc", natural(32, 32))
    picture("in/b.tpc", natural(16, 16))
    write("in/readme.txt", "hello")
    lines = run("info", "in").out.splitlines()
    assert lines[1].split() == ["tpc", "rgba", "32x32", "1", "plain", "4.0", "KiB", "surface", "in/a.tpc"]
    assert lines[3] == "2 textures, 5.0 KiB of texture memory; 1 other file passed over"


def test_inputs_come_in_the_order_given_and_then_by_name(run):
    for name in ["z.png", "in/sub/a.png", "in/c.PNG", "in/B.png", "in/a.png"]:
        picture(name)
    erf("in/pack.ERF", {"y.tpc": tpc(natural()), "X.tpc": tpc(natural())}, b"ERF V1.0")
    expected = ["z.png", "in/a.png", "in/B.png", "in/c.PNG", "in/pack.ERF/X.tpc", "in/pack.ERF/y.tpc", "in/sub/a.png"]
    assert paths(run("info", "z.png", "in/", "--json")) == expected


def test_match_takes_names_stems_and_relative_paths_in_any_case(run):
    for name in ["in/LTS_wall.png", "in/lts_floor.tga", "in/sub/door.png", "in/Стена.png"]:
        picture(name)

    def matching(*patterns):
        return paths(run("info", "in", "--json", *(f"--match={pattern}" for pattern in patterns)))

    assert matching("lts_*.PNG") == ["in/LTS_wall.png"]
    assert matching("door", "*.tga") == ["in/lts_floor.tga", "in/sub/door.png"]
    assert matching("sub/*") == ["in/sub/door.png"]
    assert matching("сте?а") == ["in/Стена.png"]
    assert "no-match" in run("info", "in", "--match", "nothing").err


def test_content_decides_what_a_file_is(run, info):
    write("really_tpc.tga", tpc(natural()))
    write("no_extension", picture("a.png").read_bytes())
    erf("archive.bak", {"a.tpc": tpc(natural())}, b"ERF V1.0")
    assert [info(path)["kind"] for path in ["really_tpc.tga", "no_extension", "archive.bak"]] == ["tpc", "png", "tpc"]
    write("in/go.mod", "module example")
    assert run("info", "in", "--json").records == []
    run("info", "in/go.mod", status=1)


def test_failures_are_records_too(run):
    picture("in/good.png")
    write("in/bad.png", "not a picture")
    result = run("info", "in", "missing.png", "--json", status=1)
    assert paths(result) == ["in/bad.png", "in/good.png", "missing.png"]
    assert result.codes[-1] == "not-found" and "in/bad.png: error" in result.err


def test_a_named_file_finds_its_txi_in_any_letter_case(info):
    picture("Wall.png")
    write("WALL.TXI", "decal 1")
    assert (info("Wall.png")["txi"], info("Wall.png")["txi_path"]) == ("decal 1", "WALL.TXI")


@posix_only("low limit on handles")
def test_more_archives_than_file_handles(run):
    for index in range(200):
        erf(f"in/{index}.erf", {f"t{index}.tpc": tpc(natural(4, 4)), f"m{index}.mdl": b"model"})

    def few_handles():
        resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))

    assert len(run("info", "in", "--json", "-j", 4, preexec_fn=few_handles).records) == 200
    run("convert", "in", "all.hak", "-j", 4, preexec_fn=few_handles)
    assert len(erf_members("all.hak")) == 400


def test_txi_prints_the_loose_text_and_names_the_hidden_one(run):
    write("a.tpc", tpc(natural(), b"decal 1\r\n"))
    assert run("txi", "a.tpc").raw == b"decal 1\r\n"
    write("a.txi", "clamp 3\n")
    result = run("txi", "a.tpc")
    assert result.out == "clamp 3\n" and "a.txi hides the TXI in a.tpc" in result.err


def test_txi_edits_a_tpc_and_keeps_its_pixels_and_other_lines(run):
    write("a.tpc", tpc(natural(), b"Decal\t1\r\nclamp 3\r\nmipmap 0\r\n")).chmod(0o640)
    run("txi", "a.tpc", "--set", "envmaptexture CM_Baremetal", "--unset", "clamp")
    assert tree() == {"a.tpc": tpc(natural(), b"Decal\t1\r\nmipmap 0\r\nenvmaptexture CM_Baremetal\r\n")}
    assert UNDER_WINE or os.stat("a.tpc").st_mode & 0o777 == 0o640


def test_txi_edits_the_loose_text_or_makes_one(run):
    original = write("in/a.tpc", tpc(natural(), b"decal 1")).read_bytes()
    write("in/A.TXI", "clamp 1\n")
    picture("in/b.tga")
    picture("in/b.dds")
    run("txi", "in", "--set", "clamp 3")
    files = tree("in")
    assert (files["a.tpc"], files["A.TXI"], files["b.txi"]) == (original, b"clamp 3\n", b"clamp 3\r\n")


def test_txi_from_replaces_the_text_through_a_link(run):
    write("real/a.tpc", tpc(natural(), b"decal 1"))
    os.symlink("real/a.tpc", "link.tpc")
    write("new.txt", b"\xef\xbb\xbfclamp 3\n")
    run("txi", "link.tpc", "--from", "new.txt")
    assert Path("link.tpc").is_symlink() and tree("real") == {"a.tpc": tpc(natural(), b"clamp 3\r\n")}


def test_txi_edits_members_of_an_archive(run):
    tga = picture("b.tga").read_bytes()
    erf("a.erf", {"a.tpc": tpc(natural()), "m.mdl": b"model", "b.tga": tga})
    run("txi", "a.erf", "--set", "decal 1")
    edited = [("a.tpc", tpc(natural(), b"decal 1\r\n")), ("m.mdl", b"model"), ("b.tga", tga), ("b.txi", b"decal 1\r\n")]
    assert erf_members("a.erf") == edited


def test_txi_warns_of_a_mistyped_word(run):
    picture("a.tpc")
    assert run("txi", "a.tpc", "--set", "envmaptexture cm_x", "--json").codes == []
    result = run("txi", "a.tpc", "--set", "decall 1")
    assert "unknown-txi-word" in result.err and "`decal`" in result.err and "changed" in result.out


def test_txi_cannot_edit_standard_input(run):
    assert run("txi", "-", "--set", "decal 1", "--json", input=tpc(natural()), status=1).codes == ["not-writable"]


class TestSafeTxiEdits:
    @pytest.mark.parametrize("target", ["a.tga", "a.tpc", "m.hak/a.tga"])
    def test_simultaneous_edits_all_arrive(self, program, info, target):
        picture("a.tga" if target == "a.tga" else "a.tpc")
        erf("m.hak", {"a.tga": encoded(natural(), "tga")})
        lines = ["decal 1", "clamp 3", "mipmap 0", "filter 0", "downsamplemax 0", "downsamplemin 0"]
        editors = [subprocess.Popen([program, "txi", target, "--set", line], stdout=subprocess.DEVNULL) for line in lines]
        assert [editor.wait() for editor in editors] == [0] * len(lines)
        assert sorted(info(target)["txi"].splitlines()) == sorted(lines)

    def test_a_source_without_a_txi_empties_nothing(self, run):
        picture("a.tga")
        picture("b.tga")
        write("a.txi", "decal 1")
        assert "b.tga has no TXI" in run("txi", "a.tga", "--from", "b.tga", status=2).err
        assert tree()["a.txi"] == b"decal 1"

    def test_a_read_only_file_needs_force(self, run):
        write("a.txi", "decal 1\n").chmod(0o444)
        assert run("txi", "a.txi", "--set", "clamp 3", "--json", status=1).codes == ["read-only"]
        assert tree()["a.txi"] == b"decal 1\n"
        run("txi", "a.txi", "--set", "clamp 3", "--force")
        assert tree()["a.txi"] == b"decal 1\nclamp 3\n"

    @pytest.mark.parametrize("target", ["a.tga", "a.txi", "b.tpc"])
    def test_an_edit_that_check_would_call_an_error_needs_force(self, run, target):
        picture("a.tga")
        picture("b.tpc")
        write("a.txi", "decal 1\n")
        before = tree()
        assert "--force" in run("txi", target, "--set", "cube 1", status=1).err and tree() == before
        run("txi", target, "--set", "cube 1", "--force")
        run("check", ".", "--game", "kotor", status=1)
        run("txi", target, "--set", "clamp 3")

    @pytest.mark.parametrize("target", ["a.tga", "m.hak"])
    def test_a_dry_run_writes_nothing(self, run, target):
        erf("m.hak", {"a.tga": picture("a.tga").read_bytes()})
        before = tree()
        assert run("txi", target, "--set", "decal 1", "--dry-run").out.startswith("would change ") and tree() == before


def test_info_says_when_alpha_is_a_reflection_mask(run):
    write("a.tpc", tpc(natural(alpha=True), b"envmaptexture CM_Baremetal"))
    assert "reflection" in run("info", "a.tpc").err
