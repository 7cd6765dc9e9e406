"""The generated part of docs/performance.md, and its chart."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from .chart import chart
from .processes import RETROTEX, ROOT, Job
from .rows import Row
from .table import table
from .workloads import picture_files

START, END = "<!-- scripts/bench --write-docs writes from here -->\n", "<!-- to here -->\n"
# The rows of the page, by a part of their paths.
DOCUMENTED = (
    "dxt1 encode",
    "export, DDS to PNG",
    "to dxt1 with mips",
    "upscales",
    "two threads, TGA",
    "memory, PNG to dxt1, 1 of",
    "mod, check",
    "--update",
    "--watch from",
)


def hardware_line(picture_folder: Path | None) -> str:
    model = re.search(r"Model name:\s*(.*)", Job(["env", "LC_ALL=C", "lscpu"]).run())
    version = Job([RETROTEX, "--version"]).run().strip()
    pictures = f"{len(picture_files(picture_folder))} real pictures" if picture_folder else "generated pictures"
    return f"Measured with {version} on {pictures}, on {os.cpu_count()} cores of {model[1] if model else 'a PC'}."


def write_docs(rows: Mapping[str, Row], picture_folder: Path | None) -> None:
    page, picture = ROOT / "docs/performance.md", ROOT / "docs/images/dxt1-quality.svg"
    before, rest = page.read_text().split(START)
    figures = {path: replace(row, target="") for path, row in rows.items()}
    generated = f"{hardware_line(picture_folder)}\n\n{table(figures, padded=False)}"
    page.write_text(before + START + generated + END + rest.split(END)[1])
    picture.parent.mkdir(exist_ok=True)
    picture.write_text(chart(rows))
