"""Textures, and the ways to get one."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from . import _core
from ._arguments import (
    Options,
    StrPath,
    encode_path,
    encode_row_order,
    encode_text,
    encode_txi,
    option_texts,
    require_counts,
)
from ._records import Comparison, Error, Finding, Game, Info, Method, Report, RowOrder, UsageError

if TYPE_CHECKING:
    from typing_extensions import Buffer

_COLOUR = _core.MapRole.colour


class Texture:
    """A texture as its file stores it. It never changes, and any thread may use it.

    `threads=0` means one thread for each core. No result depends on their number.
    """

    def __init__(self, stored: _core.Texture, name: str = "", role: _core.MapRole = _COLOUR) -> None:
        self._stored = stored
        self._role = role
        self.name = name
        self.info: Info = stored.info()

    def __repr__(self) -> str:
        info = self.info
        return f"<retrotex.Texture {self.name!r}: {info.kind} {info.format} {info.width}x{info.height} {info.layout}>"

    def __reduce__(self) -> tuple[Any, ...]:
        saved = self.convert()
        reopen = partial(open, txi=saved.info.loose_txi, row_order=saved.info.row_order)
        return reopen, (bytes(saved.data),), {"name": self.name, "_role": self._role}

    def _texture(self) -> _core.Texture:
        return self._stored

    def decode(self, layer: int = 0, level: int = 0, *, threads: int = 0) -> memoryview:
        """One surface as upright RGBA: a read-only view of shape (height, width, 4)."""
        require_counts(layer=layer, level=level, threads=threads)
        texture = self._texture()
        width, height = texture.level_size(level)
        return memoryview(texture.decode(layer, level, threads)).cast("B", (height, width, 4))

    def surface(self, layer: int = 0, level: int = 0) -> memoryview:
        """The stored bytes of one surface, in `info.row_order`."""
        require_counts(layer=layer, level=level)
        return memoryview(self._texture().surface(layer, level))

    def level_size(self, level: int) -> tuple[int, int]:
        """Width and height."""
        require_counts(level=level)
        return self._texture().level_size(level)

    def colour_table(self) -> memoryview | None:
        """The colours of a palette or NCC texture, of shape (256, 4)."""
        colours = self._texture().colour_table()
        return memoryview(colours).cast("B", (len(colours) // 4, 4)) if colours else None

    def convert(
        self, *, like: Texture | StrPath | None = None, threads: int = 0, **options: Unpack[Options]
    ) -> Converted:
        """Converts in memory. `like` is the original to model the result on."""
        require_counts(threads=threads)
        model, role = self._model(like)
        return Converted(_core.convert(self._texture(), option_texts(options), model, role, threads), self)

    def save(
        self,
        path: StrPath,
        *,
        replace: bool = False,
        like: Texture | StrPath | None = None,
        threads: int = 0,
        **options: Unpack[Options],
    ) -> Converted:
        """Converts to the kind that the extension names, and writes the file and its TXI."""
        require_counts(threads=threads)
        encoded = encode_path(path)
        with _about(path):
            model, role = self._model(like)
            saved = _core.save(self._texture(), encoded, option_texts(options), replace, model, role, threads)
        return Converted(saved, self)

    def check(self, game: Game | None = None, *, threads: int = 0) -> tuple[Finding, ...]:
        """What is wrong with the file, its pixels and its TXI, and what would go wrong in `game`."""
        require_counts(threads=threads)
        return _core.check_texture(self._texture(), game, encode_text(self.name), threads)

    def _model(self, like: Texture | StrPath | None) -> tuple[_core.Texture | None, _core.MapRole]:
        if like is None:
            return None, self._role
        original = _opened(like)
        return original._texture(), original._role if self._role == _COLOUR else self._role


class Converted(Texture):
    """The result of a conversion. `data` is its file, and `info.findings` tell what the conversion did."""

    def __init__(self, converted: _core.Converted, source: Texture) -> None:
        self._converted = converted
        self._read_back: _core.Texture | None = None
        self._role = source._role
        self.name = source.name
        self.info = converted.info()
        self.data = memoryview(converted.file())
        self.method: Method = converted.method()

    def _texture(self) -> _core.Texture:
        # Reading a PNG back decodes it, which a caller who only wants `data` should not pay for.
        if self._read_back is None:
            self._read_back = self._converted.read(encode_txi(self.info.loose_txi))
        return self._read_back


class Entry:
    """A texture that find() has listed, and that has not been read."""

    def __init__(self, listed: _core.Input) -> None:
        self._input = listed
        self.path = listed.path()
        self.name = listed.name()
        self.txi_path = listed.txi_path()

    def __repr__(self) -> str:
        return f"<retrotex.Entry {self.path!r}>"

    def describe(self) -> Info:
        """Reads the header and the TXI, but no pixels."""
        with _about(self.path):
            return self._input.describe()

    def open(self, *, row_order: RowOrder | None = None, salvage: bool = False, swap_aspect: bool = False) -> Texture:
        """Reads the texture with its TXI."""
        order = None if row_order is None else encode_row_order(row_order)
        with _about(self.path):
            return Texture(self._input.read(order, salvage, swap_aspect), self.name, self._input.role())


def open(
    source: StrPath | Buffer,
    *,
    txi: str | bytes | None = None,
    name: str = "",
    row_order: RowOrder | None = None,
    salvage: bool = False,
    swap_aspect: bool = False,
) -> Texture:
    """Reads a file, an archive's member or a file's content. Only content takes a loose `txi` and a file `name`."""
    if isinstance(source, (str, os.PathLike)):
        if txi is not None or name:
            raise UsageError("txi and name go with a file's content: a path has its own")
        return _only_entry(source).open(row_order=row_order, salvage=salvage, swap_aspect=swap_aspect)
    # Even a read-only view may show memory that another thread changes.
    content = source if isinstance(source, bytes) else memoryview(source).tobytes()
    order = encode_row_order(row_order or "top-first")
    stored = _core.read(content, encode_text(name), encode_txi(txi), order, salvage, swap_aspect)
    return Texture(stored, os.path.splitext(os.path.basename(name))[0])


def from_array(array: Buffer, *, txi: str | bytes | None = None) -> Texture:
    """Copies a uint8 array, top row first, as a picture: grey, grey and alpha, RGB or RGBA."""
    view = memoryview(array)
    picture = _core.from_array(view, encode_txi(txi))
    channels = view.shape[2] if view.shape and view.ndim == 3 else 1
    if channels % 2 == 0:
        return Texture(picture)
    # Having no alpha differs from being opaque, as `like` then lends its own. A TGA can say so cheaply.
    options = option_texts({"to": "tga", "format": "rgb" if channels == 3 else "grey"})
    return Texture(_core.convert(picture, options, None, _COLOUR, 1).read(encode_txi(txi)))


def find(*paths: StrPath, match: str | Sequence[str] = ()) -> list[Entry]:
    """Lists the textures in files, folders, archives and installs. Opening what could not be listed says why."""
    patterns = [match] if isinstance(match, str) else match
    inputs = _core.list_inputs([encode_path(path) for path in paths], [encode_text(pattern) for pattern in patterns])
    return [Entry(listed) for listed in inputs if listed.is_texture() or listed.has_failed()]


def check(
    *paths: StrPath, game: Game | None = None, against: StrPath | Sequence[StrPath] = (), threads: int = 0
) -> list[Report]:
    """Checks files, folders and archives as a set. Names that their TXIs use are also looked up in `against`."""
    require_counts(threads=threads)
    places = [against] if isinstance(against, (str, os.PathLike)) else against
    return _core.check_paths(list(map(encode_path, paths)), game, list(map(encode_path, places)), threads)


def compare(first: Texture | StrPath, second: Texture | StrPath, *, threads: int = 0) -> Comparison:
    """Compares the upright texels and the settings of two textures of any kinds."""
    require_counts(threads=threads)
    return _core.compare(_opened(first)._texture(), _opened(second)._texture(), threads)


def _opened(texture: Texture | StrPath) -> Texture:
    return texture if isinstance(texture, Texture) else open(texture)


def _only_entry(path: StrPath) -> Entry:
    entries = find(path)
    if len(entries) != 1:
        with _about(path):
            _core.load_texture(encode_path(path))  # It raises, unless just one of the entries is a texture.
    return max(entries, key=lambda entry: entry._input.is_texture())


@contextmanager
def _about(path: StrPath) -> Iterator[None]:
    try:
        yield
    except Error as error:
        error.path = error.path or os.fspath(path)
        raise
