"""Textures, and the ways to get one."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from . import _core
from ._arguments import (
    LISTING_NAMES,
    ListOptions,
    Options,
    StrPath,
    encode_path,
    encode_paths,
    encode_row_order,
    encode_text,
    encode_txi,
    option_texts,
    require_counts,
)
from ._origin import Origin
from ._records import Comparison, Error, Finding, Game, Info, Method, Purpose, Role, RowOrder, UsageError

if TYPE_CHECKING:
    from typing_extensions import Buffer

PLT_LAYERS = tuple(name for name, _ in _core.plt_layers())
_PLT_PALETTES = {palette for _, palette in _core.plt_layers()}


class ConvertOptions(Options, total=False):
    """What Texture.convert() and Texture.save() take: the options, and the other textures that a conversion uses."""

    role: Role | None
    like: Texture | StrPath | None
    palette: Texture | StrPath | None
    layers: Texture | StrPath | None
    palettes: Mapping[str, Texture] | StrPath | None


class Texture:
    """A texture as its file stores it. It never changes, and any thread may use it.

    `threads=0` means one thread for each core. No result depends on their number.
    """

    def __init__(self, stored: _core.Texture, name: str = "", origin: Origin | None = None) -> None:
        self._stored = stored
        self._origin = origin
        self._layers: Texture | None = None
        self.name = name
        self.info: Info = stored.info()

    def __repr__(self) -> str:
        info = self.info
        return f"<retrotex.Texture {self.name!r}: {info.kind} {info.format} {info.width}x{info.height} {info.layout}>"

    def __reduce__(self) -> tuple[Any, ...]:
        saved = _core.convert(self._texture(), [], _core.Context(), 0)
        info = saved.info()
        reopen = partial(open, txi=info.loose_txi)
        if info.row_order_source not in ("header", "mark", "guess"):
            reopen = partial(reopen, row_order=info.row_order)
        origin = self._origin and self._origin.detached(self._texture())
        state = {"name": self.name, "_origin": origin, "_layers": self._layer_picture()}
        return reopen, (bytes(memoryview(saved.file())),), state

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

    def plt_planes(self) -> tuple[memoryview, memoryview]:
        """A PLT's shades, and its numbers in PLT_LAYERS. Each has the shape (height, width), top row first."""
        shape = self.info.height, self.info.width
        shades, layers = (memoryview(self._texture().plt_plane(wants_layers)) for wants_layers in (False, True))
        return shades.cast("B", shape), layers.cast("B", shape)

    def purpose(self) -> Purpose:
        """What the texture is for. This reads the models and tables that were listed with it."""
        return self._origin.purpose(self._texture()) if self._origin else Purpose("surface", "it has no name", ())

    def convert(self, *, threads: int = 0, **options: Unpack[ConvertOptions]) -> Converted:
        """Converts in memory. `like` is the original to model the result on."""
        require_counts(threads=threads)
        texts, context = self._request(options)
        return Converted(_core.convert(self._texture(), texts, context, threads), self)

    def save(
        self, path: StrPath, *, replace: bool = False, threads: int = 0, **options: Unpack[ConvertOptions]
    ) -> Converted:
        """Converts to the kind that the extension names, and writes the file with its TXI and layer picture."""
        require_counts(threads=threads)
        encoded = encode_path(path)
        with _about(path):
            texts, context = self._request(options)
            return Converted(_core.save(self._texture(), encoded, texts, replace, context, threads), self)

    def check(self, game: Game | None = None, *, threads: int = 0) -> tuple[Finding, ...]:
        """What is wrong with the file, its pixels and its TXI, and what would go wrong in `game`."""
        require_counts(threads=threads)
        return _core.check_texture(self._texture(), game, encode_text(self.name), threads)

    def _layer_picture(self) -> Texture | None:
        return self._layers

    def _request(self, options: ConvertOptions) -> tuple[list[tuple[str, bytes]], _core.Context]:
        others = ("role", "like", "palette", "layers", "palettes")
        texts = option_texts({name: value for name, value in options.items() if name not in others})
        like, palette, layers = options.get("like"), options.get("palette"), options.get("layers")
        if isinstance(layers, (str, os.PathLike)):
            # A listing takes NAME.layers.png for a part of its shade picture, and not for a texture.
            layers = open(Path(layers).read_bytes())
        original = None if like is None else opened(like)
        # An array has no name, so it is for whatever its original is for.
        origin = self._origin or (original._origin if original else None)
        context = origin.context(options) if origin else _core.Context()
        context.role = options.get("role") or context.role
        context.like = _stored(original)
        context.palette = _stored(palette)
        context.layers = _stored(self._layer_picture() if layers is None else layers)
        context.plt_palettes = _plt_palettes(options.get("palettes") or {})
        return texts, context


class Converted(Texture):
    """The result of a conversion. `data` is its file, and `info.findings` tell what the conversion did."""

    def __init__(self, converted: _core.Converted, source: Texture) -> None:
        self._converted = converted
        self._read_back: _core.Texture | None = None
        self._origin = source._origin
        self.name = source.name
        self.info = converted.info()
        self.data = memoryview(converted.file())
        self.method: Method = converted.method()
        self.layers_data = memoryview(converted.layers_picture()) or None

    def _layer_picture(self) -> Texture | None:
        return None if self.layers_data is None else open(self.layers_data)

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

    def purpose(self) -> Purpose:
        """What the texture is for. The first call reads the models and tables of all that find() was given."""
        with _about(self.path):
            return self._input.purpose(None)

    def open(self, *, row_order: RowOrder | None = None, salvage: bool = False, swap_aspect: bool = False) -> Texture:
        """Reads the texture with its TXI."""
        return self._open(self._input, row_order, salvage, swap_aspect)

    def _open(self, kept: _core.Input | None, row_order: RowOrder | None, salvage: bool, swap_aspect: bool) -> Texture:
        order = encode_row_order(row_order)
        with _about(self.path):
            stored, layers = self._input.read(order, salvage, swap_aspect), self._input.read_layers()
        origin = Origin(os.path.abspath(self.path), self._input.role_without_references(stored), kept)
        texture = Texture(stored, self.name, origin)
        texture._layers = Texture(layers) if layers else None
        return texture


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
        return _only_entry(source)._open(None, row_order, salvage, swap_aspect)
    # Even a read-only view may show memory that another thread changes.
    content = source if isinstance(source, bytes) else memoryview(source).tobytes()
    stored = _core.read(content, encode_text(name), encode_txi(txi), encode_row_order(row_order), salvage, swap_aspect)
    named = _core.Input(encode_text(name))
    origin = Origin(name, named.role_without_references(stored), named) if name else None
    return Texture(stored, named.name(), origin)


def from_array(array: Buffer, *, txi: str | bytes | None = None) -> Texture:
    """Copies a uint8 array, top row first, as a picture: grey, grey and alpha, RGB or RGBA."""
    view = memoryview(array)
    picture = _core.from_array(view, encode_txi(txi))
    channels = view.shape[2] if view.shape and view.ndim == 3 else 1
    if channels % 2 == 0:
        return Texture(picture)
    # Having no alpha differs from being opaque, as `like` then lends its own. A TGA can say so cheaply.
    options = option_texts({"to": "tga", "format": "rgb" if channels == 3 else "grey"})
    return Texture(_core.convert(picture, options, _core.Context(), 1).read(encode_txi(txi)))


def from_plt_planes(shades: Buffer, layers: Buffer, *, txi: str | bytes | None = None) -> Converted:
    """Makes a PLT of two uint8 arrays such as Texture.plt_planes() gives."""
    shape, layers_shape = memoryview(shades).shape, memoryview(layers).shape
    if not shape or len(shape) != 2 or layers_shape != shape:
        raise UsageError(f"shades and layers must have the same shape, (height, width), not {shape} and {layers_shape}")
    return from_array(shades, txi=txi).convert(to="plt", layers=Texture(_core.layer_picture(memoryview(layers))))


def find(*paths: StrPath, **options: Unpack[ListOptions]) -> list[Entry]:
    """Lists the textures in files, folders, archives and installs. Opening what could not be listed says why."""
    inputs = _core.list_inputs(encode_paths(paths), option_texts(options, LISTING_NAMES))
    return [Entry(listed) for listed in inputs if listed.is_texture() or listed.has_failed()]


def compare(first: Texture | StrPath, second: Texture | StrPath, *, threads: int = 0) -> Comparison:
    """Compares the upright texels and the settings of two textures of any kinds."""
    require_counts(threads=threads)
    return _core.compare(opened(first)._texture(), opened(second)._texture(), threads)


def opened(texture: Texture | StrPath) -> Texture:
    return texture if isinstance(texture, Texture) else open(texture)


def _stored(texture: Texture | StrPath | None) -> _core.Texture | None:
    return None if texture is None else opened(texture)._texture()


def _plt_palettes(palettes: Mapping[str, Texture] | StrPath) -> dict[str, _core.Texture]:
    if not isinstance(palettes, Mapping):
        palettes = {
            entry.name: entry.open()
            for entry in find(palettes)
            if entry.name.lower() in _PLT_PALETTES or not entry._input.is_texture()  # Opening that says what failed.
        }
    return {name.lower(): palette._texture() for name, palette in palettes.items()}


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
