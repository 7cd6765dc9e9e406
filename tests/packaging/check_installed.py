"""What `cmake --install` gives, outside the checkout: the program, and a library that other projects can use."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from cli.makers import picture, same_pixels, tree, write


@pytest.fixture(scope="module")
def examples(build_project, root, installed):
    return build_project(root / "examples", f"-DCMAKE_PREFIX_PATH={installed}")


def test_the_program_runs_from_the_prefix(shell, installed, root):
    shell(installed / "bin/retrotex", "convert", root / "samples/marble.dds", "marble.png")
    assert same_pixels("marble.png", root / "samples/marble.dds")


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


def test_an_example_tells_roles_and_references_and_mends_a_mod(shell, examples):
    picture("mod/bumps.tga")
    write("mod/wall.mtr", "texture0 bricks\ntexture1 bumps\n")
    write("mod/bumps.txi.txt", "decal 1\r\n")
    assert shell(examples / "whole_mod", "roles", "mod") == "bumps: normal, since wall.mtr has it as a normal map\n"
    references = shell(examples / "whole_mod", "references", "mod").splitlines()
    assert references == ["wall.mtr: bricks, drawn", "wall.mtr: bumps, normal-map"]
    assert "bumps.txi.txt" in shell(examples / "whole_mod", "fix", "mod", "backup")
    assert Path("mod/bumps.txi").read_bytes() == b"decal 1\r\n"


def test_an_example_watches_until_ctrl_c(examples, program):
    picture("mod/wall.png")
    command = ["env", "--default-signal", "timeout", "--foreground", "60", examples / "whole_mod", "watch", "mod", "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        first = watcher.stdout.readline()
        picture("floor.png").rename("mod/floor.png")
        second = watcher.stdout.readline()
        watcher.send_signal(signal.SIGINT)
    assert (first, second, watcher.returncode) == ("mod/wall.png: converted\n", "mod/floor.png: converted\n", 0)
    assert list(tree("out")) == ["floor.dds", "wall.dds"]


def test_pkg_config_gives_the_options_to_build_with(shell, root, installed):
    (entry,) = installed.rglob("retrotex.pc")
    options = shell("pkg-config", "--cflags", "--libs", "retrotex", env={**os.environ, "PKG_CONFIG_PATH": entry.parent})
    shell("g++", "-std=c++20", root / "examples/in_memory.cpp", "-o", "in_memory", *options.split(),
          f"-Wl,-rpath,{entry.parents[1]}")
    shell("./in_memory", root / "samples/marble.dds", "copy.dds")
    assert same_pixels("copy.dds", root / "samples/marble.dds")


def test_a_project_may_ask_for_the_package_and_do_without(shell, installed):
    if not any(installed.rglob("libretrotex.a")):
        pytest.skip("a shared library needs no other package")
    Path("CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.25)
        project(engine CXX)
        find_package(retrotex QUIET)
        message(STATUS "found=${retrotex_FOUND} ${retrotex_NOT_FOUND_MESSAGE}")""")
    output = shell("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={installed}", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON")
    assert "found=0" in output and "not found: fmt" in output
