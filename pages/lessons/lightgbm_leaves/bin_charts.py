"""Two charts of one feature's bins, which differ in width."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats, Targets
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled
from pages.lessons.lightgbm_leaves.bins_experiment import EdgeSearch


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


def binned_search(
    x: Axis,
    gain_title: str,
    rows: tuple[Floats, Targets],
    classes: Sequence[Series],
    searches: Mapping[Series, EdgeSearch],
    shows_gains: bool,
) -> Picture:
    """The bins as stripes, with the rows below zero. `searches` are the exact and the binned."""
    values, labels = rows
    exact, binned = searches.values()
    edges = np.r_[values.min(), binned.edges, values.max()]
    stripes = pd.DataFrame({"x": edges[:-1:2], "x2": edges[1::2]})
    names = np.array([series.label for series in classes])[labels]
    heights = exact.gain * (0.09 * labels - 0.16)
    marks = [pd.DataFrame({"x": values, "y": heights, "series": names, "size": 28})]
    for (series, search), size in zip(searches.items(), (9, 70), strict=True):
        gains = {"x": search.edges, "y": search.gains, "series": series.label, "size": size}
        marks += [pd.DataFrame(gains)] if shows_gains else []
    y = Axis(gain_title, domain=(-0.22 * exact.gain, 1.06 * exact.gain))
    spec = binned_search_drawing(x, y, (*classes, *searches))
    return Picture(spec, {"stripes": stripes, "marks": pd.concat(marks)})


@drawing
def binned_search_drawing(x: Axis, y: Axis, series: tuple[Series, ...]) -> Any:
    across = x.x().axis(title=x.title, grid=False, tickCount=6).scale(nice=False, zero=False)
    up = y.y().axis(title=y.title, grid=False, labelExpr="datum.value < 0 ? '' : datum.label")
    stripes = named("stripes").mark_rect(color=GREY, opacity=0.18).encode(across, x2="x2:Q")
    marks = named("marks").mark_point(filled=True, opacity=0.85)
    looks = styled(series, "shape")
    marks = marks.encode(across, up, size=alt.Size("size:Q", scale=None), **looks)
    return (stripes + marks).properties(height=330)
