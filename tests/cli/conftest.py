"""Fixtures for tests that go through the built program. Makers of files are in makers.py."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RETROTEX", ROOT / "build/bin/retrotex")).resolve()


@dataclass
class Result:
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def codes(self):
        """The codes of all findings in the JSON records."""
        return [finding["code"] for record in self.records for finding in record["findings"]]


def note_raised_codes(output):
    """Lists the findings in the program's JSON or text, for Catalogue.SomeTestRaisesEveryCode."""
    if path := os.environ.get("RETROTEX_RAISED_CODES"):
        codes = set(re.findall(rb'(?:"code": ?"|\b(?:note|warning|error)\[)([a-z0-9-]+)', output))
        with open(path, "ab") as file:
            file.write(b"".join(code + b"\n" for code in codes))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder of its own, so it can use short relative paths."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def program(tmp_path_factory):
    """Whoever runs it, it keeps its records away from the user's own cache."""
    os.environ["RETROTEX_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    return PROGRAM


@pytest.fixture(scope="session")
def run(program):
    """run("convert", a, b) checks the exit status, which is 0 unless `status` says otherwise; None accepts any.

    `input` is bytes for standard input, and other keywords go to subprocess.run.
    """

    def run_program(*arguments, status=0, input=b"", **options):
        words = [word if isinstance(word, bytes) else str(word) for word in arguments]
        done = subprocess.run([program, *words], input=input, capture_output=True, timeout=120, **options)
        note_raised_codes(done.stdout + done.stderr)
        result = Result(done.returncode, done.stdout, done.stderr.decode())
        assert status in (None, result.status), f"exit status {result.status}: {result.err}"
        return result

    return run_program


@pytest.fixture(scope="session")
def info(run):
    """The JSON record of one texture."""

    def record_of(path, *options):
        (record,) = run("info", path, "--json", *options).records
        return record

    return record_of


@pytest.fixture(scope="session")
def corpus():
    """Real files by other people, which are not part of the project."""
    folder = ROOT.parent / "shared/corpus"
    if not folder.is_dir():
        pytest.skip("there is no ../shared/corpus")
    return folder
