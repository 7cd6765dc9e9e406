"""The test_*.py files here run with the other tests. The check_*.py files need a package, so scripts/check-packages
names them, with that package's program in RETROTEX and a plain Linux build in RETROTEX_REFERENCE."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1]))
from cli.conftest import ROOT, in_scratch_folder, program, run  # noqa: E402,F401


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def shell():
    """Runs a command that must succeed, and gives its standard output."""

    def output_of(*command, **options):
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return output_of


@pytest.fixture(scope="session")
def reference(shell):
    return lambda *arguments: shell(os.environ["RETROTEX_REFERENCE"], *arguments)


@pytest.fixture(scope="session")
def installed():
    """The folder, outside the checkout, into which the package was unpacked."""
    return Path(os.environ["RETROTEX_INSTALLED"])


@pytest.fixture(scope="session")
def samples(root):
    paths = sorted(path for path in (root / "samples").iterdir() if path.suffix in (".3df", ".dds", ".tpc"))
    assert paths
    return paths
