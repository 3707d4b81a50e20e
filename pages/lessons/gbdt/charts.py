"""The lesson's charts: fits to the wave, a loss as a valley, and the contest on sales."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.losses import Loss
from ensemble_core.arrays import Floats
from ensemble_core.data.recipes import Rows
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, SOLID, Series, split_series
from pages.charts.xy import XY, xy_chart
from pages.lessons.gbdt.experiment import OUTLIER_ROW, Forecast, true_wave
from pages.ui.text import Text

WAVE_ENDS = (-0.2, 10.2)
WITH_OUTLIER = (-2.6, 5.4)  # one scale for every lift and loss, so that they can be compared
MODEL_LOOKS = {"tree": (GOLD, DOTTED), "boosted": (TEAL, SOLID), "line": (INK, DASHED)}


def staircase(x: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """A tree splits halfway between two rows, so that is where the line steps."""
    edges = np.concatenate([x[:1], (x[:-1] + x[1:]) / 2, x[-1:]])
    return np.repeat(edges, 2)[1:-1], np.repeat(heights, 2)


def upright(x: Floats, start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """A bundle with one vertical line at each x."""
    return np.column_stack([x, x]), np.column_stack([start, end])


def wave_chart(
    text: Text,
    x: Floats,
    heights: Floats,
    title: str,
    lines: XY,
    height: int = 380,
) -> Picture:
    """A point for each row of the wave, with the outlier named, and lines among them."""
    return xy_chart(
        Axis(text("axis.x"), domain=WAVE_ENDS),
        Axis(title, domain=WITH_OUTLIER),
        lines,
        {Series(text("key.points"), GREY): (x, heights)},
        markers={text("key.outlier"): (x[OUTLIER_ROW], heights[OUTLIER_ROW])},
        height=height,
    )


def residual_chart(text: Text, rows: Rows, fit: Floats) -> Picture:
    x = rows.X[:, 0]
    return xy_chart(
        Axis(text("axis.x"), domain=WAVE_ENDS),
        Axis(text("axis.y"), domain=(-2.2, 2.2)),
        {
            Series(text("key.residual"), VIOLET, opacity=0.6): upright(x, fit, rows.y),
            Series(text("key.prediction"), TEAL): staircase(x, fit),
        },
        {Series(text("key.points"), GREY): (x, rows.y)},
        height=340,
    )


def fit_chart(text: Text, rows: Rows, fit: Floats | None, height: int = 380) -> Picture:
    """Without a fit, only the points and the true curve."""
    x = rows.X[:, 0]
    lines = {Series(text("key.truth"), GREY, DOTTED): (x, true_wave(x))}
    if fit is not None:
        lines[Series(text("key.prediction"), TEAL)] = staircase(x, fit)
    return wave_chart(text, x, rows.y, text("axis.y"), lines, height)


def target_chart(text: Text, x: Floats, targets: Floats, height: int = 380) -> Picture:
    return xy_chart(
        Axis(text("axis.x"), domain=WAVE_ENDS),
        Axis(text("key.target"), domain=WITH_OUTLIER),
        {Series(text("key.target"), VIOLET): upright(x, np.zeros_like(x), targets)},
        markers={text("key.outlier"): (x[OUTLIER_ROW], targets[OUTLIER_ROW])},
        height=height,
    )


class Valley(NamedTuple):
    """One row's loss, as its prediction moves."""

    loss: Loss
    y: float
    ends: tuple[float, float]  # of the prediction

    def value(self, f: Floats | float) -> Floats:
        return self.loss.value(np.array(self.y), np.array(f))

    def target(self, f: float) -> float:
        return float(self.loss.negative_gradient(np.array(self.y), np.array(f)))


def valley_chart(text: Text, valley: Valley, f: float, across: str, up: str) -> Picture:
    """The curve, its slope at f, and the negative gradient as an arrow of its own length."""
    grid = np.linspace(*valley.ends, 81)
    curve = valley.value(grid)
    here, target, top = float(valley.value(f)), valley.target(f), float(curve.max())
    near = np.array([-1.0, 1.0])
    tip = f + target
    barb = tip - np.sign(target) * min(0.22, abs(target) / 2)
    spread = 0.1 * top * abs(tip - barb)
    arrow = (
        [[f, tip], [barb, tip], [barb, tip]],
        [[here, here], [here + spread, here], [here - spread, here]],
    )
    return xy_chart(
        Axis(across, domain=valley.ends),
        Axis(up, domain=(-0.06 * top, top)),
        {
            Series(text("key.loss"), GREY): (grid, curve),
            Series(text("key.slope"), GOLD, DASHED): (f + near, here - target * near),
            Series(text("key.target"), VIOLET): arrow,
        },
        markers={"": (f, here)},
        height=340,
    )


def model_series(text: Text, name: str) -> Series:
    return Series(text(f"model.{name}"), *MODEL_LOOKS[name])


def contest_chart(text: Text, forecasts: Mapping[str, Forecast], n_estimators: int) -> Picture:
    errors = {
        split_series(text, split): [one.error(split, n_estimators) for one in forecasts.values()]
        for split in ("test", "fresh")
    }
    names = [text(f"model.{name}") for name in forecasts]
    return bar_chart(names, errors, Axis(text("axis.rmse"), zero=True), ".1f")
