"""An engine can fetch the library's source and build it as part of its own."""

import ctypes
import json
from pathlib import Path

import pytest

PROGRAMS_DEPENDENCIES = ("CLI11", "nlohmann_json", "httplib")
WITHOUT_THE_PROGRAMS_DEPENDENCIES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in PROGRAMS_DEPENDENCIES]


@pytest.fixture(scope="module")
def engine(build_project, shell, root):
    commit = shell("git", "-C", root, "rev-parse", "HEAD").strip()
    # Without optimisation, -ffast-math would change little.
    options = [f"-DRETROTEX_GIT=file://{root}", f"-DRETROTEX_COMMIT={commit}", "-DCMAKE_CXX_FLAGS=-O1"]
    return build_project(root / "tests/packaging/plugin", *options, *WITHOUT_THE_PROGRAMS_DEPENDENCIES)


def test_a_fetched_copy_in_a_plugin_gives_the_same_bytes(reference, engine, root):
    sample = root / "samples/bricks.tpc"
    ctypes.CDLL(engine / "libplugin.so").save_with_new_mips(bytes(sample), b"ours.png")
    reference("convert", sample, "theirs.png", "--mip-filter", "lanczos", "--gamma", "2.2", "--resize", "96x96")
    assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes()


def test_a_fetched_copy_leaves_its_parent_alone(shell, engine):
    commands = json.loads((engine / "compile_commands.json").read_text())
    (command,) = (entry["command"].split() for entry in commands if entry["file"].endswith("plugin.cpp"))
    options = {word for word in command if word.startswith(("-f", "-W", "-m", "-D", "-std"))}
    assert options == {"-ffast-math", "-fPIC", "-Dplugin_EXPORTS", "-std=gnu++20"}
    shell("cmake", "--install", engine, "--prefix", "prefix")
    assert not Path("prefix").exists()
