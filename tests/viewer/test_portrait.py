"""The portrait maker."""

import shlex

from cli.makers import BLUE, RED, erf_members, flat, names, picture, pixels, tree
from selenium.webdriver import ActionChains, Keys

NAMES = [f"po_ann_{letter}.tga" for letter in "hlmst"]


def drag(page, selector, right, down):
    actions = ActionChains(page.driver, duration=0)
    actions.click_and_hold(page.wait_for(selector)).move_by_offset(right, down).release().perform()


def test_the_box_chooses_the_part_that_becomes_the_five_files_of_the_shown_command(view, run):
    photo = flat(BLUE, 960, 500)
    photo.paste(RED, (0, 0, 320, 500))
    page = view(picture("Ann.png", photo))
    page.click("#make-portrait")
    page.expect("#portraits dt", NAMES)
    page.expect("#portraits dd", ["256×512", "128×256", "64×128", "32×64", "16×32"])
    page.expect_on_screen("#portraits canvas", BLUE[:3])
    drag(page, "#crop-box", -400, 0)
    page.wait_for("#portrait-command code", "--crop 0,0,320,500")
    page.expect_on_screen("#portraits canvas", RED[:3])
    drag(page, "#crop-corner", -100, -150)
    page.press(Keys.DOWN)
    page.type("#output", "out")
    words = shlex.split(page.wait_for("#portrait-command code", "/out").text)
    x, y, width, height = map(int, words[words.index("--crop") + 1].split(","))
    assert x == 0 < y and width < 320 and height == int(width * 25 / 16 + 0.5)

    page.click("#portrait-save")
    page.report("5 saved")
    words[words.index("-o") + 1] = "expected"
    run(*words[1:])
    assert names("out") == NAMES and tree("out") == tree("expected")
    assert tuple(pixels("out/po_ann_h.tga")[200, 128]) == RED


def test_a_bad_name_is_explained_and_a_download_is_the_named_hak(view):
    page = view(picture("photo.png", flat(RED, 64, 100)))
    page.click("#make-portrait")
    page.expect_value("#portrait-name", "photo")
    page.type("#portrait-name", "much_too_long_a_name")
    page.wait_for("#portrait-problem", "much_too_long_a_name")
    page.wait_for("#portrait-save:disabled")
    page.type("#portrait-name", "ann")
    page.expect("#portraits dt", NAMES)
    page.type("#output", "faces.hak")
    page.click("#portrait-download")
    assert sorted(dict(erf_members(page.downloaded("faces.hak")))) == NAMES
