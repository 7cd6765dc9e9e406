"""Reads, writes, converts and checks 3DF, DDS, TPC and PLT textures. Import retrotex.pillow to teach Pillow too."""

from . import _core
from ._arguments import BatchOptions, CheckOptions, ListOptions, Options
from ._mods import check, convert_batch, fix, portrait, references, watch
from ._records import (
    Batch,
    Comparison,
    Error,
    Finding,
    Info,
    Purpose,
    Record,
    Reference,
    Referrer,
    Report,
    Summary,
    UsageError,
)
from ._texture import (
    PLT_LAYERS,
    Converted,
    ConvertOptions,
    Entry,
    Texture,
    compare,
    find,
    from_array,
    from_plt_planes,
    open,
)

__version__ = _core.version()

__all__ = [
    "Batch",
    "BatchOptions",
    "CheckOptions",
    "Comparison",
    "ConvertOptions",
    "Converted",
    "Entry",
    "Error",
    "Finding",
    "Info",
    "ListOptions",
    "Options",
    "PLT_LAYERS",
    "Purpose",
    "Record",
    "Reference",
    "Referrer",
    "Report",
    "Summary",
    "Texture",
    "UsageError",
    "check",
    "compare",
    "convert_batch",
    "find",
    "fix",
    "from_array",
    "from_plt_planes",
    "open",
    "portrait",
    "references",
    "watch",
]
