"""What a measurement gives: one row of the table."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    unit: str
    ours: float
    library: float | None = None  # The same work on files that are already in memory.
    peer_name: str = ""
    peer: float | None = None
    ratio: float | None = None  # Above 1 where we are the faster.
    our_quality: float | None = None
    peer_quality: float | None = None
    quality_unit: str = "dB"
    target: str = ""
    met: bool = False


# The path that names a row, and how to measure it.
Case = tuple[str, Callable[[], Row]]
