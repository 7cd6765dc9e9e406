import gc
import json
import os
import pickle
import sys
from pathlib import Path

import makers
import numpy as np
import pytest

import retrotex


def test_info_agrees_with_the_program(sample, cli):
    record = json.loads(cli("info", sample, "--json"))
    info = retrotex.open(sample).info
    for field in ("kind", "format", "width", "height", "levels", "layers", "layout", "row_order", "memory_bytes"):
        assert getattr(info, field) == record[field], field
    assert (info.txi, info.alpha_mean) == (record.get("txi"), pytest.approx(record.get("alpha_mean")))
    assert info.file_bytes == sample.stat().st_size
    assert retrotex.find(sample)[0].describe() == info


def test_a_flipbook_tells_its_grid_and_both_txis():
    makers.write("samples/lava.txi", "proceduretype cycle\nnumx 4\nnumy 4\nfps 30\n")
    info = retrotex.open("samples/lava.tpc").info
    assert (info.layout, info.grid, info.layers) == ("flipbook", (4, 4), 16)
    assert "fps 12" in info.embedded_txi and "fps 30" in info.loose_txi and info.txi == info.loose_txi


def test_any_surface_decodes_as_the_program_exports_it(sample, cli):
    texture = retrotex.open(sample)
    layer = texture.info.layers - 1
    cli("convert", sample, "one.png", "--layer", str(layer), "--level", "2")
    assert np.array_equal(texture.decode(layer, 2), makers.pixels("one.png"))


def test_standard_dds_decodes_as_pillow_does():
    assert np.array_equal(retrotex.open("samples/marble.dds").decode(), makers.pixels("samples/marble.dds"))


def test_surfaces_are_read_only_views_of_the_bytes_given():
    content = Path("samples/bricks.tpc").read_bytes()
    surface = np.asarray(retrotex.open(content).surface(level=1))
    assert surface.tobytes() == content[128 + 32768 :][:8192]
    assert np.shares_memory(surface, np.frombuffer(content, np.uint8)) and not surface.flags.writeable


def test_a_view_keeps_the_bytes_alive_and_then_lets_them_go():
    content = Path("samples/bricks.tpc").read_bytes()
    references = sys.getrefcount(content)
    surface = retrotex.open(content).surface()
    gc.collect()
    assert sys.getrefcount(content) == references + 1
    del surface
    assert sys.getrefcount(content) == references


@pytest.mark.parametrize("wrap", [lambda buffer: buffer, lambda buffer: memoryview(buffer).toreadonly()])
def test_a_buffer_that_can_change_is_copied(wrap):
    content = bytearray(Path("samples/bricks.tpc").read_bytes())
    texture = retrotex.open(wrap(content))
    content[:] = bytes(len(content))
    content.clear()
    assert texture.surface() == retrotex.open("samples/bricks.tpc").surface()


def test_a_colour_table_explains_the_stored_indices():
    planks = retrotex.open("samples/planks.3df")
    assert np.array_equal(np.asarray(planks.colour_table())[planks.surface()], np.reshape(planks.decode(), (-1, 4)))
    assert retrotex.open("samples/bricks.tpc").colour_table() is None


def test_a_member_of_an_archive_opens_with_its_txi():
    makers.erf("a.erf", {"wall.tga": makers.encoded(makers.natural(), "tga"), "wall.txi": b"clamp 3\n", "b.mdl": b"x"})
    assert [(entry.path, entry.name) for entry in retrotex.find("a.erf")] == [("a.erf/wall.tga", "wall")]
    wall = retrotex.open(Path("a.erf", "wall.tga"))
    assert wall.info.txi == "clamp 3\n" and np.array_equal(wall.decode(), makers.pixels(makers.natural()))


def test_find_narrows_by_patterns_and_keeps_what_it_could_not_list():
    assert [entry.name for entry in retrotex.find("samples", match=["*.3df", "fern"])] == ["fern", "planks", "sunset"]
    (missing,) = retrotex.find("nowhere")
    with pytest.raises(FileNotFoundError):
        missing.open()


def test_row_order_turns_a_standard_dds():
    upright = np.asarray(retrotex.open("samples/marble.dds").decode())
    for source in ("samples/marble.dds", Path("samples/marble.dds").read_bytes()):
        assert np.array_equal(retrotex.open(source, row_order="bottom-first").decode(), upright[::-1])


def test_text_that_is_not_utf8_survives():
    name, txi = os.fsdecode(b"caf\xe9 \xd0\xb6"), b"# caf\xe9\r\nbl\xe9nding additive\r\n"
    makers.write(f"{name}.tpc", makers.tpc(makers.natural(), txi))
    (entry,) = retrotex.find(f"{name}.tpc")
    texture = entry.open()
    assert entry.name == name and texture.info.txi.encode("utf-8", "surrogateescape") == txi
    retrotex.from_array(texture.decode(), txi=texture.info.txi).save(f"out/{name}.png")
    assert Path(f"out/{name}.txi").read_bytes() == txi
    assert any(b"nding" in str(finding).encode() for finding in texture.check())


def test_a_dash_is_a_file_and_not_standard_input():
    Path("samples/planks.3df").rename("-")
    assert retrotex.open("-").info.kind == "3df"


def test_an_error_carries_the_finding_that_the_program_gives(cli):
    makers.write("cut.tpc", Path("samples/bricks.tpc").read_bytes()[:1000])
    (expected,) = json.loads(cli("info", "cut.tpc", "--json", status=1))["findings"]
    with pytest.raises(retrotex.Error, match="'cut.tpc': level 0") as caught:
        retrotex.open("cut.tpc")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.finding._asdict().items() >= expected.items() and error.path == "cut.tpc"
    assert "salvaged" in [finding.code for finding in retrotex.open("cut.tpc", salvage=True).info.findings]


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("not-found", lambda: retrotex.open("none.tpc")),
        ("not-one-texture", lambda: retrotex.open("samples")),
        ("empty-file", lambda: retrotex.open(b"")),
        ("not-a-texture", lambda: retrotex.open(b"GIF89a" + bytes(200))),
        ("no-such-surface", lambda: retrotex.open("samples/sky.tpc").decode(6)),
        ("no-such-surface", lambda: retrotex.open("samples/sky.tpc").surface(level=7)),
    ],
)
def test_bad_input_is_an_error(code, call):
    with pytest.raises(retrotex.Error) as caught:
        call()
    assert caught.value.finding.code == code


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("NUL", lambda: retrotex.open("samples/sky.tpc\0.png")),
        ("a path has its own", lambda: retrotex.open("samples/sky.tpc", txi="")),
        ("top-first, bottom-first", lambda: retrotex.open("samples/marble.dds", row_order="up")),
        ("level takes a number from 0", lambda: retrotex.open("samples/sky.tpc").decode(level=-1)),
        ("kotor2", lambda: retrotex.open("samples/sky.tpc").check("doom")),
    ],
)
def test_a_senseless_request_is_a_usage_error(words, call):
    with pytest.raises(retrotex.UsageError, match=words):
        call()


def test_a_texture_can_be_pickled(sample):
    texture = retrotex.open(sample)
    copy = pickle.loads(pickle.dumps(texture))
    assert (copy.name, copy.info, copy.convert().data) == (sample.stem, texture.info, sample.read_bytes())


def test_check_agrees_with_the_program(cli):
    makers.picture("samples/Bricks.tga")
    records = map(json.loads, cli("check", "samples", "--game", "kotor", "--json", status=1).splitlines())
    expected = {record["path"]: [finding["code"] for finding in record["findings"]] for record in records}
    reports = retrotex.check("samples", game="kotor")
    assert {report.path: [finding.code for finding in report.findings] for report in reports} == expected
    assert expected["samples/Bricks.tga"] and expected["samples/planks.3df"]
    findings = retrotex.open("samples/planks.3df").check("kotor")
    assert [finding.code for finding in findings] == expected["samples/planks.3df"]


def test_check_looks_names_up_in_other_places():
    retrotex.from_array(makers.pixels(makers.natural()), txi="envmaptexture sky\n").save("mod/wall.tpc")
    makers.picture("other/floor.tga")
    (without,), (within,) = (retrotex.check("mod", game="kotor", against=place) for place in ("other", "samples"))
    assert ["sky" in finding.message for finding in set(without.findings) - set(within.findings)] == [True]


def test_compare_agrees_with_the_program(cli):
    retrotex.open("samples/bricks.tpc").save("b.3df", format="rgb332")
    record = json.loads(cli("compare", "samples/bricks.tpc", "b.3df", "--json", status=1))
    result = retrotex.compare("samples/bricks.tpc", retrotex.open("b.3df"))
    assert (result.identical, result.psnr_alpha, result.max_error) == (False, None, record["max_error"])
    assert result.psnr_rgb == pytest.approx(record["psnr_rgb"], abs=0.01)
    assert result.differences["format"] == ("dxt1", "rgb332") and result.first_differing_level == 0
    assert retrotex.compare("samples/bricks.tpc", "samples/planks.3df").max_error is None
