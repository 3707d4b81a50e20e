"""Six rows with each residual as a stick, under level lines and perhaps a cut."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import BLUE, INK, ORANGE
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled
from pages.lessons.gbdt_by_hand.experiment import SIX_X

EDGES = SIX_X[0] - 0.5, SIX_X[-1] + 0.5


def sticks(
    title: str,
    tips: Floats,
    feet: Floats,
    levels: Mapping[Series, Floats],
    reach: tuple[float, float],
    cut: float | None = None,
) -> Picture:
    """The vertical axis spans at least `reach`, so that shrinking sticks are seen to shrink."""
    lines = {
        "x": np.tile(SIX_X - 0.5, len(levels)),
        "end": np.tile(SIX_X + 0.5, len(levels)),
        "y": np.concatenate(list(levels.values())),
        "series": np.repeat([series.label for series in levels], len(SIX_X)),
    }
    frames = {
        "rows": pd.DataFrame({"x": SIX_X, "y": tips.round(6), "foot": feet}),
        "levels": pd.DataFrame(lines),
        "reach": pd.DataFrame({"y": reach}),
    }
    if cut is not None:
        frames["cut"] = pd.DataFrame({"x": [cut]})
    return Picture(sticks_drawing(title, tuple(levels), cut is not None), frames)


@drawing
def sticks_drawing(title: str, levels: tuple[Series, ...], has_cut: bool) -> Any:
    x = alt.X(
        "x:Q",
        title="x",
        scale=alt.Scale(domain=list(EDGES), nice=False),
        axis=alt.Axis(values=SIX_X.tolist(), format="d", grid=False),
    )
    y = Axis(title).y()
    rows = named("rows").encode(x, y)
    sign = alt.expr(f"datum.y > datum.foot ? '{ORANGE}' : '{BLUE}'")
    lines = named("levels").mark_rule(strokeWidth=2.5)
    layers = [
        named("reach").mark_point(opacity=0).encode(y),
        rows.mark_rule(strokeWidth=4, color=sign).encode(y2="foot:Q"),
        lines.encode(x, y, x2="end:Q", **styled(levels, "strokeDash")),
        rows.mark_point(color=INK, filled=True, size=60, opacity=1),
        rows.mark_text(
            color=INK, fontSize=12, dy=alt.expr("datum.y < datum.foot ? 12 : -11")
        ).encode(text=alt.Text("y:Q", format=".2~f")),
    ]
    if has_cut:
        layers.append(named("cut").mark_rule(color=INK, strokeWidth=2).encode(x))
    return alt.layer(*layers).properties(height=235)
