"""Portraits, --join, palettes and colour keys. The commands of docs/new-art.md run here, section by section."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from makers import BLUE, RED, age, erf, erf_members, flat, names, natural, picture, pixels, red_over_blue, tpc, write
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
GREEN = (0, 255, 0, 255)
MAGENTA = (255, 0, 255, 255)
FACES = ["px", "nx", "py", "ny", "pz", "nz"]


def follow(run, heading):
    section = (ROOT / "docs/new-art.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = re.findall(r"^    retrotex (.*)$", section, re.MULTILINE)
    assert lines
    for line in lines:
        run(*shlex.split(line))


def exported(run, path, *options):
    return pixels(run("convert", path, "-", "--to", "png", *options).raw)


def shade(number):
    return flat((number * 8, 0, 0, 255))


def shades_of(run, path, count):
    return [round(exported(run, path, "--layer", layer)[0, 0, 0] / 8) for layer in range(count)]


def opengl_faces(side=16):
    """Each texel's colour is its direction, so the edges meet. The top row is OpenGL's first."""
    t, s = (np.mgrid[0:side, 0:side] + 0.5) * 2 / side - 1
    one = np.ones_like(s)
    axes = [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]
    return [Image.fromarray((np.dstack(axis) * 127 + 128).astype(np.uint8)) for axis in axes]


def indexed_picture():
    """Its palette is in no order, and has one colour twice."""
    image = Image.fromarray(np.tile(np.uint8([3, 0, 2, 1]), (8, 2)), "P")
    image.putpalette([0, 0, 255, 255, 0, 0, 0, 0, 255, 9, 99, 9])
    return image


class TestPortrait:
    def test_the_guide_gives_five_files_that_pass_a_strict_check(self, run):
        natural(300, 260).save("photo.jpg")
        follow(run, "A portrait for Neverwinter Nights")
        for index, letter in enumerate("hlmst"):
            image = Image.open(f"portraits/po_photo_{letter}.tga")
            assert (image.mode, image.size) == ("RGB", (256 >> index, 512 >> index))
            assert np.asarray(image).any(axis=(1, 2)).sum() == 400 >> index
        assert pixels(dict(erf_members("mymod.hak"))["po_aribeth_h.tga"]).shape == (1024, 512, 4)
        run("check", "portraits", "--game", "nwn", "--strict")
        run("check", "mymod.hak", "--game", "nwnee", "--strict")

    def test_it_is_the_upright_middle_scaled_as_pillow_scales_it(self, run):
        source = natural(1000, 500)
        run("portrait", picture("Ann Lee.png", source), "-o", "out")
        wanted = pixels(source.crop((340, 0, 660, 500)).resize((256, 400), Image.LANCZOS))
        assert np.abs(pixels("out/po_ann_lee_h.tga")[:400].astype(int) - wanted).mean() < 0.5

    def test_a_crop_chooses_the_part_and_holes_become_black(self, run):
        source = red_over_blue(64, 100)
        source.paste((255, 255, 255, 0), (0, 75, 64, 100))
        run("portrait", picture("po_a_h.png", source), "-o", "out", "--crop", "0, 50, 64, 50")
        assert [tuple(pixels("out/po_a_h.tga")[y, 9]) for y in (0, 399)] == [BLUE, (0, 0, 0, 255)]
        outside = run("portrait", "po_a_h.png", "-o", "b", "--crop", "1,0,64,9", "--json", status=1)
        assert outside.codes == ["crop-outside"]

    @pytest.mark.parametrize(
        "options, message",
        [
            (["--name", "twelve_chars"], "may have 11"),
            (["--name", "../a"], "letters"),
            (["--crop", "1,2,3"], "X,Y,W,H"),
            (["--crop", "1,2,3,4,5"], "X,Y,W,H"),
            (["--scale", "0"], "1 to 16"),
        ],
    )
    def test_a_bad_option_is_named_and_nothing_is_written(self, run, options, message):
        assert message in run("portrait", picture("a.png"), "-o", "out", *options, status=2).err
        assert names() == ["a.png"]

    def test_nothing_is_replaced_without_force(self, run):
        run("portrait", picture("a.png", flat(RED)), "-o", "out")
        run("portrait", picture("a.png", flat(BLUE)), "-o", "out", status=1)
        assert tuple(pixels("out/po_a_t.tga")[0, 0]) == RED
        run("portrait", "a.png", "-o", "out", "--force")
        assert tuple(pixels("out/po_a_t.tga")[0, 0]) == BLUE


def test_the_guides_upscale_gets_its_originals_name_alpha_and_txi(run, info):
    erf("swpc_tex_tpa.erf", {"wall.tpc": tpc(flat((9, 9, 9, 100)), b"decal 1\r\n")})
    picture("upscaled/wall_x4.png", natural(64, 64))
    follow(run, "Upscaled textures")
    assert exported(run, "Override/wall.tpc").shape == (64, 64, 4)
    assert (exported(run, "Override/wall.tpc")[..., 3] == 100).all()
    assert "decal 1" in run("txi", "Override/wall.tpc").out


class TestJoin:
    def test_the_guides_frames_play_in_natural_order_and_a_split_is_reversed(self, run, info):
        shutil.copytree(ROOT / "samples", "samples")
        for number in range(1, 13):
            picture(f"fire/f{number}.png", shade(number))
        write("fire/f1.txi", "blending additive\nfps 20\n")
        follow(run, "An animation from separate frames")
        assert shades_of(run, "Override/fire.tpc", 12) == list(range(1, 13))
        settings = set(run("txi", "Override/fire.tpc").out.splitlines())
        assert settings >= {"blending additive", "fps 20", "proceduretype cycle", "numx 4", "numy 3"}
        assert Path("Override/lava.tpc").read_bytes() == Path("samples/lava.tpc").read_bytes()
        run("check", "Override/fire.tpc", "--game", "kotor", "--strict")

    def test_named_frames_keep_their_order_and_nwn_gets_a_tga(self, run):
        frames = [picture(f"glow{number}.png", shade(number)) for number in (1, 10, 2)]
        result = run("convert", *frames, "-o", "out", "--join", "flipbook", "--game", "nwnee", "--json")
        assert sorted(result.codes) == ["default-fps", "frames-out-of-order"]
        assert names("out") == ["glow.tga", "glow.txi"]
        assert list(pixels("out/glow.tga")[0, ::16, 0]) == [8, 80, 16]

    def test_the_guides_faces_go_where_their_names_say(self, run):
        for number, face in enumerate(FACES):
            picture(f"sky/{face}.png", shade(number))
        follow(run, "A cube from six faces")
        assert shades_of(run, "Override/sky.tpc", 6) == list(range(6))
        run("check", "Override", "--game", "kotor", "--strict")

    @pytest.mark.parametrize("is_top_first", [True, False])
    def test_faces_are_stored_so_that_their_edges_meet(self, run, is_top_first):
        for name, face in zip(FACES, opengl_faces()):
            picture(f"in/sky_{name}.png", face if is_top_first else face.transpose(Image.FLIP_TOP_BOTTOM))
        result = run("convert", "in", "a.tpc", "--join", "cube", "--format", "rgb", "--mips", "none", "--json")
        assert ("faces-turned" in result.codes) == is_top_first
        assert Path("a.tpc").read_bytes()[128:].startswith(b"".join(face.tobytes() for face in opengl_faces()))

    def test_a_painted_mip_is_kept_until_the_level_above_is_painted(self, run):
        run("convert", ROOT / "samples/sky.tpc", "-o", "parts", "--split")
        join = ("convert", "parts", "a.tpc", "--join", "cube", "--format", "rgba", "--update")
        for level, colour in (1, GREEN), (0, RED):
            for name in names("parts"):
                age(f"parts/{name}", 10)
            path = f"parts/sky-2-{level}.png"
            picture(path, flat(colour, *Image.open(path).size))
            run(*join)
            assert tuple(exported(run, "a.tpc", "--layer", 2, "--level", 1)[0, 0]) == colour

    @pytest.mark.parametrize(
        "layout, files, message",
        [
            ("cube", dict.fromkeys("abcde", (8, 8)), "needs 6 faces, and the inputs hold 5"),
            ("cube", dict.fromkeys("abcdef", (8, 4)), "must be square"),
            ("cube", dict.fromkeys([*FACES[:5], "top"], (8, 8)), "none for nz"),
            ("flipbook", {"a": (8, 8)}, "the inputs hold 1"),
            ("flipbook", {"a": (8, 8), "b": (4, 4)}, "b.png is 4x4"),
        ],
    )
    def test_wrong_counts_and_sizes_are_refused(self, run, layout, files, message):
        for name, size in files.items():
            picture(f"in/{name}.png", natural(*size))
        result = run("convert", "in", "a.tpc", "--join", layout, "--json", status=1)
        assert result.codes == ["cannot-join"] and message in result.out
        assert not Path("a.tpc").exists()


class TestPalettes:
    def test_the_guides_new_texture_shares_the_palette(self, run):
        indexed_picture().save("hero.png")
        picture("shield.png", flat((250, 5, 5, 255), 8, 8))
        follow(run, "3dfx palettes")
        run("convert", "shield.3df", "back.png")
        assert Image.open("back.png").getpalette()[:12] == indexed_picture().getpalette()[:12]
        assert (np.asarray(Image.open("back.png")) == 1).all()

    @pytest.mark.parametrize(
        "source, back", [("a.png", "b.tga"), ("a.tga", "b.png"), ("a.bmp", "b.png"), ("clear.png", "b.png")]
    )
    def test_indices_and_palette_order_survive_both_ways(self, run, source, back):
        indexed_picture().save(source, **({"transparency": 2} if source == "clear.png" else {}))
        run("convert", source, "a.3df", "--format", "p8")
        run("convert", "a.3df", back)
        assert np.array_equal(Image.open(back), indexed_picture())
        assert Image.open(back).getpalette()[:12] == indexed_picture().getpalette()[:12]


def test_the_guides_key_leaves_each_texel_of_each_level_the_key_or_free_of_it(run):
    tree = flat(MAGENTA)
    tree.paste(GREEN, (3, 3, 14, 12))
    picture("tree.png", tree)
    follow(run, "Colour keys")
    for level in range(4):
        texels = exported(run, "tree.3df", "--level", level).reshape(-1, 4)
        assert set(map(tuple, texels)) == {MAGENTA, GREEN}
