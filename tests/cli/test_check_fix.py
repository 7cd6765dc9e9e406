"""`retrotex check --fix`. Pillow judges the texels of every file that it can be made to read."""

import os
import signal
import struct
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from block_files import bioware_dds, blocks, standard_dds
from makers import (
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
    same_pixels,
    tpc,
    tree,
    write,
)

KOTOR = ("--game", "kotor")
UPRIGHT = natural(alpha=True)
PALETTED = natural().quantize(20)


def saved(image, **options):
    image.save("scratch.tga", **options)
    content = Path("scratch.tga").read_bytes()
    os.remove("scratch.tga")
    return content


def patched(content, offset, layout, *values):
    content = bytearray(content)
    struct.pack_into(layout, content, offset, *values)
    return bytes(content)


def dxt1_tpc(width=16, height=16, levels=5, txi=b""):
    header = struct.pack("<IfHHBB114x", len(blocks(width, height, 1)), 0.25, width, height, 2, levels)
    return header + blocks(width, height, levels) + txi


def texels_of(name, content):
    """Level 0, upright."""
    if name.endswith(".tga") or content.startswith(b"DDS "):
        return pixels(content)
    if name.endswith(".dds"):
        (width, height), data = struct.unpack_from("<2I", content), content[20:]
    else:
        (size, _, width, height), data = struct.unpack_from("<IfHH", content), content[128:]
        if size == 0:
            return np.flipud(np.frombuffer(data, np.uint8, width * height * 4).reshape(height, width, 4))
    return np.flipud(pixels(standard_dds("DXT1", width, height, 1, data)))


@pytest.fixture
def fix(run):
    def fix_with(*words, status=0):
        return run("check", *words, "--fix", "--move-originals", "backup", "--strict", status=status)

    return fix_with


def faulty_mods():
    """The files of two mods, and the upright texels that each name must have in the end."""
    sound = encoded(UPRIGHT, "tga")
    red_16_bits = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 4, 4, 16, 0) + b"\x00\x7c" * 16
    first = {
        "twin.tpc": tpc(flat(), b"envmaptexture stray\r\n"),
        "small.tga": encoded(flat(width=4, height=4), "tga"),
        "top.tga": saved(UPRIGHT, orientation=1),
        "palette.tga": encoded(PALETTED, "tga"),
        "grey_rle.tga": saved(UPRIGHT.convert("L"), compression="tga_rle"),
        "sixteen.tga": red_16_bits,
        "stray.tga": patched(sound, 5, "<HB", 256, 24),
        "odd.tga": encoded(natural(6, 5), "tga"),
        "png.tga": encoded(UPRIGHT, "png"),
        "standard.dds": standard_dds("DXT1", levels=1),
        "standard.txi": b"decal 1\r\n",
        "plain.dds": encoded(UPRIGHT, "dds"),
    }
    second = {
        "twin.tga": encoded(natural(32, 32), "tga"),
        "small.tpc": tpc(UPRIGHT.convert("RGB")),
        "short.dds": bioware_dds(levels=2),
        "few.tpc": dxt1_tpc(levels=1),
        "size.dds": patched(bioware_dds(), 12, "<I", 7),
        "field.tpc": patched(dxt1_tpc(txi=b"decal 1\r\n"), 0, "<I", 77),
        "oblong.tpc": dxt1_tpc(16, 4, txi=b"decal 1\r\n"),
        "inner.tpc": dxt1_tpc(txi=b"decal 1\rclamp 3\r"),
        "mark.tga": sound,
        "mark.txi": "\ufeffdecal 1\r\nclamp 3\r\n".encode(),
        "wide.tga": saved(UPRIGHT, orientation=1),
        "wide.txi": "decal 1\r\nclamp 3\r\n".encode("utf-16"),
        "mac.tga": sound,
        "mac.txi": b"decal 1\rclamp 3\r",
        "notepad.tga": sound,
        "notepad.txi.txt": "\ufeffdecal 1\r\nclamp 3\r\n".encode(),
    }
    files = first | second
    known = {"stray": pixels(UPRIGHT), "sixteen": pixels(flat(width=4, height=4))}
    # The larger twins come later, and so replace the others.
    textures = {name[:-4]: name for name in files if ".txi" not in name}
    return files, {stem: known[stem] if stem in known else texels_of(n, files[n]) for stem, n in textures.items()}


def assert_mended(before, after, backup, texels):
    textures = {name: content for name, content in after.items() if not name.endswith(".txi")}
    assert sorted(name[:-4] for name in textures) == sorted(texels)
    for name, content in textures.items():
        assert np.array_equal(texels_of(name, content), texels[name[:-4]]), name
    assert backup == {name: content for name, content in before.items() if after.get(name) != content}
    for stem in ("mark", "wide", "mac", "notepad"):
        assert after[f"{stem}.txi"] == b"decal 1\r\nclamp 3\r\n"
    assert after["twin.txi"] == b"envmaptexture stray\r\n"
    assert after["oblong.tpc"] == before["oblong.tpc"].replace(b"decal", b"\r\ndecal")
    assert after["inner.tpc"] == dxt1_tpc(txi=b"decal 1\r\nclamp 3\r\n")
    assert after["field.tpc"] == dxt1_tpc(txi=b"decal 1\r\n")
    assert after["size.dds"] == bioware_dds()
    assert after["short.dds"].startswith(before["short.dds"]) and len(after["short.dds"]) == len(bioware_dds())
    assert after["few.tpc"].startswith(dxt1_tpc()[: 128 + 128]) and len(after["few.tpc"]) == len(dxt1_tpc())


def test_an_override_with_every_mendable_fault_passes_after_one_fix(run, fix):
    files, texels = faulty_mods()
    for name, content in files.items():
        write(f"Override/{name}", content)
    assert "--fix would mend 23 findings" in run("check", "Override", *KOTOR, "--prefer", "largest", status=1).out
    assert "--fix mended 23 findings" in fix("Override", *KOTOR, "--prefer", "largest").out
    assert_mended(files, tree("Override"), tree("backup"), texels)
    run("check", "Override", *KOTOR, "--strict")
    once = tree()
    assert "--fix mended nothing" in fix("Override", *KOTOR, "--prefer", "largest").out
    assert tree() == once


def test_an_archive_is_mended_like_a_folder(run, fix):
    files, texels = faulty_mods()
    erf("pack.erf", files, description=b"My textures")
    fix("pack.erf", *KOTOR, "--prefer", "largest")
    assert_mended(files, dict(erf_members("pack.erf")), tree("backup/pack.erf"), texels)
    assert b"My textures" in Path("pack.erf").read_bytes()
    once = tree()
    fix("pack.erf", *KOTOR, "--prefer", "largest")
    assert tree() == once


def test_a_plain_check_and_a_dry_run_count_what_fix_then_mends(run, fix):
    write("mod/a.tga", saved(UPRIGHT, orientation=1))
    write("mod/a.txi", "\ufeffclamp 9")
    picture("mod/b.tga")
    picture("mod/b.tpc")
    before = tree()
    assert "--fix would mend 2 findings" in run("check", "mod", *KOTOR, status=1).out
    out = run("check", "mod", *KOTOR, "--fix", "--dry-run", "--prefer", "tpc", status=1).out
    assert "mod/b.tga: would fix[name-clash]: move it away" in out and "--fix would mend 3 findings" in out
    assert tree() == before

    def flags(result):
        return {f["code"]: (f["fixable"], f.get("fixed")) for r in result.records for f in r["findings"]}

    mendable, lasting = ("tga-origin-ignored", "txi-byte-order-mark"), ("bad-txi-value", "name-clash")
    planned = flags(run("check", "mod", *KOTOR, "--json", status=1))
    assert planned == dict.fromkeys(mendable, (True, None)) | dict.fromkeys(lasting, (False, None))
    result = fix("mod", *KOTOR, "--json", status=1)
    assert flags(result) == dict.fromkeys(mendable, (True, True)) | dict.fromkeys(lasting, (False, False))
    assert sorted(result.records[0]["moved"]) == ["backup/a.tga", "backup/a.txi"]


HOLED_BLOCK = struct.pack("<HHI", 0, 0xFFFF, 0xFFFF0000)


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"a.dds": standard_dds("DXT3")}, KOTOR),
        ({"a.dds": standard_dds("ATI2")}, KOTOR),
        ({"a.dds": standard_dds("DXT1", 4, 4, 1, HOLED_BLOCK)}, KOTOR),
        ({"a.dds": standard_dds("DXT1", 16, 6, 1)}, KOTOR),
        ({"a.dds": standard_dds("DXT1"), "A.tpc": tpc(flat())}, KOTOR),
        ({"a.dds": standard_dds("DXT1")}, ("--game", "nwn")),
        ({"a.dds": standard_dds("DXT1")[:-8]}, ()),
        ({"a.tga": encoded(flat(), "tga"), "A.txi": "decal 1", "a.txi.txt": "clamp 3"}, KOTOR),
        ({"a.tga": tpc(flat(), b"decal 1")}, KOTOR),
        ({"a.tga": encoded(flat(), "tga"), "a.tpc": tpc(flat())[:200]}, (*KOTOR, "--prefer", "tpc")),
        ({"iit_gem_001.tga": encoded(flat(), "tga"), "iit_gem_001.dds": bioware_dds()}, ("--prefer", "dds")),
        (
            {"pond.tga": encoded(flat(width=128), "tga"), "pond.dds": bioware_dds(), "pond.txi": "proceduretype water"},
            ("--game", "nwn", "--prefer", "dds"),
        ),
    ],
    ids="dxt3 bc5 holes odd-height tpc-exists guessed-rows guess-kept txi-exists txi-inside broken-winner icon water".split(),
)
def test_what_would_lose_something_is_not_fixable(fix, files, options):
    for name, content in files.items():
        write(f"mod/{name}", content)
    before = tree()
    findings = [f for r in fix("mod", *options, "--json", status=None).records for f in r["findings"]]
    assert findings and not any(finding["fixable"] or finding["fixed"] for finding in findings)
    assert tree() == before


def test_a_standard_dds_is_mended_for_nwn_once_its_rows_are_known(fix):
    write("mod/a.dds", standard_dds("DXT1"))
    fix("mod", "--game", "nwn", "--dds-rows", "bottom")
    assert tree("mod") == {"a.dds": bioware_dds()}


def test_a_grey_map_becomes_rgb_and_a_compressed_bump_map_uncompressed(fix):
    grey = natural().convert("L")
    picture("ee/shine.tga", grey)
    write("ee/steel.mtr", "texture2 shine")
    fix("ee", "--game", "nwnee")
    assert Path("ee/shine.tga").read_bytes()[16] == 24 and same_pixels("ee/shine.tga", grey)
    write("k1/bump.dds", bioware_dds())
    write("k1/bump.txi", "isbumpmap 1")
    fix("k1", *KOTOR)
    mended = tree("k1")["bump.tpc"]
    assert mended[:4] == bytes(4) and np.array_equal(texels_of("a.tpc", mended), texels_of("a.dds", bioware_dds()))


def test_the_value_that_a_clash_names_settles_it(run, fix):
    picture("one/a.tga", flat(width=32))
    picture("one/a.tpc")
    picture("two/b.tga")
    picture("two/b.tpc")
    for folder, value, left in (("one", "largest", "a.tga"), ("two", "tpc", "b.tpc")):
        assert f"`--fix --prefer {value}`" in run("check", folder).out
        fix(folder, "--prefer", value)
        assert names(folder) == [left]


def test_of_two_inputs_the_loser_takes_its_txi_with_it(fix):
    write("one/wall.tpc", tpc(flat(), b"decal 1"))
    picture("one/wall.tga")
    write("one/wall.txi", "clamp 3")
    picture("two/wall.tga")
    fix("one", "two", "--prefer", "last")
    assert names() == ["backup/wall.tga", "backup/wall.tpc", "backup/wall.txi", "two/wall.tga"]


def test_an_artists_source_is_never_left_as_the_only_texture(fix):
    picture("Override/a.png", flat(width=64))
    picture("Override/a.tga", flat(width=32))
    picture("Override/a.tpc")
    fix("Override", "--prefer", "largest")
    assert names("Override") == ["a.png", "a.tga"]


def test_in_an_install_the_override_is_mended_and_the_games_packs_are_not(fix):
    upside_down = saved(UPRIGHT, orientation=1)
    key("game/chitin.key", {"data\\a.bif": {"a.tga": upside_down}})
    bif("game/data/a.bif", {"a.tga": upside_down})
    erf("game/TexturePacks/swpc_tex_tpa.erf", {"b.tga": upside_down})
    before = tree("game")
    write("game/Override/c.tpc", tpc(flat(), b"decal 1\r\n"))
    picture("game/Override/c.tga")
    fix("game/TexturePacks/swpc_tex_tpa.erf", *KOTOR, status=1)
    fix("game", *KOTOR, "--prefer", "tga", status=1)
    assert tree("game") == before | {"Override/c.tga": encoded(natural(), "tga"), "Override/c.txi": b"decal 1\r\n"}


@pytest.mark.parametrize("path", ["game", "game/Override"])
def test_a_backup_folder_inside_the_input_is_not_searched(run, path):
    key("game/chitin.key", {})
    write("game/swkotor2.ini", "")
    write("game/Override/a.tpc", tpc(flat(), b"decal 1"))
    picture("game/Override/a.tga")
    words = ("check", path, "--game", "kotor2", "--strict", "--fix", "--prefer", "tga")
    for _ in range(2):
        assert "1 texture checked" in run(*words, "--move-originals", "game/Override/old").out
        assert names("game/Override") == ["a.tga", "a.txi", "old/a.tpc"]


def test_files_that_are_named_one_by_one_are_checked_under_their_new_names(fix):
    write("a.dds", standard_dds("DXT1"))
    picture("b.tga")
    picture("b.tpc")
    assert "2 textures checked" in fix("a.dds", "b.tga", "b.tpc", *KOTOR, "--prefer", "tga").out
    assert names() == ["a.tpc", "b.tga", "backup/a.dds", "backup/b.tpc"]


def test_a_file_whose_original_cannot_be_kept_is_left_alone(fix):
    for name in ("mod/sub/a.tga", "mod/b.tga"):
        write(name, saved(UPRIGHT, orientation=1))
    write("backup/sub", "a file where a folder is needed")
    assert "mod/sub/a.tga: error[cannot-" in fix("mod", *KOTOR, status=1).out
    assert tree("mod")["sub/a.tga"] == tree("backup")["b.tga"] != tree("mod")["b.tga"]


@pytest.mark.parametrize(
    "words",
    [
        ["mod", "--fix"],
        ["mod", "--dry-run"],
        ["mod", "--move-originals", "backup"],
        ["mod", "--fix", "--move-originals", "mod/"],
        ["mod", "--fix", "--move-originals", "."],
        ["mod", "--fix", "--move-originals", "old.hak"],
        ["mod", "--fix", "--move-originals", "backup", "--prefer", "best"],
        ["-", "--fix", "--move-originals", "backup"],
    ],
)
def test_wrong_usage_changes_nothing(run, words):
    write("mod/a.txi.txt", "decal 1")
    run("check", *words, status=2)
    assert names() == ["mod/a.txi.txt"]


@pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_fix_loses_nothing_and_the_next_one_finishes(program, fix, signal_name):
    for number in range(60):
        write(f"mod/{number}.tpc", tpc(flat(), b"clamp 3\r\n"))
        write(f"mod/{number}.tga", saved(UPRIGHT, orientation=1))
    before = tree("mod")
    words = ["mod", *KOTOR, "--prefer", "tga"]
    command = [program, "check", *words, "--fix", "--move-originals", "backup"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not Path("backup/1.tpc").exists():
            time.sleep(0.0005)
        process.send_signal(getattr(signal, signal_name))
    now, kept = tree("mod"), tree("backup")
    assert all(content in (now.get(name), kept.get(name)) for name, content in before.items())
    fix(*words)
    assert tree("backup") == before
    assert sorted(tree("mod")) == sorted(f"{number}.{end}" for number in range(60) for end in ("tga", "txi"))


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_file_that_two_inputs_lead_to_does_not_lose_to_itself(fix):
    write("mod/sub/a.tga", saved(UPRIGHT, orientation=1))
    os.symlink("mod", "link")
    fix("mod", "mod/sub", "link", *KOTOR, "--prefer", "last")
    assert names("backup") == ["sub/a.tga"] and same_pixels("mod/sub/a.tga", UPRIGHT)


def test_a_faulty_loose_txi_leaves_its_texture_alone(run):
    picture("mod/a.tga")
    write("mod/a.txi", "clamp 9".encode("utf-16"))
    (record,) = run("check", "mod", *KOTOR, "--fix", "--dry-run", "--json", status=1).records
    assert [(f["code"], f["fixable"]) for f in record["findings"]] == [("utf16-txi", True), ("bad-txi-value", False)]
    assert record["changes"] == ["save a.txi as plain text with CR LF line ends"]


def test_nwns_usual_pair_stays_unless_one_is_preferred(fix):
    write("mod/crate.dds", bioware_dds())
    picture("mod/crate.tga", flat(width=4, height=4))
    fix("mod", "--game", "nwn")
    assert names("mod") == ["crate.dds", "crate.tga"]
    fix("mod", "--game", "nwn", "--prefer", "dds")
    assert names("mod") == ["crate.dds"]


def test_in_a_nasher_project_a_txi_is_mended_and_kept_in_its_own_folder(fix):
    write("mod/nasher.cfg", "")
    picture("mod/src/tga/pond.tga")
    write("mod/src/txi/pond.txi", "\ufeffdecal 1")
    fix("mod", "--game", "nwnee")
    assert names("backup") == ["src/txi/pond.txi"] and tree("mod")["src/txi/pond.txi"] == b"decal 1"


def test_a_dds_that_nwnee_would_show_upside_down_is_turned_over_once(fix):
    write("mod/a.dds", standard_dds("DXT1"))
    fix("mod", "--game", "nwnee")
    assert names() == ["mod/a.dds"]
    for _ in range(2):
        fix("mod", "--game", "nwnee", "--dds-rows", "top")
        assert np.array_equal(np.flipud(pixels("mod/a.dds")), pixels(standard_dds("DXT1")))
        assert tree("backup") == {"a.dds": standard_dds("DXT1")}
