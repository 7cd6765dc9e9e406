"""Python's values as the library takes them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

from . import _core
from ._records import Game, Kind, Role, RowOrder, UsageError

StrPath = str | os.PathLike[str]

OPTION_SPECS = _core.convert_option_specs()
BATCH_OPTION_SPECS = _core.batch_option_specs()
LISTING_NAMES = {*_core.list_option_specs(), "game"}
_ROW_ORDERS = {"top-first": _core.RowOrder.top_first, "bottom-first": _core.RowOrder.bottom_first}


class Options(TypedDict, total=False):
    """The options of `retrotex convert`. None leaves one at its default."""

    to: Kind | None
    format: str | None
    game: Game | None
    quality: Literal["fast", "normal", "best"] | None
    mips: int | Literal["all", "none"] | None
    mip_filter: Literal["box", "lanczos"] | None
    gamma: float | None
    resize: tuple[int, int] | str | None
    max_size: int | None
    flip: bool | None
    dither: Literal["none", "ordered", "diffusion"] | None
    alpha: Literal["keep", "drop", "cutout"] | None
    key: str | None
    alpha_mean: float | None
    level: int | None
    layer: int | None
    sheet: Literal["game", "tga2tpc"] | None
    colours: Mapping[str, int] | str | None


class _Selection(TypedDict, total=False):
    match: str | Sequence[str] | None
    exclude: str | Sequence[str] | None
    role: Mapping[str, Role] | None
    against: StrPath | Sequence[StrPath] | None
    dds_rows: Literal["top", "bottom"] | None
    by_content: bool | None
    strip_suffix: str | Sequence[str] | None


class ListOptions(_Selection, total=False):
    """The options with which every command chooses and reads its inputs."""

    game: Game | None


class CheckOptions(ListOptions, total=False):
    """The options of `retrotex check`."""

    prefer: str | Sequence[str] | None


class BatchOptions(_Selection, Options, total=False):
    """All the options of `retrotex convert`."""

    like: StrPath | None
    split: bool | None
    join: Literal["cube", "flipbook"] | None
    shared_palette: bool | None
    palette: StrPath | None
    swap_aspect: bool | None
    salvage: bool | None
    force: bool | None
    update: bool | None
    prune: bool | None
    prefer: str | Sequence[str] | None
    lower_case: bool | None
    move_originals: StrPath | None
    all: bool | None
    dry_run: bool | None


def option_texts(options: Mapping[str, object], names: Iterable[str] = OPTION_SPECS) -> list[tuple[str, bytes]]:
    """The options as the command line would give them. Only those among `names` are accepted."""
    texts: list[tuple[str, bytes]] = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if name not in names:
            raise UsageError(f"there is no option {keyword!r}")
        value_name, _, repeats = BATCH_OPTION_SPECS[name]
        if not value_name and value not in (True, False, None):
            raise UsageError(f"{keyword} takes True or False, not {value!r}")
        if value is None or (not value_name and not value):
            continue
        if isinstance(value, Mapping):
            pairs = [f"{key}={item}" for key, item in value.items()]
            value = pairs if repeats else ",".join(pairs) or "0=0"  # No colours named still means a tinted picture.
        items = value if repeats and isinstance(value, Iterable) and not isinstance(value, (str, bytes)) else [value]
        texts += [(name, _encode_value(keyword, value_name, item)) for item in items]
    return texts


def _encode_value(keyword: str, value_name: str, value: object) -> bytes:
    if value_name not in ("PATH", "FILE", "DIR"):
        return encode_text("x".join(map(str, value)) if isinstance(value, tuple) else str(value))
    if not isinstance(value, (str, bytes, os.PathLike)):
        raise UsageError(f"{keyword} takes a path, not {value!r}")
    return encode_path(os.fsdecode(value))


def encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def encode_txi(txi: str | bytes | None) -> bytes | None:
    return encode_text(txi) if isinstance(txi, str) else txi


def encode_path(path: StrPath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise UsageError(f"a path cannot hold a NUL: {path!r}")
    return b"./-" if encoded == b"-" else encoded  # To the library, "-" is a standard stream.


def encode_paths(paths: Iterable[StrPath]) -> list[bytes]:
    return [encode_path(path) for path in paths]


def encode_row_order(name: RowOrder | None) -> _core.RowOrder | None:
    if name is None:
        return None
    if name not in _ROW_ORDERS:
        raise UsageError(f"row_order takes one of {', '.join(_ROW_ORDERS)}, not {name!r}")
    return _ROW_ORDERS[name]


def require_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not 0 <= count < 2**32:
            raise UsageError(f"{name} takes a number from 0, not {count}")
