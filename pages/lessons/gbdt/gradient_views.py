"""One round of gradient boosting in three views, under a slider that runs in the browser.

Vega-Lite cannot rearrange a row of charts for a phone. So this is one chart whose marks are placed
in pixels: the views stand side by side where there is room, and otherwise one above another.
"""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.corners import CORNERS
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Picture, drawing, named, scrubber
from pages.lessons.gbdt.experiment import Descent

FIT, TARGETS, TREE = range(3)
LAYOUT = {
    "wide": "width > 640",
    "height": "wide ? 265 : 495",
    "cellWidth": "wide ? width / 3 : width",
    "cellHeight": "wide ? 265 : 165",
}
# Pixels around a view, for its numbers and headings.
LEFT = 26
RIGHT = 10
TOP = 40
BOTTOM = 20


def gradient_views(
    x: Floats,
    y: Floats,
    outlier: int,
    run: Descent,
    n_rounds: int,
    titles: Sequence[str],
    keys: Sequence[str],
    slider_label: str,
) -> Picture:
    """`x` is evenly spaced. `keys` name: the fit, the last fit, the outlier, the tree, the step."""
    scores = run.scores[: n_rounds + 1]
    moves = np.array([run.targets[:n_rounds], run.tree_outputs[:n_rounds], run.added[:n_rounds]])
    # The scales hold for all rounds, so that the arrows can be seen to shrink.
    fit_range = fit_limits(y, run, n_rounds)
    move_range = padded(np.append(moves, [-1, 1]))
    across = np.interp(x, (x[0], x[-1]), (0.02, 0.98))

    def up(values: Any, limits: tuple[float, float]) -> Floats:
        return np.interp(values, limits, (0, 1)).ravel().astype(np.float32)

    rounds = {
        "round": np.repeat(np.arange(1, n_rounds + 1, dtype=np.int16), len(x)),
        "x": np.tile(across, n_rounds).astype(np.float32),
        "odd": np.tile(np.arange(len(x)) == outlier, n_rounds),
        "y": np.tile(up(y, fit_range), n_rounds),
        "fit": up(scores[:-1], fit_range),
        "last": np.tile(up(scores[-1], fit_range), n_rounds),
        "zero": up(0, move_range)[0],
        "target": up(moves[0], move_range),
        "tree": up(moves[1], move_range),
        "added": up(moves[2], move_range),
    }
    ticks = [
        (view, tick, up(tick, limits)[0])
        for view, limits in enumerate((fit_range, move_range, move_range))
        for tick in whole_ticks(*limits)
    ]
    x_ticks = [(view, x[at], across[at]) for view in range(3) for at in (0, len(x) // 2, -1)]
    legend = zip(
        (FIT, FIT, TARGETS, TREE, TREE),
        (0, 0.45, 0, 0, 0.45),
        (f"{sign} {key}" for sign, key in zip("━─●┅━", keys, strict=True)),
        (INK, VIOLET, GOLD, INK, TEAL),
        strict=True,
    )
    data = {
        "rounds": pd.DataFrame(rounds),
        "y_ticks": pd.DataFrame(ticks, columns=["view", "number", "y"]),
        "x_ticks": pd.DataFrame(x_ticks, columns=["view", "number", "x"]),
        "titles": pd.DataFrame({"view": range(3), "label": titles}),
        "legend": pd.DataFrame(legend, columns=["view", "x", "label", "color"]),
        CORNERS: pd.DataFrame({"x": across[outlier], "y": [0, 1]}),  # of the outlier's track
    }
    return Picture(gradient_views_drawing(n_rounds, slider_label), data)


def fit_limits(y: Floats, run: Descent, n_rounds: int) -> tuple[float, float]:
    return padded(np.append(run.scores[: n_rounds + 1], y))


def padded(values: Floats) -> tuple[float, float]:
    margin = 0.07 * np.ptp(values)
    return float(values.min() - margin), float(values.max() + margin)


def whole_ticks(low: float, high: float) -> range:
    step = int((high - low) // 6) + 1
    return range(int(np.ceil(low / step)) * step, int(np.floor(high)) + 1, step)


def placed(chart: alt.Chart, view: int | str, x: str, y: str, **ends: str) -> alt.Chart:
    """Place marks by shares of a view's width and height. `ends` may give an x2 or a y2."""
    pixels = {
        "x": f"(wide ? {view} * cellWidth : 0) + {LEFT} + {{}} * (cellWidth - {LEFT + RIGHT})",
        "y": f"(wide ? 1 : {view} + 1) * cellHeight - {BOTTOM}"
        f" - {{}} * (cellHeight - {TOP + BOTTOM})",
    }
    shares = {"x": x, "y": y} | ends
    fields: dict[str, Any] = {f"p{c}": pixels[c[0]].format(share) for c, share in shares.items()}
    return chart.transform_calculate(**fields).encode(
        alt.X("px:Q", scale=None, axis=None),
        alt.Y("py:Q", scale=None, axis=None),
        **{channel: f"p{channel}:Q" for channel in ends},
    )


@drawing
def gradient_views_drawing(n_rounds: int, slider_label: str) -> Any:
    now = named("rounds").transform_filter("datum.round == at")
    own = "datum.view"

    def gold_or(color: str) -> Any:
        return alt.expr(f"datum.odd ? '{GOLD}' : '{color}'")

    def steps(view: int, field: str, **look: Any) -> Any:
        # A tree cuts halfway between two rows, which is where "step" turns.
        return placed(now, view, "datum.x", f"datum.{field}").mark_line(interpolate="step", **look)

    def dots(view: int, field: str) -> Any:
        return placed(now, view, "datum.x", f"datum.{field}").mark_point(
            filled=True, opacity=1, color=gold_or(GREY), size=alt.expr("datum.odd ? 70 : 22")
        )

    number = alt.Text("number:Q", format="d")
    frame = [
        placed(named("y_ticks"), own, "0", "datum.y", x2="1").mark_rule(
            color=GREY, opacity=alt.expr("datum.number == 0 ? 0.7 : 0.2")
        ),
        placed(named("y_ticks"), own, "0", "datum.y")
        .mark_text(color=INK, fontSize=12, align="right", dx=-5)
        .encode(text=number),
        placed(named("x_ticks"), own, "datum.x", "0")
        .mark_text(color=INK, fontSize=12, dy=9)
        .encode(text=number),
        placed(named("titles"), own, "0", "1")
        .mark_text(color=INK, fontSize=14, fontWeight=600, align="left", dx=-20, dy=-29)
        .encode(text="label:N"),
        placed(named("legend"), own, "datum.x", "1")
        .mark_text(fontSize=12, align="left", dy=-11)
        .encode(text="label:N", color=alt.Color("color:N", scale=None)),
    ]
    arrows = placed(now, TARGETS, "datum.x", "datum.target", y2="datum.zero")
    heads = placed(now, TARGETS, "datum.x", "datum.target").mark_point(
        filled=True,
        opacity=1,
        color=gold_or(GREY),
        size=alt.expr("min(datum.odd ? 70 : 36, 1200 * abs(datum.target - datum.zero))"),
        shape=alt.expr("datum.target < datum.zero ? 'triangle-down' : 'triangle-up'"),
    )
    chart = alt.layer(
        *frame,
        dots(FIT, "y"),
        steps(FIT, "last", color=VIOLET, strokeWidth=1.3),
        steps(FIT, "fit", color=INK, strokeWidth=2.5),
        arrows.mark_rule(color=gold_or(GREY), strokeWidth=1.5),
        heads,
        dots(TREE, "target"),
        steps(TREE, "tree", color=INK, strokeWidth=1.5, strokeDash=[4, 3]),
        steps(TREE, "added", color=TEAL, strokeWidth=3),
        placed(named(CORNERS), FIT, "datum.x", "datum.y")
        .mark_point(size=0, opacity=0)
        .properties(name=CORNERS),
    )
    layout = [alt.param(name=name, expr=expression) for name, expression in LAYOUT.items()]
    slider = scrubber(slider_label, 1, n_rounds, start=1)
    return chart.add_params(*layout, slider).properties(
        autosize=alt.AutoSizeParams(type="none", contains="content")
    )
