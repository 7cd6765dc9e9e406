#!/usr/bin/python3
"""Paints the textures in samples/ and encodes them with a built retrotex.

usage: scripts/make_samples.py build/bin/retrotex
"""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from PIL import Image

Field = Any  # A NumPy array of floats from 0 to 1, with or without a last axis of channels.
Colour = tuple[int, int, int]

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
random = np.random.default_rng(1997)


def grid(side: int) -> tuple[Field, Field]:
    y, x = (np.mgrid[:side, :side] + 0.5) / side
    return x, y


def noise(side: int, roughness: float = 1.5) -> Field:
    """Noise that tiles, made by shaping the spectrum of white noise."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(side), np.fft.fftfreq(side)))
    frequency[0, 0] = np.inf
    field = np.fft.ifft2(np.fft.fft2(random.normal(size=(side, side))) / frequency**roughness).real
    return (field - field.min()) / np.ptp(field)


def ramp(field: Field, colours: Sequence[Colour]) -> Field:
    stops = np.linspace(0, 1, len(colours))
    return np.stack([np.interp(field, stops, channel) for channel in zip(*colours)], axis=-1) / 255


def lit(colour: Field, height: Field, depth: float) -> Field:
    slope = np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))
    return colour * np.clip(1 + slope * depth, 0.35, 1.6)[..., None]


def mix(under: Field, over: Field, share: Field) -> Field:
    weight = np.clip(share, 0, 1)[..., None]
    return under * (1 - weight) + over * weight


def bricks() -> Field:
    x, y = grid(256)
    row = (y * 8).astype(int)
    along = x * 4 + row % 2 / 2
    edge = np.minimum(np.minimum(along % 1, 1 - along % 1) * 2, np.minimum(y * 8 % 1, 1 - y * 8 % 1))
    height = np.clip((edge + noise(256, 1.1) * 0.14 - 0.12) * 9, 0, 1)
    tone = random.random((8, 4))[row, along.astype(int) % 4] * 0.5 + noise(256, 1.2) * 0.5
    clay = ramp(tone, [(84, 38, 32), (148, 66, 46), (186, 104, 66), (206, 150, 104)])
    mortar = ramp(noise(256, 0.7), [(70, 66, 60), (160, 152, 138)])
    return lit(mix(mortar, clay, height * 2), height + noise(256, 0.9) * 0.7, 0.5)


def marble() -> Field:
    x, y = grid(256)
    veins = np.abs(np.sin((x + y) * 2 * np.pi + noise(256, 1.8) * 14)) ** 0.35
    return ramp(veins * 0.8 + noise(256) * 0.2, [(232, 226, 200), (120, 170, 150), (30, 92, 84), (10, 44, 48)])


def planks() -> Field:
    x, y = grid(128)
    plank = (x * 4).astype(int)
    grain = np.sin(x * 150 + noise(128, 2.2) * 26 + plank * 5) * 0.14 + noise(128, 0.8) * 0.3
    wood = ramp(0.25 + grain + random.random(4)[plank] * 0.3, [(58, 32, 16), (140, 88, 42), (216, 164, 98)])
    height = np.clip(np.minimum(x * 4 % 1, 1 - x * 4 % 1) * 16, 0, 1)
    nails = np.clip((0.024 - np.hypot((x * 4 % 1 - 0.5) / 4, (y * 2 % 1 - 0.5) / 2)) * 120, 0, 1)
    return lit(mix(wood * (0.3 + 0.7 * height)[..., None], np.full(3, 0.42), nails), height + nails, 0.4)


def sunset() -> Field:
    x, y = grid(128)
    sky = ramp(y * 1.35 + noise(128, 2) * 0.14, [(24, 18, 70), (96, 42, 118), (226, 86, 96), (255, 196, 104)])
    picture = mix(sky, np.array([1, 0.95, 0.72]), (0.13 - np.hypot(x - 0.62, y - 0.56)) * 90)
    for base, colour in (0.56, (0.46, 0.2, 0.38)), (0.68, (0.26, 0.12, 0.3)), (0.8, (0.1, 0.06, 0.18)):
        picture = mix(picture, np.array(colour), (y - base - noise(128, 1.7)[0] * 0.24) * 110)
    return picture


def fern() -> Field:
    x, y = grid(256)
    across = np.abs(x - 0.5 - 0.1 * np.sin(y * 3) + 0.05)
    along = y + across * 0.55
    reach = 0.42 * np.sin(np.clip(along - 0.04, 0, 0.96) ** 1.5 * np.pi) ** 0.9
    off_rib = np.abs(along * 17 % 1 - 0.5)
    blade = 0.46 * np.sqrt(np.clip(1 - across / (reach + 1e-6), 0, 1)) * (0.8 + 0.2 * np.sin(across * 190))
    cover = np.maximum((blade - off_rib) * 14, (0.003 + y * 0.006 - across) * 300 * (y > 0.05))
    green = ramp(noise(256) * 0.4 + off_rib * 0.8 + across * 0.6, [(22, 70, 30), (70, 142, 48), (176, 210, 92)])
    return np.dstack([green, np.clip(cover, 0, 1)])


def lava_frames() -> Field:
    first, second = noise(64, 2.1), noise(64, 2.4)
    heat = [(22, 8, 10), (96, 14, 8), (226, 70, 8), (255, 178, 40), (255, 246, 190)]
    phases = np.arange(16) / 16 * 2 * np.pi
    frames = [ramp((1 - np.abs(np.sin(first * 6 + np.sin(second * 5 + phase) * 0.7))) ** 1.3, heat) for phase in phases]
    return np.vstack([np.hstack(frames[row * 4:row * 4 + 4]) for row in reversed(range(4))])


def sky_faces() -> Field:
    """A column of the faces +X, -X, +Y, -Y, +Z, -Z, as tga2tpc lays them out. Z is up."""
    x, y = grid(64)
    s, t, one = 2 * x - 1, 1 - 2 * y, np.ones_like(x)
    faces = [(one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]
    direction = np.vstack([np.dstack(face) for face in faces])
    direction /= np.linalg.norm(direction, axis=-1, keepdims=True)
    waves = random.normal(size=(40, 3)) * np.geomspace(2, 14, 40)[:, None]
    billow = (np.sin(direction @ waves.T + random.random(40) * 7) / np.linalg.norm(waves, axis=1)).sum(-1)
    up = direction[..., 2]
    sky = mix(ramp(up, [(206, 224, 238), (96, 156, 222), (36, 84, 176)]), np.ones(3), billow * up)
    sky = mix(sky, np.array([1, 0.97, 0.82]), (direction @ np.array([0.8, 0, 0.6]) - 0.96) * 40)
    return mix(sky, ramp(0.5 + billow / 5, [(48, 70, 40), (150, 140, 84)]), (billow * 0.06 - up) * 30)


def main(retrotex: str) -> None:
    samples: list[tuple[str, Field, str, list[str]]] = [
        ("bricks.tpc", bricks(), "", []),
        ("lava.tpc", lava_frames(), "proceduretype cycle\nnumx 4\nnumy 4\nfps 12\n", []),
        ("sky.tpc", sky_faces(), "cube 1\n", ["--sheet", "tga2tpc"]),
        ("fern.dds", fern(), "blending punchthrough\nclamp 3\n", ["--game", "nwn"]),
        ("marble.dds", marble(), "", []),
        ("planks.3df", planks(), "", ["--format", "p8"]),
        ("sunset.3df", sunset(), "", ["--format", "yiq", "--dither", "diffusion"]),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for name, field, txi, options in samples:
            picture = Path(scratch, name).with_suffix(".png")
            Image.fromarray(np.round(np.clip(field, 0, 1) * 255).astype(np.uint8)).save(picture)
            if txi:
                picture.with_suffix(".txi").write_text(txi)
            command = [retrotex, "convert", str(picture), str(SAMPLES / name), "--quality", "best", "--force"]
            subprocess.run(command + options, check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
