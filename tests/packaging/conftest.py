"""The test_*.py files here run with the other tests. The check_*.py files need a package, so scripts/check-packages
names them, with that package's program in RETROTEX and a plain Linux build in RETROTEX_REFERENCE."""

import os
import shutil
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
def licences():
    """The files that every package holds, one for retrotex and one for each library that is built in."""
    libraries = """retrotex cli11 cpp-httplib fmtlib highway libdeflate libisal libjpeg-turbo libpng1.6 libwebp
                   nlohmann-json3 utf8proc xxhash zlib"""
    return {f"{library}.txt" for library in libraries.split()}


@pytest.fixture(scope="session")
def samples(root):
    paths = sorted(path for path in (root / "samples").iterdir() if path.suffix in (".3df", ".dds", ".tpc"))
    assert paths
    return paths


@pytest.fixture(scope="session")
def build_project(shell, tmp_path_factory):
    """Builds a copy of a folder, and gives the build folder."""

    def build(source, *options):
        copy = shutil.copytree(source, tmp_path_factory.mktemp("project") / "source")
        shell("cmake", "-G", "Ninja", "-S", copy, "-B", copy / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        shell("cmake", "--build", copy / "build")
        return copy / "build"

    return build
