import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import retrotex


def test_the_package_is_installed_typed_and_of_the_programs_version(root, cli):
    folder = Path(retrotex.__file__).parent
    assert root not in folder.parents and (folder / "py.typed").exists()
    assert importlib.metadata.version("retrotex") == retrotex.__version__
    assert retrotex.__version__.encode() in cli("--version")


def test_it_needs_no_other_package():
    script = """
import retrotex
picture = retrotex.from_array(memoryview(b"abcdef").cast("B", (1, 2, 3)))
print(bytes(picture.convert(to="png").decode()), retrotex.open(bytes(picture.convert().data)).info.width)
"""
    # -S leaves out site-packages.
    output = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=Path(retrotex.__file__).parents[1])
    assert output.decode().strip() == r"b'abc\xffdef\xff' 2"


def test_the_examples_in_the_manual_run(root):
    examples = re.findall(r"^```python\n(.*?)^```", (root / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)
    subprocess.run([sys.executable, "-c", "\n".join(examples)], check=True)
    assert Path("out/art/planks.png").exists() and Path("out/teal.dds").exists()


def test_the_stub_names_what_the_module_has():
    stub = Path(retrotex.__file__).with_name("_core.pyi").read_text()
    declared = re.findall(r"^(?:def|class) (\w+)", stub, re.MULTILINE)
    assert sorted(declared) == [name for name in dir(retrotex._core) if not name.startswith("_")]
