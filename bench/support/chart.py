"""A bar chart of ratios, as SVG."""

import math
from collections.abc import Mapping
from html import escape

COLOURS = ["#0b6bcb", "#e8710a", "#188038", "#9334e6"]
LEFT, TOP, PLOT, BAR, GAP = 150, 64, 560, 8, 8


def bars(title: str, ratios: Mapping[str, Mapping[str, float]]) -> str:
    """`ratios[group][series]`, on a scale of powers of two. Bars start at 1x, so a loss points left."""
    values = [ratio for group in ratios.values() for ratio in group.values()]
    series = list(dict.fromkeys(name for group in ratios.values() for name in group))
    low, high = math.floor(math.log2(min(1, *values))), math.ceil(math.log2(max(2, *values)))
    pitch = len(series) * BAR + GAP
    bottom = TOP + len(ratios) * pitch

    def x(ratio: float) -> float:
        return round(LEFT + PLOT * (math.log2(ratio) - low) / (high - low), 1)

    def text(at: float, y: float, words: str, more: str = "") -> str:
        return f'<text x="{at}" y="{y}" {more}>{escape(words)}</text>'

    shapes = ['<rect width="100%" height="100%" fill="#fff"/>', text(12, 22, title, 'font-size="14" font-weight="600"')]
    for index, name in enumerate(series):
        shapes.append(f'<rect x="{LEFT + 80 * index}" y="36" width="10" height="10" fill="{COLOURS[index]}"/>')
        shapes.append(text(LEFT + 80 * index + 14, 45, name))
    for tick in (2.0**power for power in range(low, high + 1)):
        shapes.append(f'<path d="M{x(tick)} {TOP - GAP}V{bottom}" stroke="{"#444" if tick == 1 else "#ddd"}"/>')
        shapes.append(text(x(tick), bottom + 14, f"{tick:g}x", 'text-anchor="middle"'))
    for row, (name, group) in enumerate(ratios.items()):
        shapes.append(text(LEFT - 8, TOP + row * pitch + len(series) * BAR / 2 + 4, name, 'text-anchor="end"'))
        for device, ratio in group.items():
            index = series.index(device)
            y, (start, end) = TOP + row * pitch + index * BAR, sorted([x(1), x(ratio)])
            size = f'width="{end - start:.1f}" height="{BAR - 1}"'
            shapes.append(f'<rect x="{start}" y="{y}" {size} fill="{COLOURS[index]}"/>')
            shapes.append(text(round(end + 3, 1), y + BAR - 1, f"{ratio:.2f}", 'font-size="8"'))
    frame = f'viewBox="0 0 {LEFT + PLOT + 40} {bottom + 26}" font-family="sans-serif" font-size="11" fill="#222"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *shapes, "</svg>\n"])
