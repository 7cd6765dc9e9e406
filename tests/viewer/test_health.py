"""The health page says what `check` says."""

import re
from collections import Counter
from pathlib import Path

from cli.makers import erf, natural, picture, tpc, tree, write
from places import kotor_install

LONG = "a_name_far_too_long_for_kotor.tga"


def expect_the_findings_of_check(page, run, *arguments):
    printed = run("check", *arguments, status=None).out
    totals = re.search(r"(\d+ textures?) checked.*: (\d+ errors?), (\d+ warnings?), (\d+ notes?)", printed).groups()
    page.wait_for("#health:not(.waiting) #health-totals", totals[0])
    assert tuple(page.texts("#health-totals dd")[2:]) == totals[1:]
    page.click("#health .save-list")
    finding = re.compile(r"^(.*?): (\w+\[[\w-]+\])", re.MULTILINE)
    found = Counter(finding.findall(page.downloaded("findings.txt").read_text()))
    assert found == Counter(finding.findall(printed))
    return found


def test_findings_on_hidden_files_are_those_of_check(view, run):
    kotor_install("game", {"door.tpc": tpc(natural())})
    picture("game/Override/wall.tpc")
    picture("game/Override/wall.tga")
    page = view("game")
    page.click("#check")
    found = expect_the_findings_of_check(page, run, "game", "--game", "kotor")
    assert "game/Override/wall.tga" in {path for path, _ in found}


def test_a_broken_hak_counts_as_an_error(view, run):
    picture("mod/floor.tga")
    picture("mod/wall.tga")
    erf("mod/x.hak", {"door.tpc": tpc(natural())})
    write("mod/x.hak", Path("mod/x.hak").read_bytes()[:170])
    page = view("mod")
    page.click("#check")
    page.wait_for("#health-totals .error", "1 error")
    expect_the_findings_of_check(page, run, "mod")


def test_the_inspector_tells_of_clashes_and_missing_textures(view, run):
    picture("mod/wall.tga")
    picture("mod/wall.tpc")
    write("mod/wall.txi", "bumpmaptexture nowhere\r\n")
    records = run("check", "mod", "--game", "kotor", "--json", status=None).records
    (findings,) = (record["findings"] for record in records if record["path"] == "mod/wall.tga")
    findings.sort(key=lambda finding: ["error", "warning", "note"].index(finding["severity"]))
    page = view("mod", "--game", "kotor")
    page.click(".tile", "wall.tga")
    page.expect("#standing .finding code", [f"{finding['severity']} · {finding['code']}" for finding in findings])
    page.wait_for("#standing .finding", "nowhere")
    page.wait_for("#standing .finding", "wall.tpc")


def test_unchecked_is_not_none_and_a_save_or_refresh_hides_no_fault(view):
    picture(f"art/{LONG}")
    picture("art/fine.tga")
    page = view("art", "--game", "kotor")
    page.expect("[id^='findings:']", ["not checked2"])
    page.click("#check")
    page.expect("#check-command code", ["retrotex check art --game kotor"])
    page.click("#causes .error .link", LONG)
    page.wait_for("#txi-place", "in ")
    page.press("e", "decal 1")
    page.click("#txi-save")
    page.wait_for("#toast", "Saved")
    page.click("#inspector-back")
    page.expect("[id^='findings:']", ["error1", "none1"])
    picture(f"art/2{LONG}")
    page.click("#refresh")
    page.click("[id='findings:error']", "error2")
    page.expect_tiles(f"2{LONG}", LONG)


def test_checking_can_be_stopped_and_then_nothing_counts_as_checked(view):
    picture("art/floor.tga")
    picture("art/wall.tga")
    page = view("art")
    page.expect_tiles("floor.tga", "wall.tga")
    page.hold("job")
    page.click("#check")
    page.expect_held()
    page.click("#stop")
    page.release()
    page.wait_for("#not-checked")
    page.click("#health-back")
    page.expect("[id^='findings:']", ["not checked2"])


def test_memory_by_role_and_the_largest_and_unused_textures_lead_to_the_gallery(view):
    picture("mod/wall.tga", natural(256, 256))
    picture("mod/bumps.tga", natural(128, 128))
    picture("mod/spare.tga", natural(128, 256))
    write("mod/brick.mtr", "texture0 wall\ntexture1 bumps\n")
    page = view("mod", "--game", "nwnee")
    page.click("#check")
    page.expect("#memory-by-role .memory-row", ["surface (2)288 KiB", "normal (1)48 KiB"])
    page.expect("#largest .link", ["wall.tga", "spare.tga", "bumps.tga"])
    page.expect("#unused .memory-row", ["spare.tga96 KiB"])
    page.click("#unused p .link")
    page.expect_tiles("spare.tga")


def test_fix_mends_as_the_command_does_and_keeps_a_backup(view, run):
    for folder in "mod", "twin":
        for name in "floor.tga", "wall.tga", "wall.tpc":
            picture(f"{folder}/{name}")
        write(f"{folder}/floor.txi", "decal 1\r\n".encode("utf-16"))
    before = tree("mod")
    page = view("mod", "--game", "kotor")
    page.click("#check")
    page.wait_for("#fix", "Fix 1 finding")
    page.choose("#fix-prefer", "tpc")
    page.wait_for("#health:not(.waiting) #fix-changes", "wall.tga")
    page.wait_for("#fix-command code", f"--game kotor --fix --move-originals {Path.cwd()}/mod-backup --prefer tpc")
    page.click("#fix")
    page.report("fixed")
    page.close_report()
    run("check", "twin", "--game", "kotor", "--fix", "--move-originals", "twin-backup", "--prefer", "tpc", status=None)
    assert tree("mod") == tree("twin") != before
    assert tree("mod-backup") == {name: before[name] for name in ("floor.txi", "wall.tga")}
    page.wait_for("#fix-text", "nothing here")
