"""Weighted points on a line, and the stump that splits them."""

from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import INK
from pages.charts.picture import Picture, drawing, named
from pages.charts.series import class_series, styled
from pages.lessons.adaboost_by_hand.experiment import TEN_X, Move

ENDS = (-0.5, len(TEN_X) - 0.5)


@dataclass(frozen=True)
class Look:
    """Each pair of names is for the classes −1 and +1."""

    axis: str = "x"
    classes: tuple[str, ...] = ("−1", "+1")
    answers: tuple[str, ...] = ("G = −1", "G = +1")
    is_large: bool = False  # then a legend names the classes, and no label stands over a point
    shows_weights: bool = True


def ten_points(y: Floats, weights: Floats, stump: Move, look: Look) -> Picture:
    points = pd.DataFrame(
        {
            "x": TEN_X,
            "series": np.take(look.classes, y > 0),
            "weight": weights,
            "note": np.where(stump.answers() != y, "×", ""),
        }
    )
    sides = pd.DataFrame(
        {
            "x": [ENDS[0], stump.cut],
            "end": [stump.cut, ENDS[1]],
            "series": look.classes[:: -stump.left],
            "answer": look.answers[:: -stump.left],
        }
    )
    return Picture(ten_points_drawing(look), {"points": points, "sides": sides})


@drawing
def ten_points_drawing(look: Look) -> Any:
    classes = class_series(look.classes)
    x = alt.X(
        "x:Q",
        title=look.axis,
        scale=alt.Scale(domain=list(ENDS), nice=False),
        axis=alt.Axis(values=TEN_X.tolist(), format="d", grid=False),
    )
    sides = named("sides").encode(x)
    points = named("points").encode(x)

    def written(chart: alt.Chart, depth: float, **style: Any) -> alt.Chart:
        return chart.mark_text(color=INK, y=alt.expr(f"height * {depth}"), **style)

    # A large point that holds a fifth of the weight is as wide as its place.
    area = f"datum.weight * {'5 * pow(width / 10, 2)' if look.is_large else 4800}"
    marks = points.mark_point(
        filled=True, opacity=0.9, y=alt.expr("height * 0.5"), size=alt.expr(area)
    )
    size = 16 if look.is_large else 12
    has_room = "(datum.end - datum.x) * width / 10 > 50"
    middles = sides.transform_filter(has_room).transform_calculate(x="(datum.x + datum.end) / 2")
    layers = [
        sides.mark_rect(opacity=0.16).encode(x2="end:Q", **styled(classes, legend=look.is_large)),
        written(middles, 0.08, fontSize=size - 1, fontWeight=600).encode(text="answer:N"),
        marks.encode(**styled(classes, "shape", legend=look.is_large)),
    ]
    if not look.is_large:
        layers.append(written(points, 0.27, fontSize=size).encode(text="series:N"))
    if look.shows_weights:
        weights = written(points, 0.76, fontSize=alt.expr(f"min({size}, width / 32)"))
        layers.append(weights.encode(text=alt.Text("weight:Q", format=".3f")))
    depth, cross = (0.25, 26) if look.is_large else (0.92, 14)
    layers.append(written(points, depth, fontSize=cross, fontWeight=700).encode(text="note:N"))
    return alt.layer(*layers).properties(height=320 if look.is_large else 215)
