"""Opening textures and finding one among them."""

from pathlib import Path

from cli.makers import encoded, erf, flat, natural, picture, tpc, write
from selenium.webdriver import Keys


def test_a_folder_is_searched_filtered_and_sorted_and_a_broken_file_shows_its_error(view):
    picture("art/floor.png", flat((10, 200, 30, 255)))
    picture("art/wall.tpc", natural(64, 64))
    picture("art/sub/wall2.tga", natural(32, 32))
    write("art/cut.tpc", tpc(natural())[:300])
    page = view("art")
    page.expect_tiles("cut.tpc", "floor.png", "wall.tpc", "wall2.tga")
    page.expect(".tile .small", ["cannot be read", "16×16 · rgba", "64×64 · rgba", "32×32 · rgb"])
    page.wait_for("#tile-0 .picture", "1024 bytes")
    page.expect_on_screen("#tile-1 canvas", (10, 200, 30))

    page.press("/", "W*ll")
    page.expect_tiles("wall.tpc", "wall2.tga")
    page.click("#facets button", "tga")
    page.expect_tiles("wall2.tga")
    page.click("#facets button", "error")
    page.click("#clear-filters")
    page.choose("#sort", "Largest picture")
    page.expect_tiles("wall.tpc", "wall2.tga", "floor.png", "cut.tpc")
    page.click("#facets button", "error")
    page.expect_tiles("cut.tpc")


def test_an_archive_is_opened_with_the_folder_browser(view):
    erf("game/packs/pack.erf", {"door.tpc": tpc(natural()), "lamp.tga": encoded(natural(), "tga"), "notes.txt": b"x"})
    page = view()
    page.click("#welcome-open")
    for name in "game", "packs", "pack.erf":
        page.click("#picker-entries button", name)
    page.expect_tiles("door.tpc", "lamp.tga")


def test_a_place_with_no_textures_says_why(view):
    page = view("nowhere")
    page.wait_for("#welcome", "No textures")
    page.wait_for("#welcome .finding", "not-found")


def test_a_long_gallery_has_few_elements_and_the_keys_reach_its_end(view):
    erf("many.erf", {f"t{index:04}.tpc": tpc(flat(width=4, height=4)) for index in range(3000)})
    page = view("many.erf")
    page.wait_for("#count", "3,000 textures")
    page.press(Keys.END, Keys.LEFT, Keys.SPACE)
    page.expect(".tile[aria-selected=true] .name", ["t2998.tpc"])
    page.wait_for("#tile-2999 canvas")
    assert len(page.texts(".tile")) < 80
    page.press(Keys.UP, holding=Keys.SHIFT)
    page.press(Keys.ESCAPE, Keys.HOME, Keys.RIGHT, Keys.ENTER, Keys.RIGHT)
    page.expect("#inspector-name", ["t0002.tpc"])
    page.press(Keys.ESCAPE)
    page.expect(".tile.current .name", ["t0002.tpc"])
    page.press("a", holding=Keys.CONTROL)
    page.wait_for("#convert-selection", "3,000 selected")
    page.press("?")
    page.wait_for("#keys", "Select all")


def test_a_check_marks_the_textures_that_the_game_would_refuse(view):
    picture("art/a_name_far_too_long_for_kotor.tga")
    picture("art/fine.tga")
    page = view("art", "--game", "kotor")
    page.click("#check")
    page.wait_for("#progress-text", "1 with errors")
    page.expect("#progress .command code", ["retrotex check art --game kotor"])
    page.click("#progress-button")
    page.click("#facets button", "error")
    page.expect_tiles("a_name_far_too_long_for_kotor.tga")


def test_dropped_files_folders_and_archives_are_opened_with_their_txis(view):
    picture("wall.tga")
    write("wall.txi", "decal 1\n")
    picture("more/deep/floor.png")
    erf("pack.erf", {"big.tpc": tpc(flat(width=2048, height=1100))})
    page = view()
    page.drop("wall.tga", "wall.txi", "more", "pack.erf")
    page.expect_tiles("floor.png", "big.tpc", "wall.tga")
    page.expect_on_screen("#tile-1 canvas", (255, 0, 0))
    page.click(".tile", "wall.tga")
    page.wait_for("#more-facts code", "retrotex info wall.tga")
    assert page.wait_for("#txi-text").get_property("value") == "decal 1\n"
    assert Path("wall.tga").exists() and list(page.server.temporary.iterdir())


def test_a_hostile_name_and_txi_stay_text(view):
    name = "<img src=x onerror=window.broken=1><b>&amp;.tga"
    text = "</textarea><script>window.broken=1</script> 1\n"
    picture(f"<i>/{name}")
    picture("<i>/plain.tga")
    write(f"<i>/{name[:-3]}txi", text)
    page = view("<i>")
    page.expect_tiles(name, "plain.tga")
    page.press(Keys.ENTER)
    page.expect("#inspector-name", [name])
    page.wait_for("#facts .finding", "<script>")
    assert page.wait_for("#txi-text").get_property("value") == text
    page.expect("#source", ["<i>"])
    assert page.script("return [window.broken, document.querySelector('img[src=x], body script')]") == [None, None]
