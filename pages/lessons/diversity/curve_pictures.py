"""Trees' predictions along one feature, as small drawings that can stand side by side."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ensemble_core.arrays import Floats
from pages.charts.palette import GOLD, GREY, INK, VIOLET
from pages.lessons.diversity.experiment import CURVE_X, PROBE, true_curve
from pages.ui.pictures import legend, swatch
from pages.ui.text import Text

REACH = 1.8  # of y, either side of 0
SIDE = 1000
DOTS = 'stroke-dasharray="0.1 6"'
KEYS = {
    "sample": ("●", GREY),
    "trees": ("━", GREY),
    "average": ("━", VIOLET),
    "truth": ("•••", INK),
    "gap": ("■", GOLD),
    "axis.feature": ("→", INK),
    "axis.target": ("↑", INK),
}


def places(x: Floats, y: Floats) -> list[str]:
    down = SIDE * (REACH - y) / (2 * REACH)
    return [f"{a:.0f} {b:.0f}" for a, b in zip(SIDE * x, down, strict=True)]


def stroke(path: str, color: str, width: float, opacity: float = 1, more: str = "") -> str:
    return (
        f'<path d="{path}" stroke="{color}" stroke-width="{width}" opacity="{opacity}" {more} '
        'vector-effect="non-scaling-stroke"/>'
    )


def lines(curves: Floats, color: str, width: float, opacity: float = 1, more: str = "") -> str:
    paths = ("M" + "L".join(places(CURVE_X, curve)) for curve in np.atleast_2d(curves))
    return "".join(stroke(path, color, width, opacity, more) for path in paths)


def truth() -> str:
    return lines(true_curve(CURVE_X), INK, 2.5, more=DOTS)


def points(x: Floats, y: Floats, color: str = GREY, width: float = 7) -> str:
    """Strokes of no length, which stay round however the drawing is stretched."""
    return stroke("".join(f"M{place}h0" for place in places(x, y)), color, width)


def gap_to_truth(curve: Floats) -> str:
    outline = places(CURVE_X, curve) + places(CURVE_X, true_curve(CURVE_X))[::-1]
    return f'<path d="M{"L".join(outline)}z" fill="{GOLD}" opacity="0.4"/>'


def probe(curve: Floats) -> str:
    """The place at which the formula is worked out, and the curve's answer there."""
    rule = stroke(f"M{SIDE * CURVE_X[PROBE]:.0f} 0v{SIDE}", GREY, 1)
    return rule + points(CURVE_X[[PROBE]], curve[[PROBE]], INK, 9)


def plot(layers: str, shape: float, title: str = "", note: str = "") -> str:
    """`shape` is the width over the height."""
    frame = f"display: block; width: 100%; aspect-ratio: {shape}; background: var(--wash)"
    words = "font-size: clamp(0.78rem, 2.6cqw, 1rem); text-align: center; margin-block: 0.15rem"
    above = f'<p class="title" style="{words}">{escape(title)}</p>' * bool(title)
    below = f'<p class="note" style="{words}">{escape(note)}</p>' * bool(note)
    return (
        f'<div>{above}<svg viewBox="0 0 {SIDE} {SIDE}" preserveAspectRatio="none" fill="none" '
        'stroke-linecap="round" stroke-linejoin="round" aria-hidden="true" '
        f'style="{frame}; border-radius: 0.6rem">{layers}</svg>{below}</div>'
    )


def with_axes(drawing: str, across: str, up: str) -> str:
    return (
        f'<div style="font-size: 0.8rem"><p>↑ {escape(up)}</p>{drawing}'
        f'<p style="text-align: right">{escape(across)} →</p></div>'
    )


def abreast(plots: Sequence[str], places: int = 2) -> str:
    width = f"calc({100 / places:g}% - 0.5rem)"
    layout = f"display: grid; grid-auto-flow: column; grid-auto-columns: {width}; gap: 0.5rem"
    return f'<div style="{layout}; justify-content: center">{"".join(plots)}</div>'


def curve_legend(text: Text, *names: str) -> str:
    return legend(*(swatch(KEYS[name][1], text(name), KEYS[name][0]) for name in names))
