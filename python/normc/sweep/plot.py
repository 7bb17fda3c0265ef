"""Draws the strategy of each shape as an SVG map."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence

from .shapes import Shape, even_lengths, odd_lengths

# From the least hardware for a row to the most. Neighbours differ in lightness too.
COLOURS = {
    "elementwise": "#dddddd",
    "thread": "#f6e8a6",
    "subwarp": "#e9b949",
    "packed": "#e08a4e",
    "warp": "#a6d9c4",
    "block": "#3a9b84",
    "staged": "#a5c8ee",
    "cluster": "#3567b3",
    "grid": "#c9a6de",
    "split": "#b5485d",
    "column": "#8a6d3b",
    "general": "#333333",
}
WIDTH, HEIGHT = 380, 200  # Of a panel.
LEFT, TOP, GAP_X, GAP_Y = 70, 56, 76, 76

Choices = Mapping[Shape, str]


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{more}>{text}</text>'


def _box(x: int, y: int, width: int, height: int, strategy: str) -> str:
    colour = COLOURS.get(strategy, "#ff00ff")
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


class _Axis:
    """A logarithmic scale, on which each value owns the pixels nearest to it."""

    def __init__(self, values: Sequence[int], pixels: int) -> None:
        self._low = math.log2(values[0]) - 0.5
        self._scale = pixels / (math.log2(values[-1]) + 0.5 - self._low)
        middles = (self.place(math.sqrt(a * b)) for a, b in itertools.pairwise(values))
        self.edges = [0, *map(round, middles), pixels]
        self.ticks = [10**power for power in range(7) if values[0] <= 10**power <= values[-1]]

    def place(self, value: float) -> float:
        return (math.log2(value) - self._low) * self._scale


def _panel(title: str, choices: Choices) -> Iterator[str]:
    rows = sorted({shape.rows for shape in choices})
    lengths = sorted({shape.length for shape in choices})
    across, up = _Axis(lengths, WIDTH), _Axis(rows, HEIGHT)
    for count, (low, high) in zip(rows, itertools.pairwise(up.edges), strict=True):
        start = 0
        for strategy, run in itertools.groupby(choices.get(Shape(count, n)) for n in lengths):
            end = start + len(list(run))
            left, right = across.edges[start], across.edges[end]
            if strategy:
                yield _box(left, HEIGHT - high, right - left, high - low, strategy)
            start = end
    for tick in across.ticks:
        yield _text(across.place(tick), HEIGHT + 15, f"{tick:,}")
    for tick in up.ticks:
        yield _text(-5, HEIGHT - up.place(tick) + 4, f"{tick:,}", "end")
    yield _text(WIDTH / 2, -8, title, more=' font-weight="bold"')
    yield _text(WIDTH / 2, HEIGHT + 32, "row length")
    yield _text(-5, -8, "rows", "end")


def draw(subject: str, by_target: Mapping[str, Choices]) -> str:
    """A row of two panels for each target."""
    families = {"round lengths": even_lengths(), "odd lengths": odd_lengths()}
    width = LEFT + 2 * WIDTH + GAP_X + 16
    height = TOP + len(by_target) * (HEIGHT + GAP_Y) - GAP_Y + 44
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="12" shape-rendering="crispEdges">',
        f"<title>The strategy of each {subject}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    used = {strategy for choices in by_target.values() for strategy in choices.values()}
    ordered = [name for name in COLOURS if name in used] + sorted(used - COLOURS.keys())
    x = LEFT
    for strategy in ordered:
        parts += [_box(x, 10, 12, 12, strategy), _text(x + 16, 20, strategy, "start")]
        x += 36 + 7 * len(strategy)
    for row, (target, choices) in enumerate(by_target.items()):
        for column, (family, lengths) in enumerate(families.items()):
            if own := {shape: name for shape, name in choices.items() if shape.length in lengths}:
                x, y = LEFT + column * (WIDTH + GAP_X), TOP + row * (HEIGHT + GAP_Y)
                panel = _panel(f"{subject} on {target}, {family}", own)
                parts += [f'<g transform="translate({x} {y})">', *panel, "</g>"]
    return "\n".join([*parts, "</svg>\n"])
