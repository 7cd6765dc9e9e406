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
    page.expect(".tile .shape", ["cannot be read", "16×16 · rgba", "64×64 · rgba", "32×32 · rgb"])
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


def test_names_are_in_natural_order_and_a_size_filter_holds_what_it_says(view):
    for name, side in ("wall10", 256), ("Wall9", 128), ("wall2", 129):
        picture(f"art/{name}.png", flat(width=side, height=4))
    page = view("art")
    page.expect_tiles("wall2.png", "Wall9.png", "wall10.png")
    page.expect("[id^='size:'] .clipped", ["65 to 128", "129 to 256"])
    page.click("#facets button", "129 to 256")
    page.expect_tiles("wall2.png", "wall10.png")


def test_memory_and_role_are_shown_sorted_and_filtered_and_the_inspector_tells_what_uses_and_hides(view):
    picture("mod/bumps.tga", natural(128, 128))
    picture("mod/wall.dds", natural(256, 256, alpha=True))
    picture("mod/wall.tga", natural(128, 256))
    write("mod/brick.mtr", "texture0 wall\ntexture1 bumps\n")
    page = view("mod", "--game", "nwnee")
    page.choose("#sort", "Most memory")
    page.expect(".tile .memory", ["256 KiB · surface", "96 KiB · surface", "48 KiB · normal"])
    page.wait_for("#count", "400 KiB in memory")
    page.click("[id='role:normal']")
    page.expect_tiles("bumps.tga")
    page.click("[id='role:normal']")
    page.click("[id='use:hidden']")
    page.expect_tiles("wall.tga")
    page.click(".tile", "wall.tga")
    page.wait_for("#standing", "Used bybrick.mtrHidden bymod/wall.dds")


def test_dropped_files_folders_and_archives_are_opened_with_their_txis(view):
    picture("wall.tga")
    write("wall.txi", "decal 1\n")
    picture("more/deep/floor.png")
    erf("pack.erf", {"big.tpc": tpc(flat(width=2048, height=1100))})
    page = view()
    page.drop("wall.tga", "wall.txi", "more", "pack.erf")
    page.expect_tiles("big.tpc", "wall.tga", "floor.png")
    page.expect_on_screen("#tile-0 canvas", (255, 0, 0))
    page.click(".tile", "wall.tga")
    page.wait_for("#more-facts code", "retrotex info wall.tga")
    page.expect_value("#txi-text", "decal 1\n")
    assert page.wait_for("#txi-text").get_property("readOnly")
    assert Path("wall.tga").exists() and list(page.server.temporary.iterdir())


def test_refresh_reads_a_dropped_folder_again(view):
    picture("art/floor.png")
    picture("art/roof.png")
    page = view()
    page.drop("art")
    page.expect_tiles("floor.png", "roof.png")
    picture("art/wall.png")
    page.click("#refresh")
    page.expect_tiles("floor.png", "roof.png", "wall.png")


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
    page.wait_for("#standing .finding", "<script>")
    page.expect_value("#txi-text", text)
    page.expect("#source", ["<i>"])
    assert page.script("return [window.broken, document.querySelector('img[src=x], body script')]") == [None, None]
