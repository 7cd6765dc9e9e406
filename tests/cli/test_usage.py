"""Parsing, help, exit status and what is printed."""

import os
import pty
import re
import subprocess

import pytest
from makers import encoded, flat, names, natural, picture, same_pixels, tpc, write
from systems import posix_only


def test_version_names_the_instruction_set(run):
    capped = run("--version", env={**os.environ, "RETROTEX_MAX_SIMD": "baseline"})
    assert re.fullmatch(r"retrotex \d+\.\d+\.\d+ \(baseline\)\n", capped.out)
    assert "RETROTEX_MAX_SIMD" in run("--version", env={**os.environ, "RETROTEX_MAX_SIMD": "mmx"}, status=2).err


@pytest.mark.parametrize("verb", ["convert", "info", "txi"])
def test_help_has_examples_and_every_option_is_documented(run, request, verb):
    assert f"retrotex {verb} " in run("--help").out
    text = run(verb, "--help").out
    assert f"Examples:\n  retrotex {verb} " in text
    manual = (request.path.parents[2] / "docs/cli.md").read_text()
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
    assert len(options) > 3
    assert [option for option in options if not re.search(f"`{option}[ `]", manual)] == []


@pytest.mark.parametrize(
    "words, cause",
    [
        ("", "Usage"),
        ("transmute a.png", "no command"),
        ("info", "name a file"),
        ("convert a.png", "two paths"),
        ("convert a.png b.png c.png", "two paths"),
        ("convert a.png b.tga --frobnicate", "--frobnicate"),
        ("convert a.png b.tga --to", "--to"),
        ("convert a.png b.tga --like --force", "--like"),
        ("convert a.png out --to png --to tga", "twice"),
        ("convert a.png b.tga --to png", "contradicts"),
        ("convert a.png b.jpg", "jpg"),
        ("convert a.png b.rim", "rim"),
        ("convert a.png b.sav", "sav"),
        ("convert a.png b.tpc --mips none --gamma 2.2", "--gamma"),
        ("convert a.png b.tga --force --update", "either"),
        ("convert a.png b.tga -j 0", "-j"),
        ("convert a.png b.tga --all", "--all"),
        ("convert a.png out --prefer gif", "--prefer"),
        ("convert a.png out --split --to tpc", "--split"),
        ("convert a.png out --swap-aspect", "--swap-aspect"),
        ("convert a.png out --shared-palette --to tpc", "--shared-palette"),
        ("convert a.png out --shared-palette --to 3df --format rgb565", "--shared-palette"),
        ("convert a.png out --move-originals out/", "--move-originals"),
        ("convert - b.tga --move-originals old", "--move-originals"),
        ("convert a.png b.hak --to 3df", "3DF"),
        ("convert a.png - --json", "--json"),
        ("convert a.png - --split", "--split"),
        ("convert a.png - --force", "--force"),
        ("convert . -o one.tga", "2 textures"),
        ("txi a.png --set mipmap", "--set"),
    ],
)
def test_wrong_usage_gives_status_2_and_writes_nothing(run, words, cause):
    picture("a.png")
    picture("z.png")
    result = run(*words.split(), status=2)
    assert cause in result.err and result.out == ""
    assert sorted(os.listdir()) == ["a.png", "z.png"]


@pytest.mark.parametrize("name", ["[old]", "info", "a,b", "-dash"])
def test_any_name_can_be_an_operand(run, name):
    picture(f"{name}/a.png")
    assert [record["path"] for record in run("info", "--json", "--", name).records] == [f"{name}/a.png"]


def test_a_dash_is_standard_input_and_output(run):
    result = run("convert", "-", "-", "--to", "tga", input=encoded(natural(), "png"))
    assert same_pixels(result.raw, natural())
    assert run("info", "-", "--json", input=tpc(natural())).records[0]["kind"] == "tpc"


def test_standard_output_says_that_it_drops_the_txi(run):
    write("a.tpc", tpc(natural(), b"decal 1"))
    assert "txi-not-saved" in run("convert", "a.tpc", "-", "--to", "png").err


def test_quiet_prints_nothing_on_success(run):
    picture("in/a.png")
    result = run("convert", "in", "out", "-q")
    assert (result.out, result.err, names("out")) == ("", "", ["a.png"])


def test_repeated_notes_are_grouped_but_json_has_them_all(run):
    for index in range(40):
        picture(f"in/{index}.png", flat())
        picture(f"in/{index}.tga", flat())
    err = run("convert", "in", "out", "--to", "png").err
    assert len(err.splitlines()) == 5 and "77 more" in err and "40 converted, 40 copied" in err
    assert run("convert", "in", "out2", "--to", "png", "--json").codes == ["extension-kept"] * 80


def test_only_a_terminal_gets_a_progress_bar(run, program):
    for index in range(3):
        picture(f"in/{index}.png")
    screen, terminal = pty.openpty()
    subprocess.run([program, "convert", "in", "shown"], stderr=terminal, check=True)
    shown = os.read(screen, 4096)
    assert b"[##########" in shown and b"1/3" in shown and b"3 copied" in shown
    assert "\r" not in run("convert", "in", "piped").err
    assert subprocess.run([program, "convert", "in/0.png", "-"], stdout=terminal, stderr=terminal).returncode == 2


HOSTILE = b"\x1b]0;x\x07\xff\xc2\x9b\r"


@posix_only("control characters in names")
@pytest.mark.parametrize("words", ["info in", "info in --match *a", "txi in", "convert in out --dry-run"])
def test_names_and_txi_text_cannot_drive_the_terminal(run, words):
    name = os.fsdecode(HOSTILE)
    write(f"in/{name}a.tpc", tpc(natural()))
    write(f"in/{name}a.txi", b"decal " + HOSTILE + b"1")
    write(f"in/{name}b.tpc", tpc(natural()))
    write(f"in/{name}c.png", b"broken")
    shown = run(*words.split(), status=None)
    assert "\\x1b" in shown.out
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", shown.out + shown.err)
    as_json = run(*words.split(), "--json", status=None)
    assert as_json.raw.isascii() and b"\x1b" not in as_json.raw
    assert as_json.records[0]["path"] == "in/" + HOSTILE.decode(errors="replace") + "a.tpc"
