"""Converting in the page gives the bytes of the command line that it shows."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from cli.makers import RED, bif, erf, flat, key, names, natural, picture, pixels, red_over_blue, same_pixels
from cli.makers import tpc, tree, write
from driving import until
from selenium.webdriver import Keys

AWKWARD = "it's $(touch injected) `a` \"b\" !c;\n\x1b Ж"


@pytest.fixture
def paste(program):
    """Runs a line as if it were pasted into a terminal."""
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}"}
    return lambda line: subprocess.run(["bash", "-c", line], env=environment, check=True)


def test_a_selection_is_converted_to_the_bytes_of_the_shown_command(view, paste, run):
    for seed, name in enumerate(["floor", "roof", "wall"]):
        picture(f"{AWKWARD}/{name}.png", natural(64, 64, seed, alpha=name == "wall"))
    write(f"{AWKWARD}/wall.txi", "envmaptexture CM_Baremetal\n")
    page = view(AWKWARD)
    page.expect_tiles("floor.png", "roof.png", "wall.png")
    page.press(Keys.SPACE, Keys.END, Keys.SPACE, "c")
    page.click("#preset-kotor")
    page.choose("#option-quality", "best")
    page.wait_for("#convert-command code", "--quality best")
    page.wait_for("#after-stage:not(.waiting)")
    page.wait_for("#after-caption", "tpc · dxt1 · 64×64 · 7 levels")
    paste(page.texts("#convert-command code")[0])
    (compared,) = run("compare", f"{AWKWARD}/floor.png", "converted/floor.tpc", "--json", status=1).records
    page.wait_for("#measures", f"{compared['psnr_rgb']:.1f} dB")

    page.click("#export")
    page.wait_for("#picker-entries button", "converted")
    page.wait_for("#picker-new").send_keys("out", Keys.ENTER)
    page.wait_for("#progress-text", "2 converted")
    assert names("out") == ["floor.tpc", "wall.tpc"] and tree("out") == tree("converted")
    assert not Path("injected").exists()


def test_nothing_is_replaced_unless_that_is_chosen(view):
    write("out/wall.png", b"precious")
    page = view(picture("wall.tpc"))
    page.click("#convert-one")
    page.wait_for("#output").send_keys("out")
    page.press(Keys.ENTER, holding=Keys.CONTROL)
    page.wait_for("#progress .finding", "output-exists")
    assert tree("out") == {"wall.png": b"precious"}
    page.click("#progress-button")
    page.choose("#overwrite", "force")
    page.expect("#convert-command code", ["retrotex convert wall.tpc -o out --to png --force"])
    page.click("#export")
    page.wait_for("#progress-text", "1 converted")
    assert same_pixels("out/wall.png", natural())


def test_a_download_from_an_archive_has_its_txis_and_colour_under_alpha_0(view, run):
    mask = flat((201, 77, 13, 0))
    erf("pack.erf", {"mask.tpc": tpc(mask, b"envmaptexture CM_Baremetal\r\n"), "plain.tpc": tpc(natural())})
    page = view("pack.erf")
    page.click("#convert-selection")
    page.click("#download")
    with zipfile.ZipFile(page.downloaded("textures.zip")) as archive:
        archive.extractall("unzipped")
    run("convert", "pack.erf", "-o", "expected", "--to", "png")
    assert "mask.txi" in names("unzipped") and tree("unzipped") == tree("expected")
    assert same_pixels("unzipped/mask.png", mask)

    page.press(Keys.ESCAPE)
    page.click("#converter-back")
    page.click(".tile", "plain.tpc")
    page.click("#convert-one")
    page.click("#download")
    assert page.downloaded("plain.png").read_bytes() == Path("expected/plain.png").read_bytes()


def test_options_that_cannot_apply_are_explained_beside_the_original(view):
    page = view(picture("wall.tpc", flat((10, 200, 30, 255))))
    page.click("#convert-one")
    page.wait_for("#measures", "Exact")
    page.choose("#option-format", "yiq")
    page.wait_for("#after-stage .finding", "yiq")
    page.expect_on_screen("#before-stage", (10, 200, 30))


def test_an_nwnee_dds_is_exported_the_way_up_that_it_is_shown(view):
    page = view(picture("wall.dds", red_over_blue()), "--game", "nwnee")
    page.expect_on_screen("#inspector-stage", RED[:3])
    page.click("#convert-one")
    page.click("#download")
    assert tuple(pixels(page.downloaded("wall.png"))[-1, 0]) == RED


@pytest.mark.parametrize("options", ["flip=", "to=png flip=", "to=png layer=4 level=1", "to=tga split="])
def test_a_preview_that_loses_nothing_of_a_cube_says_so(serve, run, options):
    write("strip.txi", "cube 1\n")
    run("convert", picture("strip.png", natural(16, 96, alpha=True)), "sky.tpc")
    form = {"listing": 1, "ids": [0], "options": [option.split("=") for option in options.split()]}
    assert serve("sky.tpc").json("api/preview", form)["psnr"] == {"rgb": None, "alpha": None}


def export(server, ids, options):
    form = {"listing": 1, "ids": ids, "options": options, "output": "out"}
    serial = server.json("api/export", form)
    until(lambda: "result" in server.json(f"api/progress?serial={serial}"))
    return server.json("api/command", {**form, "output": "expected"})[1:]


def test_namesakes_in_a_selection_keep_their_folders(serve, run):
    for seed, path in enumerate(["art/a/wall.tpc", "art/b/wall.tpc", "art/c/wall.tpc"]):
        picture(path, natural(seed=seed))
    run(*export(serve("art"), [0, 2], [["to", "tga"]]))
    assert names("out") == ["a/wall.tga", "c/wall.tga"] and tree("out") == tree("expected")


def test_a_texture_in_an_install_keeps_the_txi_that_the_game_would_give_it(serve, run):
    members = {"door.tpc": tpc(natural()), "wall.tpc": tpc(natural())}
    bif("game/data/t.bif", members)
    key("game/chitin.key", {"data\\t.bif": members})
    write("game/swkotor.exe", b"")
    write("game/Override/wall.txi", "decal 1\r\n")
    run(*export(serve("game"), [1], [["to", "png"]]))
    assert names("out") == ["wall.png", "wall.txi"] and tree("out") == tree("expected")


def test_commands_are_quoted_for_the_shells_of_windows(view):
    words = ["retrotex", "--to", "C:/art/a.tpc", "1kb", "a b\\", "it's \u2019$x", "%PATH%&!x!", 'say "&"']
    quote = "return import('./quoting.js').then((module) => module.commandLine(...arguments))"
    page = view()
    assert page.script(quote, words, "powershell") == (
        """retrotex --to C:/art/a.tpc '1kb' 'a b\\' 'it''s \u2019\u2019$x' '%PATH%&!x!' 'say "&"'"""
    )
    assert page.script(quote, words, "cmd") == (
        'retrotex --to C:/art/a.tpc 1kb "a b\\\\" "it\'s \u2019$x" ^%"PATH"^%"&"^!"x"^! "say ""&"""'
    )
