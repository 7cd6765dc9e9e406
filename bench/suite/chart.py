"""Speed against quality for the DXT1 encoders, as SVG."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .rows import Row

WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 72, 680, 48, 340
LABEL_OFFSETS = {"best": (-58, 5), "normal": (68, 5)}  # Clear of the line and of each other.
# The chart has its own background, since a page's may be light or dark whatever the system prefers.
STYLE = """
text { font: 14px system-ui, sans-serif; fill: #1f2328 }
.paper { fill: #fff; stroke: #d1d9e0 } .grid { stroke: #d1d9e0 } .title { font-weight: 600; font-size: 16px }
.ours { fill: #0969da } .peer { fill: #59636e } polyline { fill: none; stroke: #0969da; stroke-width: 2 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .paper { fill: #0d1117; stroke: #3d444d } .grid { stroke: #3d444d }
  .ours { fill: #58a6ff } .peer { fill: #b7bdc8 } polyline { stroke: #58a6ff }
}
"""


@dataclass(frozen=True)
class Point:
    name: str
    speed: float
    decibels: float


class Axes:
    """Whole decades of speed, and whole steps of quality."""

    def __init__(self, points: list[Point]) -> None:
        speeds, qualities = [math.log10(point.speed) for point in points], [point.decibels for point in points]
        self.decades = range(math.floor(min(speeds)), math.ceil(max(speeds) + 0.2) + 1)
        self.step_db = math.ceil(max(qualities) - min(qualities) + 0.01) / 5
        lowest, highest = min(qualities) / self.step_db, max(qualities) / self.step_db
        self.steps = range(math.floor(lowest - 0.6), math.ceil(highest + 0.6) + 1)

    def x(self, speed: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(speed) - self.decades[0]) / (len(self.decades) - 1))

    def y(self, decibels: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (decibels / self.step_db - self.steps[0]) / (len(self.steps) - 1))

    def elements(self) -> Iterator[str]:
        for speed in (10.0**decade for decade in self.decades):
            yield f'<path class="grid" d="M{self.x(speed)} {TOP}V{BOTTOM}"/>'
            yield text(self.x(speed), BOTTOM + 20, f"{speed:,g}")
        for decibels in (step * self.step_db for step in self.steps):
            yield f'<path class="grid" d="M{LEFT} {self.y(decibels)}H{RIGHT}"/>'
            yield text(LEFT - 22, self.y(decibels) + 5, f"{decibels:.1f}")
        yield text((LEFT + RIGHT) // 2, HEIGHT - 14, "Mpixel/s on one core, logarithmic")
        yield f'<g transform="rotate(-90)">{text(-(TOP + BOTTOM) // 2, 22, "RGB PSNR, dB")}</g>'


def text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text class="{style}" x="{x}" y="{y}" text-anchor="middle">{words}</text>'


def chart(rows: Mapping[str, Row]) -> str:
    contests = {quality: rows[f"dxt1 encode {quality}"] for quality in ("fast", "normal", "best")}
    ours = [Point(quality, row.ours, row.our_quality or 0) for quality, row in contests.items()]
    peers = [Point(row.peer_name, row.peer or 0, row.peer_quality or 0) for row in list(contests.values())[:2]]
    axes = Axes(ours + peers)
    line = " ".join(f"{axes.x(point.speed)},{axes.y(point.decibels)}" for point in ours)
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img">',
        f"<title>DXT1 encoders, speed against quality</title><style>{STYLE}</style>",
        f'<rect class="paper" x="0.5" y="0.5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="6"/>',
        text(WIDTH // 2, 30, "DXT1 encoders: up is better, right is faster", "title"),
        *axes.elements(),
        f'<polyline points="{line}"/>',
    ]
    for point in ours + peers:
        x, y = axes.x(point.speed), axes.y(point.decibels)
        style, name = ("ours", f"retrotex {point.name}") if point in ours else ("peer", point.name)
        dx, dy = LABEL_OFFSETS.get(point.name, (0, 22))
        elements += [f'<circle class="{style}" cx="{x}" cy="{y}" r="6"/>', text(x + dx, y + dy, name, style)]
    return "\n".join([*elements, "</svg>\n"])
