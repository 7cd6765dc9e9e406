import sys
import threading
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import makers
import numpy as np
import pytest
from PIL import Image

import retrotex
from retrotex._arguments import OPTION_SPECS

TEXELS = np.array(makers.natural(24, 16, alpha=True))


@pytest.mark.parametrize("extension", ["png", "tga", "dds", "tpc"])
def test_samples_convert_to_the_programs_bytes(sample, extension, cli):
    cli("convert", sample, f"theirs/a.{extension}")
    saved = retrotex.open(sample).save(f"ours/a.{extension}")
    assert makers.tree("ours") == makers.tree("theirs")
    assert saved.data == Path(f"theirs/a.{extension}").read_bytes()


@pytest.mark.parametrize(
    ("output", "options", "words"),
    [
        ("a.3df", {"format": "ai44", "dither": "ordered", "mips": 3}, "--format ai44 --dither ordered --mips 3"),
        ("a.dds", {"game": "nwnee", "quality": "fast", "flip": True}, "--game nwnee --quality fast --flip"),
        ("a.dds", {"to": "bioware-dds", "alpha_mean": 0.25, "flip": False}, "--to bioware-dds --alpha-mean 0.25"),
        ("a.tpc", {"resize": (32, 8), "mip_filter": "lanczos"}, "--resize 32x8 --mip-filter lanczos"),
        ("a.tpc", {"gamma": 2.2, "max_size": np.int64(64), "mips": None}, "--gamma 2.2 --max-size 64"),
        ("a.png", {"level": 3, "alpha": "drop"}, "--level 3 --alpha drop"),
    ],
)
def test_options_mean_what_they_do_on_the_command_line(output, options, words, cli):
    cli("convert", "samples/fern.dds", f"theirs/{output}", *words.split())
    retrotex.open("samples/fern.dds").save(f"ours/{output}", **options)
    assert makers.tree("ours") == makers.tree("theirs")


def test_the_typed_options_are_the_librarys():
    hints = {name.replace("_", "-"): hint for name, hint in typing.get_type_hints(retrotex.Options).items()}
    assert list(hints) == list(OPTION_SPECS)
    for name, (_, choices, _) in OPTION_SPECS.items():
        if choices and name != "format":
            assert list(typing.get_args(typing.get_args(hints[name])[0])) == choices


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"qualty": None}, "no option 'qualty'"),
        ({"quality": 95}, "fast, normal, best"),
        ({"flip": "no"}, "True or False"),
        ({"resize": (1, 2, 3)}, "WxH"),
        ({"to": "tpc", "format": "p8"}, "cannot be p8"),
        ({"threads": -1}, "threads"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(retrotex.UsageError, match=words):
        retrotex.open("samples/bricks.tpc").convert(**options)


def test_a_result_is_a_texture_with_its_txi_and_row_order():
    fern = retrotex.open("samples/fern.dds")
    converted = fern.convert(game="nwnee")
    assert (converted.info.row_order, converted.info.txi) == ("bottom-first", fern.info.txi)
    assert converted.decode() == fern.decode()
    converted.save("a.dds")
    assert makers.tree()["a.dds"] == converted.data and Path("a.txi").read_bytes().decode() == fern.info.txi


@pytest.mark.parametrize("like", [None, "samples/bricks.tpc"])
def test_save_replaces_only_when_asked(like):
    makers.write("a.tpc", b"precious")
    picture = retrotex.from_array(TEXELS)
    with pytest.raises(FileExistsError) as caught:
        picture.save("a.tpc", like=like)
    assert caught.value.finding.code == "output-exists" and Path("a.tpc").read_bytes() == b"precious"
    assert picture.save("a.tpc", like=like, replace=True).data == Path("a.tpc").read_bytes()


@pytest.mark.parametrize("like", [None, "samples/bricks.tpc"])
@pytest.mark.parametrize("path", ["a.jpg", "a", "a.erf", "-"])
def test_save_needs_a_textures_extension(path, like):
    with pytest.raises(retrotex.UsageError):
        retrotex.from_array(TEXELS).save(path, like=like)
    assert not Path(path).exists()


def test_an_unedited_export_with_like_gives_the_original(sample):
    original = retrotex.open(sample)
    export = original.convert(to="png")
    saved = retrotex.from_array(export.decode(), txi=export.info.txi).save(f"out/{sample.name}", like=original)
    assert saved.method == "copied" and Path("out", sample.name).read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
@pytest.mark.parametrize("like", [None, "samples/fern.dds"])
def test_an_array_converts_as_a_picture_of_its_channels_does(mode, like, cli):
    image = makers.natural(32, 32, alpha=True).convert(mode)
    image.save("fern.png")
    cli("convert", "fern.png", "theirs/fern.dds", *(["--like", like] if like else []))
    retrotex.from_array(np.asarray(image)).save("ours/fern.dds", like=like)
    assert makers.tree("ours") == makers.tree("theirs")


def test_a_normal_map_is_known_by_its_name_or_its_originals(cli):
    makers.picture("art/wall.png")
    makers.picture("art/wall_n.png", makers.flat((128, 128, 255, 255)))
    cli("convert", "art/wall_n.png", "theirs/wall_n.dds", "--game", "nwnee")
    normals = retrotex.open("art/wall_n.png")
    assert normals.save("ours/wall_n.dds", game="nwnee").info.format == "bc5"
    assert makers.tree("ours") == makers.tree("theirs")
    assert retrotex.from_array(normals.decode()).convert(like=normals, game="nwnee").info.format == "bc5"


@pytest.mark.parametrize(
    "array",
    [
        TEXELS[::-1],
        TEXELS[::2, ::-3],
        TEXELS[..., ::-1],
        TEXELS[..., 2::-1],
        TEXELS[..., 1],
        TEXELS[..., ::2],
        TEXELS.transpose(1, 0, 2),
        np.asfortranarray(TEXELS),
        np.broadcast_to(TEXELS[0, 0], (3, 5, 4)),
    ],
)
def test_an_array_may_have_any_strides(array):
    expected = Image.fromarray(np.ascontiguousarray(array)).convert("RGBA")
    assert np.array_equal(retrotex.from_array(array).decode(), expected)


def test_an_array_is_copied():
    texels = TEXELS.copy()
    picture = retrotex.from_array(texels)
    texels[:] = 0
    assert np.array_equal(picture.decode(), TEXELS)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (TEXELS.astype(np.float32), "uint8"),
        (TEXELS.astype(np.int8), "uint8"),
        (TEXELS.astype(np.uint16), "uint8"),
        (TEXELS > 0, "uint8"),
        (bytes(16), r"not \(16\)"),
        (TEXELS.transpose(2, 0, 1), r"not \(4, 16, 24\)"),
        (TEXELS[None], "shape"),
        (TEXELS[:0], "shape"),
        (TEXELS[..., :0], "shape"),
        (np.broadcast_to(np.uint8(0), (2**32 + 1, 2**20)), "16384"),
    ],
)
def test_an_array_of_another_type_or_shape_is_refused(array, words):
    with pytest.raises(retrotex.UsageError, match=words):
        retrotex.from_array(array)


def test_threads_share_a_texture_and_get_the_same_bytes():
    marble = retrotex.open("samples/marble.dds").convert(to="png")
    with ThreadPoolExecutor(4) as pool:
        files = set(pool.map(lambda threads: bytes(marble.convert(to="tpc", threads=threads).data), [0, 1, 2, 3] * 4))
    assert len(files) == 1


@pytest.mark.parametrize(
    "work",
    [
        lambda texture, png: retrotex.open(png),
        lambda texture, png: texture.decode(threads=1),
        lambda texture, png: texture.convert(to="png", threads=1),
        lambda texture, png: texture.save("a.png", replace=True, threads=1),
        lambda texture, png: texture.check(threads=1),
        lambda texture, png: retrotex.open("samples/bricks.tpc"),
        lambda texture, png: retrotex.check("samples", threads=1),
        lambda texture, png: retrotex.compare(texture, texture, threads=1),
    ],
)
def test_other_threads_run_during_the_work(work):
    texture = retrotex.open("samples/fern.dds")
    png = bytes(texture.convert(to="png").data)
    gate, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: gate.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The other thread now runs only when this one gives up the GIL.
    try:
        other.start()
        gate.set()
        assert any(work(texture, png) is not None and ran.is_set() for _ in range(20000))
    finally:
        sys.setswitchinterval(interval)
        other.join()
