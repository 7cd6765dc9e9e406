"""What is particular to retrotex.exe, under Wine."""

import json
import os
import pty
import re
import select
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from cli.makers import encoded, names, natural, picture, same_pixels, write
from viewer.driving import Server

PATIENCE_SECONDS = 60


def windows_path(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


@contextmanager
def in_console(*command):
    """Starts a program in a console of its own, as Explorer does. Gives a function that waits for text there."""
    screen, terminal = pty.openpty()
    process = subprocess.Popen(["setsid", "--ctty", *command], stdin=terminal, stdout=terminal, stderr=terminal)
    shown = bytearray()

    def wait_for(text):
        # Wine draws the console with escape sequences, which also stand for spaces.
        while text not in re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown.decode(errors="replace")):
            assert select.select([screen], [], [], PATIENCE_SECONDS)[0], f"no {text} in {shown}"
            shown.extend(os.read(screen, 4096))

    try:
        yield wait_for
        os.write(screen, b"\x03")
        process.wait(PATIENCE_SECONDS)
    finally:
        process.kill()
        os.close(terminal)
        os.close(screen)


@pytest.fixture
def browser(shell):
    """Makes Wine's browser a script that notes its address. Gives a function that fetches what lies below that."""
    noted = Path("address").resolve()
    script = write(Path("browser").resolve(), f'#!/bin/sh\necho "$1" >"{noted}.new" && mv "{noted}.new" "{noted}"\n')
    script.chmod(0o755)
    shell("wine", "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", script, "/f")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = []

    def fetch(path="", body=None):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not noted.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        if not page:
            page.append(opener.open(noted.read_text().strip()).url)
        request = urllib.request.Request(page[0] + path, body and json.dumps(body).encode())
        request.add_header("Content-Type", "application/json")
        return opener.open(request).read().decode()

    return fetch


def test_the_zip_has_one_program_and_the_licences(installed, licences):
    assert [name for name in names(installed) if name.endswith((".exe", ".dll"))] == ["lib/retrotex_c.dll", "retrotex.exe"]
    assert {*licences, "mingw-w64.txt"} <= set(names(installed / "licences"))


def test_the_program_needs_only_what_windows_has(shell, installed):
    headers = shell("x86_64-w64-mingw32-objdump", "-p", installed / "retrotex.exe").lower()
    needed = set(re.findall(r"dll name: (\S+)\.dll", headers))
    assert "kernel32" in needed and needed <= {"kernel32", "msvcrt", "advapi32", "shell32", "ws2_32"}


def test_no_avx_move_counts_on_an_aligned_stack(shell):
    listing = shell("x86_64-w64-mingw32-objdump", "-d", "--no-show-raw-insn", os.environ["RETROTEX_WITH_SYMBOLS"])
    # Only C++ functions: the assembly code of libjpeg-turbo and ISA-L aligns the stack for itself.
    code = "".join(function for function in listing.split("\n\n") if re.match(r"\w+ <_Z", function))
    aligned_moves = re.findall(r"vmov(?:ap[sd]|dqa).*", code)
    assert "%ymm" in code and [move for move in aligned_moves if re.search("%[yz]mm", move) and "(" in move] == []


@pytest.mark.parametrize("folder", ["мои текстуры", "纹理 🎨", "/".join(["a folder with a long name"] * 14)])
def test_any_path_is_read_written_and_reported(run, folder):
    picture(f"{folder}/стена 1.png")
    (record,) = run("convert", windows_path(folder), "-o", f"{folder} 2\\", "--to", "tga", "--json").records
    assert record["path"].endswith("стена 1.png")
    assert same_pixels(f"{folder} 2/стена 1.tga", f"{folder}/стена 1.png")


def test_wildcards_are_expanded_in_operands_but_not_in_options(run):
    for name in "art/a.png", "art/B.PNG", "art/b.tga", "art/c.png", "b.png":
        picture(name)
    run("convert", "art\\*.png", "-o", "all", "--to", "dds")
    run("convert", "art\\?.png", "-o", "some", "--to", "dds", "--match", "b*")
    assert (names("all"), names("some")) == (["B.dds", "a.dds", "c.dds"], ["B.dds"])


def test_standard_streams_carry_every_byte(run):
    source = encoded(natural(64, 64, alpha=True), "png")
    assert b"\r\n\x1a\n" in source
    assert same_pixels(run("convert", "-", "-", "--to", "tga", input=source).raw, source)


def test_a_file_is_replaced_by_another_and_never_rewritten(run):
    os.link(write("out/a.tga", "old"), "link")
    run("convert", picture("a.png"), "-o", "out", "--to", "tga", "--force")
    assert names("out") == ["a.tga"] and same_pixels("out/a.tga", "a.png")
    assert Path("link").read_text() == "old"


def test_a_console_shows_cyrillic(program):
    with in_console(program, "info", picture("стена.png")) as wait_for:
        wait_for("стена.png")


def test_a_double_click_opens_the_viewer(program, browser):
    with in_console(program):
        assert "<title>retrotex" in browser()


def test_dropped_files_open_in_the_viewer(program, browser):
    with in_console(program, windows_path(picture("моя стена.png"))):
        serial = browser("api/open", json.loads(browser("api/session"))["start"])
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (job := json.loads(browser(f"api/job?serial={serial}")))["finished"] and time.monotonic() < deadline:
            time.sleep(0.1)
        assert job["result"]["textures"] == ["моя стена.png"]


def test_without_words_a_shell_gets_the_help(installed):
    with in_console("wine", "cmd", "/c", windows_path(installed / "retrotex.exe")) as wait_for:
        wait_for("Commands:")


def test_the_viewer_takes_typed_windows_paths(program):
    picture("мой мод/стена.tga")
    pasted = lambda path: f' "{windows_path(path)}" '  # As Explorer's "Copy as path" gives it.
    with subprocess.Popen([program, "view", "--no-browser"], stdout=subprocess.PIPE, text=True) as process:
        server = Server(process, process.stdout.readline().strip(), None)
        try:
            assert server.json("api/folder?path=" + quote(pasted("мой мод")))["files"] == ["стена.tga"]
            found = server.json("api/path?text=" + quote(pasted("мой мод")))
            assert found["is_folder"] and found["path"].startswith("Z:")
            listing = server.result(f"?serial={server.json('api/open', {'open': [found['path']]})}")
            form = {"listing": listing["serial"], "ids": [0], "options": [["to", "png"]], "output": pasted("new art")}
            server.json("api/convert", form)
            server.result()
        finally:
            server.request("api/quit", b"")
    assert names() == ["new art/стена.png", "мой мод/стена.tga"] and same_pixels("new art/стена.png", natural())
