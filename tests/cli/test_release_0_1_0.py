"""Files that 0.1.0 wrote still read, and the commands in its manual and help still do what it said.

release_0_1_0/make.py says how the files were made. The tests that use `typed` also pass with 0.1.0 itself as RETROTEX.
"""

import json
import shlex
import shutil
from glob import glob
from pathlib import Path

import pytest
from makers import age, erf, erf_members, flat, key, names, natural, picture, pixels, red_over_blue, same_pixels, tpc, tree, write
from release_0_1_0.make import HERE, reading

READ_BY_0_1_0 = json.loads((HERE / "read.json").read_text())
# 0.1.0 did not mark a standard DDS with its row order. A loose one for NWN:EE needed --game then too.
OPTIONS_NEEDED = {"nwnee.dds": ["--game", "nwnee"], "no_game.mod/wall.dds": ["--dds-rows", "top"]}
GLASS = tpc(natural(), b"decal 1\r\n")
CHAIR = b"newmodel chair\nbeginmodelgeom chair\nnode trimesh seat\n  bitmap wall\nendnode\nendmodelgeom chair\ndonemodel chair\n"
INSTALL = "Steam/steamapps/common/swkotor"


@pytest.mark.parametrize("name", READ_BY_0_1_0)
def test_a_file_reads_whole_and_upright(run, name):
    now = reading(lambda *words: run(*words).out, HERE / "files" / name, OPTIONS_NEEDED.get(name, []), Path("split"))
    assert now == READ_BY_0_1_0[name]
    if now["layout"] != "cube":
        texels = pixels(min(Path("split").glob("*.png")))
        assert texels[0].mean() > texels[-1].mean() + 30


@pytest.mark.parametrize("name", [name for name in READ_BY_0_1_0 if not name.endswith((".png", ".tga"))])
def test_an_unedited_export_returns_to_the_same_texture(run, name):
    original, options = HERE / "files" / name, OPTIONS_NEEDED.get(name, [])
    run("convert", original, "export.png", *options)
    again = "again" + original.suffix
    run("convert", "export.png", again, "--like", original, *options)
    assert reading(lambda *words: run(*words).out, Path(again), options, Path("split")) == READ_BY_0_1_0[name]


@pytest.fixture
def typed(run):
    """Runs a command as the manual of 0.1.0 printed it."""

    def run_line(line, status=0):
        words = shlex.split(line.replace("\\", "/"))[1:]
        return run(*(path for word in words for path in (sorted(glob(word)) if "/*" in word else [word])), status=status)

    return run_line


@pytest.fixture
def stored(info):
    """The kind, the format and the count of levels."""
    return lambda path: tuple(map(info(path).get, ("kind", "format", "levels")))


@pytest.fixture
def pack():
    members = {"LTS_glass01.tpc": GLASS, "door.tpc": tpc(natural(seed=2))}
    for install in INSTALL, "Games/swkotor":
        key(f"{install}/chitin.key", {})
        erf(f"{install}/TexturePacks/swpc_tex_tpa.erf", members)
    erf("swpc_tex_tpa.erf", members)


def test_the_samples_become_pictures(typed):
    shutil.copytree(HERE.parents[2] / "samples", "samples")
    typed("retrotex convert samples -o out --to png")
    assert {"bricks.png", "fern.png", "fern.txi", "lava.png", "lava.txi", "marble.png", "sky.png"} <= set(names("out"))
    typed(r"retrotex convert samples\bricks.tpc bricks.png")
    assert same_pixels("bricks.png", "out/bricks.png")
    typed(r"retrotex convert samples\*.3df -o art --to png")
    assert names("art") == ["planks.png", "sunset.png"]


@pytest.mark.parametrize("originals", ["swpc_tex_tpa.erf", f'"{INSTALL}"'])
def test_export_repaint_and_put_back(typed, run, info, pack, originals):
    typed("retrotex convert swpc_tex_tpa.erf -o art --to png")
    assert names("art") == ["LTS_glass01.png", "LTS_glass01.txi", "door.png"]
    putting_back = f"retrotex convert art -o Override --game kotor --like {originals}"
    typed(putting_back)
    assert tree("Override") == {"LTS_glass01.tpc": GLASS, "door.tpc": tpc(natural(seed=2))}
    typed("retrotex check Override --game kotor")

    age("Override/LTS_glass01.tpc", 60)
    picture("art/LTS_glass01.png", flat())
    typed(putting_back, status=1)
    assert [record["status"] for record in typed(f"{putting_back} --update --json").records].count("up-to-date") == 1
    assert same_pixels(run("convert", "Override/LTS_glass01.tpc", "-o", "-", "--to", "png").raw, flat())
    assert info("Override/LTS_glass01.tpc")["txi"] == "decal 1\r\n"


def test_update_takes_over_the_outputs_of_0_1_0(typed, run):
    Path("Override").mkdir()
    age(shutil.copy(HERE / "files/dxt5.tpc", "Override/wall.tpc"), 60)
    shutil.copy(HERE / "files/no_game.hak", "mymod.hak")
    picture("art/wall.png", flat())
    typed("retrotex convert art -o Override --game kotor --update")
    typed("retrotex convert art -o mymod.hak --game nwnee --update")
    for output in "Override/wall.tpc", "mymod.hak/wall.dds":
        assert same_pixels(run("convert", output, "-o", "-", "--to", "png").raw, flat())


def test_archives_and_installs_are_listed(typed, pack):
    assert "door.tpc" in typed("retrotex info swpc_tex_tpa.erf").out
    for place in "swpc_tex_tpa.erf", f'"{INSTALL}"':
        listed = typed(f'retrotex info {place} --match "lts_*"').out
        assert "LTS_glass01.tpc" in listed and "door" not in listed
    assert "decal 1" in typed("retrotex info swpc_tex_tpa.erf/LTS_glass01.tpc").out
    typed("retrotex convert swpc_tex_tpa.erf/LTS_glass01.tpc glass.png")
    assert same_pixels("glass.png", natural())


def test_json_keeps_its_fields(typed):
    write("wall.tpc", GLASS)
    texture = {"kind": "tpc", "format": "rgba", "width": 16, "height": 16, "levels": 1, "layers": 1, "layout": "plain"}
    texture |= {"row_order": "bottom-first", "file_bytes": len(GLASS), "memory_bytes": 1024, "alpha_mean": 1, "txi": "decal 1\r\n"}
    (described,) = typed("retrotex info wall.tpc --json").records
    assert described.items() >= (texture | {"path": "wall.tpc", "findings": []}).items() and described["header"]
    (converted,) = typed("retrotex convert wall.tpc wall.png --json").records
    assert converted.items() >= {"status": "converted", "output": "wall.png", "outputs": ["wall.png", "wall.txi"], "method": "rewrapped"}.items()
    (edited,) = typed("retrotex txi wall.tpc --json").records
    assert edited.items() >= {"txi_path": "wall.txi", "changed": False}.items()


def test_a_hak_is_built_unpacked_and_built_again(typed, stored):
    picture("art/wall.png", red_over_blue())
    write("art/chair.mdl", CHAIR)
    typed("retrotex convert art -o mymod.hak --game nwnee")
    members = dict(erf_members("mymod.hak"))
    assert members.keys() == {"chair.mdl", "wall.dds"} and members["chair.mdl"] == CHAIR
    assert stored("mymod.hak/wall.dds") == ("dds", "dxt1", 5)
    assert same_pixels(members["wall.dds"], red_over_blue().rotate(180)), "NWN:EE takes the bottom row first"
    typed("retrotex check mymod.hak --game nwnee --strict")
    typed("retrotex compare art mymod.hak")

    shutil.copy("mymod.hak", "old.hak")
    typed("retrotex convert old.hak -o files --all")
    assert names("files") == ["chair.mdl", "wall.dds"]
    typed("retrotex convert files -o new.hak --game nwnee")
    assert dict(erf_members("new.hak")) == members


@pytest.mark.parametrize(
    "options, backup",
    [
        ("--move-originals Backup --prefer tga", "Backup"),
        ("--prefer tga --move-originals Override-originals", "Override-originals"),
        ('--match "*.tga" --move-originals Backup', "Backup"),
    ],
)
def test_an_override_folder_is_shrunk(typed, stored, options, backup):
    picture("Override/floor.tga", natural(128, 128))
    picture("Override/wall.tga", natural(128, 128, alpha=True))
    write("Override/wall.txi", "decal 1\n")
    before = tree("Override")
    typed(f"retrotex convert Override -o Override --game kotor {options}")
    assert names("Override") == ["floor.tpc", "wall.tpc"] and tree(backup) == before
    assert (stored("Override/floor.tpc"), stored("Override/wall.tpc")) == (("tpc", "dxt1", 8), ("tpc", "dxt5", 8))
    assert "decal 1" in typed("retrotex txi Override/wall.tpc").out


def test_check_fails_on_an_error_and_passes_a_sound_mod(typed, pack):
    picture("MyMod/wall.tga")
    typed(r'retrotex check MyMod --game kotor --against "Games\swkotor"')
    picture("Override/sky.dds")
    assert "error[standard-dds-in-kotor]" in typed("retrotex check Override --game kotor", status=1).out


def test_compare_measures_and_draws_a_difference(typed):
    picture("wall.png")
    picture("wall.tpc", natural(seed=2))
    assert "different: RGB" in typed("retrotex compare wall.png wall.tpc", status=1).out
    typed("retrotex compare wall.png wall.tpc --diff error.png", status=1)
    assert pixels("error.png")[..., :3].any()


def test_txi_prints_and_edits_settings(typed):
    picture("armour.tpc")
    typed('retrotex txi armour.tpc --set "envmaptexture CM_Baremetal"')
    assert "envmaptexture CM_Baremetal" in typed("retrotex txi armour.tpc").out
    for name in "lts_glass", "door":
        write(f"Override/{name}.tpc", tpc(natural(), b"blending additive\r\ndecal 1\r\n"))
    typed('retrotex txi Override --match "lts_*" --unset blending')
    assert tree("Override") == {"lts_glass.tpc": GLASS, "door.tpc": tpc(natural(), b"blending additive\r\ndecal 1\r\n")}


def test_pictures_go_to_a_voodoo_and_back(typed, stored):
    for path, image in {"logo.png": red_over_blue(), "art/a.png": red_over_blue(), "art/b.png": flat(width=512, height=512)}.items():
        picture(path, image)
    typed("retrotex convert logo.png logo.3df --format p8 --game voodoo")
    assert stored("logo.3df") == ("3df", "p8", 5)
    shutil.copy("logo.3df", "wall.3df")
    typed("retrotex convert wall.3df wall.png")
    assert same_pixels("wall.png", "logo.png")

    typed("retrotex convert art -o glide --game voodoo --format p8 --shared-palette")
    first, second = (content.split(b"\n", 4)[4][:1024] for content in tree("glide").values())
    assert first == second and "256x256" in typed("retrotex info glide").out


def test_salvage_rewrites_a_3df_header(typed):
    sound = (HERE / "files/rgb565.3df").read_bytes()
    *header, texels = sound.split(b"\n", 4)
    write("old.3df", b"\r\n".join([*header, texels]))
    typed("retrotex convert old.3df new.3df --salvage")
    assert Path("new.3df").read_bytes() == sound
