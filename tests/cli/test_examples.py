"""Every command that the README, the docs or the help show must run, and every link in them must lead somewhere."""

import contextlib
import re
import shlex
import shutil
import signal
import struct
import subprocess
import threading
from glob import glob
from pathlib import Path

import pytest
from makers import erf, key, natural, picture, tpc, write
from systems import UNDER_WINE

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
VERBS = ["convert", "info", "check", "compare", "txi", "portrait", "view"]
# On a line of its own, or as the whole of a table's cell.
COMMAND = re.compile(rf"(?:^ *(?:\$ )?|\| `)(?:retrotex|scripts/run) ((?:{'|'.join(VERBS)}) [^`\n]*)(?:$|` \|)", re.MULTILINE)
PICTURES = """wall.png wall.tpc armour.tpc logo.png hero.png Override/floor.tga MyMod/wall.tga OtherMod/wall.tpc
art/LTS_glass01.png""".split()


def examples_in(text):
    return [line for line in COMMAND.findall(text) if not re.search(r"\[|\.\.\.", line)]


# The commands of new-art.md build on one another, and test_new_art.py runs them in order.
EXAMPLES = sorted({line for page in PAGES if page.name != "new-art.md" for line in examples_in(page.read_text())})


@pytest.fixture(scope="module")
def files_that_examples_name(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    with contextlib.chdir(folder):
        shutil.copytree(ROOT / "samples", "samples")
        shutil.copy("samples/planks.3df", "wall.3df")
        for path in PICTURES:
            picture(path)
        natural(320, 320).save("photo.jpg")
        write("files/chair.mdl", "a model")
        for name in "helm_001", "pmh0_chest001":
            write(f"{name}.plt", b"PLT V1  " + struct.pack("<4I", 10, 0, 16, 16) + bytes([100, 0, 200, 1]) * 128)
        run("convert", "helm_001.plt", "-o", "helmet", "--to", "png")
        run("convert", "art", "-o", "mymod.hak", "--game", "nwnee")
        run("convert", "art", "-o", "glide", "--game", "voodoo")
        erf("old.hak", {"chair.mdl": b"a model"})
        pack = {"LTS_glass01.tpc": tpc(natural())}
        erf("swpc_tex_tpa.erf", pack)
        for install in "Steam/steamapps/common/swkotor", "Games/swkotor", "swkotor":
            key(f"{install}/chitin.key", {})
            erf(f"{install}/TexturePacks/swpc_tex_tpa.erf", pack)
        key("Neverwinter Nights/data/nwn_base.key", {})
        for palette in "skin01", "hair01", "cloth01":
            picture(f"Neverwinter Nights/ovr/pal_{palette}.tga", natural(256, 176))
    return folder


def run_until(program, words, sign_of_life):
    """For a command that goes on until Ctrl-C."""
    if UNDER_WINE:
        pytest.skip("Windows has no signals")
    with subprocess.Popen([program, *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        output = ""
        for line in process.stdout:
            output += line
            if sign_of_life in line:
                process.send_signal(signal.SIGINT)
        watchdog.cancel()
    assert sign_of_life in output and "error" not in output, output
    assert process.returncode in (0, -signal.SIGINT), output


def run_example(program, run, line):
    words = shlex.split(re.sub(r"\S*/share/doc/retrotex/", "", line).replace("\\", "/"), comments=True)
    words = [path for word in words for path in (sorted(glob(word)) if "/*" in word else [word])]
    if words[0] == "convert":
        output = Path(words[words.index("-o") + 1] if "-o" in words else words[2])
        if output.exists() and words.count(str(output)) == 1:
            shutil.rmtree(output) if output.is_dir() else output.unlink()
    if words[0] == "view":
        return run_until(program, [*words, "--no-browser"], "http://127.0.0.1")
    if "--watch" in words:
        return run_until(program, words, "Watching for changes")
    result = run(*words, status=None)
    found_a_difference = words[0] == "compare" and result.status == 1 and "different" in result.out
    assert result.status == 0 or found_a_difference, f"{line}: {result.out}{result.err}"


@pytest.mark.parametrize("line", EXAMPLES)
def test_an_example_in_the_docs_runs(program, run, files_that_examples_name, line):
    shutil.copytree(files_that_examples_name, ".", dirs_exist_ok=True)
    run_example(program, run, line)


@pytest.mark.parametrize("verb", VERBS)
def test_the_examples_in_the_help_run(program, run, files_that_examples_name, verb, tmp_path, monkeypatch):
    lines = examples_in(run(verb, "--help").out.split("Examples:")[1])
    assert lines
    for number, line in enumerate(lines):
        monkeypatch.chdir(shutil.copytree(files_that_examples_name, tmp_path / str(number)))
        run_example(program, run, line)


def anchors_of(page):
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)]


def test_links_between_pages_lead_somewhere():
    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text())]
    assert links

    def leads_somewhere(target, anchor):
        return target.exists() and (not anchor or anchor in anchors_of(target))

    assert [f"{page.name}: {path}#{anchor}" for page, path, anchor in links if not leads_somewhere(page.parent / path if path else page, anchor)] == []
