"""The files that whole processes are timed on, made from the given pictures when they are first needed."""

import itertools
import random
import struct
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageChops

from .processes import converting

TILE_SIDE = 256
MOST_DISTINCT_FILES = 200
REPEATED_FILES = 50  # A larger set is made of links to this many.

# The ending of a file that `save` makes, and then the options of each conversion that retrotex makes of that.
Form = tuple[str, ...]
OPAQUE, ALPHA, PNG = ("tga",), ("alpha.tga",), ("png",)
GREY, JPEG, PLT, BC7 = ("grey.tga",), ("jpg",), ("plt",), ("bc7.dds",)
RGBA = ("rgba.dds",)  # Texels in the library's own order, so that reading them is no work.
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


def plt_of(picture: Image.Image) -> bytes:
    """Its layers are patches of about 16 texels."""
    layers = picture.getchannel("R").reduce(16).point(lambda level: level // 26)
    texels = Image.merge("LA", (picture.convert("L"), layers.resize(picture.size, Image.Resampling.NEAREST)))
    return b"PLT V1  " + struct.pack("<4I", 10, 0, *picture.size) + texels.tobytes()


def dds_header(picture: Image.Image, pixel_format: bytes) -> bytes:
    fields = 124, 0x1007, picture.height, picture.width, 0, 0, 1, 32
    return struct.pack("<4s7I44xI28sI16x", b"DDS ", *fields, pixel_format, 0x1000)


def rgba_dds_of(picture: Image.Image) -> bytes:
    masks = (0xFF << shift for shift in (0, 8, 16, 24))
    return dds_header(picture, struct.pack("<7I", 0x41, 0, 32, *masks)) + picture.convert("RGBA").tobytes()


def bc7_of(picture: Image.Image) -> bytes:
    """Random blocks, of all eight modes alike, since no program here encodes BC7."""
    chance, (width, height) = random.Random(1), picture.size
    header = dds_header(picture, struct.pack("<I4s", 4, b"DX10"))
    blocks = ((chance.getrandbits(120) << 1 | 1) << chance.randrange(8) for _ in range(width * height // 16))
    return header + struct.pack("<5I", 98, 3, 0, 1, 0) + b"".join(block.to_bytes(16, "little") for block in blocks)


def save(picture: Image.Image, ending: str, path: Path) -> None:
    if writer := {"plt": plt_of, "bc7.dds": bc7_of, "rgba.dds": rgba_dds_of}.get(ending):
        path.write_bytes(writer(picture))
        return
    if ending == "alpha.tga":
        picture = Image.merge("RGBA", (*picture.split(), ImageChops.invert(picture.getchannel("G"))))
    # ImageMagick 6 reads a TGA upside down unless its top row is first.
    (picture.convert("L") if ending == "grey.tga" else picture).save(path, orientation=1, quality=90)


class Workload:
    """`count` pictures of one size. Each of its forms is a folder with a file for every picture."""

    def __init__(self, tiles: list[Image.Image], scratch: Path, count: int, width: int, height: int = 0) -> None:
        self.tiles, self.count, self.size = tiles, count, (width, height or width)
        self.name = f"{count:,} of {width}x{height or width}"
        self.rgba_megabytes = 4 * width * (height or width) / 1e6
        self.folder = scratch / f"{count}-{width}-{height}"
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
                for index, picture in enumerate(self.pictures):
                    save(picture, form[0], folder / f"{index:05}.{form[0][-3:]}")
        return self.forms[form]


class Enlargement(Workload):
    """The pictures of another workload at four times their width and height, as an upscaler gives them."""

    def __init__(self, originals: Workload) -> None:
        super().__init__([], originals.folder / "enlarged", originals.count, *(4 * side for side in originals.size))
        self.originals = originals

    @cached_property
    def pictures(self) -> list[Image.Image]:
        return [picture.resize(self.size, Image.Resampling.LANCZOS) for picture in self.originals.pictures]


class Workloads:
    def __init__(self, picture_folder: Path | None, scratch: Path) -> None:
        self.tiles, self.scratch = load_tiles(picture_folder), scratch
        self.made: dict[tuple[int, int, int], Workload] = {}
        self.outputs = scratch / "outputs"
        self.our_output, self.peer_output = self.outputs / "ours", self.outputs / "theirs"
        self.small = self.of(1, 64)
        self.large = self.of(1, 4096)
        self.largest_3df = self.of(1, 2048)
        self.many = self.of(10_000, 32)
        self.fewer = self.of(200, 32)
        self.batch = self.of(200, 256)

    def of(self, count: int, width: int, height: int = 0) -> Workload:
        return self.made.setdefault((count, width, height), Workload(self.tiles, self.scratch, count, width, height))
