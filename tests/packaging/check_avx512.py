"""The AVX-512 kernels, on an emulated processor, write what this machine's own write."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from check_same_bytes import ENCODINGS, SAMPLE_CONVERSIONS, art  # noqa: F401
from cli.makers import tree, write


def copy_with_their_libraries(shell, *programs):
    for path in {*map(str, programs), *re.findall(r"(/\S+) \(0x", shell("ldd", *programs))}:
        write(f"guest{path}", Path(path).read_bytes()).chmod(0o755)


def test_the_program_writes_the_same_bytes(shell, reference, root, art):  # noqa: F811
    shutil.copytree(art, "guest/art")
    shutil.copytree(root / "samples", "guest/samples")
    copy_with_their_libraries(shell, os.environ["RETROTEX_REFERENCE"])
    Path("guest/retrotex").symlink_to(os.environ["RETROTEX_REFERENCE"])
    jobs = [("art", options) for options in ENCODINGS] + [("samples", options) for options in SAMPLE_CONVERSIONS]
    # How a PNG is deflated depends on the processor.
    jobs = [(source, options.replace("--to png", "--to tga")) for source, options in jobs]
    lines = ["./retrotex --version"]
    for index, (source, options) in enumerate(jobs):
        reference("convert", f"guest/{source}", "-o", f"out/{index}", *options.split())
        lines.append(f"./retrotex convert {source} -o out/{index} {options} 2>/dev/null")
    write("guest/run", "\n".join([*lines, "cd out", "sha256sum */*"]))

    version, *sums = shell(root / "packaging/emulate-avx512", "guest").splitlines()
    assert version.endswith("(avx512)")
    expected = {f"{hashlib.sha256(content).hexdigest()}  {name}" for name, content in tree("out").items()}
    assert expected and set(sums) == expected


def test_the_tests_that_compare_instruction_sets_pass(shell, root):
    programs = [root / f"build/bin/test_{folder}" for folder in ("codecs", "imaging", "containers")]
    copy_with_their_libraries(shell, *programs)
    write("guest/run", "\n".join(f"{program} --gtest_brief=1; echo status $?" for program in programs))
    output = shell(root / "packaging/emulate-avx512", "guest")
    assert re.findall(r"status (\d+)", output) == ["0"] * len(programs), output
