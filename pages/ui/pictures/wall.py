"""A wall of members, each as the regions that it predicts, beside what they make together."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from io import BytesIO
from math import isqrt
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor

from ensemble_core.arrays import Floats
from ensemble_core.ensembles.surfaces import Window
from pages.charts.palette import CLASS_COLORS
from pages.ui.pictures.cards import with_marks

COLORS = np.array([ImageColor.getrgb(color) for color in CLASS_COLORS[:2]])
FAINTEST = 12  # of 255: the opacity where the score is near 0
DEEPEST = 88


class Dots(NamedTuple):
    """Rows to draw over a tile. One of size 0 is drawn hollow."""

    X: Floats
    y: Floats
    sizes: Floats | None = None  # as multiples of the usual area
    names: Sequence[str] = ()
    is_crowd: bool = False  # drawn small however few they are, as more than thirty always are


class Tile(NamedTuple):
    title: str
    scores: (
        Floats | None
    )  # from -1 to 1, at each of `window.points(TILE_CELLS)`. None leaves it blank.
    dots: Dots | None = None
    note: str = ""
    is_faded: bool = False
    is_main: bool = False  # what the others make together
    spot: Sequence[float] | None = None  # a place to ring


def wall(window: Window, tiles: Sequence[Tile], across: int = 4, places: int = 0) -> str:
    """Empty places are drawn up to `places`, so that the wall keeps its size as it fills."""
    drawn = "".join(tile_markup(window, tile, f"tile{at}") for at, tile in enumerate(tiles))
    empty = '<div class="tile empty"><p class="title"></p><div class="plane"></div></div>'
    drawn += empty * (places - len(tiles))
    return f'<div class="wall {"few" * (across < 4)}" style="--across: {across}">{drawn}</div>'


def large_tile(window: Window, tile: Tile, axes: Sequence[str], *drawn: str) -> str:
    """One tile with the names of its axes. `drawn` lies over it, in a square from 0 to 100."""
    over = f'<svg viewBox="0 0 100 100" aria-hidden="true">{"".join(drawn)}</svg>' if drawn else ""
    across, up = (escape(f"{name} →") for name in axes)
    named = f'<span class="across">{across}</span><span class="up">{up}</span>'
    return f'<div class="large-tile">{tile_markup(window, tile, "large", over + named)}</div>'


def tile_markup(window: Window, tile: Tile, key: str, more: str = "") -> str:
    regions = "" if tile.scores is None else f'<img alt="" src="{as_image(tile.scores)}">'
    marks = dots_markup(window, tile.dots) if tile.dots else ""
    if tile.spot is not None:
        ((x, y),) = placed(window, np.array([tile.spot]))
        marks += f'<circle class="spot" cx="{x}" cy="{y}" r="6"/>'
    note = f'<p class="note">{with_marks(tile.note)}</p>' * bool(tile.note)
    return (
        f'<div class="tile {"faded" * tile.is_faded} {"main" * tile.is_main}" data-key="{key}">'
        f'<p class="title">{with_marks(tile.title)}</p><div class="plane">{regions}'
        f'<svg viewBox="0 0 100 100" aria-hidden="true">{marks}</svg>{more}</div>{note}</div>'
    )


def as_image(scores: Floats) -> str:
    """Each class's colour, deeper where the score is surer, and see-through for both themes."""
    grid = scores.reshape(isqrt(len(scores)), -1)[::-1]
    opacity = FAINTEST + (DEEPEST - FAINTEST) * np.abs(grid).clip(max=1)
    pixels = np.dstack([COLORS[(grid > 0).astype(int)], opacity]).astype(np.uint8)
    Image.fromarray(pixels).save(file := BytesIO(), "png")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def placed(window: Window, X: Floats) -> Floats:
    shares = (X - window.low) / (window.high - window.low)
    return np.round(100 * np.column_stack([shares[:, 0], 1 - shares[:, 1]]), 1)


def dots_markup(window: Window, dots: Dots) -> str:
    usual = 0.85 if dots.is_crowd or len(dots.y) > 30 else 2.4
    sizes = np.ones(len(dots.y)) if dots.sizes is None else dots.sizes
    marks = []
    for at, ((x, y), label, size) in enumerate(
        zip(placed(window, dots.X), dots.y, sizes, strict=True)
    ):
        r = usual * np.sqrt(size or 0.7)
        look = f'class="class-{int(label)} {"hollow" * (not size)}"'
        if label:
            outline = f"M{x} {y - 1.4 * r:.1f}l{1.25 * r:.1f} {2.2 * r:.1f}h{-2.5 * r:.1f}z"
            marks.append(f'<path {look} d="{outline}"/>')
        else:
            marks.append(f'<circle {look} cx="{x}" cy="{y}" r="{r:.1f}"/>')
        if dots.names:
            marks.append(
                f'<text x="{x + 1.2 * r + 0.6:.1f}" y="{y + 1}">{escape(dots.names[at])}</text>'
            )
    return "".join(marks)


def ticks(window: Window, across: Sequence[int], up: Sequence[int]) -> str:
    """Numbers just inside the lower and the left edge."""
    look = 'style="font-size: 3.8px; font-weight: 400"'
    xs = placed(window, np.column_stack([across, across]))[:, 0]
    ys = placed(window, np.column_stack([up, up]))[:, 1]
    lower = (
        f'<text x="{x}" y="98.5" text-anchor="middle" {look}>{value}</text>'
        for x, value in zip(xs, across, strict=True)
    )
    left = (
        f'<text x="1" y="{y + 1.3:.1f}" {look}>{value}</text>'
        for y, value in zip(ys, up, strict=True)
    )
    return "".join([*lower, *left])
