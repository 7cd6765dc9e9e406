"""Pictures and archives for tests, made and read without the product."""

import io
import os
import struct
from pathlib import Path

import numpy as np
from PIL import Image

RED = (255, 0, 0, 255)
BLUE = (0, 0, 255, 255)
TYPES = {"tga": 3, "plt": 6, "txt": 10, "mdl": 2002, "txi": 2022, "dds": 2033, "mtr": 2072, "png": 2080, "tpc": 3007}


def natural(width=16, height=16, seed=1, alpha=False):
    """Gradients with grain. The same arguments give the same picture."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[0:height, 0:width]
    channels = [
        128 + 100 * np.sin(x * across + y * down + phase) + random.normal(0, 4, (height, width))
        for across, down, phase in random.uniform(-0.2, 0.2, (4 if alpha else 3, 3)) * (1, 1, 15)
    ]
    return Image.fromarray(np.dstack(channels).clip(0, 255).astype(np.uint8))


def flat(colour=RED, width=16, height=16):
    return Image.new("RGBA", (width, height), colour)


def red_over_blue(width=16, height=16):
    image = flat(BLUE, width, height)
    image.paste(RED, (0, 0, width, height // 2))
    return image


def encoded(image, extension):
    """The bytes of a PNG, a TGA or an uncompressed standard DDS."""
    file = io.BytesIO()
    image.save(file, extension.upper())
    return file.getvalue()


def tpc(image, txi=b""):
    """The bytes of an uncompressed TPC with one level."""
    header = struct.pack("<IfHHBB114x", 0, 1.0, image.width, image.height, 4, 1)
    return header + np.flipud(np.asarray(image.convert("RGBA"))).tobytes() + txi


def write(path, content):
    """Writes bytes or text, making folders as needed."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def picture(path, image=None):
    """Saves a picture in the kind that the extension names."""
    image = natural() if image is None else image
    extension = Path(path).suffix[1:].lower()
    return write(path, tpc(image) if extension == "tpc" else encoded(image, extension))


def pixels(source):
    """The RGBA array of a picture, a path or a file's bytes."""
    if not isinstance(source, Image.Image):
        source = Image.open(io.BytesIO(source if isinstance(source, bytes) else Path(source).read_bytes()))
    return np.asarray(source.convert("RGBA"))


def same_pixels(first, second):
    return np.array_equal(pixels(first), pixels(second))


def tree(folder="."):
    """The bytes of every file below a folder, hidden ones too, by relative path."""
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(Path(folder).rglob("*")) if p.is_file()}


def names(folder="."):
    return sorted(tree(folder))


def age(path, seconds):
    """Dates a file's last change back."""
    modified = os.stat(path).st_mtime - seconds
    os.utime(path, (modified, modified))


def _resources(members):
    """Members are a dict or a list of pairs, from "NAME.EXT" to bytes."""
    for file_name, content in members.items() if isinstance(members, dict) else members:
        name, extension = file_name.rsplit(".", 1)
        yield os.fsencode(name), TYPES[extension], content


def erf(path, members, signature=None, description=b""):
    resources = list(_resources(members))
    descriptions = struct.pack("<II", 0, len(description)) + description if description else b""
    keys_at = 160 + len(descriptions)
    places_at = keys_at + 24 * len(resources)
    offset = places_at + 8 * len(resources)
    signature = signature or Path(path).suffix[1:].upper().encode() + b" V1.0"
    fields = (bool(description), len(descriptions), len(resources), 160, keys_at, places_at, 104, 7, 99)
    keys, places = [], []
    for index, (name, type_, content) in enumerate(resources):
        keys.append(struct.pack("<16sIHH", name, index, type_, 0))
        places.append(struct.pack("<II", offset, len(content)))
        offset += len(content)
    header = struct.pack("<8s9I116x", signature, *fields)
    return write(path, b"".join([header, descriptions, *keys, *places, *(content for *_, content in resources)]))


def erf_members(path):
    """The ("NAME.EXT", bytes) pairs of an ERF, in its own order."""
    data = Path(path).read_bytes()
    count, _, keys_at, places_at = struct.unpack_from("<4I", data, 16)
    extensions = {type_: extension for extension, type_ in TYPES.items()}
    layout = struct.Struct("<32sIH2x" if data[4:8] == b"V1.1" else "<16sIH2x")
    members = []
    for index in range(count):
        name, _, type_ = layout.unpack_from(data, keys_at + layout.size * index)
        offset, size = struct.unpack_from("<II", data, places_at + 8 * index)
        name = os.fsdecode(name.split(b"\0")[0])
        members.append((f"{name}.{extensions.get(type_, type_)}", data[offset : offset + size]))
    return members


def bif(path, members):
    resources = list(_resources(members))
    offset = 20 + 16 * len(resources)
    table = []
    for index, (_, type_, content) in enumerate(resources):
        table.append(struct.pack("<4I", index, offset, len(content), type_))
        offset += len(content)
    header = struct.pack("<8s3I", b"BIFFV1  ", len(resources), 0, 20)
    return write(path, b"".join([header, *table, *(content for *_, content in resources)]))


def key(path, bifs):
    """`bifs` maps each BIF's path, as the KEY spells it, to its members. The BIFs themselves are not written."""
    offset = 64 + 12 * len(bifs)
    records, paths, entries = [], [], []
    for number, (bif_path, members) in enumerate(bifs.items()):
        paths.append(bif_path.encode() + b"\0")
        records.append(struct.pack("<IIHH", 0, offset, len(paths[-1]), 1))
        offset += len(paths[-1])
        for index, (name, type_, _) in enumerate(_resources(members)):
            entries.append(struct.pack("<16sHI", name, type_, number << 20 | index))
    header = struct.pack("<8s6I32x", b"KEY V1  ", len(bifs), len(entries), 64, offset, 104, 7)
    return write(path, b"".join([header, *records, *paths, *entries]))
