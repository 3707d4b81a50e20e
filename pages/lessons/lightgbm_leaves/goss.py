"""LightGBM's third experiment: keep the rows with large gradients, and sample the others."""

from dataclasses import replace

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import Settings
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.goss_experiment import (
    GOSS_DRAWS,
    OTHER_SHARES,
    TOP_SHARES,
    USUAL_SHARES,
    GossDraws,
    default_rows,
    goss_draws,
    goss_figures,
    library_goss,
    warm_probabilities,
    warm_up,
)
from pages.lessons.lightgbm_leaves.model_experiment import grow_model
from pages.ui.text import Text


def choose_shares(lesson: Lesson) -> tuple[float, float]:
    left, right = lesson.columns()
    with left:
        a = lesson.controls.steps("top_rate", TOP_SHARES, USUAL_SHARES[0])
    with right:
        b = lesson.controls.steps("other_rate", OTHER_SHARES, USUAL_SHARES[1])
    return a, b


def sums_chart(text: Text, draws: GossDraws) -> Picture:
    tries = np.arange(1, GOSS_DRAWS + 1)
    return xy_chart(
        Axis(text("draw"), "d"),
        Axis(text("responders_sum"), zero=True),
        {
            Series(text("weighted"), GOLD, opacity=0.8): (tries, draws.weighted_sums),
            Series(text("plain"), TEAL, DOTTED): (tries, draws.plain_sums),
            Series(text("figure.true_sum"), INK, DASHED): (tries[[0, -1]], draws.true_sum),
        },
        height=300,
    )


def sample_rows(
    lesson: Lesson, data: Dataset, settings: Settings, min_rows: int, a: float, b: float
) -> None:
    text = lesson.text
    names = lesson.column_names(data)
    n = settings.n_estimators
    if a + b > 1:
        lesson.notice("goss.too_many", a=a, b=b, rest=1 - a)
        lesson.heading("numbers", is_optional=True)
        lesson.say("goss.formula")
        return
    first = warm_up(settings.learning_rate)
    p = lesson.run(warm_probabilities, data, replace(settings, n_estimators=first), min_rows)
    draws = lesson.run(goss_draws, data, p, a, b, settings.seed)
    is_top = draws.top
    is_kept = draws.weights > 0
    weight = draws.weights.max()
    X = data.train.X
    counts = {"top": is_top.sum(), "rest": (~is_top).sum(), "drawn": (is_kept & ~is_top).sum()}
    left, right = lesson.columns()
    with left:
        groups = {
            Series(text("dropped"), GREY, shape="cross"): ~is_kept,
            Series(text("top"), VIOLET): is_top,
            Series(text("drawn"), GOLD, shape="square"): is_kept & ~is_top,
        }
        points = {series: (X[rows, 0], X[rows, 1]) for series, rows in groups.items()}
        picture = xy_chart(Axis(names[0]), Axis(names[1]), points=points, height=300)
        lesson.chart(picture, "goss.rows", trees=first, weight=weight, **counts)
    with right:
        state = "all_kept" if weight == 1 else "sums" if data.train.y[~is_top].any() else "exact"
        lesson.chart(sums_chart(text, draws), f"goss.{state}", draws=GOSS_DRAWS)
    lesson.figures(goss_figures(draws))

    lesson.heading("numbers", is_optional=True)
    lesson.say("goss.formula")
    lesson.say("goss.numbers", a=a, b=b, weight=(1 - a) / b)
    if not np.isclose(weight, (1 - a) / b):
        lesson.say("goss.whole_rows", rows=len(X), weight=weight, **counts)
    lesson.say("goss.estimate", estimate=draws.weighted_sums[0], true=draws.true_sum)
    lesson.heading("agreement", is_optional=True)
    sampled = lesson.run(library_goss, data, settings.rounded_up(), min_rows, a, b)
    if sampled.sampled_rows is None:
        lesson.say("goss.no_tree", first=first, least=min_rows)
        return
    usual = lesson.run(default_rows, data, replace(settings, n_estimators=first + 1), min_rows)
    picture = bar_chart(
        [text("by_default"), text("with_goss")],
        {Series(text("figure.kept"), VIOLET): [usual, sampled.sampled_rows]},
        Axis(text("figure.kept"), "d", zero=True),
        "d",
    )
    lesson.chart(picture, "goss.used", tree=first + 1)
    lesson.say(
        "goss.agreement", first=first, rows=len(X), theirs=sampled.sampled_rows, ours=is_kept.sum()
    )
    plain = lesson.run(grow_model, data, settings.rounded_up(), min_rows).trial
    errors = {"on": sampled.fresh_errors[n], "off": plain.errors["fresh"][plain.row_for(n)]}
    accuracies = {name: 1 - error for name, error in errors.items()}
    lesson.say("goss.accuracy" if n > first else "goss.not_yet", trees=n, **accuracies)
