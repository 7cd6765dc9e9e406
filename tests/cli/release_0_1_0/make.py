#!/usr/bin/python3
"""Has retrotex 0.1.0 (commit 2212bfd) write files/ from generated pictures, and notes in read.json what it read back.

usage: tests/cli/release_0_1_0/make.py PATH_OF_RETROTEX_0.1.0
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
FIELDS = "kind format width height levels layers layout grid row_order memory_bytes alpha_mean txi".split()
FORMATS = {
    "3df": "rgb332 yiq a8 i8 ai44 p8 argb8332 ayiq8422 rgb565 argb1555 argb4444 ai88 ap88 argb8888",
    "dds": "dxt1 dxt3 dxt5 bc4 bc5 rgba rgb grey grey-alpha",
    "tpc": "dxt1 dxt5 rgba rgb grey",
    "tga": "rgba rgb grey",
    "png": "rgba grey",
}
# The output, the picture, its TXI, and the options.
WRITTEN = [
    *((f"{name}.{kind}", "plain", "", ["--format", name]) for kind in FORMATS for name in FORMATS[kind].split()),
    ("bioware1.dds", "plain", "", ["--game", "nwn", "--format", "dxt1"]),
    ("bioware5.dds", "plain", "decal 1\n", ["--game", "nwn"]),
    ("shiny.tpc", "plain", "envmaptexture CM_Baremetal\n", ["--game", "kotor", "--alpha-mean", "0.25"]),
    ("shiny_export.png", "plain", "envmaptexture CM_Baremetal\nalphamean 0.25\n", []),
    ("one_level.tpc", "plain", "", ["--game", "kotor", "--mips", "none"]),
    ("cube.tpc", "cube", "cube 1\n", ["--sheet", "tga2tpc"]),
    ("sky.dds", "cube", "cube 1\n", ["--sheet", "tga2tpc"]),
    ("flipbook.tpc", "flipbook", "proceduretype cycle\nnumx 2\nnumy 2\nfps 4\n", ["--game", "kotor"]),
    ("nwnee.dds", "plain", "", ["--game", "nwnee"]),
    ("nwnee.hak/wall.dds", "plain", "decal 1\n", ["--game", "nwnee"]),
    ("nwnee.mod/wall.dds", "plain", "", ["--game", "nwnee"]),
    ("nwn.hak/wall.dds", "plain", "", ["--game", "nwn"]),
    ("kotor.erf/wall.tpc", "plain", "decal 1\n", ["--game", "kotor"]),
    ("no_game.hak/wall.dds", "plain", "", []),
    ("no_game.erf/wall.dds", "plain", "", []),
    ("no_game.mod/wall.dds", "plain", "", []),
]


def reading(output_of: Callable[..., str], path: Path, options: list[str], scratch: Path) -> dict[str, Any]:
    """What a program says of a texture, with a digest of all its levels and layers, which it leaves in `scratch`."""
    record = json.loads(output_of("info", path, "--json", *options))
    output_of("convert", path, "-o", f"{scratch}/", "--split", *options)
    digest = hashlib.sha256()
    for surface in sorted(scratch.glob("*.png")):
        digest.update(Image.open(surface).convert("RGBA").tobytes())
    return {field: record[field] for field in FIELDS if field in record} | {"texels": digest.hexdigest()}


def bright_above(width: int, height: int, seed: int) -> np.ndarray:
    """Every channel fades downwards, so each format shows which way up it is."""
    fade = np.linspace(220, 40, height)[:, None, None]
    return (fade + np.random.default_rng(seed).uniform(-30, 30, (height, width, 4))).astype(np.uint8)


def main(program: str) -> None:
    def output_of(*words: object) -> str:
        return subprocess.run([program, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True).stdout

    assert output_of("--version").startswith("retrotex 0.1.0")
    tiles = [bright_above(8, 8, seed) for seed in range(6)]
    pictures = {
        "plain": bright_above(16, 8, 0),
        "cube": np.vstack(tiles),
        "flipbook": np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:4])]),
    }
    shutil.rmtree(HERE / "files", ignore_errors=True)
    lines = []
    for name, picture, txi, options in WRITTEN:
        with tempfile.TemporaryDirectory() as scratch:
            source, output = Path(scratch, "source.png"), HERE / "files" / name
            Image.fromarray(pictures[picture]).save(source)
            if txi:
                source.with_suffix(".txi").write_text(txi)
            output_of("convert", source, output, "-q", *options)
            game = ["--game", "nwnee"] if "nwnee" in options else []
            lines.append(f"{json.dumps(name)}: {json.dumps(reading(output_of, output, game, Path(scratch, 'split')))}")
    (HERE / "read.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
