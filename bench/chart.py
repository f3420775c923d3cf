"""Draws how many times as fast as the fastest other engine Visviva is, as an SVG picture."""

import math
from collections.abc import Mapping

from bench.report import on_threads

COLORS = ("#1f5fa8", "#e08a1e", "#3c9a5f", "#8a5bb5")
LEFT, TOP, WIDTH, BAR, GAP = 100, 46, 520, 11, 9


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'


def box(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{color}"/>'


def draw(ratios: Mapping[str, Mapping[int, float]]) -> str:
    """`ratios` is by scene, and then by thread count."""
    counts = sorted({count for row in ratios.values() for count in row})
    colors = {count: COLORS[i % len(COLORS)] for i, count in enumerate(counts)}
    most = math.ceil(max((ratio for row in ratios.values() for ratio in row.values()), default=1))
    pitch = BAR * len(counts) + GAP
    bottom = TOP + pitch * len(ratios)
    parts = [box(0, 0, LEFT + WIDTH + 40, bottom + 24, "white")]
    parts.append(text(LEFT, 18, "Times as fast as the fastest other engine"))
    for i, count in enumerate(counts):
        parts += [box(LEFT + 90 * i, 26, BAR, BAR, colors[count]), text(LEFT + 90 * i + 16, 36, on_threads(count))]
    for tick in range(most + 1):
        x = LEFT + WIDTH * tick / most
        parts += [
            box(x, TOP, 1, bottom - TOP, "#444" if tick == 1 else "#ddd"),
            text(x, bottom + 15, str(tick), "middle"),
        ]
    for place, (scene, row) in enumerate(ratios.items()):
        top = TOP + pitch * place + GAP / 2
        parts.append(text(LEFT - 8, top + BAR * len(counts) / 2 + 4, scene, "end"))
        for count, ratio in row.items():
            y, width = top + BAR * counts.index(count), WIDTH * ratio / most
            parts += [box(LEFT, y, width, BAR - 1, colors[count]), text(LEFT + width + 4, y + BAR - 2, f"{ratio:.1f}")]
    size = f'width="{LEFT + WIDTH + 40}" height="{bottom + 24}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    return "\n".join([start, *parts, "</svg>\n"])
