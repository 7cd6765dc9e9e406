"""The C library of an install or a package, through the examples that its page shows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cli.makers import picture, pixels, tree, write

IS_WINDOWS = bool(os.environ.get("RETROTEX_UNDER_WINE"))
linux_only = pytest.mark.skipif(IS_WINDOWS, reason="it needs the sanitizer or the Python of Linux")
STRICT_C99 = "-std=c99 -pedantic -Wall -Wextra -Werror"
LEAKED = 99


@pytest.fixture(scope="module")
def library(installed):
    (path,) = installed.rglob("retrotex_c.dll" if IS_WINDOWS else "libretrotex_c.so")
    return path


@pytest.fixture(scope="module")
def example(build_project, root, installed, library):
    """The command that runs the C example. On Linux, ASan watches every allocation, the library's too."""
    system = ["--toolchain", root / "packaging/toolchains/windows.cmake"] if IS_WINDOWS else []
    flags = STRICT_C99 if IS_WINDOWS else f"{STRICT_C99} -fsanitize=address"
    built = build_project(root / "examples/c", *system, f"-DCMAKE_PREFIX_PATH={installed}", f"-DCMAKE_C_FLAGS={flags}")
    if IS_WINDOWS:
        shutil.copy(library, built)
    return ["wine", built / "convert_texture.exe"] if IS_WINDOWS else [built / "convert_texture"]


@pytest.fixture(scope="module")
def python_leaks(shell):
    """Runs Python under ASan, and tells whether the library leaked. Python's own leaks are not ours to judge."""
    preloaded = [shell("g++", f"-print-file-name={name}").strip() for name in ("libasan.so", "libstdc++.so")]
    environment = {**os.environ, "LD_PRELOAD": " ".join(preloaded), "LSAN_OPTIONS": "exitcode=0"}

    def run_python(*arguments):
        done = subprocess.run([sys.executable, "-B", *arguments], env=environment, capture_output=True, text=True)
        assert done.returncode == 0 and "ERROR: AddressSanitizer" not in done.stderr, done.stderr
        return "libretrotex" in done.stderr

    return run_python


def test_it_exports_the_functions_of_its_header_and_nothing_else(shell, installed, library):
    (header,) = installed.rglob("retrotex.h")
    declared = re.findall(r"^RETROTEX_C_API .*?(\w+)\(", header.read_text(), re.MULTILINE)
    if IS_WINDOWS:
        headers = shell("x86_64-w64-mingw32-objdump", "-p", library)
        exported = re.findall(r"^\t\[ *\d+\] (\S+)$", headers, re.MULTILINE)
        assert not re.search("DLL Name: lib", headers)
    else:
        exported = shell("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    assert declared and sorted(exported) == sorted(declared)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("fern.dds", ["game=kotor"]),
        ("marble.dds", ["game=nwnee", "flip", "max-size=64"]),
        ("marble.dds", ["to=tpc", "dds-rows=bottom"]),
        ("sky.tpc", ["to=png"]),
        ("planks.3df", ["format=yiq", "dither=ordered"]),
        ("is_fire.png", ["game=nwn"]),
    ],
)
def test_the_c_example_gets_the_programs_bytes(shell, reference, example, root, name, options):
    shutil.copytree(root / "samples", "in")
    picture("in/is_fire.png")
    Path("ours").mkdir()
    shell(*example, f"in/{name}", f"ours/{Path(name).stem}", *options)
    reference("convert", f"in/{name}", "-o", "theirs", *(f"--{option}" for option in options))
    assert tree("ours") == tree("theirs")


def test_the_c_example_shows_what_pillow_sees(shell, example, root):
    shutil.copy(root / "samples/marble.dds", "in.dds")
    write("in.txi", "Blending additive\r\n")
    lines = shell(*example, "in.dds", "out").splitlines()
    assert lines[1:3] == ["blending: additive", "top left: {} {} {} {}".format(*pixels("in.dds")[0, 0])]


@pytest.mark.parametrize(("option", "status", "words"), [("to=png", 1, "level 0"), ("to=gif", 2, "--to takes one of")])
def test_a_failure_reaches_c_as_a_result(example, root, option, status, words):
    write("cut.tpc", (root / "samples/bricks.tpc").read_bytes()[:1000])
    environment = {**os.environ, "ASAN_OPTIONS": f"exitcode={LEAKED}"}
    done = subprocess.run([*example, "cut.tpc", "out", option], env=environment, capture_output=True, text=True)
    assert done.returncode == status and words in done.stderr


@linux_only
def test_ctypes_gets_the_programs_bytes_and_leaks_nothing(python_leaks, reference, root, library):
    script, sample = root / "examples/c/with_ctypes.py", root / "samples/lava.tpc"
    assert not python_leaks(script, library, sample, "ours.tpc", "format=dxt5", "max-size=32")
    reference("convert", sample, "theirs.tpc", "--format=dxt5", "--max-size=32")
    assert Path("ours.tpc").read_bytes() == Path("theirs.tpc").read_bytes()


@linux_only
@pytest.mark.parametrize("forgets_to_free", [False, True])
def test_a_failure_through_ctypes_leaks_only_if_nothing_is_freed(python_leaks, root, library, forgets_to_free):
    script = f"""
import runpy
library = runpy.run_path({str(root / "examples/c/with_ctypes.py")!r})["Library"]({str(library)!r})
if {forgets_to_free}:
    library.free = lambda kind, handle: None
for _ in range(1000):
    try:
        library.convert(b"", "a.tpc", {{"to": "png"}})
        raise SystemExit("an empty file was converted")
    except RuntimeError as error:
        assert error.args[0] == 1 and error.args[1].startswith("empty-file: ")
"""
    assert python_leaks("-c", script) == forgets_to_free
