"""Looking closely at one texture."""

import struct

from cli.makers import flat, key, natural, picture, tpc, write
from driving import until
from PIL import Image
from selenium.webdriver import Keys

STAGE = "#inspector-stage"
COLOURS = [(250, 0, 0, 255), (0, 250, 0, 255), (0, 0, 250, 255), (250, 250, 0, 255), (0, 250, 250, 255), (9, 9, 9, 255)]
PURE = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)]


def sheet(colours, columns):
    image = Image.new("RGBA", (16 * columns, 16 * len(colours) // columns))
    for index, colour in enumerate(colours):
        image.paste(flat(colour), (index % columns * 16, index // columns * 16))
    return image


def test_the_readout_and_the_channel_views_show_colour_under_alpha_0_exactly(view):
    image = flat((201, 77, 13, 0), 2, 2)
    image.putpixel((0, 0), (1, 254, 127, 3))
    page = view(picture("mask.tpc", image))
    page.point_at(STAGE, -40, -40)
    page.expect_texel(STAGE, 0, 0, (1, 254, 127, 3))
    page.point_at(STAGE, 40, -40)
    page.expect_texel(STAGE, 1, 0, (201, 77, 13, 0))
    for key, seen in ("x", (201, 77, 13)), ("g", (77, 77, 77)), ("a", (0, 0, 0)):
        page.press(key)
        page.expect_on_screen(STAGE, seen)
    page.press("1", "+", "+")
    page.expect(f"{STAGE} .zoom", ["400%"])
    page.press(Keys.LEFT, holding=Keys.SHIFT)
    page.expect_texel(STAGE, 0, 1, (201, 77, 13, 0))


def test_a_tiled_picture_repeats(view):
    page = view(picture("pair.png", sheet(PURE[:2], 2)))
    page.point_at(STAGE)
    page.press("t", "1")
    page.expect(f"{STAGE} .zoom", ["100%"])
    page.point_at(STAGE, 24, 0)
    page.wait_for(f"{STAGE} .readout", "R 255 G 0")


def test_a_cube_shows_its_net_and_each_face_at_each_level(view, run):
    picture("strip.png", sheet(COLOURS, 1))
    write("strip.txi", "cube 1\n")
    run("convert", "strip.png", "sky.tpc", "--sheet", "tga2tpc", "--format", "rgba")
    page = view("sky.tpc")
    page.expect("#layers [aria-pressed=true]", ["Net"])
    page.point_at(STAGE, -30, 0)
    page.wait_for(f"{STAGE} .readout", "R 0   G 0   B 250")
    page.click("#levels button", "4")
    page.expect("#levels output", ["1×1"])
    page.point_at(STAGE)
    for colour in COLOURS:
        page.press(".")
        page.expect_texel(STAGE, 0, 0, colour)
    page.expect("#layers [aria-pressed=true]", ["−Z"])


def test_a_flipbook_plays_and_steps_as_a_tpc_and_as_a_sheet(view, run):
    picture("art/fire.tga", sheet(PURE[2:] + PURE[:2], 2))
    write("art/fire.txi", "proceduretype cycle\nnumx 2\nnumy 2\nfps 7.5\n")
    run("convert", "art/fire.tga", "art/flame.tpc")
    page = view("art")
    page.click(".tile", "fire.tga")
    for name in "fire.tga", "flame.tpc":
        page.wait_for("#more-facts code", name)
        for frame in 1, 3, 0:
            page.expect("#frame", [f"Frame {frame} · 7.5 fps"])
        page.press(Keys.SPACE, Keys.DOWN * (name == "flame.tpc") * 4)
        page.expect("#play", ["Play"])
        page.point_at(STAGE)
        for _ in range(4):
            page.press(".")
            frame = int(page.texts("#frame")[0].split()[1])
            page.wait_for(f"{STAGE} .readout", "R {:<3} G {:<3} B {:<3}".format(*PURE[frame]))
        page.press(Keys.RIGHT)


def test_a_3df_shows_its_palette_and_header_and_a_broken_file_its_error(view, run):
    run("convert", picture("a.png", flat((18, 52, 86, 255))), "art/a.3df", "--format", "p8")
    write("art/b.tpc", tpc(natural())[:300])
    page = view("art")
    page.click(".tile", "a.3df")
    page.wait_for(".palette i[title$='#123456']")
    page.wait_for("#more-facts", "Header")
    page.press(Keys.RIGHT)
    page.wait_for(f"{STAGE} .finding", "use “Salvage”")


def test_a_tga_cube_shows_its_faces_as_the_tpc_made_from_it_would(view, run):
    picture("sky.tga", sheet(COLOURS, 1))
    write("sky.txi", "cube 1\n")
    run("convert", "sky.tga", "cube/sky.tpc", "--sheet", "game", "--format", "rgba")
    run("convert", "cube/sky.tpc", "-o", "faces", "--split", "--level", "0")
    page = view("sky.tga")
    page.expect("#layers [aria-pressed=true]", ["Net"])
    page.point_at(STAGE)
    for face in range(6):
        colour = Image.open(f"faces/sky-{face}-0.png").getpixel((0, 0))
        page.press(".")
        page.wait_for(f"{STAGE} .readout", "R {:<3} G {:<3} B {:<3}".format(*colour))
    page.click("#layers button", "Sheet")
    page.expect("#levels output", ["16×96"])


def test_the_keys_go_on_working_after_a_click_on_the_frame_slider(view):
    picture("art/fire.tga", sheet(PURE, 2))
    write("art/fire.txi", "proceduretype cycle\nnumx 2\nnumy 2\n")
    picture("art/wall.tga")
    page = view("art")
    page.click(".tile", "fire.tga")
    page.click("#layers input")
    page.press("a")
    page.expect("#inspector-tools [aria-pressed=true]", ["A"])
    until(lambda: page.script("return document.activeElement.type") != "range")
    page.press(Keys.RIGHT)
    page.expect("#inspector-name", ["wall.tga"])


def test_a_reply_for_a_texture_that_was_left_is_never_shown(view):
    for name, colour in zip("abc", PURE):
        picture(f"art/{name}.png", flat(colour, 16 + ord(name), 16))
    page = view("art")
    page.click(".tile", "a.png")
    page.wait_for("#facts", "113×16")
    page.hold("texture")
    page.press(Keys.RIGHT)
    page.expect_held()
    page.expect("#inspector-name", ["b.png"])
    page.expect("#facts section", [])
    page.press(Keys.RIGHT)
    page.script("""window.seen = [];
      new MutationObserver(() => seen.push(facts.textContent)).observe(facts, {childList: true});""")
    page.release()
    page.expect_on_screen(STAGE, PURE[2][:3])
    assert ["115×16" in text for text in page.script("return seen")] == [True]


def test_each_layer_of_a_plt_takes_a_chosen_colour_or_a_row_of_its_palette(view, home):
    # From the bottom row up, each texel is a shade and a layer: skin, hair and cloth1.
    write("mod/body.plt", b"PLT V1  " + struct.pack("<4I", 10, 0, 1, 3) + bytes([51, 0, 7, 1, 100, 4]))
    game = home / "GOG Games/NWN"
    key(game / "data/nwn_base.key", {})
    for path, blue in ("mod/pal_cloth01.tga", 9), (game / "ovr/pal_cloth01.tga", 1), (game / "ovr/pal_hair01.tga", 2):
        palette = Image.new("RGBA", (256, 176))
        palette.putdata([(shade, number, blue, 255) for number in range(176) for shade in range(256)])
        picture(path, palette)
    page = view("mod")
    page.click(".tile", "body.plt")
    page.expect("#tints label", ["skin", "hair", "cloth1"])
    page.type("#tint-cloth1", "23")
    page.point_at(STAGE, 0, -200)
    page.expect_texel(STAGE, 0, 0, (100, 23, 9, 255))
    page.point_at(STAGE)
    page.expect_texel(STAGE, 0, 1, (7, 0, 2, 255))
    page.script("arguments[0].value = '#ff0a64'; arguments[0].oninput()", page.wait_for("#tint-skin"))
    page.point_at(STAGE, 0, 200)
    page.expect_texel(STAGE, 0, 2, (51, 2, 20, 255))
    page.wait_for("#tints", "pal_skin01")
