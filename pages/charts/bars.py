"""Horizontal bars, each with its value written beside it."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, named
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
    return Picture(bar_drawing(tuple(values), axis, number_format, len(names)), {"bars": frame})


@drawing
def bar_drawing(series: tuple[Series, ...], axis: Axis, number_format: str, n_names: int) -> Any:
    names = alt.Y(
        "name:N", sort=None, title=None, axis=alt.Axis(labelLimit=150, labelOverlap=False)
    )
    placed = named("bars").encode(y=names, yOffset=alt.YOffset("series:N", sort=None))
    bars = placed.mark_bar().encode(axis.x(), **styled(series, legend=len(series) > 1))
    numbers = (
        placed.transform_calculate(end="max(datum.x, 0)")
        .mark_text(color=INK, fontSize=12, align="left", dx=4)
        .encode(axis.x("end"), text=alt.Text("x:Q", format=number_format))
    )
    height = n_names * (9 + 17 * len(series)) + (80 if len(series) > 1 else 50)
    return (bars + numbers).properties(height=height)
