"""A sum as a waterfall: each bar begins where the one above it ended."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from pages.charts.palette import BLUE, GREY, INK, ORANGE
from pages.charts.picture import Axis, Picture, drawing, named

ROW = 40  # pixels: a line of words, and the bar below it


def waterfall(labels: Sequence[str], amounts: Sequence[float], axis: Axis) -> Picture:
    """`amounts` holds the start and then each change. `labels` has one more, for the total."""
    ends = np.cumsum(amounts)
    frame = pd.DataFrame(
        {
            "label": labels,
            "x": [ends[0], *ends[:-1], ends[-1]],
            "x2": [*ends, ends[-1]],
            "is_level": [True, *[False] * (len(ends) - 1), True],
            "top": ROW * np.arange(len(labels)),
        }
    )
    return Picture(waterfall_drawing(axis, len(labels)), {"steps": frame})


@drawing
def waterfall_drawing(axis: Axis, n_rows: int) -> Any:
    steps = named("steps")
    top, middle, bottom = (alt.expr(f"datum.top + {down}") for down in (20, 27, 34))
    colour = alt.expr(f"datum.x2 > datum.x ? '{ORANGE}' : '{BLUE}'")
    bars = steps.transform_filter("!datum.is_level").mark_rect(y=top, y2=bottom, color=colour)
    levels = steps.transform_filter("datum.is_level").mark_point(
        y=middle, color=INK, filled=True, shape="diamond", size=150, opacity=1
    )
    links = steps.transform_filter(f"datum.top < {ROW * (n_rows - 1)}").mark_rule(
        y=middle, y2=alt.expr(f"datum.top + {ROW + 27}"), color=GREY, opacity=0.5
    )
    words = steps.mark_text(
        x=0,
        y=alt.expr("datum.top + 10"),
        align="left",
        color=INK,
        fontSize=13,
        fontWeight=alt.expr("datum.is_level ? 600 : 400"),
        limit=alt.expr("width"),
    )
    return alt.layer(
        links.encode(axis.x("x2")),
        bars.encode(axis.x(), x2="x2:Q"),
        levels.encode(axis.x()),
        words.encode(text="label:N").properties(name="labels"),
    ).properties(height=ROW * n_rows + 52)
