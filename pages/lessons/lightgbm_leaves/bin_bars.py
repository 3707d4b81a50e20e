"""A histogram whose bins differ in width, with its bars coloured by sign."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled


def bin_bars(
    x: Axis, y: Axis, edges: Floats, values: Floats, signs: tuple[Series, Series], cut: float
) -> Picture:
    """`edges` include both ends. `signs` are for bars above and below zero; `cut` gets a line."""
    labels = np.where(values >= 0, signs[0].label, signs[1].label)
    bars = pd.DataFrame({"x": edges[:-1], "x2": edges[1:], "y": values, "series": labels})
    return Picture(bin_bars_drawing(x, y, signs), {"bars": bars, "cut": pd.DataFrame({"x": [cut]})})


@drawing
def bin_bars_drawing(x: Axis, y: Axis, signs: tuple[Series, Series]) -> Any:
    bars = named("bars").encode(x.x(), y.y(), x2="x2:Q", y2=alt.datum(0))
    fills = bars.mark_rect(opacity=0.75).encode(**styled(signs))
    borders = bars.mark_rect(filled=False, stroke=INK, strokeWidth=0.5, opacity=0.6)
    cut = named("cut").mark_rule(color=INK, strokeDash=[4, 3]).encode(x.x())
    return (fills + borders + cut).properties(height=280)
