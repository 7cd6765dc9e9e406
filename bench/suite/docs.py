"""The generated part of docs/performance.md, and its chart."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from .chart import chart
from .processes import RETROTEX, ROOT, Job
from .rows import Row
from .table import summary, table
from .workloads import picture_files

START, END = "<!-- scripts/bench --write-docs writes from here -->\n", "<!-- to here -->\n"


def hardware_line(picture_folder: Path | None) -> str:
    model = re.search(r"Model name:\s*(.*)", Job(["env", "LC_ALL=C", "lscpu"]).run())
    version = Job([RETROTEX, "--version"]).run().strip()
    pictures = f"{len(picture_files(picture_folder))} real pictures" if picture_folder else "generated pictures"
    return f"Measured with {version} on {pictures}, on {os.cpu_count()} cores of {model[1] if model else 'a PC'}."


def write_docs(headlines: Mapping[str, Row], others: Mapping[str, Row], picture_folder: Path | None) -> None:
    page, picture = ROOT / "docs/performance.md", ROOT / "docs/images/dxt1-quality.svg"
    before, rest = page.read_text().split(START)
    generated = (
        f"{hardware_line(picture_folder)}\n{summary({**headlines, **others})}\n\n{table(headlines, padded=False)}\n"
        f"<details><summary>Every format and operation</summary>\n\n{table(others, padded=False)}\n</details>\n"
    )
    page.write_text(before + START + generated + END + rest.split(END)[1])
    picture.parent.mkdir(exist_ok=True)
    picture.write_text(chart(headlines))
