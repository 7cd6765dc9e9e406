"""Other projects, outside the checkout, can use the library."""

import ctypes
import json
import os
import shutil
from pathlib import Path

import pytest
from cli.makers import same_pixels, tree

WITHOUT_THE_PROGRAMS_DEPENDENCIES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("CLI11", "nlohmann_json")]


@pytest.fixture(scope="module")
def build_project(shell, tmp_path_factory):
    """Builds a copy of a folder, and gives the build folder."""

    def build(source, *options):
        copy = shutil.copytree(source, tmp_path_factory.mktemp("project") / "source")
        shell("cmake", "-G", "Ninja", "-S", copy, "-B", copy / "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        shell("cmake", "--build", copy / "build")
        return copy / "build"

    return build


@pytest.fixture(scope="module")
def examples(build_project, root, installed):
    return build_project(root / "examples", f"-DCMAKE_PREFIX_PATH={installed}")


@pytest.fixture(scope="module")
def engine(build_project, shell, root):
    commit = shell("git", "-C", root, "rev-parse", "HEAD").strip()
    # Without optimisation, -ffast-math would change little.
    options = [f"-DRETROTEX_GIT=file://{root}", f"-DRETROTEX_COMMIT={commit}", "-DCMAKE_CXX_FLAGS=-O1"]
    return build_project(root / "tests/packaging/plugin", *options, *WITHOUT_THE_PROGRAMS_DEPENDENCIES)


def test_an_example_converts_each_sample_from_memory(shell, reference, examples, samples):
    for sample in samples:
        shell(examples / "in_memory", sample, "ours.dds")
        reference("convert", sample, "-o", "theirs.dds", "--to", "dds", "--force")
        assert Path("ours.dds").read_bytes() == Path("theirs.dds").read_bytes()


def test_an_example_uploads_blocks_as_they_are_stored(shell, examples, root):
    uploads = shell(examples / "in_memory", root / "samples/bricks.tpc", "bricks.dds").splitlines()
    assert (uploads[0], uploads[-1]) == ("dxt1 256x256, bottom-first, 32768 bytes", "dxt1 1x1, bottom-first, 8 bytes")


def test_an_example_converts_a_folder(shell, reference, examples, root, samples):
    assert shell(examples / "convert_folder", root / "samples", "ours") == f"{len(samples)} converted, 0 failed\n"
    reference("convert", root / "samples", "-o", "theirs", "--to", "png")
    assert tree("ours") == tree("theirs")


def test_pkg_config_gives_the_options_to_build_with(shell, root, installed):
    (entry,) = installed.rglob("retrotex.pc")
    options = shell("pkg-config", "--cflags", "--libs", "retrotex", env={**os.environ, "PKG_CONFIG_PATH": entry.parent})
    shell("g++", "-std=c++20", root / "examples/in_memory.cpp", "-o", "in_memory", *options.split())
    shell("./in_memory", root / "samples/marble.dds", "copy.dds")
    assert same_pixels("copy.dds", root / "samples/marble.dds")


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
