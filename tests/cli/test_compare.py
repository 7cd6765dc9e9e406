"""`retrotex compare`."""

from pathlib import Path

import numpy as np
import pytest
from makers import BLUE, RED, encoded, erf, flat, names, natural, picture, pixels, red_over_blue, tpc, tree, write


def psnr(first, second):
    return 10 * np.log10(255**2 / np.mean((first.astype(float) - second) ** 2))


def pairs(result):
    return [(record["a"], record["b"], record["identical"]) for record in result.records]


def test_the_same_picture_in_two_kinds_is_identical(run):
    picture("a.png", red_over_blue())
    picture("b.tpc", red_over_blue())
    assert run("compare", "a.png", "b.tpc").out == "a.png, b.tpc: identical\n  kind: png, tpc\n"
    (record,) = run("compare", "a.png", "b.tpc", "--json").records
    assert (record["identical"], record["psnr_rgb"], record["psnr_alpha"], record["max_error"]) == (True, None, None, 0)


def test_psnr_and_the_largest_error_agree_with_numpy(run):
    first, second = (pixels(picture(f"{seed}.png", natural(37, 21, seed, alpha=True))) for seed in (1, 2))
    (record,) = run("compare", "1.png", "2.png", "--json", status=1).records
    assert record["psnr_rgb"] == pytest.approx(psnr(first[..., :3], second[..., :3]))
    assert record["psnr_alpha"] == pytest.approx(psnr(first[..., 3], second[..., 3]))
    assert record["max_error"] == np.abs(first.astype(int) - second).max()
    assert f"RGB {record['psnr_rgb']:.2f} dB" in run("compare", "1.png", "2.png", status=1).out


def test_differences_in_size_and_txi_are_named(run):
    write("a.tpc", tpc(flat(), b"decal 1\r\nclamp 1"))
    write("b.tpc", tpc(flat(RED, 8, 16), b"DECAL 1"))
    (record,) = run("compare", "a.tpc", "b.tpc", "--json", status=1).records
    assert record["differences"] == {"size": {"a": "16x16", "b": "8x16"}, "txi": {"a": "clamp 1", "b": ""}}
    assert record["max_error"] is None
    assert "  TXI of A only: clamp 1\n" in run("compare", "a.tpc", "b.tpc", status=1).out


def test_a_folder_and_an_archive_are_matched_by_name(run):
    for name in ("walls/Same.png", "changed.png", "extra.png"):
        picture(f"art/{name}", flat())
    erf("pack.erf", {"same.tpc": tpc(flat()), "changed.tga": encoded(flat(BLUE), "tga"), "more.tpc": tpc(flat())})
    assert pairs(run("compare", "art", "pack.erf", "--json", status=1)) == [
        ("art/changed.png", "pack.erf/changed.tga", False),
        ("art/extra.png", None, False),
        ("art/walls/Same.png", "pack.erf/same.tpc", True),
        (None, "pack.erf/more.tpc", False),
    ]
    out = run("compare", "art", "pack.erf", status=1).out
    assert "art/extra.png: nothing of this name in pack.erf\n" in out
    assert out.endswith("1 identical, 1 different, 2 on one side only, 0 failed\n")
    run("compare", "art", "pack.erf", "--match", "same")
    assert pairs(run("compare", "pack.erf", "art/walls/Same.png", "--json")) == [
        ("pack.erf/same.tpc", "art/walls/Same.png", True)
    ]


def test_a_folder_is_identical_to_its_export_even_where_names_repeat(run):
    for seed, name in enumerate(("a.tga", "a.tpc", "x/b.tpc", "y/b.tpc")):
        picture(f"art/{name}", natural(seed=seed))
    run("convert", "art", "-o", "out", "--to", "png")
    assert run("compare", "art", "out").out.startswith("4 identical")
    assert run("compare", "out", "art").out.startswith("4 identical")


@pytest.mark.parametrize("sheet", ["game", "tga2tpc"])
@pytest.mark.parametrize("size, txi", [((8, 48), "cube 1"), ((32, 16), "proceduretype cycle\nnumx 4\nnumy 2\nfps 1")])
def test_a_cube_or_a_flipbook_is_identical_to_its_exported_sheet(run, sheet, size, txi):
    picture("art.png", natural(*size))
    write("art.txi", txi)
    run("convert", "art.png", "a.tpc", "--sheet", "game")
    run("convert", "a.tpc", "b.png", "--sheet", sheet)
    assert run("compare", "a.tpc", "b.png", "--json").records[0]["sheet"] == sheet


def test_the_game_says_which_way_up_a_standard_dds_is(run):
    picture("a.png", red_over_blue())
    run("convert", "a.png", "a.dds", "--game", "nwnee")
    run("compare", "a.png", "a.dds")
    marked = Path("a.dds").read_bytes()
    Path("a.dds").write_bytes(marked[:48] + bytes(12) + marked[60:])
    run("compare", "a.png", "a.dds", status=1)
    run("compare", "a.png", "a.dds", "--game", "nwnee")


def test_the_picture_of_the_error_replaces_nothing_unasked(run):
    picture("a.png", flat())
    picture("b.png", red_over_blue())
    kept = write("error.png", "mine")
    refusal = run("compare", "a.png", "b.png", "--diff", "error.png", status=1).err
    assert "output-exists" in refusal and "--force" in refusal and "--update" not in refusal
    assert kept.read_text() == "mine"
    run("compare", "a.png", "b.png", "--diff", "error.png", "--force", status=1)
    error = pixels("error.png")
    assert not error[:8, :, :3].any() and error[8:, :, :3].any(axis=2).all()


def test_the_picture_of_the_error_needs_one_size_and_a_picture_file_of_its_own(run):
    picture("a.png", flat())
    kept = picture("b.png", flat(RED, 8, 8)).read_bytes()
    assert "sizes differ" in run("compare", "a.png", "b.png", "--diff", "error.png", status=1).err
    run("compare", "a.png", "b.png", "--diff", "error.jpg", status=2)
    run("compare", "a.png", "b.png", "--diff", "./b.png", "--force", status=2)
    assert names() == ["a.png", "b.png"] and tree()["b.png"] == kept


def test_sets_get_a_folder_of_pictures_for_the_pairs_that_differ(run):
    for name in ("old/a.png", "old/x/b.png", "new/a.png"):
        picture(name, flat())
    picture("new/x/b.png", flat(BLUE))
    run("compare", "old", "new", "--diff", "error.png", status=2)
    run("compare", "old", "new", "--diff", "errors", status=1)
    assert names("errors") == ["x/b.png.png"]


def test_a_side_that_cannot_be_read_is_named(run):
    picture("a.png")
    write("b.tpc", tpc(flat())[:200])
    assert "b.tpc" in run("compare", "a.png", "b.tpc", status=1).err
    assert run("compare", "a.png", "nowhere.png", "--json", status=1).codes == ["not-found"]


def test_comparing_nothing_is_no_success(run):
    write("x/readme.txt", "")
    assert "no texture" in run("compare", "x", "x", status=1).err


@pytest.mark.parametrize("words", [["a"], ["a", "b", "c"], ["a", "b", "--force"], ["a", "b", "--diff", "e.tpc"]])
def test_wrong_usage(run, words):
    run("compare", *words, status=2)
