"""A standard DDS does not say which way up it is, yet no chain of conversions may turn a picture over."""

import random
import struct
from pathlib import Path

import pytest
from makers import encoded, erf, erf_members, picture, pixels, red_over_blue, write
from PIL import ImageOps

UPRIGHT = red_over_blue(128, 128)
BOTTOM_FIRST = encoded(ImageOps.flip(UPRIGHT), "dds")
PLACES = ["{}", "{}.hak", "{}.mod", "{}.erf", "user/development/{}"]
STEPS = [
    (),
    ("--all",),
    *(("--to", kind) for kind in ("png", "tga", "dds", "dds", "bioware-dds", "tpc")),
    *(("--game", game) for game in ("kotor", "nwn", "nwnee", "nwnee")),
    ("--to", "dds", "--game", "nwnee"),
    ("--to", "dds", "--format", "dxt5"),
]


def is_upright(source):
    texels = pixels(source)
    return texels[0, 0, 0] > 200 and texels[-1, 0, 2] > 200


@pytest.fixture
def shows_upright(run):
    return lambda path, *options: is_upright(run("convert", path, "-", "--to", "png", *options).raw)


@pytest.fixture(autouse=True)
def user_folder(in_scratch_folder):
    write("user/settings.tml", "")
    write("user/nwn.ini", "")
    Path("user/development").mkdir()


@pytest.mark.parametrize("seed", range(24))
def test_any_chain_of_conversions_keeps_the_top_on_top(run, shows_upright, seed):
    choices = random.Random(seed)
    place = choices.choice([picture("start/a.png", UPRIGHT).parent, erf("start.hak", {"a.dds": BOTTOM_FIRST})])
    earlier, chain = [], []
    for number in range(5):
        output = choices.choice(PLACES).format(f"step{number}")
        step = ("--like", choices.choice(earlier)) if earlier and choices.random() < 0.25 else choices.choice(STEPS)
        chain.append((str(place), output, step))
        run("convert", place, "-o", output, *step)
        assert shows_upright(output), chain
        # NWN:EE knows nothing of the mark, so Pillow must find these bottom row first.
        if output.endswith((".hak", ".mod")):
            for _, data in erf_members(output):
                assert not data.startswith(b"DDS ") or not is_upright(data), chain
        earlier.append(place)
        place = output


@pytest.mark.parametrize("place", ["m.hak", "m.mod", "user/development", "user/hak/../override", "project/src/dds"])
def test_a_place_of_nwns_is_bottom_first_and_a_copy_out_of_it_stays_upright(run, shows_upright, place):
    write("project/nasher.cfg", "")
    Path("user/hak").mkdir()
    erf(place, {"a.dds": BOTTOM_FIRST}) if "." in Path(place).name else write(f"{place}/a.dds", BOTTOM_FIRST)
    run("convert", place, "-o", "files", "--all")
    copy = Path("files/a.dds").read_bytes()
    assert shows_upright(place) and shows_upright("files") and copy[:32] + copy[76:] == BOTTOM_FIRST[:32] + BOTTOM_FIRST[76:]


def test_an_nwn2_hak_is_top_first(shows_upright):
    data = encoded(UPRIGHT, "dds")
    header = struct.pack("<8s9I116x", b"HAK V1.1", 0, 0, 1, 160, 160, 200, 0, 0, 0)
    write("m.hak", header + struct.pack("<32sIHH", b"a", 0, 2033, 0) + struct.pack("<II", 208, len(data)) + data)
    assert shows_upright("m.hak")


def test_a_guess_is_warned_of_once_and_dds_rows_beats_everything(run, shows_upright):
    for name in "abc":
        write(f"in/{name}.dds", BOTTOM_FIRST)
    result = run("convert", "in", "out", "--to", "png", "--json")
    assert result.codes == ["dds-rows-assumed"] and "--dds-rows" in result.records[0]["findings"][0]["remedy"]
    assert run("convert", "in", "told", "--to", "dds", "--dds-rows", "bottom", "--json").codes == []
    assert shows_upright("told/a.dds") and not shows_upright("told/a.dds", "--dds-rows", "top")


def test_a_dds_whose_order_is_a_guess_is_packed_unchanged(run):
    write("in/a.dds", BOTTOM_FIRST)
    run("convert", "in", "m.hak")
    assert erf_members("m.hak") == [("a.dds", BOTTOM_FIRST)]
