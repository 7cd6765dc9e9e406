"""Batches, roles, references and fixing, each against the program."""

import json
import pickle
import shutil
import signal
import threading
import typing
from pathlib import Path

import makers
import pytest

import retrotex
from retrotex._arguments import BATCH_OPTION_SPECS, LISTING_NAMES


@pytest.fixture(autouse=True)
def mod():
    for seed, name in enumerate(["wall", "bumps", "is_fire", "Sign"]):
        makers.picture(f"mod/{name}.png", makers.natural(32, 32, seed))
    makers.write("mod/wall.mtr", "texture0 wall\ntexture1 bumps\n")
    makers.write("mod/wall.txi", "envmaptexture sky\n")


def json_records(output):
    return [json.loads(line) for line in output.splitlines()]


def outcomes(batch):
    return {Path(record.path).name: record.outcome for record in batch.records}


@pytest.mark.parametrize(
    ("output", "options", "words"),
    [
        ("a.hak", {"game": "nwnee", "role": {"si*": "interface"}}, "--game nwnee --role si*=interface"),
        ("a", {"to": "tpc", "exclude": "b*", "lower_case": True}, "--to tpc --exclude b* --lower-case"),
        ("a", {"match": ("w*", "s*"), "to": "dds", "resize": (8, 4)}, "--match w* --match s* --to dds --resize 8x4"),
        ("a.3df", {"match": "b*", "like": Path("samples/planks.3df")}, "--match b* --like samples/planks.3df"),
    ],
)
def test_a_batch_writes_and_reports_what_the_program_does(cli, output, options, words):
    expected = json_records(cli("convert", "mod", "-o", f"theirs/{output}", "--json", *words.split()))
    records, summary = retrotex.convert_batch("mod", output=f"ours/{output}", **options)
    assert makers.tree("ours") == makers.tree("theirs") != {}
    ours = [(record.path, record.outcome, [finding.code for finding in record.findings]) for record in records]
    assert ours == [(one["path"], one["status"], [finding["code"] for finding in one["findings"]]) for one in expected]
    assert summary.converted == sum(record.outcome == "converted" for record in records) > 0


@pytest.mark.parametrize(
    ("typed", "names"),
    [(retrotex.BatchOptions, BATCH_OPTION_SPECS.keys() - {"watch"}), (retrotex.ListOptions, LISTING_NAMES)],
)
def test_the_typed_options_are_the_librarys(typed, names):
    assert {name.replace("_", "-") for name in typing.get_type_hints(typed)} == names


def test_an_update_redoes_what_changed_and_prunes_what_went():
    retrotex.convert_batch("mod", output="out", game="kotor")
    makers.picture("mod/wall.png", makers.natural(64, 64))
    Path("mod/Sign.png").unlink()
    batch = retrotex.convert_batch("mod", output="out", game="kotor", prune=True)
    assert outcomes(batch).items() >= {"wall.png": "converted", "bumps.png": "up-to-date", "Sign.tpc": "pruned"}.items()
    assert (batch.summary.converted, batch.summary.up_to_date, batch.summary.pruned) == (1, 2, 1)
    assert retrotex.open("out/wall.tpc").info.width == 64 and not Path("out/Sign.tpc").exists()


def test_an_input_that_fails_is_recorded_and_the_rest_go_on():
    makers.write("mod/cut.png", Path("mod/wall.png").read_bytes()[:100])
    batch = retrotex.convert_batch("mod", "absent", output="out", to="tga")
    assert [name for name, outcome in outcomes(batch).items() if outcome == "failed"] == ["cut.png", "absent"]
    assert (batch.summary.converted, batch.summary.failed) == (4, 2)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("at least one", lambda: retrotex.convert_batch(output="out")),
        ("no option 'watch'", lambda: retrotex.convert_batch("mod", output="out", watch=True)),
        ("--force or --update", lambda: retrotex.convert_batch("mod", output="out", force=True, update=True)),
        ("NUL", lambda: retrotex.convert_batch("mod", output="out", move_originals="a\0b")),
        ("like takes a path", lambda: retrotex.convert_batch("mod", output="out", like=retrotex.open("mod/wall.png"))),
        ("the roles are", lambda: retrotex.watch("mod", output="out", role={"*": "wall"})),
        ("no option 'to'", lambda: retrotex.check("mod", to="png")),
        ("no role", lambda: retrotex.open("mod/wall.png").convert(role="wall")),
    ],
)
def test_a_senseless_request_writes_nothing(words, call):
    with pytest.raises(retrotex.UsageError, match=words):
        call()
    assert not Path("out").exists()


def test_the_callers_functions_run_on_the_callers_thread():
    seen, progress = [], []
    batch = retrotex.convert_batch(
        "mod",
        output="out",
        to="tga",
        on_record=lambda record: seen.append((record, threading.current_thread())),
        on_progress=lambda done, total: progress.append((done, total)),
    )
    assert seen == [(record, threading.current_thread()) for record in batch.records] != []
    assert progress[-1][0] == progress[-1][1] >= 4


def test_a_cancelled_batch_starts_no_file():
    cancel = threading.Event()
    cancel.set()
    assert retrotex.convert_batch("mod", output="out.hak", game="nwnee", cancel=cancel).summary.cancelled
    assert not Path("out.hak").exists()


def test_a_watch_follows_an_edit_until_it_is_cancelled():
    cancel, passes = threading.Event(), []

    def on_pass(batch):
        passes.append(outcomes(batch))
        if len(passes) == 1:
            makers.picture("new.png", makers.natural(64, 64))
            Path("new.png").replace("mod/wall.png")
        else:
            cancel.set()

    retrotex.watch("mod", output="out", to="tga", on_pass=on_pass, cancel=cancel)
    assert (len(passes[0]), passes[1:]) == (4, [{"wall.png": "converted"}])
    assert makers.same_pixels("out/wall.tga", "mod/wall.png")


@pytest.mark.parametrize(
    ("stop", "raised"),
    [(lambda _: signal.raise_signal(signal.SIGINT), KeyboardInterrupt), (lambda _: 1 / 0, ZeroDivisionError)],
)
def test_ctrl_c_or_an_exception_ends_a_watch_and_its_thread(stop, raised):
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    threads = threading.active_count()
    with pytest.raises(raised):
        retrotex.watch("mod", output="out", to="tga", on_pass=stop)
    signal.signal(signal.SIGINT, handler)
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, ""), ({"name": "ann", "crop": (4, 0, 16, 25), "scale": 2}, "--name ann --crop 4,0,16,25 --scale 2")],
)
def test_a_portrait_is_the_programs(cli, options, words):
    cli("portrait", "mod/Sign.png", "-o", "theirs", *words.split())
    assert retrotex.portrait("mod/Sign.png", output="ours", **options).summary.failed == 0
    assert makers.tree("ours") == makers.tree("theirs") and len(makers.names("ours")) == 5
    assert retrotex.portrait("mod/Sign.png", output="ours", **options).summary.failed == 5


def test_frames_join_as_in_the_program(cli):
    frames = ["mod/bumps.png", "mod/Sign.png", "mod/is_fire.png", "mod/wall.png"]
    cli("convert", *frames, "-o", "theirs/a.tpc", "--join", "flipbook")
    retrotex.convert_batch(*frames, output="ours/a.tpc", join="flipbook")
    assert makers.tree("ours") == makers.tree("theirs") and retrotex.open("ours/a.tpc").info.layers == 4


def test_an_icon_that_is_a_dds_becomes_a_tga_as_in_the_program(cli):
    retrotex.open("mod/wall.png").save("iit_ring_001.dds", format="dxt1")
    cli("convert", "iit_ring_001.dds", "-o", "theirs", "--game", "nwnee")
    assert retrotex.open("iit_ring_001.dds").convert(game="nwnee").data == Path("theirs/iit_ring_001.tga").read_bytes()


def test_purposes_are_the_programs(cli):
    expected = {record["path"]: record for record in json_records(cli("info", "mod", "--json"))}
    for entry in retrotex.find("mod"):
        record = expected[entry.path]
        assert entry.purpose() == (record["role"], record["role_reason"], tuple(record["used_by"]))
        assert entry.open().purpose() == entry.purpose()
    assert (expected["mod/bumps.png"]["role"], expected["mod/bumps.png"]["used_by"]) == ("normal", ["mod/wall.mtr"])


def test_a_listed_texture_converts_as_in_a_batch_even_after_pickling(cli):
    cli("convert", "mod", "-o", "theirs", "--game", "nwnee")
    for entry in retrotex.find("mod"):
        for texture in entry.open(), pickle.loads(pickle.dumps(entry.open())):
            converted = texture.convert(game="nwnee")
            assert converted.data == Path(f"theirs/{entry.name}.{converted.info.kind}").read_bytes()


def test_opening_reads_no_model_and_a_purpose_does():
    makers.erf("a.hak", {"bumps.tga": makers.encoded(makers.natural(), "tga"), "a.mtr": b"texture1 bumps"})
    assert retrotex.open("a.hak/bumps.tga").purpose().role == "normal"
    texture = retrotex.find("mod", match="bumps")[0].open()
    makers.write("mod/wall.mtr", "texture2 bumps\n")
    assert texture.purpose().role == "scalar"


def test_a_role_comes_from_the_option_or_the_name_when_there_is_no_file():
    icon, content = retrotex.open("mod/is_fire.png"), Path("mod/is_fire.png").read_bytes()
    shutil.rmtree("mod")
    for texture in icon, retrotex.open(content, name="is_fire.png"):
        assert texture.convert(game="nwnee").info.kind == "tga"
        assert texture.convert(game="nwnee", role="normal").info.format == "bc5"
    assert retrotex.open(content).convert(game="nwnee").info.format == "dxt1"


def test_only_nwn_has_palettes():
    path = makers.picture("pal_wall.png")
    for texture in retrotex.open(path), retrotex.open(path.read_bytes(), name=path.name), retrotex.find(path)[0].open():
        assert [texture.convert(game=game).info.kind for game in ("nwn", "kotor")] == ["tga", "tpc"]


def test_references_come_from_materials_and_txis_in_any_place():
    bumpy = makers.tpc(makers.natural(), b"bumpmaptexture Dents\n")
    makers.erf("a.hak", {"a.tpc": bumpy, "b.mdl": bytes(4) + b"\xff" * 20})
    found = {referrer.path: referrer for referrer in retrotex.references("mod", "a.hak", "absent")}
    assert {path: [reference[:2] for reference in referrer.references] for path, referrer in found.items()} == {
        "mod/wall.mtr": [("wall", "drawn"), ("bumps", "normal-map")],
        "mod/wall.txi": [("sky", "environment-map")],
        "a.hak/a.tpc": [("dents", "bump-map")],
        "a.hak/b.mdl": [],
        "absent": [],
    }
    assert found["a.hak/b.mdl"].findings and found["absent"].findings[0].code == "not-found"
    assert retrotex.references("mod/wall.mtr") == [found["mod/wall.mtr"]]


def test_fix_mends_what_check_promises_as_the_program_does(cli):
    makers.picture("ours/wall.tga")
    makers.write("ours/wall.txi.txt", "blending additive\r\n")
    shutil.copytree("ours", "theirs")
    checked = retrotex.check("ours", game="kotor")
    promised = {finding.code for report in checked for finding in report.findings if finding.fixable}
    reports = retrotex.fix("ours", game="kotor", move_originals="our-backup")
    cli("check", "theirs", "--game", "kotor", "--fix", "--move-originals", "their-backup")
    assert promised == {finding.code for report in reports for finding in report.findings if finding.fixed} != set()
    assert makers.tree("ours") == makers.tree("theirs") and "wall.txi" in makers.tree("ours")
    (mended,) = (report for report in reports if report.changes)
    assert [Path(path).read_bytes() for path in mended.moved] == [b"blending additive\r\n"]
