"""What the library reports. binding/records.cpp fills in the fields by position."""

from typing import Literal, NamedTuple

Kind = Literal["png", "tga", "3df", "dds", "bioware-dds", "tpc", "plt"]
ReadOnlyKind = Literal["jpeg", "webp", "bmp", "ppm"]
Game = Literal["kotor", "kotor2", "nwn", "nwnee", "voodoo", "voodoo5"]
Method = Literal["copied", "rewrapped", "patched", "encoded"]
RowOrder = Literal["top-first", "bottom-first"]
Role = Literal["surface", "normal", "scalar", "lightmap", "interface", "portrait", "palette"]
Outcome = Literal["converted", "copied", "up-to-date", "passed-over", "planned", "failed", "edited", "pruned"]


class Finding(NamedTuple):
    """Something that a reader, a conversion or a check has to say."""

    code: str
    severity: Literal["note", "warning", "error"]
    message: str
    offset: int | None
    remedy: str
    fixable: bool = False  # From check(): fix() would mend it.
    fixed: bool = False  # From fix().

    def __str__(self) -> str:
        return f"{self.message}; {self.remedy}" if self.remedy else self.message


class Info(NamedTuple):
    """All that a file says about its texture, apart from the texels. The size is that of one layer."""

    kind: Kind | ReadOnlyKind
    format: str
    width: int
    height: int
    levels: int
    layers: int
    layout: Literal["plain", "cube", "flipbook"]
    grid: tuple[int, int]
    row_order: RowOrder
    alpha_mean: float | None
    txi: str | None
    embedded_txi: str | None
    loose_txi: str | None
    file_bytes: int
    memory_bytes: int
    header: dict[str, str]
    findings: tuple[Finding, ...]
    row_order_source: Literal["header", "option", "mark", "place", "game", "guess"]


class Report(NamedTuple):
    """What check() or fix() found in one file."""

    path: str
    findings: tuple[Finding, ...]
    changes: tuple[str, ...] = ()  # What mending it does, or did.
    moved: tuple[str, ...] = ()  # Where fix() put the originals.


class Purpose(NamedTuple):
    """What a texture is for, and why retrotex thinks so."""

    role: Role
    reason: str
    used_by: tuple[str, ...]


class Reference(NamedTuple):
    """One use of a texture's name. It is `required` if the game would miss that texture."""

    name: str
    use: str
    required: bool


class Referrer(NamedTuple):
    """A model, material, tileset, table, TXI or TPC, with the textures that it names."""

    path: str
    references: tuple[Reference, ...]
    findings: tuple[Finding, ...]


class Record(NamedTuple):
    """What became of one input of a batch. `info` describes the output, and has no header or findings."""

    path: str
    outcome: Outcome
    outputs: tuple[str, ...]
    moved: tuple[str, ...]
    info: Info | None
    method: Method | None
    findings: tuple[Finding, ...]


class Summary(NamedTuple):
    """How many files had each outcome. `uncompressed` counts a game's uncompressed outputs by the reason."""

    converted: int
    copied: int
    up_to_date: int
    passed_over: int
    planned: int
    failed: int
    edited: int
    pruned: int
    screenshots: int
    uncompressed: dict[str, int]
    input_bytes: int
    output_bytes: int
    cancelled: bool


class Batch(NamedTuple):
    """The result of convert_batch(), or of one pass of watch()."""

    records: tuple[Record, ...]
    summary: Summary


class Comparison(NamedTuple):
    """A PSNR is None where those channels are equal. Where the sizes differ, so is `max_error`."""

    identical: bool
    psnr_rgb: float | None
    psnr_alpha: float | None
    max_error: int | None
    first_differing_level: int | None
    differences: dict[str, tuple[str, str]]


class UsageError(ValueError):
    """The request makes no sense, whatever the texture holds."""


class Error(OSError):
    """A texture could not be read, converted or written."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding
        self.path: str | None = None

    def __str__(self) -> str:
        return f"{self.path!r}: {self.finding}" if self.path else str(self.finding)


class _NotFound(Error, FileNotFoundError):
    pass


class _Exists(Error, FileExistsError):
    pass


def error_for(finding: Finding) -> Error:
    return {"not-found": _NotFound, "output-exists": _Exists}.get(finding.code, Error)(finding)
