"""Weights as upright bars, with any points and stepped lines that share their axes."""

from typing import Any

import altair as alt
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import BLUE, ORANGE
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled
from pages.charts.xy import XY, long_form

BAR_SHARE = 0.7  # of the room between two whole numbers
LINE_SHAPE = "M-1.6,-0.3H1.6V0.3H-1.6Z"  # for a line's entry in the legend
CROWD = 60  # more marks of one kind than this are drawn small, so that they hide less


def signed_bars(up: str, down: str, x: Floats, weights: Floats) -> XY:
    """Positive and negative weights, each in its own colour and under its own name."""
    signs = {(up, ORANGE): weights > 0, (down, BLUE): weights < 0}
    return {Series(*look, shape="square"): (x[own], weights[own]) for look, own in signs.items()}


def weight_chart(
    x: Axis,
    y: Axis,
    bars: XY,
    points: XY | None = None,
    lines: XY | None = None,
    height: int = 410,
) -> Picture:
    """Bars stand one unit of x apart. The legend shows each series by its `shape`."""
    kinds = {"bar": bars, "point": points or {}, "line": lines or {}}
    marks = pd.concat(long_form(each).assign(kind=kind) for kind, each in kinds.items() if each)
    marks["crowded"] = marks.groupby("kind")["x"].transform("size").to_numpy() > CROWD
    series = tuple(one for each in kinds.values() for one in each)
    return Picture(weight_drawing(x, y, series, height), {"marks": marks})


@drawing
def weight_drawing(x: Axis, y: Axis, series: tuple[Series, ...], height: int) -> Any:
    def marks(kind: str) -> alt.Chart:
        return named("marks").transform_filter(f"datum.kind == '{kind}'").encode(x.x(), y.y())

    room = "(scale('x', 1) - scale('x', 0))"
    bars = marks("bar").mark_rule(
        strokeWidth=alt.expr(f"max(datum.crowded ? 1.5 : 4, {BAR_SHARE} * {room})"),
        opacity=alt.expr("datum.crowded ? 0.7 : 1"),
        clip=True,
    )
    lines = marks("line").mark_line(interpolate="step-after", strokeWidth=2.5, clip=True)
    points = marks("point").mark_point(
        filled=True, size=alt.expr("datum.crowded ? 16 : 46"), opacity=0.85, clip=True
    )
    colors = styled(series, legend=False)
    chart = alt.layer(
        bars.encode(y2=alt.datum(0), **colors),
        lines.encode(**styled(series, "strokeDash", legend=False)),
        points.encode(**styled(series, "shape", legend=len(series) > 1)),
    )
    # Otherwise the layers without a legend would take it from the one that has it.
    apart = chart.resolve_scale(color="independent", shape="independent", strokeDash="independent")
    return apart.properties(height=height)
