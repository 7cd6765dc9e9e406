"""The calls that take whole folders, archives and installs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from threading import Event
from typing import Unpack

from . import _core
from ._arguments import (
    BATCH_OPTION_SPECS,
    LISTING_NAMES,
    BatchOptions,
    CheckOptions,
    ListOptions,
    StrPath,
    encode_path,
    encode_paths,
    encode_text,
    option_texts,
    require_counts,
)
from ._jobs import OnProgress, run_job
from ._records import Batch, Record, Referrer, Report, Summary, UsageError
from ._texture import Texture, opened

OnRecord = Callable[[Record], object]

_BATCH_NAMES = BATCH_OPTION_SPECS.keys() - {"watch"}
_CHECK_NAMES = {*LISTING_NAMES, "prefer"}


class _Records:
    """Gathers the records of a batch as it passes them on."""

    def __init__(self, on_record: OnRecord | None) -> None:
        self._on_record = on_record
        self._gathered: list[Record] = []

    def add(self, record: Record) -> None:
        self._gathered.append(record)
        if self._on_record is not None:
            self._on_record(record)

    def end_batch(self, summary: Summary) -> Batch:
        records, self._gathered = self._gathered, []
        return Batch(tuple(records), summary)


def convert_batch(
    *paths: StrPath,
    output: StrPath,
    on_record: OnRecord | None = None,
    on_progress: OnProgress | None = None,
    cancel: Event | None = None,
    threads: int = 0,
    **options: Unpack[BatchOptions],
) -> Batch:
    """`retrotex convert PATHS -o OUTPUT`. An input that fails is recorded, and the rest go on."""
    records = _Records(on_record)
    work = partial(_core.convert_batch, *_batch_arguments(paths, output, options, threads))
    return records.end_batch(run_job(work, cancel, on_progress, records.add))


def watch(
    *paths: StrPath,
    output: StrPath,
    on_pass: Callable[[Batch], object] | None = None,
    on_record: OnRecord | None = None,
    on_progress: OnProgress | None = None,
    cancel: Event | None = None,
    threads: int = 0,
    **options: Unpack[BatchOptions],
) -> None:
    """`retrotex convert --watch`: updates the outputs whenever an input changes, until `cancel` is set."""
    records = _Records(on_record)

    def end_pass(summary: Summary) -> None:
        batch = records.end_batch(summary)
        if on_pass is not None:
            on_pass(batch)

    work = partial(_core.watch_batch, *_batch_arguments(paths, output, options, threads))
    run_job(work, cancel, on_progress, records.add, end_pass)


def portrait(
    picture: Texture | StrPath,
    *,
    output: StrPath,
    name: str | None = None,
    crop: tuple[int, int, int, int] | None = None,
    scale: int = 1,
    force: bool = False,
    threads: int = 0,
) -> Batch:
    """`retrotex portrait`: writes the five files of an NWN portrait. `crop` is x, y, width and height."""
    require_counts(scale=scale, threads=threads)
    for number in crop or ():
        require_counts(crop=number)
    texture = opened(picture)
    if name is None:
        name = _core.portrait_name_from(encode_text(f"{texture.name}.png"))
    records = _Records(None)
    arguments = encode_path(output), encode_text(name), crop, scale, option_texts({"force": force}, _BATCH_NAMES)
    work = partial(_core.save_portraits, texture._texture(), *arguments, threads)
    return records.end_batch(run_job(work, None, None, records.add))


def check(
    *paths: StrPath,
    on_progress: OnProgress | None = None,
    cancel: Event | None = None,
    threads: int = 0,
    **options: Unpack[CheckOptions],
) -> list[Report]:
    """`retrotex check`: checks files, folders and archives as a set, and marks the findings that fix() would mend."""
    require_counts(threads=threads)
    texts = option_texts(options, _CHECK_NAMES)
    return run_job(partial(_core.check_paths, encode_paths(paths), texts, False, threads), cancel, on_progress)


def fix(
    *paths: StrPath,
    move_originals: StrPath,
    on_progress: OnProgress | None = None,
    cancel: Event | None = None,
    threads: int = 0,
    **options: Unpack[CheckOptions],
) -> list[Report]:
    """`retrotex check --fix`: mends folders and archives in place, and checks the result."""
    require_counts(threads=threads)
    texts = [*option_texts(options, _CHECK_NAMES), ("move-originals", encode_path(move_originals))]
    return run_job(partial(_core.check_paths, _some_paths(paths), texts, True, threads), cancel, on_progress)


def references(*paths: StrPath, threads: int = 0, **options: Unpack[ListOptions]) -> list[Referrer]:
    """The files that name textures. One that is damaged has findings, and the names that could be read."""
    require_counts(threads=threads)
    return _core.references(encode_paths(paths), option_texts(options, LISTING_NAMES), threads)


def _batch_arguments(
    paths: Sequence[StrPath], output: StrPath, options: Mapping[str, object], threads: int
) -> tuple[list[bytes], bytes, list[tuple[str, bytes]], int]:
    require_counts(threads=threads)
    return _some_paths(paths), encode_path(output), option_texts(options, _BATCH_NAMES), threads


def _some_paths(paths: Sequence[StrPath]) -> list[bytes]:
    if not paths:
        raise UsageError("name at least one file, folder or archive")
    return encode_paths(paths)
