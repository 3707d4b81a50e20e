"""LightGBM's second experiment: try only the edges between bins."""

import numpy as np

from ensemble_core.data.datasets import Dataset
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture
from pages.charts.series import Series, class_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.bin_charts import bin_bars
from pages.lessons.lightgbm_leaves.bins_experiment import (
    BIN_STEPS,
    EdgeSearch,
    bin_figures,
    library_binned_gain,
    search_edges,
)


def choose_bins(lesson: Lesson, data: Dataset) -> tuple[int, int]:
    names = lesson.column_names(data)
    left, right = lesson.columns()
    with left:
        column = lesson.controls.choice("column", (0, 1), 1, format_func=names.__getitem__)
    with right:
        return column, lesson.controls.steps("max_bin", BIN_STEPS, 8)


def gradient_bars(lesson: Lesson, data: Dataset, column: int, binned: EdgeSearch) -> Picture:
    x = data.train.X[:, column]
    above, below = class_series(lesson.class_names(data))
    return bin_bars(
        Axis(lesson.column_names(data)[column]),
        Axis(lesson.text("bin_sum"), zero=True),
        np.r_[x.min(), binned.edges, x.max()],
        binned.sums[0],
        (above, below),
        binned.edges[binned.best],
    )


def search_bins(lesson: Lesson, data: Dataset, penalty: float, column: int, max_bin: int) -> None:
    text = lesson.text
    names = lesson.column_names(data)
    binned = lesson.run(search_edges, data, column, max_bin, penalty)
    exact = lesson.run(search_edges, data, column, None, penalty)
    cut = binned.edges[binned.best]
    left, right = lesson.columns()
    with left:
        picture = gradient_bars(lesson, data, column, binned)
        lesson.chart(picture, "bins.histogram", rows=len(data.train.y), bins=len(binned.edges) + 1)
    with right:
        picture = xy_chart(
            Axis(names[column]),
            Axis(text("gain"), zero=True),
            {Series(text("exact"), GREY, opacity=0.6): (exact.edges, exact.gains)},
            {Series(text("edges"), INK): (binned.edges, binned.gains)},
            x_rules={text("best_edge"): cut},
        )
        lesson.chart(picture, "bins.gains", share=binned.gain / exact.gain)
    lesson.figures(bin_figures(binned, exact))

    lesson.heading("numbers")
    sums = binned.split_sums
    lesson.say("bins.formula", k=binned.best + 1, lam=penalty, gain=binned.gain, **sums)
    lesson.heading("agreement")
    theirs = lesson.run(library_binned_gain, data, column, max_bin, penalty)
    lesson.say("bins.agreement", max_bin=max_bin, ours=binned.gain, theirs=theirs)
