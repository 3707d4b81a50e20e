"""How one curve, or one group of marks, is named and drawn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt

from pages.charts.palette import CLASS_COLORS, CLASS_SHAPES, GREEN, GREY, PURPLE

SOLID = (1, 0)
DASHED = (6, 5)
DOTTED = (1, 4)
DASH_DOT = (9, 4, 1, 4)


@dataclass(frozen=True)
class Series:
    label: str
    color: str
    dash: tuple[int, ...] = SOLID
    shape: str = "circle"
    opacity: float = 1.0  # of its lines: low for a bundle of curves behind the main one


SPLIT_STYLES = {
    "train": (GREY, DASHED),
    "test": (PURPLE, DASH_DOT),
    "fresh": (GREEN, SOLID),
    "best": (GREY, DOTTED),
}


def split_series(text: Callable[[str], str], split: str) -> Series:
    """Errors on the training, test and fresh rows look the same on every page."""
    return Series(text(f"split.{split}"), *SPLIT_STYLES[split])


def class_series(names: Iterable[str]) -> list[Series]:
    styles = zip(names, CLASS_COLORS, CLASS_SHAPES, strict=False)
    return [Series(name, color, shape=shape) for name, color, shape in styles]


def styled(series: Sequence[Series], *channels: str, legend: bool = True) -> dict[str, Any]:
    """Encodings by the field `series`: colour, and "strokeDash" or "shape" if asked for."""
    kinds: dict[str, tuple[Any, Any]] = {
        "color": (alt.Color, [s.color for s in series]),
        "strokeDash": (alt.StrokeDash, [list(s.dash) for s in series]),
        "shape": (alt.Shape, [s.shape for s in series]),
    }
    # Vega does not wrap a legend, so it gets as many columns as the chart has room for.
    widths = [44 + sum(7 if letter.isascii() else 13 for letter in s.label) for s in series]
    columns = f"width > {sum(widths)} ? {len(series)} : max(1, floor(width / {max(widths)}))"
    strokes: dict[str, Any] = {"symbolSize": 480, "symbolStrokeWidth": 2}
    key = alt.Legend(
        title=None,
        orient="top",
        columns=alt.expr(columns),
        labelLimit=260,
        symbolOpacity=1,
        **strokes if "strokeDash" in channels else {},
    )
    encodings = {}
    for channel in ("color", *channels):
        kind, looks = kinds[channel]
        scale = alt.Scale(domain=[s.label for s in series], range=looks)
        encodings[channel] = kind("series:N", scale=scale, legend=key if legend else None)
    return encodings
