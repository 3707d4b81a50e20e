"""Horizontal bars, each with its value written beside it."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, in_order, named, with_order
from pages.charts.series import Series, styled


def bar_chart(
    names: Sequence[str], values: Mapping[Series, ArrayLike], axis: Axis, number_format: str = ".3f"
) -> Picture:
    """One group of bars for each name, in the order given, with one bar for each series."""
    frame = pd.DataFrame(
        {
            "name": np.tile(names, len(values)),
            "x": np.concatenate([np.asarray(v, dtype=float) for v in values.values()]),
            "series": np.repeat([series.label for series in values], len(names)),
        }
    )
    return Picture(
        bar_drawing(tuple(values), axis, number_format, len(names)),
        {"bars": with_order(frame, "name", "series")},
    )


def marked_bar_chart(
    bars: Sequence[tuple[str, float, Series]],
    series: Sequence[Series],
    axis: Axis,
    number_format: str = ".3f",
) -> Picture:
    """One bar for each (name, value, series). The names say what a colour means: no legend."""
    rows = [(name, float(value), kind.label) for name, value, kind in bars]
    spec = bar_drawing(tuple(series), axis, number_format, len(bars), grouped=False)
    frame = pd.DataFrame(rows, columns=["name", "x", "series"])
    return Picture(spec, {"bars": with_order(frame, "name")})


@drawing
def bar_drawing(
    series: tuple[Series, ...], axis: Axis, number_format: str, n_names: int, grouped: bool = True
) -> Any:
    group = len(series) if grouped else 1
    names = alt.Y(
        "name:N",
        sort=in_order("name"),
        title=None,
        axis=alt.Axis(labelLimit=150, labelOverlap=False),
    )
    placed = named("bars").encode(y=names)
    if grouped:
        placed = placed.encode(yOffset=alt.YOffset("series:N", sort=in_order("series")))
    bars = placed.mark_bar().encode(axis.x(), **styled(series, legend=group > 1))
    numbers = (
        placed.transform_calculate(end="max(datum.x, 0)")
        .mark_text(color=INK, fontSize=12, align="left", dx=4)
        .encode(axis.x("end"), text=alt.Text("x:Q", format=number_format))
    )
    height = n_names * (9 + 17 * group) + (80 if group > 1 else 50)
    return (bars + numbers).properties(height=height)
