"""The two charts that a side step and the lab share."""

from collections.abc import Mapping

import numpy as np

from pages.charts.palette import GOLD, GREY, INK, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASH_DOT, DASHED, Series
from pages.charts.xy import xy_chart
from pages.lessons.diversity.experiment import LARGEST_CROWD, Averaging
from pages.ui.text import Text


def jury_chart(
    text: Text,
    accuracies: Mapping[int, float],
    independent: Mapping[int, float],
    size: int,
    height: int,
) -> Picture:
    sizes = list(accuracies)
    lower, upper = sorted((accuracies[size], independent[size]))
    return xy_chart(
        Axis(text("jurors"), "d", domain=(1, LARGEST_CROWD), scale="log"),
        Axis(text("figure.majority"), ".0%", domain=(0, 1)),
        {
            Series(text("independent"), GREY, DASHED): (sizes, list(independent.values())),
            Series(text("this_jury"), VIOLET): (sizes, list(accuracies.values())),
        },
        markers={f"K = {size}": (size, upper), "": (size, lower)},  # the label clears both lines
        height=height,
    )


def parts_chart(text: Text, run: Averaging, size: int, has_play: bool) -> Picture:
    counts = np.arange(1, LARGEST_CROWD + 1)
    return xy_chart(
        Axis(text("axis.trees"), "d", is_rounds=has_play, domain=(1, LARGEST_CROWD), scale="log"),
        Axis(text("squared_error"), zero=True),
        {
            Series(text("total"), INK): (counts, run.squared_bias + run.variance),
            Series(text("figure.variance"), VIOLET, DASHED): (counts, run.variance),
            Series(text("figure.squared_bias"), GOLD, DASH_DOT): (counts, run.squared_bias),
        },
        x_rules={f"K = {size}": size},
        height=320,
    )
