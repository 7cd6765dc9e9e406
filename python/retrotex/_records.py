"""What the library reports. binding/records.cpp fills in the fields by position."""

from typing import Literal, NamedTuple

Kind = Literal["png", "tga", "3df", "dds", "bioware-dds", "tpc"]
Game = Literal["kotor", "kotor2", "nwn", "nwnee", "voodoo", "voodoo5"]
Method = Literal["copied", "rewrapped", "patched", "encoded"]
RowOrder = Literal["top-first", "bottom-first"]


class Finding(NamedTuple):
    """Something that a reader, a conversion or a check has to say."""

    code: str
    severity: Literal["note", "warning", "error"]
    message: str
    offset: int | None
    remedy: str

    def __str__(self) -> str:
        return f"{self.message}; {self.remedy}" if self.remedy else self.message


class Info(NamedTuple):
    """All that a file says about its texture, apart from the texels. The size is that of one layer."""

    kind: Kind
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


class Report(NamedTuple):
    """What check() found in one file."""

    path: str
    findings: tuple[Finding, ...]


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
