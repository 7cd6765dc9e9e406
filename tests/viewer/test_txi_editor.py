"""Editing a TXI loses no text, and changes no file but the one that the page names."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from cli.makers import bif, erf, erf_members, key, names, natural, picture, tpc, tree, write
from driving import until
from places import kotor_install
from selenium.webdriver import Keys

NOBODY = 65534


def type_at_end(page, text):
    page.wait_for("#txi-place", "in ")
    page.wait_for("#txi-text").send_keys(Keys.CONTROL, Keys.END)
    page.press(text)


def test_a_txi_is_edited_in_place_as_the_shown_command_would(view, run):
    original = tpc(natural(), b"# caf\xe9\r\n")
    write("wall.tpc", original)
    page = view("wall.tpc")
    type_at_end(page, "blending additive")
    page.expect("#txi-notes .command code", ["retrotex txi wall.tpc --set 'blending additive'"])
    page.press(Keys.ENTER, "decl 1")
    page.wait_for("#txi-notes .finding", "decl")
    assert Path("wall.tpc").read_bytes() == original

    page.press(Keys.ESCAPE, Keys.ESCAPE)
    page.driver.switch_to.alert.dismiss()
    page.press("e", Keys.BACKSPACE * 6)
    page.press("s", holding=Keys.CONTROL)
    page.wait_for("#toast", "Saved")
    run("txi", write("twin.tpc", original), "--set", "blending additive")
    assert Path("wall.tpc").read_bytes() == Path("twin.tpc").read_bytes() == original + b"blending additive\r\n"
    page.expect("#txi-editing", [])


def test_text_that_is_typed_and_saved_before_a_texture_loads_goes_whole_to_that_texture(view):
    for name in "a", "b":
        picture(f"art/{name}.tga")
        write(f"art/{name}.txi", f"# {name}\r\n")
    page = view("art")
    page.click(".tile", "a.tga")
    page.expect_value("#txi-text", "# a\n")
    page.hold("texture", "txi")
    page.press(Keys.RIGHT, "e", "decal 1", Keys.ENTER)
    page.press("s", holding=Keys.CONTROL)
    page.expect_held()
    page.release()
    page.wait_for("#toast", "Saved the TXI in art/b.txi")
    assert [tree("art")[name] for name in ("a.txi", "b.txi")] == [b"# a\r\n", b"# b\r\ndecal 1\r\n"]


def test_a_tab_shows_the_right_texture_after_another_has_saved(view):
    erf("pack.erf", {f"{name}.tpc": tpc(natural(side, side)) for name, side in zip("abc", (4, 8, 16))})
    page = view("pack.erf")
    page.click(".tile", "a.tpc")
    page.wait_for("#facts", "4×4")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.driver.get(page.server.url)
    page.click(".tile", "b.tpc")
    type_at_end(page, "decal 1\n")
    page.click("#txi-save", "Save in pack.erf")
    page.wait_for("#toast", "Saved")
    assert dict(erf_members("pack.erf"))["b.tpc"] == tpc(natural(8, 8), b"decal 1\r\n")

    page.driver.close()
    page.driver.switch_to.window(first)
    page.click("#next")
    page.wait_for("#facts", "8×8")
    page.expect("#inspector-name", ["b.tpc"])
    page.expect_value("#txi-text", "decal 1\n")


@pytest.mark.parametrize("control", ["#refresh", "#game", "#txi-save"])
def test_unsaved_text_outlasts_a_change_on_disk_and_replaces_it_only_once_that_is_shown(view, control):
    page = view(picture("wall.tga"))
    type_at_end(page, "decal 1\n")
    txi = write("wall.txi", "fps 2\r\n")
    page.choose(control, "kotor") if control == "#game" else page.click(control)
    page.expect("#txi-standing pre", ["fps 2\n"])
    page.expect_value("#txi-text", "decal 1\n")
    assert txi.read_bytes() == b"fps 2\r\n"
    page.click("#txi-save")
    until(lambda: txi.read_bytes() == b"decal 1\r\n")


def test_back_asks_before_it_loses_text(view):
    picture("art/a.tga")
    picture("art/b.tga")
    page = view("art")
    page.click(".tile", "b.tga")
    type_at_end(page, "decal 1")
    page.script("window.confirm = () => !(window.asked = true); history.back()")
    until(lambda: page.script("return window.asked"))
    page.expect_address("screen=inspector")
    page.expect_value("#txi-text", "decal 1")


@pytest.mark.parametrize("opened", ["game", "game/TexturePacks/swpc_tex_tpa.erf"])
def test_a_txi_in_the_games_own_pack_is_saved_loose_in_override(view, opened):
    pack = kotor_install("game", {"wall.tpc": tpc(natural(), b"mipmap 0\r\n")})
    original = pack.read_bytes()
    page = view(opened)
    page.expect("#txi-place", ["in swpc_tex_tpa.erf"])
    type_at_end(page, "decal 1\n")
    page.click("#txi-save", "Save in Override")
    page.expect("#txi-place", ["in wall.txi"])
    assert tree("game/Override") == {"wall.txi": b"mipmap 0\r\ndecal 1\r\n"}
    type_at_end(page, "fps 2\n")
    page.click("#txi-save", "Save TXI")
    until(lambda: tree("game/Override") == {"wall.txi": b"mipmap 0\r\ndecal 1\r\nfps 2\r\n"})
    assert pack.read_bytes() == original


def test_the_games_own_pack_is_changed_by_the_button_that_names_it(view):
    pack = kotor_install("game", {"wall.tpc": tpc(natural())})
    page = view("game")
    type_at_end(page, "decal 1\n")
    page.click("#txi-save-in-pack", "Change the game’s own swpc_tex_tpa.erf")
    page.wait_for("#toast", "Saved")
    assert erf_members(pack) == [("wall.tpc", tpc(natural(), b"decal 1\r\n"))] and names("game/Override") == []


def test_a_double_click_saves_once_and_keeps_the_face_mip_and_zoom(view, run):
    write("strip.txi", "cube 1\n")
    run("convert", picture("strip.png", natural(16, 96)), "sky.tpc")
    page = view("sky.tpc")
    page.click("#layers button", "+Y")
    page.click("#levels button", "1")
    page.expect("#levels output", ["8×8"])
    page.point_at("#inspector-stage", 10, 10)
    page.wait_for("#inspector-stage .readout", "4, 4")
    page.press("1")

    def expect_the_same_view():
        page.expect("#activity", [""])
        page.expect("#inspector .foot [aria-pressed=true]", ["+Y", "1"])
        page.expect("#inspector-stage:not(.waiting) .zoom", ["100%"])

    type_at_end(page, "decal 1\n")
    page.wait_for("#txi-notes .command")
    page.double_click("#txi-save")
    page.wait_for("#toast", "Saved")
    expect_the_same_view()
    assert page.wait_for("#toast").get_attribute("class") == ""
    page.click("#convert-one")
    page.click("#export")
    page.report("1 converted")
    page.close_report()
    page.click("#converter-back")
    expect_the_same_view()


def test_layout_is_checked_while_typing_and_all_is_in_sight_on_a_small_screen(view):
    page = view(picture("wall.tga", natural(32, 16)), "--game", "kotor")
    page.resize(1093, 560)
    page.wait_for("#txi-place", "wall.txi")
    page.press("e", "cube 1")
    page.wait_for("#txi-notes .finding", "32x16")
    for selector in "#txi-text", "#txi-notes .finding", "#txi-save":
        page.expect_in_sight(selector)


def test_a_utf16_txi_is_mended(view):
    txi = write("wall.txi", "decal 1\r\n# é\r\n".encode("utf-16"))
    page = view(picture("wall.tga"))
    page.wait_for("#inspector-stage .finding", "UTF-16")
    page.expect_value("#txi-text", "decal 1\n# é\n")
    page.click("#txi-save", "Save as UTF-8")
    page.wait_for("#facts", "16×16")
    assert txi.read_bytes() == "decal 1\r\n# é\r\n".encode()


def test_a_txi_in_an_archive_that_cannot_be_written_is_read_only(view):
    members = {"wall.tpc": tpc(natural(), b"decal 1\r\n")}
    bif("t.bif", members)
    key("t.key", {"t.bif": members})
    page = view("t.key")
    page.wait_for("#txi-standing", "cannot change it in")
    assert page.wait_for("#txi-text").get_property("readOnly")


def test_an_ordinary_user_is_told_what_may_not_be_written(view, program, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        # Permissions do not bind root, so then the program runs as nobody.
        os.chmod(folder, 0o777)
        monkeypatch.chdir(folder)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        picture("locked/wall.tga")
        os.chmod("locked", 0o555)
        page = view("locked", program=shutil.copy(program, folder), home=folder, **user)
        page.wait_for("#txi-standing", "You may not write in the folder")
        assert page.wait_for("#txi-text").get_property("readOnly")
        page.click("#convert-one")
        page.type("#output", "locked/out")
        page.click("#export")
        page.wait_for("#progress", "ermission denied")
        page.wait_for("#progress-title", "failed")
        assert names("locked") == ["wall.tga"]


TXI_EDITS = [
    (b"# caf\xe9\r\nmipmap 1\nfps 2", ("mipmap 1", "mipmap 0"), b"# caf\xe9\r\nmipmap 0\nfps 2", "--set"),
    (b"# caf\xe9\r\nmipmap 1\r\n", ("mipmap 1", "mipmap 0"), b"# caf\xe9\r\nmipmap 0\r\n", "--set"),
    ("\ufeff# ж\n\tfps 2\ndecal 1\n\0".encode(), ("decal 1\n", ""), "\ufeff# ж\n\tfps 2\n\0".encode(), "--unset"),
    (b"fps 2", ("fps 2", "fps 2\n# note"), b"fps 2\r\n# note", "--from"),
    (b"mipmap 1\rfps 2\r", ("fps 2\n", "fps 3\n"), b"mipmap 1\rfps 3\r", "--set"),
]


@pytest.mark.parametrize("before, change, after, option", TXI_EDITS)
def test_an_edit_keeps_the_bytes_of_every_other_txi_line(serve, before, change, after, option):
    picture("wall.tga")
    txi = write("wall.txi", before)
    server = serve("wall.tga")
    listing = server.listing()["serial"]
    base = server.json(f"api/txi?listing={listing}&id=0")["text"]
    edit = {"listing": listing, "id": 0, "base": base, "text": base.replace(*change)}
    assert server.json("api/try-txi", edit)["command"][3] == option
    server.json("api/save-txi", edit)
    assert txi.read_bytes() == after
