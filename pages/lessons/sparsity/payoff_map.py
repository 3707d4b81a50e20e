"""A grid of contests. Each cell lists the scores, and takes the colour of its winner."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import INK
from pages.charts.picture import Picture, drawing, in_order, named, with_order
from pages.charts.series import Series, styled


def payoff_map(
    scores: Mapping[Series, Floats],
    rows: Sequence[str],
    columns: Sequence[str],
    row_title: str,
    column_title: str,
) -> Picture:
    """Scores are shares of 1, row by row. The higher the winning score, the deeper the colour."""
    best = np.max(list(scores.values()), axis=0)
    frame = pd.concat(
        pd.DataFrame(
            {
                "row": np.repeat(rows, len(columns)),
                "column": np.tile(columns, len(rows)),
                "series": series.label,
                "line": line - (len(scores) - 1) / 2,
                "score": values,
                "wins": values == best,
            }
        )
        for line, (series, values) in enumerate(scores.items())
    )
    spec = payoff_drawing(tuple(scores), row_title, column_title, len(rows), len(columns))
    return Picture(spec, {"scores": with_order(frame.reset_index(drop=True), "row", "column")})


@drawing
def payoff_drawing(
    series: tuple[Series, ...], row_title: str, column_title: str, n_rows: int, n_columns: int
) -> Any:
    cells = named("scores").encode(
        x=alt.X(
            "column:N", sort=in_order("column"), title=column_title, axis=alt.Axis(labelAngle=0)
        ),
        y=alt.Y("row:N", sort=in_order("row"), title=row_title),
    )
    depth = alt.Opacity("score:Q", scale=alt.Scale(domain=[0, 1], range=[0.1, 0.7]), legend=None)
    shades = cells.mark_rect().encode(
        opacity=alt.condition("datum.wins", depth, alt.value(0)), **styled(series)
    )
    numbers = (
        cells.transform_calculate(label="datum.series + ' ' + format(datum.score, '.0%')")
        .mark_text(
            color=INK,
            fontSize=alt.expr(f"min(13, width / {n_columns} / 6.2)"),
            fontWeight=alt.expr("datum.wins ? 700 : 400"),
            dy=alt.expr("16 * datum.line"),
        )
        .encode(text="label:N")
    )
    return (shades + numbers).properties(height=(16 * len(series) + 12) * n_rows + 80)
