"""Converting in the page gives the bytes of the command line that it shows."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from cli.makers import RED, erf, flat, names, natural, picture, pixels, red_over_blue, same_pixels
from cli.makers import erf_members, tpc, tree, write
from places import kotor_install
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
    page.click("#preview-previous")
    page.click("#task-build")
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
    page.report("2 converted")
    assert names("out") == ["floor.tpc", "wall.tpc"] and tree("out") == tree("converted")
    assert not Path("injected").exists()


def test_the_game_at_the_top_is_the_game_of_the_conversion_before_and_after_it(view):
    picture("art/floor.png", natural(128, 128))
    picture("art/wall.png", natural(128, 128))
    page = view("art")
    page.choose("#game", "nwnee")
    page.click("#convert-selection")
    page.type("#output", "x.hak")
    page.click("#export")
    page.report("2 converted")
    assert sorted(dict(erf_members("x.hak"))) == ["floor.dds", "wall.dds"]
    page.close_report()

    page.click("#preset-kotor")
    page.expect_value("#game", "kotor")
    page.type("#output", "out")
    page.click("#export")
    page.report("2 converted")
    page.close_report()
    assert names("out") == ["floor.tpc", "wall.tpc"]
    page.expect("#games [aria-pressed=true]", ["KOTOR"])
    page.wait_for("#after-caption", "tpc")

    page.click("#task-paint")
    page.type("#output", "y.hak")
    page.wait_for("#obstacle", "Pictures go in a folder")
    page.wait_for("#export:disabled")


def test_kept_files_are_no_failures_and_hide_none_of_the_real_ones(view):
    members = {f"t{index:03}.tpc": tpc(flat(width=4, height=4)) for index in range(250)}
    erf("pack.erf", {**members, "zz.tpc": tpc(natural())[:300]})
    for name in members:
        write(f"out/{name[:-3]}png", b"precious")
    page = view("pack.erf")
    page.click("#convert-selection")
    page.type("#output", "out")
    page.press(Keys.ENTER, holding=Keys.CONTROL)
    page.report("250 kept as they were, 1 failed.")
    page.expect("#progress-title", ["1 file failed"])
    page.expect("#progress .cause summary b", ["1 file", "250 files"])
    page.wait_for("#progress .cause.error", "zz.tpc")
    assert "--" not in page.texts("#progress")[0] and "“Salvage”" in page.texts("#progress")[0]
    assert set(tree("out").values()) == {b"precious"}
    page.click("#progress .save-list")
    lines = page.downloaded("findings.txt").read_text().splitlines()
    assert len(lines) == 251 and lines[0].startswith("pack.erf/zz.tpc: error[")

    page.close_report()
    page.choose("#overwrite", "force")
    page.expect("#convert-command code", [f"retrotex convert pack.erf -o {Path.cwd()}/out --to png --force"])
    page.click("#export")
    page.report("250 converted")
    assert same_pixels("out/t249.png", flat(width=4, height=4))


def test_a_typed_destination_is_read_as_it_was_meant_and_shown_in_full(view, home):
    page = view(picture("wall.tpc"))
    page.click("#convert-one")
    for typed, folder in ("~/mods", home / "mods"), (f' "{Path.cwd()}/my art" ', Path.cwd() / "my art"):
        page.type("#output", typed)
        page.expect("#destination .full-path", [f"{folder} (new)"])
        page.click("#export")
        page.report("1 converted")
        page.close_report()
        assert names(folder) == ["wall.png"]
    page.type("#output", '"C:\\Games\\Override"')
    page.wait_for("#destination .full-path", "is a Windows path")
    page.click("#export")
    page.report("is a Windows path")
    assert names() == ["my art/wall.png", "wall.tpc"]


def test_textures_in_the_destination_are_said_to_be_left_out(view):
    for path in "art/wall.tpc", "art/sub/floor.tpc", "art/sub/roof.tpc":
        picture(path)
    page = view("art")
    page.click("#convert-selection")
    page.type("#output", "art/sub")
    page.wait_for("#left-out", "2 textures in that folder will be left out")
    page.click("#export")
    page.report("1 converted, 2 left out")
    assert names("art/sub") == ["floor.tpc", "roof.tpc", "wall.png"]


def test_no_choice_carries_over_to_the_next_input(view, home):
    picture("floor.tpc")
    page = view(picture("wall.tpc"))
    page.click("#convert-one")
    page.click("#more-title")
    page.click("#option-flip")
    page.expect("#more-title", ["All options · 1 set"])
    page.choose("#overwrite", "force")
    page.type("#output", "out")
    page.wait_for("#convert-command code", "/out --to png --flip --force")
    page.open_typed("floor.tpc")
    page.expect("#inspector-name", ["floor.tpc"])
    page.click("#convert-one")
    page.expect("#convert-command code", [f"retrotex convert {Path.cwd()}/floor.tpc -o {home}/retrotex/floor --to png"])
    assert not page.wait_for("#option-flip").is_selected()


def test_a_download_is_the_hak_in_the_command_and_a_zip_keeps_its_names(view, paste):
    picture("art/floor.png", natural(128, 128))
    picture("art/wall.png", natural(128, 128))
    page = view("art", "--game", "nwnee")
    page.click("#convert-selection")
    page.type("#output", "x.hak")
    page.wait_for("#convert-command code", "x.hak")
    page.click("#download")
    download = page.downloaded("x.hak")
    assert not Path("x.hak").exists()
    paste(page.texts("#convert-command code")[0])
    assert erf_members(download) == erf_members("x.hak")

    page.close_report()
    picture("art/стена é.png")
    page.click("#refresh")
    page.expect("#converter-name", ["3 textures"])
    page.click("#task-paint")
    page.click("#download")
    with zipfile.ZipFile(page.downloaded("art.zip")) as archive:
        # Info-ZIP takes a name for code page 437 unless the ZIP says that Unix made it.
        assert (archive.infolist()[-1].filename, archive.infolist()[-1].create_system) == ("стена é.png", 3)


def test_a_resized_preview_tells_what_the_resizing_loses(view):
    picture("art/flat.png", flat(width=64, height=64))
    picture("art/grain.png", natural(64, 64))
    page = view("art")
    page.click("#convert-selection")
    page.click("#task-other")
    page.choose("#option-to", "tga")
    page.type("#option-max-size", "16")
    page.wait_for("#after-caption", "16×16")
    page.wait_for("#measures", "Colour PSNR, scaled backExact")
    page.click("#preview-next")
    page.wait_for("#measures", " dB")


def test_a_download_from_an_archive_has_its_txis_and_colour_under_alpha_0(view, run):
    mask = flat((201, 77, 13, 0))
    erf("pack.erf", {"mask.tpc": tpc(mask, b"envmaptexture CM_Baremetal\r\n"), "plain.tpc": tpc(natural())})
    page = view("pack.erf")
    page.click("#convert-selection")
    page.click("#download")
    with zipfile.ZipFile(page.downloaded("pack.zip")) as archive:
        archive.extractall("unzipped")
    run("convert", "pack.erf", "-o", "expected", "--to", "png")
    assert "mask.txi" in names("unzipped") and tree("unzipped") == tree("expected")
    assert same_pixels("unzipped/mask.png", mask)

    page.close_report()
    page.click("#converter-back")
    page.click(".tile", "plain.tpc")
    page.click("#convert-one")
    page.click("#download")
    assert page.downloaded("plain.png").read_bytes() == Path("expected/plain.png").read_bytes()


def test_options_that_cannot_apply_are_explained_beside_the_original(view):
    page = view(picture("wall.tpc", flat((10, 200, 30, 255))))
    page.click("#convert-one")
    page.wait_for("#measures", "Exact")
    page.click("#more-title")
    page.choose("#option-format", "yiq")
    page.wait_for("#after-stage .finding", "yiq")
    page.expect_on_screen("#before-stage", (10, 200, 30))


def test_an_nwnee_dds_is_exported_the_way_up_that_it_is_shown(view):
    page = view(picture("wall.dds", red_over_blue()), "--game", "nwnee")
    page.expect_on_screen("#inspector-stage", RED[:3])
    page.click("#convert-one")
    page.click("#task-paint")
    page.click("#download")
    assert tuple(pixels(page.downloaded("wall.png"))[-1, 0]) == RED


@pytest.mark.parametrize("options", ["flip=", "to=png flip=", "to=png layer=4 level=1", "to=tga split="])
def test_a_preview_that_loses_nothing_of_a_cube_says_so(serve, run, options):
    write("strip.txi", "cube 1\n")
    run("convert", picture("strip.png", natural(16, 96, alpha=True)), "sky.tpc")
    server = serve("sky.tpc")
    form = {"listing": server.listing()["serial"], "ids": [0], "options": [pair.split("=") for pair in options.split()]}
    assert server.json("api/preview", form)["psnr"] == {"rgb": None, "alpha": None, "scaled_back": False}


def export(server, ids, options):
    form = {"listing": server.listing()["serial"], "ids": ids, "options": options}
    command = server.json("api/plan", {**form, "output": "expected"})["command"]
    server.json("api/convert", {**form, "output": "out"})
    server.result()
    return command[1:]


def test_namesakes_in_a_selection_keep_their_folders(serve, run):
    for seed, path in enumerate(["art/a/wall.tpc", "art/b/wall.tpc", "art/c/wall.tpc"]):
        picture(path, natural(seed=seed))
    run(*export(serve("art"), [0, 2], [["to", "tga"]]))
    assert names("out") == ["a/wall.tga", "c/wall.tga"] and tree("out") == tree("expected")


def test_a_texture_in_an_install_keeps_the_txi_that_the_game_would_give_it(serve, run):
    kotor_install("game", {"door.tpc": tpc(natural()), "wall.tpc": tpc(natural())})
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
        'retrotex --to C:/art/a.tpc 1kb "a b\\\\" "it\'s \u2019$x" ^%"PATH"^%"&!x!" "say ""&"""'
    )
