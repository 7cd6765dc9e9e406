"""The start screen and the folder browser, and finding one's place again."""

from pathlib import Path

from cli.makers import encoded, erf, key, natural, picture, tpc, write
from driving import until
from places import kotor_install
from selenium.webdriver import Keys


def three_textures():
    for name, side in ("floor", 8), ("wall1", 16), ("wall2", 32):
        picture(f"art/{name}.png", natural(side, side))


def test_an_archive_is_opened_with_the_folder_browser_through_a_dot_folder(view):
    erf(".steam/packs/pack.erf", {"door.tpc": tpc(natural()), "lamp.tga": encoded(natural(), "tga"), "notes.txt": b"x"})
    page = view()
    page.click("#start-open")
    for name in ".steam", "packs", "pack.erf":
        page.click("#picker-entries button", name)
    page.expect_tiles("door.tpc", "lamp.tga")


def test_the_folder_browser_reaches_every_name_of_a_long_folder(view):
    for index in range(2100):
        Path(f"f{index}").touch()
    picture("zebra.png")
    page = view()
    page.click("#start-open")
    for rest in "1,60", "60":
        page.click("#picker-entries .more", rest)
    page.wait_for("#picker-entries button", "zebra.png")
    page.type("#picker-filter", "ZEB")
    page.expect("#picker-entries button", ["zebra.png"])
    page.press(Keys.ENTER)
    page.expect("#inspector-name", ["zebra.png"])


def test_a_double_click_on_a_folder_enters_only_that_folder(view):
    picture("outer/inner.png")
    page = view()
    page.click("#start-open")
    page.double_click("#picker-entries button", "outer", lambda: page.expect("#picker-entries button", ["inner.png"]))
    page.expect_value("#picker-path", f"{Path.cwd()}/outer")
    assert page.script("return document.getElementById('picker').open")


def test_a_typo_keeps_the_browser_and_the_gallery_and_a_pasted_path_opens(view, home):
    three_textures()
    picture(home / "my mods/door.png")
    page = view("art")
    page.open_typed("~/my mdos")
    page.expect("#picker-problem", [f"There is nothing at {home}/my mdos"])
    page.expect_tiles("floor.png", "wall1.png", "wall2.png")
    page.type("#picker-path", '"~/my mods"' + Keys.ENTER)
    page.expect_value("#picker-path", f"{home}/my mods")
    page.click("#picker-accept")
    page.expect("#inspector-name", ["door.png"])


def test_a_place_with_no_textures_says_why(view):
    page = view("nowhere")
    page.wait_for("#start", "No textures")
    page.wait_for("#start .finding", "not-found")


def test_installs_in_steam_libraries_and_gog_folders_are_offered_once(view, home):
    steam = home / ".local/share/Steam"
    kotor_install(steam / "steamapps/common/swkotor", {"door.tpc": tpc(natural()), "wall.tpc": tpc(natural())})
    (home / ".steam").mkdir()
    (home / ".steam/steam").symlink_to(steam)
    write(steam / "steamapps/libraryfolders.vdf", f'"1"\n{{\n\t"path"\t\t"{Path.cwd()}/a\\\\b"\n}}\n')
    second = "a\\b/steamapps/common/Knights of the Old Republic II/steamassets"
    key(f"{second}/chitin.key", {})
    write(f"{second}/swkotor2.ini", "")
    key(steam / "steamapps/common/Jade Empire/chitin.key", {})
    key(home / "GOG Games/Neverwinter Nights Enhanced Edition/game/data/nwn_base.key", {})
    write(home / ".local/share/Neverwinter Nights/nwn.ini", "")
    (home / ".local/share/Neverwinter Nights/override").mkdir()
    page = view()
    page.expect("#installs b", ["NWN:EE", "KOTOR", "KOTOR II", "NWN:EE user folder"])
    page.click("#installs button", "swkotor")
    page.expect_tiles("door.tpc", "wall.tpc")
    page.expect_value("#game", "kotor")


def test_the_theme_and_recent_places_outlast_the_program(view, home):
    three_textures()
    is_dark = "return document.documentElement.classList.contains('dark')"
    page = view("art", "--game", "nwn")
    page.click("#theme")
    settings = home / ".config/retrotex/viewer.json"
    until(lambda: settings.exists() and "dark" in settings.read_text())
    page = view()
    assert page.script(is_dark)
    page.click("#recent button", f"{Path.cwd()}/art")
    page.expect_tiles("floor.png", "wall1.png", "wall2.png")
    page.expect_value("#game", "nwn")


def test_reload_back_and_forward_keep_the_texture_search_sort_and_selection(view):
    three_textures()
    page = view("art")
    page.choose("#sort", "Largest picture")
    page.type("#search", "wall" + Keys.ENTER)
    page.expect_tiles("wall2.png", "wall1.png")
    page.press(Keys.SPACE, Keys.RIGHT, Keys.ENTER)

    def expect_the_gallery():
        page.expect_tiles("wall2.png", "wall1.png")
        page.expect_value("#search", "wall")
        page.expect(".tile[aria-selected=true] .name", ["wall2.png"])
        page.expect(".tile.current .name", ["wall1.png"])

    picture("art/a_new_one.png")
    page.driver.refresh()
    page.wait_for("#facts", "16×16")
    page.expect("#inspector-name", ["wall1.png"])
    page.driver.back()
    expect_the_gallery()
    page.driver.refresh()
    expect_the_gallery()
    page.driver.forward()
    page.expect("#inspector-name", ["wall1.png"])


def test_opening_can_be_stopped_and_its_reply_is_then_dropped(view):
    three_textures()
    page = view()
    page.hold("job")
    page.open_typed("art")
    page.expect_held()
    page.click("#stop-opening")
    page.release()
    page.wait_for("#start-title", "Take a look")
    page.open_typed("art/floor.png")
    page.expect("#inspector-name", ["floor.png"])
    page.expect("#next:disabled", [""])
