"""The files that whole processes are timed on, made from the given pictures when they are first needed."""

import itertools
import random
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageChops

from .processes import converting

TILE_SIDE = 256
MOST_DISTINCT_FILES = 200
REPEATED_FILES = 50  # A larger set is made of links to this many.

# png, tga or alpha.tga, which Pillow writes, and then the options of each conversion that retrotex makes of that.
Form = tuple[str, ...]
OPAQUE, ALPHA, PNG = ("tga",), ("alpha.tga",), ("png",)
DDS, TPC = ("tga", "--to dds"), ("tga", "--to tpc")


def generated_tile(seed: int) -> Image.Image:
    """Blotches at several scales, with grain."""
    chance = random.Random(seed)

    def noise(mode: str, cells: int) -> Image.Image:
        coarse = Image.frombytes(mode, (cells, cells), chance.randbytes(cells * cells * len(mode)))
        return coarse.resize((TILE_SIDE, TILE_SIDE), Image.Resampling.BICUBIC).convert("RGB")

    tile = noise("RGB", 6)
    for mode, cells, share in (("L", 16, 0.5), ("L", 64, 0.2), ("L", 256, 0.05), ("RGB", 256, 0.015)):
        tile = Image.blend(tile, noise(mode, cells), share)
    return tile


def cut(picture: Image.Image, side: int) -> Iterator[Image.Image]:
    for top, left in itertools.product(range(picture.height // side), range(picture.width // side)):
        yield picture.crop((left * side, top * side, (left + 1) * side, (top + 1) * side))


def picture_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.[pP][nN][gG]"))


def load_tiles(folder: Path | None) -> list[Image.Image]:
    if folder is None:
        return [generated_tile(seed) for seed in range(50)]
    pictures = (Image.open(path).convert("RGBA").convert("RGB") for path in picture_files(folder))
    tiles = [tile for picture in pictures for tile in cut(picture, TILE_SIDE)]
    random.Random(1).shuffle(tiles)
    return tiles


class Workload:
    """`count` pictures of one size. Each of its forms is a folder with a file for every picture."""

    def __init__(self, tiles: list[Image.Image], scratch: Path, count: int, width: int, height: int = 0) -> None:
        self.tiles, self.count, self.size = tiles, count, (width, height or width)
        self.name = f"{count:,} of {width}x{height or width}"
        self.rgba_megabytes = 4 * width * (height or width) / 1e6
        self.folder = scratch / f"{count}-{width}"
        self.forms: dict[Form, Path] = {}

    @cached_property
    def pictures(self) -> list[Image.Image]:
        """Small ones are corners of tiles, and large ones are mosaics."""
        tiles = itertools.cycle(self.tiles)
        count = self.count if self.count <= MOST_DISTINCT_FILES else REPEATED_FILES
        pictures = [Image.new("RGB", self.size) for _ in range(count)]
        for picture in pictures:
            for corner in itertools.product(*(range(0, side, TILE_SIDE) for side in self.size)):
                picture.paste(next(tiles), (corner[0], corner[1]))
        return pictures

    def files(self, form: Form) -> Path:
        distinct = self.distinct(form)
        if self.count <= MOST_DISTINCT_FILES:
            return distinct
        folder = distinct.with_name(f"{distinct.name}-repeated")
        if not folder.exists():
            folder.mkdir()
            for index, path in zip(range(self.count), itertools.cycle(sorted(distinct.iterdir()))):
                (folder / f"{index:05}{path.suffix}").hardlink_to(path)
        return folder

    def distinct(self, form: Form) -> Path:
        if form not in self.forms:
            folder = self.forms[form] = self.folder / str(len(self.forms))
            folder.mkdir(parents=True)
            if len(form) > 1:
                converting(self.distinct(form[:-1]), folder, form[-1].split(), threads=2).run()
            else:
                self.save(form[0], folder)
        return self.forms[form]

    def save(self, source: str, folder: Path) -> None:
        for index, picture in enumerate(self.pictures):
            if source == "alpha.tga":
                picture = Image.merge("RGBA", (*picture.split(), ImageChops.invert(picture.getchannel("G"))))
            # ImageMagick 6 reads a TGA upside down unless its top row is first.
            picture.save(folder / f"{index:05}.{source[-3:]}", orientation=1)


class Workloads:
    def __init__(self, picture_folder: Path | None, scratch: Path) -> None:
        self.tiles, self.scratch = load_tiles(picture_folder), scratch
        self.outputs = scratch / "outputs"
        self.our_output, self.peer_output = self.outputs / "ours", self.outputs / "theirs"
        self.small = self.of(1, 64)
        self.large = self.of(1, 4096)
        self.largest_3df = self.of(1, 2048)
        self.many = self.of(10_000, 32)
        self.fewer = self.of(200, 32)
        self.batch = self.of(200, 256)

    def of(self, count: int, width: int, height: int = 0) -> Workload:
        return Workload(self.tiles, self.scratch, count, width, height)
