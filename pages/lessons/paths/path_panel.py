"""One method's coefficients against their total size, under a cursor."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats, Ints
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture, by_round, drawing, named
from pages.lessons.paths.experiment import Path

COLORS = (VIOLET, GOLD, TEAL, INK)
HEIGHT = 250


def path_panels(
    paths: dict[str, Path],
    now: Sequence[Floats],
    cursor: float,
    columns: Ints,
    names: Sequence[str],
    axes: tuple[Axis, Axis],
) -> list[Picture]:
    """Ridge, lasso and stagewise, by title, on the same scales. The lasso shades the last one.

    `now` holds each one's coefficients at the cursor. Only `columns` are drawn.
    """
    shown = np.vstack([path.alphas[:, columns] for path in paths.values()])
    span = float(np.ptp(shown))
    end = max(path.sizes.max() for path in paths.values())
    corners = pd.DataFrame({"x": [0, end], "y": [shown.min(), shown.max()]})
    corners["y"] += [-0.06 * span, 0.06 * span]
    colors = [color for color, _ in zip(cycle(COLORS), columns, strict=False)]
    _, lasso, stagewise = paths.values()
    pictures = []
    for (title, path), alphas in zip(paths.items(), now, strict=True):
        data = {
            "corners": corners,
            "lines": curve_rows(path, columns, colors),
            "dots": pd.DataFrame({"x": np.abs(alphas).sum(), "y": alphas[columns], "c": colors}),
            "cursor": pd.DataFrame({"x": [cursor]}),
        }
        if names:
            heights = spread_out(path.alphas[-1, columns], 0.08 * span)
            data["names"] = pd.DataFrame({"x": end, "y": heights, "name": names, "c": colors})
        if path is stagewise:
            data["shade"] = curve_rows(lasso, columns, colors)
        pictures.append(Picture(path_drawing(title, *axes, tuple(data)), data))
    return pictures


def curve_rows(path: Path, columns: Ints, colors: Sequence[str]) -> pd.DataFrame:
    turn, curve = np.indices((len(path.alphas), len(columns))).reshape(2, -1)
    x = path.sizes[turn]
    y = path.alphas[:, columns].ravel()
    return pd.DataFrame({"x": x, "y": y, "turn": turn, "curve": curve, "c": np.take(colors, curve)})


def spread_out(heights: Floats, room: float) -> Floats:
    """Lower any label that would overlap the one above it."""
    order = np.argsort(-heights)
    shifts = room * np.arange(len(heights))
    return (np.minimum.accumulate(heights[order] + shifts) - shifts)[np.argsort(order)]


@drawing
def path_drawing(title: str, x: Axis, y: Axis, present: tuple[str, ...]) -> Any:
    place = x.x().scale(nice=False), y.y().scale(nice=False)
    color = alt.Color("c:N", scale=None)
    # A stagewise path can double back, so its points are joined in turn and not by x.
    joined: dict[str, Any] = {"detail": "curve:N", "order": "turn:Q"}
    layers = [named("corners").mark_point(opacity=0).encode(*place)]
    if "shade" in present:
        width = 5 if "names" in present else 2.5  # unnamed curves are many, and need the room
        shade = named("shade").mark_line(color=GREY, opacity=0.35, strokeWidth=width)
        layers.append(shade.encode(*place, **joined))
    lines = named("lines").mark_line(strokeWidth=1.8).encode(*place, color, **joined)
    layers += [
        by_round(lines) if "shade" in present else lines,  # only stagewise takes steps
        named("cursor").mark_rule(color=INK, strokeDash=[3, 3]).encode(place[0]),
        named("dots").mark_point(filled=True, size=45, opacity=1).encode(*place, color),
    ]
    if "names" in present:
        names = named("names").mark_text(align="left", dx=4, fontSize=12, fontWeight=600)
        layers.append(names.encode(*place, color, text="name:N"))
    heading = alt.Title(title, color=INK, fontSize=14, offset=4)
    return alt.layer(*layers).properties(height=HEIGHT, title=heading)
