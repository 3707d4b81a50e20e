"""The looks and charts that the story and the lab share."""

from collections.abc import Mapping

import numpy as np

from ensemble_core.arrays import Floats
from pages.charts.palette import GOLD, GREY, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.weight_chart import weight_chart
from pages.charts.xy import xy_chart
from pages.lessons.sparsity.experiment import PENALTY_GRID, Contest, Outcome
from pages.ui.text import Text


def contender_series(text: Text) -> tuple[Series, Series]:
    return Series(text("bet.lasso"), GOLD, DASHED), Series(text("bet.ridge"), TEAL, shape="square")


def boosting_series(text: Text) -> Series:
    return Series(text("bet.boosting"), VIOLET, shape="diamond")


def column_axis(text: Text, n_columns: int) -> Axis:
    return Axis(text("axis.column"), "d", (0, 1.04 * n_columns))  # with room for the last label


def against_truth(
    text: Text, truth: Floats, fitted: Mapping[Series, Floats], largest: float, height: int
) -> Picture:
    """The true weights as bars, and a dot for each fitted one that is not zero."""

    def not_zero(weights: Floats) -> tuple[Floats, Floats]:
        return np.flatnonzero(weights) + 1.0, weights[weights != 0]

    limit = float(np.ceil(4.2 * largest)) / 4  # coarse, so that the axis seldom changes
    return weight_chart(
        column_axis(text, len(truth)),
        Axis(text("axis.weight"), domain=(-limit, limit)),
        {Series(text("truth"), GREY, shape="square"): not_zero(truth)},
        {series: not_zero(weights) for series, weights in fitted.items()},
        height=height,
    )


def score_axis(text: Text, lowest: float) -> Axis:
    """Always past 100%, so that a poor score looks poor and the labels have room."""
    return Axis(text("axis.recovered"), ".0%", (min(float(np.floor(4 * lowest)) / 4, 0), 1.15))


def penalty_chart(text: Text, fits: Contest, outcome: Outcome, axis: Axis, height: int) -> Picture:
    """Each contender's score at every λ, with a dot at the one in use."""
    contenders = contender_series(text)
    return xy_chart(
        Axis(text("axis.penalty"), "~g", scale="log"),
        axis,
        {s: (PENALTY_GRID, curve) for s, curve in zip(contenders, fits.recovered, strict=True)},
        markers={
            series.label: (outcome.penalties[side], outcome.recovered[side])
            for side, series in enumerate(contenders)
        },
        height=height,
    )
