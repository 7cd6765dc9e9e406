"""These tests need the installed package and the built program. scripts/check-python provides both."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RETROTEX", ROOT / "build/bin/retrotex")).resolve()
SAMPLES = ["bricks.tpc", "lava.tpc", "sky.tpc", "fern.dds", "marble.dds", "planks.3df", "sunset.3df"]

sys.path.append(str(ROOT / "tests/cli"))  # For makers.py


@pytest.fixture(autouse=True)
def beside_a_copy_of_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_cache(tmp_path_factory):
    os.environ["RETROTEX_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(params=SAMPLES)
def sample(request):
    return Path("samples", request.param)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def cli():
    """Runs the program, which must end with `status`, and gives its standard output."""

    def run(*arguments, status=0):
        done = subprocess.run([PROGRAM, *arguments], capture_output=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run
