"""One method's weights against their total size, under a cursor."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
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
LABEL_ROOM = 20  # pixels


@dataclass(frozen=True)
class PathPanels:
    """Draws paths on the same scales, which have room for all of `paths`."""

    paths: Collection[Path]
    columns: Ints  # only these are drawn
    names: Sequence[str]  # for the end of each line, unless the lines are too many to name
    axes: tuple[Axis, Axis]
    height: int = 250

    def panel(
        self,
        title: str,
        path: Path,
        cursor: tuple[float, Floats] | None = None,
        shade: Path | None = None,
    ) -> Picture:
        """The cursor is a total size, and the weights to mark there. `shade` lies behind."""
        columns = self.columns
        shown = np.vstack([each.alphas[:, columns] for each in self.paths])
        span = float(np.ptp(shown))
        end = max(each.sizes.max() for each in self.paths)
        colors = [color for color, _ in zip(cycle(COLORS), columns, strict=False)]
        limits = [shown.min() - 0.06 * span, shown.max() + 0.06 * span]
        data = {
            "corners": pd.DataFrame({"x": [0, end], "y": limits}),
            "lines": curve_rows(path, columns, colors),
        }
        if cursor:
            size, alphas = cursor
            dots = {"x": np.abs(alphas).sum(), "y": alphas[columns], "c": colors}
            data |= {"dots": pd.DataFrame(dots), "cursor": pd.DataFrame({"x": [size]})}
        if self.names:
            heights = spread_out(path.alphas[-1, columns], LABEL_ROOM / self.height * span)
            data["names"] = pd.DataFrame({"x": end, "y": heights, "name": self.names, "c": colors})
        if shade:
            data["shade"] = curve_rows(shade, columns, colors)
        return Picture(path_drawing(title, *self.axes, tuple(data), self.height), data)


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
def path_drawing(title: str, x: Axis, y: Axis, present: tuple[str, ...], height: int) -> Any:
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
    layers.append(by_round(lines) if "shade" in present else lines)  # only stagewise takes steps
    if "cursor" in present:
        layers += [
            named("cursor").mark_rule(color=INK, strokeDash=[3, 3]).encode(place[0]),
            named("dots").mark_point(filled=True, size=45, opacity=1).encode(*place, color),
        ]
    if "names" in present:
        names = named("names").mark_text(align="left", dx=4, fontSize=12, fontWeight=600)
        layers.append(names.encode(*place, color, text="name:N"))
    heading = alt.Title(title, color=INK, fontSize=14, offset=4)
    return alt.layer(*layers).properties(height=height, title=heading)
