"""Points of each class on two columns, over the rectangles in which a model answers each class."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.recipes import Rows
from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled

BADGE = "#3d444d"
DARKEST = 0.55


def class_regions(
    columns: Sequence[str],
    classes: Sequence[Series],
    regions: Floats,
    answers: Ints,
    rows: Rows | None = None,
    marked: Floats | None = None,
    height: int = 300,
    names: Sequence[str] | None = None,
    coats: int = 1,
) -> Picture:
    """Rectangles are as `Tree.bounds` gives them; one cut makes two. `marked` ones are shaded.

    The shade is full where `coats` of them overlap. `names` are written in the regions' middles.
    """
    labels = np.array([series.label for series in classes])
    frames = {"regions": corners(regions).assign(series=labels[answers])}
    if rows is not None:
        x, y = rows.X.T
        frames["points"] = pd.DataFrame({"x": x, "y": y, "series": labels[rows.y]})
    if marked is not None:
        frames["marked"] = corners(marked).assign(shade=1 - (1 - DARKEST) ** (1 / coats))
    if names is not None:
        x, y = regions.mean(axis=1).T
        frames["names"] = pd.DataFrame({"x": x, "y": y, "name": names})
    spec = class_regions_drawing(tuple(columns), tuple(classes), tuple(frames), height)
    return Picture(spec, frames)


def corners(rectangles: Floats) -> pd.DataFrame:
    return pd.DataFrame(rectangles.reshape(-1, 4), columns=["x", "y", "x2", "y2"])


@drawing
def class_regions_drawing(
    columns: tuple[str, ...], classes: tuple[Series, ...], present: tuple[str, ...], height: int
) -> Any:
    # The regions fill the frame, so the axes follow the data without a change of drawing.
    x = Axis(columns[0]).x().scale(nice=False, zero=False)
    y = Axis(columns[1]).y().scale(nice=False, zero=False)
    box = (x, y, alt.X2("x2:Q"), alt.Y2("y2:Q"))
    regions = named("regions").encode(*box)
    layers = [
        regions.mark_rect(opacity=0.17).encode(**styled(classes)),
        regions.mark_rect(filled=False, stroke=INK, strokeWidth=1, opacity=0.55),
    ]
    if "marked" in present:
        marked = named("marked").mark_rect(color=INK, opacity=alt.expr("datum.shade"))
        layers.append(marked.encode(*box))
    if "points" in present:
        points = named("points").mark_point(filled=True, size=30, opacity=0.85)
        layers.append(points.encode(x, y, **styled(classes, "shape")))
    if "names" in present:
        # On a dark badge, so that a name reads among the points in either theme.
        places = named("names").encode(x, y)
        layers.append(places.mark_circle(color=BADGE, size=380, opacity=0.9))
        layers.append(places.mark_text(color="white", fontSize=12, dy=1).encode(text="name:N"))
    return alt.layer(*layers).properties(height=height)
