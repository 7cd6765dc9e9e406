"""`retrotex check`."""

import struct
from pathlib import Path

import pytest
from makers import bif, encoded, erf, flat, key, natural, picture, tpc, tree, write


def findings_by_path(result):
    return {r["path"]: {f["code"]: f["severity"] for f in r["findings"]} for r in result.records}


def make_install(folder, members):
    key(f"{folder}/chitin.key", {"data\\textures.bif": members})
    bif(f"{folder}/data/textures.bif", members)


def test_a_sound_folder_gives_only_the_summary_with_its_memory(run):
    picture("art/a.tpc")
    picture("art/b.tga", flat())
    write("art/readme.txt", "hello")
    out = run("check", "art", "--game", "kotor", "--strict").out
    assert out == "2 textures checked, 2.0 KiB of texture memory: 0 errors, 0 warnings, 0 notes\n"


def test_a_clash_names_the_winner_and_deletes_nothing(run):
    picture("Override/A.tpc")
    picture("Override/a.tga")
    before = tree()
    out = run("check", "Override").out
    assert out.startswith("Override/a.tga: warning[name-clash]: A.tpc has the same name and wins")
    run("check", "Override", "--strict", status=1)
    assert tree() == before


def test_a_clash_in_an_install_is_reported_but_overriding_a_packed_texture_is_not(run):
    make_install("game", {"b.tga": encoded(flat(), "tga")})
    for name in ("A.tpc", "a.tga", "b.tpc"):
        picture(f"game/override/{name}")
    assert findings_by_path(run("check", "game", "--json")) == {
        "game/override/A.tpc": {},
        "game/override/a.tga": {"name-clash": "warning"},
        "game/override/b.tpc": {},
    }


def test_a_broken_file_gets_its_offset_and_remedy_and_the_rest_go_on(run):
    write("art/a.tpc", tpc(flat())[:200])
    picture("art/b.tpc")
    broken, sound = run("check", "art", "--json", status=1).records
    (finding,) = broken["findings"]
    assert (finding["code"], finding["severity"], finding["offset"]) == ("missing-pixels", "error", 128)
    assert "--salvage" in finding["remedy"]
    assert sound == {"path": "art/b.tpc", "memory_bytes": 1024, "findings": []}


def test_levels_that_a_header_promises_and_the_file_lacks_are_an_error(run):
    dds = bytearray(encoded(flat(), "dds"))
    dds[10] |= 2
    struct.pack_into("<I", dds, 28, 4)
    write("a.dds", dds)
    assert "a.dds: error[missing-levels]: " in run("check", "a.dds", status=1).out


def test_game_rules_apply_only_with_a_game_and_reach_into_archives(run):
    erf("pack.erf", {"a.dds": encoded(flat(), "dds")})
    run("check", "pack.erf", "--strict")
    result = run("check", "pack.erf", "--game", "kotor", "--json", status=1)
    assert findings_by_path(result) == {"pack.erf/a.dds": {"standard-dds-in-kotor": "error"}}


def test_a_txi_is_checked_with_or_without_its_texture(run):
    picture("art/a.tga")
    write("art/a.txi", "blendng additive")
    write("art/b.txi", "clamp 7")
    result = run("check", "art", "--json")
    assert findings_by_path(result) == {
        "art/a.tga": {"unknown-txi-word": "warning"},
        "art/b.txi": {"bad-txi-value": "warning", "txi-without-texture": "note"},
    }
    assert "`blending`" in result.out


def test_a_missing_map_is_a_warning_only_against_an_install(run):
    make_install("game", {"cm_chrome.tga": encoded(flat(), "tga")})
    write("mod/a.tpc", tpc(flat(), b"envmaptexture CM_Chrome"))
    write("mod/b.tpc", tpc(flat(), b"bumpmaptexture nowhere"))
    note = {"missing-texture": "note"}
    assert findings_by_path(run("check", "mod", "--json")) == {"mod/a.tpc": note, "mod/b.tpc": note}
    resolved = {"mod/a.tpc": {}, "mod/b.tpc": {"missing-texture": "warning"}}
    assert findings_by_path(run("check", "mod", "--against", "game", "--json")) == resolved
    assert findings_by_path(run("check", "mod", "game", "--match", "?.tpc", "--json")) == resolved
    assert "not-found" in run("check", "mod", "--against", "gmae", "--json", status=1).codes


def test_a_tintable_texture_may_have_a_txi(run):
    write("art/robe.plt", struct.pack("<8s4I2x", b"PLT V1  ", 10, 0, 1, 1))
    write("art/robe.txi", "mipmap 0")
    assert run("check", "art", "--json").codes == []


def test_repeats_are_counted_in_text_and_all_kept_in_json(run):
    for number in range(40):
        write(f"art/{number}.tpc", tpc(natural(alpha=True)))
    lines = run("check", "art").out.splitlines()
    assert len(lines) == 5 and lines[3].startswith("note[alpha-mean-differs]: 37 more")
    assert lines[4].endswith("0 errors, 0 warnings, 40 notes")
    assert run("check", "art", "--json").codes == ["alpha-mean-differs"] * 40


def test_text_from_a_file_cannot_drive_the_terminal(run):
    write("a.txi", b"\x1b[2J\xff 1")
    assert "`\\x1b[2j\\xff`" in run("check", "a.txi").out.lower()
    assert "unknown-txi-word" in run("check", "a.txi", "--json").codes


def test_a_missing_path_fails_and_an_unknown_game_is_wrong_usage(run):
    assert "error[not-found]" in run("check", "nowhere", status=1).out
    run("check", ".", "--game", "doom", status=2)


def test_no_real_file_gets_an_error_without_a_game(run, corpus):
    result = run("check", *(corpus / name for name in ("3df", "bioware-dds", "tpc")), "--json")
    assert len(result.records) > 150


def test_every_broken_real_file_gets_an_error_that_names_its_cause(run, corpus):
    result = run("check", corpus / "refused", "--json", status=1)
    causes = {
        Path(path).name: [code for code, severity in findings.items() if severity == "error"]
        for path, findings in findings_by_path(result).items()
    }
    assert causes == {
        "cut_short.dds": ["missing-pixels"],
        "cut_short.tpc": ["missing-pixels"],
        "empty.3df": ["empty-file"],
        "huge_claim.dds": ["missing-pixels"],
        "lava-595b5941.3df": ["text-mode-stripping"],
        "p8-ba1d40fc.3df": ["text-mode-stripping"],
        "yiq-351afe52.3df": ["text-mode-stripping"],
        "yiq-b6343ad6.3df": ["text-mode-stripping"],
    }


def assert_check_adds_nothing_to_convert(run, source, game, *options):
    converted = run("convert", source, "-o", "out", "--game", game, "--json", *options, status=None).records
    told = {r["output"]: {f["code"] for f in r["findings"]} for r in converted if r["status"] in ("converted", "copied")}
    checked = findings_by_path(run("check", "out", "--game", game, "--json"))
    assert told and checked.keys() == told.keys()
    for path, findings in checked.items():
        assert {code for code, severity in findings.items() if severity != "note"} <= told[path], path


GAMES = ["kotor", "kotor2", "nwn", "nwnee", "voodoo", "voodoo5"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("options", [(), ("--mips", "none"), ("--to", "tga")])
def test_what_convert_writes_for_a_game_passes_its_check(run, game, options):
    if game.startswith("voodoo") and "tga" in options:
        pytest.skip("Glide loads no TGA")
    for name, size, txi in [
        ("plain", (16, 16), ""),
        ("odd", (300, 20), "decal 1"),
        ("cube", (8, 48), "cube 1"),
        ("frames", (32, 32), "proceduretype cycle\nnumx 2\nnumy 2\nfps 4"),
        ("bump", (16, 16), "\ufeffisbumpmap 1\nblendng additive"),
        ("a_name_of_17_byte", (4, 4), ""),
    ]:
        picture(f"art/{name}.png", natural(*size, alpha=True))
        if txi:
            write(f"art/{name}.txi", txi)
    assert_check_adds_nothing_to_convert(run, "art", game, *options)


@pytest.mark.parametrize("game", ["kotor", "nwn", "nwnee", "voodoo"])
@pytest.mark.parametrize("folder", ["3df/constructed", "bioware-dds", "dds", "tga", "tpc"])
def test_real_files_converted_for_a_game_pass_its_check(run, corpus, game, folder):
    assert_check_adds_nothing_to_convert(run, corpus / folder, game, "--quality", "fast")


def test_harmless_header_details_are_only_in_json_and_in_the_info_of_one_file(run):
    tga = bytearray(encoded(natural(alpha=True), "tga"))
    tga[17] &= 0xF0
    write("art/a.tga", tga)
    write("art/b.tga", tga)
    for words in (["check", "art"], ["info", "art"], ["convert", "art", "-o", "out", "--to", "png"]):
        result = run(*words)
        assert "tga-undeclared-alpha" not in result.out + result.err
    assert run("check", "art").out.endswith(" 0 notes\n")
    assert "tga-undeclared-alpha" in run("info", "art/a.tga").err
    assert run("check", "art", "--json").codes == ["tga-undeclared-alpha"] * 2
