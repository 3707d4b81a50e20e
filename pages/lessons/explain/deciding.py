"""The threshold over the confusion matrix, and the top N."""

from collections.abc import Sequence

import numpy as np

from ensemble_core.algorithms.thresholds import Counts
from ensemble_core.data.folds import Cases
from pages.charts.heatmap import heatmap
from pages.charts.palette import GOLD, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.lessons.explain.experiment import (
    CALLS,
    THRESHOLDS,
    OutOfFold,
    by_method_and_threshold,
    logistic_chances,
    rate_figures,
)
from pages.ui.literal import literal_text
from pages.ui.page import Page
from pages.ui.text import Text


def confusion_chart(
    text: Text, counts: Counts, classes: Sequence[str], answers: Sequence[str]
) -> Picture:
    titles = text("axis.actual"), text("axis.decision")
    return heatmap(np.reshape(counts, (2, 2)), classes, answers, *titles, row_height=105)


def choose_threshold(
    page: Page, scored: OutOfFold, names: Sequence[str], start: float = 0.5
) -> float:
    """`names` holds the class that is sought, and then the other."""
    text = page.text
    controls = page.controls
    literal_text(text("sought", name=names[0], share=scored.share))
    with page.row():
        at = controls.steps("threshold", THRESHOLDS, start, width=420)
        nearest = min(THRESHOLDS, key=lambda step: abs(step - scored.share))
        controls.button("share", {"threshold": nearest}, disabled=at == nearest)
    counts = scored.counts(at)
    page.figures(rate_figures(counts))
    left, right = page.columns()
    with left:
        answers = text("flagged"), text("not_flagged")
        picture = confusion_chart(text, counts, names, answers)
        page.chart(picture, "confusion", **counts._asdict())
    with right:
        looks = {
            "recall": Series(text("figure.recall"), VIOLET),
            "precision": Series(text("figure.precision"), GOLD, DASHED),
        }
        picture = xy_chart(
            Axis(text("control.threshold"), domain=(0, 1)),
            Axis(text("axis.rate"), domain=(0, 1)),
            {series: (THRESHOLDS, scored.curve(name)) for name, series in looks.items()},
            x_rules={f"{at:g}": at},
        )
        page.chart(picture, "trade")
    if (scored.weights != 1).any():
        page.caption("weighted")
    if not counts.found + counts.missed:
        page.notice("none_to_find")
    return at


def threshold_or_method(page: Page, cases: Cases, scored: OutOfFold) -> None:
    scores = by_method_and_threshold(scored, page.run(logistic_chances, cases, page.settings.seed))
    half, share = ([f"{score:.3f}" for score in column] for column in scores.T)
    page.table({"balanced": ["LightGBM", page.text("logistic")], "half": half, "share": share})
    moves = {"method": np.ptp(scores, axis=0).max(), "threshold": np.ptp(scores, axis=1).max()}
    page.caption("threshold_or_method", **moves)


def call_the_top(page: Page, scored: OutOfFold) -> None:
    n_rows = round(scored.weights.sum())
    steps = [*(n for n in CALLS if n < n_rows), n_rows]
    page.say("top")
    n = page.controls.steps("top", steps, min(steps, key=lambda n: abs(n - n_rows / 10)), width=420)
    sought = round(scored.weights[scored.actual].sum())
    found = scored.found_in_top(n)
    page.caption("top.result", n=n, found=found, sought=sought, by_chance=n * scored.share)
