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

from . import archives, batches, operations
from .docs import write_docs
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
    tell("kernels")
    lines = Job([PROGRAMS / "retrotex_bench", *([picture_folder] if picture_folder else []), "--only", only]).run()
    return {fields.pop("path"): Row(**fields) for fields in map(json.loads, lines.splitlines())}


def measured(cases: Iterable[Case], only: str, outputs: Path) -> dict[str, Row]:
    rows = {}
    for path, measure in cases:
        if only in path:
            tell(path)
            rows[path] = measure()
            # Files that stay until they reach the disk take far longer to delete.
            shutil.rmtree(outputs, ignore_errors=True)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="PICTURE_FOLDER", help="PNG files (default: generated)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", default="", metavar="TEXT", help="measure only the rows whose path holds this")
    choice.add_argument("--write-docs", action="store_true", help="rewrite the figures in docs/performance.md")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="retrotex-bench-", dir=scratch_parent()) as scratch:
        workloads = Workloads(arguments.folder, Path(scratch))
        if not workloads.tiles:
            parser.error(f"{arguments.folder} holds no PNG of {TILE_SIDE}x{TILE_SIDE} or more")
        kernels = kernel_rows(arguments.folder, arguments.only)
        headlines = {path: row for path, row in kernels.items() if row.our_quality is not None}
        others = {path: row for path, row in kernels.items() if path not in headlines}
        headlines |= measured(batches.cases(workloads), arguments.only, workloads.outputs)
        others |= measured(operations.cases(workloads), arguments.only, workloads.outputs)
        headlines |= measured(archives.cases(workloads), arguments.only, workloads.outputs)
    rows = headlines | others
    if not rows:
        parser.error(f'no path holds "{arguments.only}"')
    tell("done")
    print(table(rows, padded=True), summary(rows), sep="\n")
    if arguments.write_docs:
        write_docs(headlines, others, arguments.folder)


main()
