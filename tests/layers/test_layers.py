"""The code keeps to the layers of docs/architecture.md."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RETROTEX", ROOT / "build/bin/retrotex")).resolve().parents[1]

CORE = ["core", "codecs", "imaging", "containers", "archives", "games", "references", "convert", "inspect"]
LAYERS = [*CORE, "platform", "inputs", "outputs", "batch"]
FRONT_ENDS = ["apps", "python", "examples", "include", "src/capi"]

SYSTEM_FUNCTIONS = re.compile(
    r"""_*(
        (f|fd|fre|p|dl)?open(at|dir)? | creat | [fp]?close | [fp]?(read|write)v? | [fl]?seeko? | fflush | f(data)?sync
        | [fl]?x?stat(at|x|v?fs)? | f?access(at)? | read(dir|link) | realpath | getcwd | f?chdir | f?truncate | flock
        | (mk|rm)dir(at)? | (un|sym)?link(at)? | remove | rename(at2?)? | tmpfile | mk[sd]temp | f?chmod | fcntl | ioctl
        | m(un)?map | (posix_)?madvise | mallopt | [gs]etrlimit | socket | syscall
        | v?fork | exec[lv]p?e? | posix_spawnp? | system | wait(pid)? | kill | raise | signal | sigaction | getpid | exit
        | v?f?printf | f?puts | f?putc | putchar | f?getc | fgets | perror | std(in|out|err)
    )(64)?(_2|_chk)?$
    | .*std::(\w+::)*(filesystem::|basic_filebuf|basic_[io]?fstream|(cin|cout|cerr|clog)$)
    | fmt::\w+::vprint""",
    re.VERBOSE,
)


def includes_under(folder):
    """Pairs of a file and the first part of a path that it includes."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".cpp", ".hpp", ".c", ".h") and "node_modules" not in path.parts:
            for part in re.findall(r'^ *# *include *["<]([^/">]+)/', path.read_text(), re.MULTILINE):
                yield path, part


def includes_against_the_layers(root):
    forbidden = {f"src/{layer}": LAYERS[index + 1 :] for index, layer in enumerate(LAYERS)}
    forbidden |= {front_end: LAYERS for front_end in FRONT_ENDS}
    return [
        f"{path.relative_to(root)} includes {part}/"
        for folder, parts in forbidden.items()
        for path, part in includes_under(root / folder)
        if part in [*parts, ".."]
    ]


def symbols(objects, option):
    listing = subprocess.check_output(["nm", "--demangle", "--just-symbols", option, *objects], text=True)
    return set(listing.splitlines())


def calls_out_of_the_core(objects):
    """What these files need from the system, or from the rest of retrotex."""
    needed = symbols(objects, "--undefined-only") - symbols(objects, "--defined-only")
    return sorted(name for name in needed if SYSTEM_FUNCTIONS.match(name) or "retrotex::" in name)


def test_each_folder_of_the_library_has_its_place():
    assert {path.name for path in (ROOT / "src").iterdir() if path.is_dir()} <= {*LAYERS, "capi"}


def test_each_folder_includes_only_those_above_it_and_front_ends_only_public_headers():
    assert includes_against_the_layers(ROOT) == []


def test_the_core_calls_no_file_or_process_function_and_no_other_layer():
    objects = (BUILD / "tests/core_objects.txt").read_text().splitlines()
    assert any("texture.cpp" in path for path in objects)
    assert calls_out_of_the_core(objects) == []


@pytest.mark.parametrize(
    "file, header",
    [("src/codecs/a.cpp", "imaging/gamma.hpp"), ("src/core/a.hpp", "../batch/a.hpp"), ("apps/a.cpp", "core/text.hpp")],
)
def test_a_forbidden_include_is_found(tmp_path, file, header):
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text(f'#include "retrotex/bytes.hpp"\n#include "{header}"\n')
    assert includes_against_the_layers(tmp_path) == [f"{file} includes {header.split('/')[0]}/"]


def test_a_forbidden_call_is_found(tmp_path):
    source = """#include <cstdio>
                #include <cstdlib>
                #include <fstream>
                namespace retrotex { void above(); }
                void f() { std::fopen("a", "r"); std::system("a"); std::ifstream("a"); retrotex::above(); std::malloc(1); }"""
    subprocess.run(["c++", "-xc++", "-c", "-w", "-", "-o", tmp_path / "a.o"], input=source, text=True, check=True)
    found = calls_out_of_the_core([tmp_path / "a.o"])
    assert {"fopen", "system", "retrotex::above()"} <= set(found) and "malloc" not in found
    assert any("basic_ifstream" in name for name in found)
