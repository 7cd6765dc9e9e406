"""What the .deb and the tarball hold beside the program."""

import configparser
import os
import re
import shutil
from pathlib import Path

import pytest
from cli.makers import names
from PIL import Image


def test_the_program_needs_no_library(shell, installed):
    headers = shell("objdump", "-p", installed / "bin/retrotex")
    assert "LOAD" in headers and not re.search("NEEDED|INTERP", headers)


def test_the_licences_are_there(installed, licences):
    assert {*licences, "glibc.txt"} <= set(names(installed / "share/doc/retrotex/licences"))


def test_man_shows_the_page(shell, installed):
    assert "--shared-palette" in shell("man", "--manpath", installed / "share/man", "retrotex")


def test_bash_finds_the_completion(shell, installed):
    script = 'source "$0" && complete -p retrotex'
    assert "_retrotex" in shell("bash", "-c", script, installed / "share/bash-completion/completions/retrotex")


def test_the_desktop_entry_is_valid(shell, installed):
    assert shell("desktop-file-validate", installed / "share/applications/retrotex.desktop") == ""


@pytest.fixture
def thumbnailer(installed):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(installed / "share/thumbnailers/retrotex.thumbnailer")
    return entry["Thumbnailer Entry"]


def test_each_sample_has_a_type_that_the_thumbnailer_takes(shell, installed, samples, thumbnailer):
    shutil.copytree(installed / "share/mime", "data/mime")
    shell("update-mime-database", "data/mime")
    environment = {**os.environ, "XDG_DATA_HOME": str(Path("data").resolve())}
    for sample in samples:
        facts = shell("gio", "info", "--attributes", "standard::content-type", sample, env=environment)
        assert re.search(r"content-type: (\S+)", facts)[1] in thumbnailer["MimeType"].split(";")


def test_the_thumbnailer_leaves_one_small_picture(shell, installed, samples, thumbnailer):
    environment = {**os.environ, "PATH": f"{installed / 'bin'}:/usr/bin"}
    for sample in samples:
        fields = {"%i": sample, "%o": "a thumbnail", "%s": 48}
        shell(*(fields.get(word, word) for word in thumbnailer["Exec"].split()), env=environment)
        assert names() == ["a thumbnail"]
        with Image.open("a thumbnail") as thumbnail:
            assert (thumbnail.format, thumbnail.size) == ("PNG", (32, 32))
