"""Measures retrotex against its peers and its targets, and prints one table."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from . import archives, baseline, batches, mods, operations
from .docs import DOCUMENTED, write_docs
from .processes import PROGRAMS, Job
from .rows import Case, Row
from .table import summary, table
from .workloads import TILE_SIDE, Workloads

START = time.monotonic()


def tell(activity: str) -> None:
    print(f"{time.monotonic() - START:4.0f} s  {activity}", file=sys.stderr)


def scratch_parent() -> Path | None:
    """Memory, where it has room and TMPDIR is not set: some disks take minutes to delete so many files."""
    memory = Path("/dev/shm")
    has_room = memory.is_dir() and shutil.disk_usage(memory).free > 4e9
    return memory if has_room and "TMPDIR" not in os.environ else None


def kernel_rows(picture_folder: Path | None, only: str) -> dict[str, Row]:
    lines = Job([PROGRAMS / "retrotex_bench", *([picture_folder] if picture_folder else []), "--only", only]).run()
    return {fields.pop("path"): Row(**fields) for fields in map(json.loads, lines.splitlines())}


def measured(cases: Iterable[Case], wanted: Iterable[str], outputs: Path) -> dict[str, Row]:
    rows = {}
    for path, measure in cases:
        if any(text in path for text in wanted):
            tell(path)
            rows[path] = measure()
            # Files that stay until they reach the disk take far longer to delete.
            shutil.rmtree(outputs, ignore_errors=True)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="PICTURE_FOLDER", help="PNG files (default: generated)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", action="append", metavar="TEXT", help="measure only rows whose path holds any TEXT")
    choice.add_argument("--write-docs", action="store_true", help="measure and rewrite docs/performance.md's table")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="retrotex-bench-", dir=scratch_parent()) as scratch:
        workloads = Workloads(arguments.folder, Path(scratch))
        if not workloads.tiles:
            parser.error(f"{arguments.folder} holds no PNG of {TILE_SIDE}x{TILE_SIDE} or more")
        tell("kernels")
        wanted = DOCUMENTED if arguments.write_docs else arguments.only or [""]
        rows = {path: row for text in wanted for path, row in kernel_rows(arguments.folder, text).items()}
        for group in (baseline, batches, mods, archives, operations):
            rows |= measured(group.cases(workloads), wanted, workloads.outputs)
    if not rows:
        parser.error(f"no path holds {' or '.join(wanted)}")
    tell("done")
    print(table(rows, padded=True), summary(rows), sep="\n")
    if arguments.write_docs:
        write_docs(rows, arguments.folder)


main()
