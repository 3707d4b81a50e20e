"""LightGBM's second experiment: try only the edges between bins."""

from typing import Any

import numpy as np

from ensemble_core.data.datasets import Dataset
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis
from pages.charts.series import Series, class_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.bin_bars import bin_bars
from pages.lessons.lightgbm_leaves.bins_experiment import (
    BIN_STEPS,
    bin_figures,
    library_binned_gain,
    search_edges,
)


def search_bins(lesson: Lesson, data: Dataset, penalty: float) -> dict[str, Any]:
    """Returns the script's constants."""
    controls = lesson.controls
    text = lesson.text
    names = lesson.column_names(data)
    classes = class_series(lesson.class_names(data))
    lesson.caption("bins.intro")
    left, right = lesson.columns()
    with left:
        column = controls.choice("column", (0, 1), 1, format_func=names.__getitem__)
    with right:
        max_bin = controls.steps("max_bin", BIN_STEPS, 8)

    binned = lesson.run(search_edges, data, column, max_bin, penalty)
    exact = lesson.run(search_edges, data, column, None, penalty)
    x = data.train.X[:, column]
    cut = binned.edges[binned.best]
    left, right = lesson.columns()
    with left:
        edges = np.r_[x.min(), binned.edges, x.max()]
        axis = Axis(text("bin_sum"), zero=True)
        signs = (classes[0], classes[1])
        picture = bin_bars(Axis(names[column]), axis, edges, binned.sums[0], signs, cut)
        lesson.chart(picture, "bins.histogram", rows=len(x), bins=len(edges) - 1)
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
    lesson.aside("bins")

    lesson.heading("formula")
    GL, HL, _ = binned.sums[:, : binned.best + 1].sum(axis=1)
    G, H, _ = binned.sums.sum(axis=1)
    sums = {"GL": GL, "HL": HL, "GR": G - GL, "HR": H - HL, "G": G, "H": H}
    lesson.say("bins.formula", k=binned.best + 1, lam=penalty, gain=binned.gain, **sums)
    lesson.heading("agreement")
    theirs = lesson.run(library_binned_gain, data, column, max_bin, penalty)
    lesson.say("bins.agreement", max_bin=max_bin, ours=binned.gain, theirs=theirs)
    return {"COLUMN": column, "MAX_BIN": max_bin}
