"""Python's values as the library takes them."""

import os
from collections.abc import Mapping
from typing import Literal, TypedDict

from . import _core
from ._records import Game, Kind, RowOrder, UsageError

StrPath = str | os.PathLike[str]

OPTION_SPECS = _core.option_specs()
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
    alpha_mean: float | None
    level: int | None
    layer: int | None
    sheet: Literal["game", "tga2tpc"] | None


def option_texts(options: Mapping[str, object]) -> list[tuple[str, bytes]]:
    texts = []
    for keyword, value in options.items():
        name = keyword.replace("_", "-")
        if name not in OPTION_SPECS:
            raise UsageError(f"there is no option {keyword!r}")
        is_switch = not OPTION_SPECS[name][0]
        if is_switch and value not in (True, False, None):
            raise UsageError(f"{keyword} takes True or False, not {value!r}")
        if value is None or (is_switch and not value):
            continue
        texts.append((name, encode_text("x".join(map(str, value)) if isinstance(value, tuple) else str(value))))
    return texts


def encode_text(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def encode_txi(txi: str | bytes | None) -> bytes | None:
    return encode_text(txi) if isinstance(txi, str) else txi


def encode_path(path: StrPath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise UsageError(f"a path cannot hold a NUL: {path!r}")
    return b"./-" if encoded == b"-" else encoded  # To the library, "-" is a standard stream.


def encode_row_order(name: RowOrder) -> _core.RowOrder:
    if name not in _ROW_ORDERS:
        raise UsageError(f"row_order takes one of {', '.join(_ROW_ORDERS)}, not {name!r}")
    return _ROW_ORDERS[name]


def require_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not 0 <= count < 2**32:
            raise UsageError(f"{name} takes a number from 0, not {count}")
