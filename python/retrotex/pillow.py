"""Importing this module lets Pillow open and save the formats "3DF", "TPC", "BIOWARE-DDS" and "PLT"."""

from __future__ import annotations

import os
import warnings
from functools import partial
from pathlib import Path
from typing import IO, Any, ClassVar

from PIL import Image, ImageFile

import retrotex

from ._arguments import Options, encode_text
from ._records import Kind

_START_BYTES = 128


class _TextureFile(ImageFile.ImageFile):
    """Level 0 as RGBA. A cube or a flipbook is one sheet, as `retrotex convert` exports it."""

    kind: ClassVar[Kind]
    extension: ClassVar[str]
    _undecoded: retrotex.Texture | None = None

    @staticmethod
    def could_start(start: bytes) -> bool:
        """Spares most other files from being read whole. The library has the last word."""
        raise NotImplementedError

    def _open(self) -> None:
        texture = self._undecoded = self._identify()
        info = texture.info
        across, down = info.grid if info.layout == "flipbook" else (1, info.layers)
        self._size = (info.width * across, info.height * down)
        setattr(self, "_mode" if hasattr(self, "_mode") else "mode", "RGBA")  # Pillow 10.1 made `mode` read-only.
        self.tile = []
        self.info["original"] = texture
        if info.txi is not None:
            self.info["txi"] = info.txi

    def _identify(self) -> retrotex.Texture:
        """A SyntaxError tells Pillow to try its next format."""
        assert self.fp is not None
        start = self.fp.read(_START_BYTES)
        if not self.could_start(start):
            raise SyntaxError(f"not a {self.format} file")
        path = os.fsdecode(self.filename or "")
        try:
            texture = retrotex.open(path if os.path.isfile(path) else start + self.fp.read())
        except retrotex.Error as error:
            seems_damaged = path.lower().endswith(self.extension) and error.finding.code != "not-a-texture"
            if seems_damaged and not _opens_by_signature(self.fp):
                raise
            raise SyntaxError(str(error)) from error
        is_doubtful = any(finding.severity != "note" for finding in texture.info.findings)
        if texture.info.kind != self.kind or (is_doubtful and _opens_by_signature(self.fp)):
            raise SyntaxError(f"not a {self.format} file")
        return texture

    def load(self) -> Any:
        if self._undecoded is not None:
            texture = self._undecoded
            texels: Any = (texture if texture.info.layers == 1 else texture.convert(to="tga")).decode()
            # Pillow's pixel access cannot write to shared texels, so they are copied.
            self.im = Image.frombuffer("RGBA", self.size, texels, "raw", "RGBA", 0, 1).copy().im
            self.readonly = 0
            self._undecoded = None
            if self._exclusive_fp and self.fp is not None:
                self.fp.close()
            self.fp = None
        return Image.Image.load(self)


class ThreeDfImageFile(_TextureFile):
    format, format_description, kind, extension = "3DF", "3dfx texture", "3df", ".3df"

    @staticmethod
    def could_start(start: bytes) -> bool:
        return start[:3].lower() == b"3df"


class BiowareDdsImageFile(_TextureFile):
    format, format_description, kind, extension = "BIOWARE-DDS", "BioWare DDS texture", "bioware-dds", ".dds"

    @staticmethod
    def could_start(start: bytes) -> bool:
        # Two small sides of 32 bits, and then 3 or 4 channels.
        return start[2:4] + start[6:8] == bytes(4) and start[8:9] in (b"\3", b"\4")


class TpcImageFile(_TextureFile):
    format, format_description, kind, extension = "TPC", "KOTOR texture", "tpc", ".tpc"

    @staticmethod
    def could_start(start: bytes) -> bool:
        if len(start) < _START_BYTES:
            return False
        width, height, encoding, reserved = start[8:10], start[10:12], start[12], start[14:]
        return any(width) and any(height) and 1 <= encoding <= 12 and reserved.count(0) * 2 >= len(reserved)


class PltImageFile(_TextureFile):
    """It opens in a made-up tint for each layer. A grey image is saved as the shade of the original's layers."""

    format, format_description, kind, extension = "PLT", "Neverwinter Nights tintable texture", "plt", ".plt"

    @staticmethod
    def could_start(start: bytes) -> bool:
        return start.startswith(b"PLT V1  ")


_FILE_TYPES = (ThreeDfImageFile, BiowareDdsImageFile, TpcImageFile, PltImageFile)


def _opens_by_signature(file: IO[bytes]) -> bool:
    """Whether one of Pillow's formats that have a signature can decode the file. Ours register none."""
    Image.init()
    try:
        Image.open(file, formats=[name for name, (_, accept) in Image.OPEN.items() if accept]).load()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    return True


def _texture_of(image: Image.Image, txi: str | bytes | None) -> retrotex.Texture:
    if image.mode.startswith(("I", "F")):
        raise OSError(f"cannot write mode {image.mode} as a texture: scale it to 8 bits first")
    has_alpha = image.mode.endswith(("A", "a")) or "transparency" in image.info
    if image.mode == "P" and image.palette is not None:
        has_alpha |= image.palette.mode == "RGBA"
    mode = "RGBA" if has_alpha else "L" if image.mode in ("1", "L") else "RGB"
    texels = (image if image.mode == mode else image.convert(mode)).tobytes()
    return retrotex.from_array(memoryview(texels).cast("B", (image.height, image.width, len(mode))), txi=txi)


def _save(kind: Kind, image: Image.Image, file: IO[bytes], filename: str | bytes) -> None:
    original = image.info.get("original")
    like = original if isinstance(original, retrotex.Texture) else None  # A PNG's text can have any key.
    settings = {"txi": image.info.get("txi"), "like": like, **image.encoderinfo}
    # Pillow's writers pass over the keywords that they do not know, and `format` is Pillow's own.
    options: Any = {name: settings[name] for name in (*Options.__annotations__, "threads") if name in settings}
    options.update(to=kind, format=settings.get("pixel_format"))
    texture = _texture_of(image, settings["txi"])
    if kind == "plt" and like and like.info.kind == "plt" and texture.decode() == like.decode():
        texture = like  # The tints are not in the file, so only an unedited image can be traced back to its layers.
    converted = texture.convert(like=settings["like"], **options)
    file.write(converted.data)
    file.flush()
    for finding in converted.info.findings:
        if finding.severity != "note":
            warnings.warn(str(finding), stacklevel=3)
    _save_txi(converted.info, os.fsdecode(filename))


def _save_txi(info: retrotex.Info, path: str) -> None:
    # Texture.save() would rename its file over the one that Pillow holds open, which Windows refuses.
    if not os.path.isfile(path):
        if info.loose_txi:
            warnings.warn("a stream has no room for the TXI that belongs beside this texture", stacklevel=4)
        return
    existing = retrotex.find(path)[0].txi_path
    if info.txi and (existing or info.loose_txi):
        Path(existing or Path(path).with_suffix(".txi")).write_bytes(encode_text(info.txi))
    elif existing and os.path.getsize(existing):
        warnings.warn(f"the image has no TXI, so the old {existing!r} will apply to it", stacklevel=4)


def _register(file_type: type[_TextureFile]) -> None:
    name = file_type.kind.upper()
    Image.register_open(name, file_type)
    # Pillow's TGA reader has no signature, and those of ICO and CUR are also the sizes of common TPCs.
    Image.ID.remove(name)
    Image.ID.insert(0, name)
    Image.register_save(name, partial(_save, file_type.kind))
    if file_type is not BiowareDdsImageFile:
        Image.register_extension(name, file_type.extension)


for _file_type in _FILE_TYPES:
    _register(_file_type)
