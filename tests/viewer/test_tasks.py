"""A modder's jobs, done from the converter's tasks."""

from pathlib import Path

from cli.makers import erf, flat, names, natural, picture, same_pixels, tpc, tree, write
from driving import until
from places import kotor_install
from selenium.webdriver import Keys

GREEN = (0, 200, 0, 255)


def is_green(run, path):
    return Path(path).exists() and same_pixels(run("convert", path, "-o", "-", "--to", "png").raw, flat(GREEN))


def test_pictures_are_exported_from_a_game_and_put_back_in_override_without_typing(view, home, run, info):
    kotor_install("game", {"door.tpc": tpc(natural()), "wall.tpc": tpc(natural(), b"decal 1\r\n")})
    page = view("game")
    page.expect_tiles("door.tpc", "wall.tpc")
    page.press(Keys.END, Keys.SPACE, "c")
    page.expect("#tasks [aria-pressed=true]", ["Export for painting"])
    page.click("#export")
    page.report("1 converted")
    assert names(home / "retrotex/game") == ["wall.png", "wall.txi"]
    until(lambda: "pictures" in (home / ".config/retrotex/viewer.json").read_text())

    picture(home / "retrotex/game/wall.png", flat(GREEN))
    page = view()
    page.click("#exports button", "game")
    page.expect("#tasks [aria-pressed=true]", ["Put edited pictures back"])
    page.click("#export")
    page.report("1 converted")
    assert names("game/Override") == ["wall.tpc"] and is_green(run, "game/Override/wall.tpc")
    assert info("game/Override/wall.tpc")["txi"] == "decal 1\r\n"


def test_watching_puts_back_each_save_and_outlasts_a_reload_with_its_stop_and_report(view, home, run):
    erf("pack.erf", {"door.tpc": tpc(natural()), "wall.tpc": tpc(natural())})
    original = Path("pack.erf").read_bytes()
    page = view("pack.erf")
    page.click("#convert-selection")
    page.click("#export")
    page.click("#put-back")
    page.click("#option-watch")
    page.click("#export", "Convert and watch")
    page.wait_for("#progress-text", "when you save it")

    page.driver.refresh()
    page.expect("#progress-title", ["Watching…"])
    picture(home / "retrotex/pack/door.png", flat(GREEN))
    page.wait_for("#progress-text", "The latest was door.tpc")
    until(lambda: is_green(run, home / "retrotex/pack-ready/door.tpc"))
    page.click("#progress-button", "Stop")
    page.report("2 converted")
    assert Path("pack.erf").read_bytes() == original


def test_a_report_that_was_not_closed_is_shown_again_after_a_reload(view):
    page = view(picture("wall.tpc"))
    page.click("#convert-one")
    page.click("#export")
    page.report("1 converted")
    page.driver.refresh()
    page.report("1 converted")
    page.close_report()
    until(lambda: not page.server.json("api/session")["has_report"])


def test_a_folder_is_shrunk_where_it_is_and_its_originals_are_kept(view):
    for path in "mod/floor.tga", "mod/sub/wall.tga", "mod/sub/roof.tga":
        picture(path, natural(128, 128))
    write("mod/readme.txt", "hello")
    before = tree("mod")
    page = view("mod")
    page.expect_tiles("floor.tga", "roof.tga", "wall.tga")
    page.press(Keys.SPACE, Keys.END, Keys.SPACE, "c")
    page.click("#task-shrink")
    page.expect("#obstacle", ["Choose the game first."])
    page.click("#preset-kotor")
    page.click("#export")
    page.report("2 converted")
    assert names("mod") == ["floor.tpc", "readme.txt", "sub/roof.tga", "sub/wall.tpc"]
    assert tree("mod-originals") == {name: before[name] for name in ("floor.tga", "sub/wall.tga")}
