"""Differences, each with its interval, beside a line at zero."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, in_order, named, with_order
from pages.charts.series import Series, styled


def interval_chart(
    rows: Sequence[tuple[str, float, float, float, Series]], series: Sequence[Series], axis: Axis
) -> Picture:
    """Each row is (name, middle, low, high, series)."""
    plain = [(*row[:-1], row[-1].label) for row in rows]
    frame = pd.DataFrame(plain, columns=["name", "x", "low", "high", "series"])
    return Picture(
        interval_drawing(tuple(series), axis, len(rows)), {"intervals": with_order(frame, "name")}
    )


@drawing
def interval_drawing(series: tuple[Series, ...], axis: Axis, n_rows: int) -> Any:
    names = alt.Y(
        "name:N",
        sort=in_order("name"),
        title=None,
        axis=alt.Axis(labelOverlap=False, labelLimit=160),
    )
    rows = named("intervals").encode(y=names)
    spans = rows.mark_rule(strokeWidth=2).encode(axis.x("low"), x2="high:Q", **styled(series))
    middles = rows.mark_point(filled=True, size=70, opacity=1).encode(
        axis.x(), **styled(series, "shape")
    )
    zero = named("intervals").transform_calculate(x="0").mark_rule(color=INK, strokeWidth=0.3)
    return alt.layer(zero.encode(axis.x()), spans, middles).properties(height=24 * n_rows + 90)
