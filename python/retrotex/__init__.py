"""Reads, writes, converts and checks 3DF, DDS and TPC textures. Import retrotex.pillow to teach Pillow the same."""

from . import _core
from ._arguments import Options
from ._records import Comparison, Error, Finding, Info, Report, UsageError
from ._texture import Converted, Entry, Texture, check, compare, find, from_array, open

__version__ = _core.version()

__all__ = [
    "Comparison",
    "Converted",
    "Entry",
    "Error",
    "Finding",
    "Info",
    "Options",
    "Report",
    "Texture",
    "UsageError",
    "check",
    "compare",
    "find",
    "from_array",
    "open",
]
