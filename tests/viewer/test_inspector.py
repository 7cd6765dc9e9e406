"""Looking closely at one texture."""

from pathlib import Path

from cli.makers import flat, natural, picture, tpc, write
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
    page.wait_for(f"{STAGE} .finding", "--salvage")


def test_a_txi_is_edited_in_place_as_the_shown_command_would(view, run):
    original = tpc(natural(), b"# caf\xe9\r\n")
    write("wall.tpc", original)
    page = view("wall.tpc")
    page.wait_for("#txi-place", "wall.tpc")
    page.press("e")
    page.press(Keys.END, holding=Keys.CONTROL)
    page.press("blending additive")
    page.expect("#txi .command code", ["retrotex txi wall.tpc --set 'blending additive'"])
    page.press(Keys.ENTER, "decl 1")
    page.wait_for("#txi .finding", "decl")
    assert Path("wall.tpc").read_bytes() == original

    page.press(Keys.ESCAPE, Keys.ESCAPE)
    page.driver.switch_to.alert.dismiss()
    page.press("e", Keys.BACKSPACE * 6)
    page.press("s", holding=Keys.CONTROL)
    page.wait_for("#toast", "Saved")
    run("txi", write("twin.tpc", original), "--set", "blending additive")
    assert Path("wall.tpc").read_bytes() == Path("twin.tpc").read_bytes() == original + b"blending additive\r\n"
    until(lambda: not page.texts("#txi-actions"))
