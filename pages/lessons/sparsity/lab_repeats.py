"""The lab's two experiments on many tables."""

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.settings import Settings
from pages.charts.palette import VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.course.story import Story
from pages.lessons.sparsity.box_plot import box_plot
from pages.lessons.sparsity.experiment import (
    BATCHES,
    BETS,
    BOX_COUNTS,
    MAP_COUNTS,
    N_FOLDS,
    batch_scores,
    boosting_scores,
    by_case,
    lead_figures,
    likeness_figures,
    win_figures,
)
from pages.lessons.sparsity.payoff_map import payoff_map
from pages.lessons.sparsity.pictures import boosting_series, contender_series

MAP_NOISES = (0.0, 0.1, 0.5, 2.0)


def repeated(
    lesson: Story, settings: Settings, tuning: str, cases: list[tuple[int, float]]
) -> Floats:
    """Scores on many tables, for each (true columns, noise)."""
    pieces = [(*c, settings.seed, batch, tuning) for c in cases for batch in range(BATCHES)]
    penalised = lesson.run_each(batch_scores, pieces, "progress")
    walks = [(*piece, settings.learning_rate, settings.n_estimators) for piece in pieces]
    walked = lesson.run_each(boosting_scores, walks, "progress.steps")
    return np.dstack([lesson.run(by_case, *penalised), lesson.run(by_case, *walked)])


def show_repeats(lesson: Story, settings: Settings, tuning: str) -> None:
    text = lesson.text
    scores = repeated(lesson, settings, tuning, [(count, settings.noise) for count in BOX_COUNTS])
    bets = (*contender_series(text), boosting_series(text))
    samples = {series: scores[..., side] for side, series in enumerate(bets)}
    axis = Axis(text("axis.recovered"), ".0%", zero=True)
    picture = box_plot([str(n) for n in BOX_COUNTS], text("axis.true"), samples, axis)
    lesson.chart(picture, "boxes", repeats=scores.shape[1])
    lesson.figures(win_figures(scores, BOX_COUNTS) | likeness_figures(scores))
    sparse, _, dense = np.median(scores, axis=1)
    medians = {
        f"{case}_{bet}": median
        for case, row in (("sparse", sparse), ("dense", dense))
        for bet, median in zip(BETS, row, strict=True)
    }
    lesson.say("medians", few=BOX_COUNTS[0], **medians)
    lesson.caption(f"tuned.{tuning}", folds=N_FOLDS)


def show_every_case(lesson: Story, settings: Settings) -> None:
    text = lesson.text
    scores = repeated(
        lesson, settings, "test", [(n, noise) for n in MAP_COUNTS for noise in MAP_NOISES]
    )
    named = (*contender_series(text), Series(text("boosting_short"), VIOLET))
    picture = payoff_map(
        dict(zip(named, np.median(scores, axis=1).T, strict=True)),
        [str(count) for count in MAP_COUNTS],
        [f"{noise:g}" for noise in MAP_NOISES],
        text("axis.true"),
        text("axis.noise"),
    )
    lesson.chart(picture, "map", repeats=scores.shape[1])
    lesson.figures(lead_figures(scores) | likeness_figures(scores))
