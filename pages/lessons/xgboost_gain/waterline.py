"""Curves that stand in water: only what rises above the level counts."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from pages.charts.palette import TEAL
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.xy import XY, xy_chart


def waterline_chart(
    x: Axis,
    y: Axis,
    lines: XY,
    level: Mapping[str, float],
    markers: Mapping[str, tuple[float, float]],
    height: int = 280,
) -> Picture:
    """`level` and `markers` are keyed by their labels."""
    dry = xy_chart(x, y, lines, y_rules=level, markers=markers, height=height)
    water = {part: water_drawing(y)[part] for part in ("data", "mark", "encoding")}
    return Picture(dry.spec | {"layer": [water, *dry.spec["layer"]]}, dry.data)


@drawing
def water_drawing(y: Axis) -> Any:
    water = named("y_rules").mark_rect(color=TEAL, opacity=0.22)
    return water.encode(y.y(), y2=alt.value("height"), x=alt.value(0), x2=alt.value("width"))
