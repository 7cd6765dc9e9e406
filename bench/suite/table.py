"""Rows as a Markdown table, padded so that a terminal shows it too."""

from collections.abc import Mapping

from .rows import Row

HEADINGS = ("Path", "retrotex", "In memory", "Peer", "Its figure", "Ratio", "Quality, ours / its", "Target", "Result")


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def cells_of(path: str, row: Row) -> tuple[str, ...]:
    def figure(number: float | None) -> str:
        return "" if number is None else f"{rounded(number)} {row.unit}"

    qualities = " / ".join(f"{number:.2f}" for number in (row.our_quality, row.peer_quality) if number is not None)
    return (
        path,
        figure(row.ours),
        figure(row.library),
        row.peer_name,
        figure(row.peer),
        "" if row.ratio is None else f"{rounded(row.ratio)}x",
        qualities and f"{qualities} {row.quality_unit}",
        row.target,
        row.target and ("met" if row.met else "MISSED"),
    )


def table(rows: Mapping[str, Row], padded: bool) -> str:
    """Leaves out the columns that no row fills."""
    columns = [column for column in zip(HEADINGS, *(cells_of(*named) for named in rows.items())) if any(column[1:])]
    widths = [max(map(len, column)) if padded else 1 for column in columns]
    headings, *body = zip(*columns)
    lines = [headings, tuple("-" * width for width in widths), *body]
    return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)


def summary(rows: Mapping[str, Row]) -> str:
    results = [row.met for row in rows.values() if row.target]
    return f"{sum(results)} of {len(results)} targets are met."
