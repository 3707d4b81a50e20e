"""Weighted points on a line, and the stump that splits them."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Bools, Floats
from pages.charts.palette import INK
from pages.charts.picture import Picture, drawing, named
from pages.charts.series import Series, class_series, styled


def ten_points(
    y: Floats, weights: Floats, is_wrong: Bools, cut: float, left_answer: int, wrong_label: str
) -> Picture:
    classes = class_series(["−1", "+1"])
    points = pd.DataFrame(
        {
            "x": np.arange(len(y)),
            "series": np.where(y > 0, "+1", "−1"),
            "weight": weights,
            "note": np.where(is_wrong, wrong_label, ""),
        }
    )
    answers = ["+1", "−1"][::left_answer]
    sides = pd.DataFrame({"x": [-0.5, cut], "end": [cut, len(y) - 0.5], "series": answers})
    return Picture(ten_points_drawing(tuple(classes), len(y)), {"points": points, "sides": sides})


@drawing
def ten_points_drawing(classes: tuple[Series, ...], n_points: int) -> Any:
    x = alt.X(
        "x:Q",
        title="x",
        scale=alt.Scale(domain=[-0.5, n_points - 0.5], nice=False),
        axis=alt.Axis(values=list(range(n_points)), format="d", grid=False),
    )
    sides = named("sides").encode(x)
    regions = sides.mark_rect(opacity=0.16).encode(x2="end:Q", **styled(classes, legend=False))
    answers = (
        sides.transform_calculate(x="(datum.x + datum.end) / 2", says="'G = ' + datum.series")
        .mark_text(color=INK, fontSize=12, fontWeight=600, y=12)
        .encode(text="says:N")
    )
    points = named("points").encode(x)
    area = alt.Size("weight:Q", scale=alt.Scale(domain=[0, 0.5], range=[0, 2400]), legend=None)
    marks = points.mark_point(filled=True, opacity=0.9, y=alt.expr("height * 0.52")).encode(
        size=area, **styled(classes, "shape", legend=False)
    )
    labels = points.mark_text(color=INK, fontSize=12, y=alt.expr("height * 0.27")).encode(
        text="series:N"
    )
    weights = points.mark_text(
        color=INK, fontSize=alt.expr("min(12, width / 32)"), y=alt.expr("height * 0.78")
    ).encode(text=alt.Text("weight:Q", format=".3f"))
    notes = points.mark_text(
        color=INK, fontSize=14, fontWeight=700, y=alt.expr("height * 0.92")
    ).encode(text="note:N")
    return alt.layer(regions, answers, marks, labels, weights, notes).properties(height=215)
