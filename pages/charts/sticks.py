"""The six customers as dots, each joined by a stick to the level that predicts it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from ensemble_core.data.six import SIX_X
from pages.charts.palette import BLUE, INK, ORANGE
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled

EDGES = SIX_X[0] - 0.5, SIX_X[-1] + 0.5
# The vertical axis spans at least this, so that shrinking sticks are seen to shrink.
REACH = {"spending": (0, 16), "residual": (-8, 8)}
LARGE = 390  # pixels, in a step
SMALL = 235  # in the lab


class Cut(NamedTuple):
    x: float
    label: str = ""
    is_faint: bool = False


def sticks(
    text: Callable[[str], str],
    measure: str,
    tips: Floats,
    levels: Mapping[Series, Floats],
    cuts: Sequence[Cut] = (),
    height: int = LARGE,
) -> Picture:
    """The sticks stand on the first level. The axes are `axis.visits` and `axis.<measure>`."""
    feet, *_ = levels.values()
    lines = {
        "x": np.tile(SIX_X - 0.5, len(levels)),
        "end": np.tile(SIX_X + 0.5, len(levels)),
        "y": np.concatenate(list(levels.values())),
        "series": np.repeat([series.label for series in levels], len(SIX_X)),
    }
    frames = {
        "rows": pd.DataFrame({"x": SIX_X, "y": tips.round(6), "foot": feet}),
        "levels": pd.DataFrame(lines),
        "reach": pd.DataFrame({"y": REACH[measure]}),
    }
    if cuts:
        frames["cuts"] = pd.DataFrame(cuts)
    titles = text("axis.visits"), text(f"axis.{measure}")
    return Picture(sticks_drawing(*titles, tuple(levels), bool(cuts), height), frames)


@drawing
def sticks_drawing(
    x_title: str, y_title: str, levels: tuple[Series, ...], has_cuts: bool, height: int
) -> Any:
    zoom = 1.5 if height > SMALL else 1
    x = alt.X(
        "x:Q",
        title=x_title,
        scale=alt.Scale(domain=list(EDGES), nice=False),
        axis=alt.Axis(values=SIX_X.tolist(), format="d", grid=False),
    )
    y = Axis(y_title).y()
    rows = named("rows").encode(x, y)
    sign = alt.expr(f"datum.y > datum.foot ? '{ORANGE}' : '{BLUE}'")
    beyond_the_dot = alt.expr(f"(datum.y < datum.foot ? 12 : -11) * {zoom}")
    lines = named("levels").mark_rule(strokeWidth=2.5 * zoom)
    layers = [
        named("reach").mark_point(opacity=0).encode(y),
        rows.mark_rule(strokeWidth=4 * zoom**2, color=sign).encode(y2="foot:Q"),
        lines.encode(x, y, x2="end:Q", **styled(levels, "strokeDash")),
        rows.mark_point(color=INK, filled=True, size=60 * zoom**3, opacity=1),
        rows.mark_text(color=INK, fontSize=6 + 6 * zoom, dy=beyond_the_dot)
        .encode(text=alt.Text("y:Q", format=".2~f"))
        .properties(name="labels"),
    ]
    if has_cuts:
        cuts = named("cuts").encode(x)
        strength = alt.expr("datum.is_faint ? 0.25 : 1")
        dash = alt.expr("datum.is_faint ? [3, 4] : [1, 0]")
        layers.append(cuts.mark_rule(color=INK, strokeWidth=2, opacity=strength, strokeDash=dash))
        labels = cuts.mark_text(color=INK, fontSize=14, fontWeight=600, align="left", dx=5, y=10)
        layers.append(labels.encode(text="label:N"))
    return alt.layer(*layers).properties(height=height)
