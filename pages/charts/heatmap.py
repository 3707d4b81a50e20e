"""A grid of numbers, shaded by size."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.charts.palette import INK, TEAL
from pages.charts.picture import Picture, drawing, in_order, named, with_order


def heatmap(
    values: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    row_title: str,
    column_title: str,
    number_format: str = "d",
    row_height: int = 40,
) -> Picture:
    frame = pd.DataFrame(
        {
            "row": np.repeat(rows, len(columns)),
            "column": np.tile(columns, len(rows)),
            "value": np.asarray(values, dtype=float).ravel(),
        }
    )
    height = row_height * len(rows) + 60
    spec = heatmap_drawing(row_title, column_title, number_format, height, len(columns))
    return Picture(spec, {"cells": with_order(frame, "row", "column")})


@drawing
def heatmap_drawing(
    row_title: str, column_title: str, number_format: str, height: int, n_columns: int
) -> Any:
    cells = named("cells").encode(
        x=alt.X(
            "column:N", sort=in_order("column"), title=column_title, axis=alt.Axis(labelAngle=0)
        ),
        y=alt.Y("row:N", sort=in_order("row"), title=row_title),
    )
    # Shading by opacity keeps the numbers legible on both themes.
    depth = alt.Opacity("value:Q", scale=alt.Scale(range=[0.04, 0.6], zero=True), legend=None)
    size = alt.expr(f"min(13, width / {n_columns} / 2.9)")
    numbers = cells.mark_text(color=INK, fontSize=size).encode(
        text=alt.Text("value:Q", format=number_format)
    )
    return (cells.mark_rect(color=TEAL).encode(opacity=depth) + numbers).properties(height=height)
