"""A grid of small cells, each of one kind, such as right and wrong answers."""

import json
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ensemble_core.arrays import Ints
from pages.charts.palette import INK
from pages.charts.picture import Picture, drawing, named
from pages.charts.series import Series, styled


def cell_grid(
    kinds: Ints,
    series: Sequence[Series],
    row_title: str,
    column_title: str,
    notes: ArrayLike | None = None,
    outlined_row: int | None = None,
    outlined_column: int | None = None,
    height: int = 280,
    column_names: Sequence[str] = (),
) -> Picture:
    """`kinds[row, column]` indexes `series`, and `notes` are written in the cells.

    The axes count from 1, unless the columns have names. Keep to some hundreds of cells: each is
    an SVG element.
    """
    n_rows, n_columns = kinds.shape
    rows, columns = np.indices(kinds.shape).reshape(2, -1) + 1
    cells = pd.DataFrame(
        {
            "row": rows,
            "column": columns,
            "series": np.array([s.label for s in series])[kinds.ravel()],
            "note": "" if notes is None else np.ravel(notes),
        }
    )
    spans = [(0, n_columns, 0, n_rows, 0)]  # an unseen frame, which sets the scales
    if outlined_row is not None:
        spans.append((0, n_columns, outlined_row, outlined_row + 1, 1))
    if outlined_column is not None:
        spans.append((outlined_column, outlined_column + 1, 0, n_rows, 1))
    outlines = pd.DataFrame(np.add(spans, [0.5] * 4 + [0]), columns=["x", "x2", "y", "y2", "seen"])
    spec = cell_grid_drawing(tuple(series), row_title, column_title, height, tuple(column_names))
    return Picture(spec, {"cells": cells, "outlines": outlines})


@drawing
def cell_grid_drawing(
    series: tuple[Series, ...],
    row_title: str,
    column_title: str,
    height: int,
    names: tuple[str, ...],
) -> Any:
    def axis(tick_count: str) -> alt.Axis:
        return alt.Axis(format="d", tickMinStep=1, tickCount=alt.expr(tick_count), grid=False)

    across = alt.Scale(zero=False, nice=False)
    x = alt.X("x:Q", title=column_title, axis=axis("ceil(width / 30)"), scale=across)
    if names:
        ticks = list(range(1, len(names) + 1))
        label = f"{json.dumps(names)}[datum.value - 1]"
        x = x.axis(values=ticks, labelExpr=label, grid=False, labelOverlap=False)
    down = alt.Scale(zero=False, nice=False, reverse=True)
    y = alt.Y("y:Q", title=row_title, axis=axis("ceil(height / 22)"), scale=down)
    boxes = named("cells").transform_calculate(
        x="datum.column - 0.46",
        x2="datum.column + 0.46",
        y="datum.row - 0.46",
        y2="datum.row + 0.46",
    )
    cells = boxes.mark_rect(opacity=0.6).encode(x, y, x2="x2:Q", y2="y2:Q", **styled(series))
    notes = (
        named("cells")
        .transform_filter("datum.note != ''")
        .transform_calculate(x="datum.column", y="datum.row")
        .mark_text(color=INK, fontSize=12)
        .encode(x, y, text="note:N")
    )
    outlines = named("outlines").mark_rect(filled=False, stroke=INK, strokeWidth=2)
    seen = alt.StrokeOpacity("seen:Q", scale=None)
    framed = outlines.encode(x, y, x2="x2:Q", y2="y2:Q", strokeOpacity=seen)
    return alt.layer(cells, notes, framed).properties(height=height)
