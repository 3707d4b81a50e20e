"""The steps of the lesson on sparsity."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.orthonormal import lasso_coefficients, ridge_coefficients
from ensemble_core.arrays import Floats
from pages.charts.bars import bar_chart
from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DOTTED, Series
from pages.charts.weight_chart import signed_bars, weight_chart
from pages.charts.xy import xy_chart
from pages.course.steps import Choice, Presses, Slider, step
from pages.course.story import Story
from pages.lessons.sparsity.box_plot import box_plot
from pages.lessons.sparsity.experiment import (
    BOX_COUNTS,
    COMPARED_PENALTY,
    CONTENDERS,
    DEFAULTS,
    MAP_COUNTS,
    N_COLUMNS,
    N_FOLDS,
    N_ROWS,
    USUAL_COUNT,
    Contest,
    WideTable,
    boosted,
    contest,
    library_coefficients,
    set_by_hand,
    tuned,
    wide_table,
)
from pages.lessons.sparsity.pictures import (
    against_truth,
    column_axis,
    contender_series,
    penalty_chart,
    score_axis,
)
from pages.lessons.sparsity.story_experiment import (
    FEW_COLUMNS,
    repeated_scores,
    slopes_with_rows,
    small_truth,
)

Said = dict[str, Any]
TABLES = range(1, 5)
EXAMPLE_SLOPES = {"A": 1.2, "B": -0.6, "C": 0.2}
EXAMPLE_PENALTIES = (0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0, 1.2)
SAME_WEIGHT = 1e-6
HEIGHT = 400


def played(lesson: Story, n_true: int, number: int = 1) -> tuple[WideTable, Contest]:
    table = lesson.run(wide_table, n_true, DEFAULTS.noise, DEFAULTS.seed, number - 1)
    return table, lesson.run(contest, table)


def show_contest(lesson: Story, n_true: int, number: int) -> Said:
    """Both fits over the truth, or the truth alone while a guess is awaited."""
    text = lesson.text
    table, fits = played(lesson, n_true, number)
    outcome = tuned(table, fits, "test")
    largest = np.abs([table.truth, *outcome.coefficients]).max()
    if lesson.is_revealed:
        for side, series in enumerate(contender_series(text)):
            alphas = outcome.coefficients[side]
            lesson.chart(
                against_truth(text, table.truth, {series: alphas}, largest, 210),
                f"found.{CONTENDERS[side]}",
                kept=np.count_nonzero(alphas),
                share=outcome.recovered[side],
            )
    else:
        picture = against_truth(text, table.truth, {}, largest, HEIGHT)
        lesson.chart(picture, "truth_alone", true=n_true)
    shares = dict(zip(CONTENDERS, outcome.recovered, strict=True))
    return {"true": n_true, "rows": N_ROWS, "columns": N_COLUMNS, **shares}


def scores_for(lesson: Story, counts: tuple[int, ...], noise: float) -> Floats:
    """Count × repeat × contender."""
    return np.array([lesson.run(repeated_scores, n, noise, DEFAULTS.seed) for n in counts])


@step(true=Slider((1, 2, 3, 5, 10, 20, FEW_COLUMNS), start=3))
def sparse(lesson: Story, true: int) -> Said:
    text = lesson.text
    truth = small_truth(true, DEFAULTS.seed)
    numbers = np.arange(1.0, FEW_COLUMNS + 1)
    picture = weight_chart(
        column_axis(text, FEW_COLUMNS),
        Axis(text("axis.weight"), domain=(-1.05, 1.05)),
        signed_bars(text("weight.up"), text("weight.down"), numbers, truth),
        {Series(text("no_effect"), GREY): (numbers[truth == 0], truth[truth == 0])},
        height=370,
    )
    state = "few" if true <= 5 else "some" if true < FEW_COLUMNS else "all"
    lesson.chart(picture, f"sparse.{state}", true=true, columns=FEW_COLUMNS)
    return {"columns": FEW_COLUMNS}


@step(rows=Slider((N_ROWS, 100, 300, 1000, 3000), start=N_ROWS))
def few_rows(lesson: Story, rows: int) -> Said:
    text = lesson.text
    table, _ = played(lesson, USUAL_COUNT)
    slopes = lesson.run(slopes_with_rows, table, rows, DEFAULTS.noise, DEFAULTS.seed)
    clues = {Series(text("lone_slope"), VIOLET): slopes}
    strongest = np.argsort(-np.abs(slopes))[:USUAL_COUNT]
    lesson.chart(
        against_truth(text, table.truth, clues, np.abs(table.truth).max(), HEIGHT),
        "few_rows.chart",
        rows=rows,
        true=USUAL_COUNT,
        false=np.sum(table.truth[strongest] == 0),
    )
    return {"columns": N_COLUMNS, "true": USUAL_COUNT, "few": N_ROWS}


@step(number=Presses(TABLES, start=1))
def first_bet(lesson: Story, number: int) -> Said:
    return show_contest(lesson, USUAL_COUNT, number)


@step(reg_lambda=Slider((0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0, 3.0, 10.0), start=0.1))
def score(lesson: Story, reg_lambda: float) -> None:
    table, fits = played(lesson, USUAL_COUNT)
    outcome = set_by_hand(fits, reg_lambda)
    lasso, ridge = outcome.recovered
    lesson.chart(
        penalty_chart(lesson.text, fits, outcome, score_axis(lesson.text, 0), 300),
        "score.chart",
        lasso=lasso,
        ridge=ridge,
        lasso_miss=1 - lasso,
        ridge_miss=1 - ridge,
    )
    lesson.aside("test_error")
    ours = set_by_hand(fits, COMPARED_PENALTY).coefficients
    theirs = lesson.run(library_coefficients, table)
    sizes = {
        f"{whose}_{name}": np.abs(alphas).sum()
        for whose, both in (("our", ours), ("their", theirs))
        for name, alphas in zip(CONTENDERS, both, strict=True)
    }
    gap = np.abs(ours - theirs).max()
    scaled = 2 * N_ROWS * COMPARED_PENALTY
    lesson.agreement(
        gap < SAME_WEIGHT, "agreement", penalty=COMPARED_PENALTY, scaled=scaled, gap=gap, **sizes
    )


@step(tuning=Choice(("test", "cv")))
def choosing(lesson: Story, tuning: str) -> Said:
    table, fits = played(lesson, USUAL_COUNT)
    outcome = lesson.run(tuned, table, fits, tuning)
    lasso, ridge = outcome.recovered
    picture = penalty_chart(lesson.text, fits, outcome, score_axis(lesson.text, 0), HEIGHT)
    lesson.chart(picture, f"choosing.{tuning}", lasso=lasso, ridge=ridge)
    return {"folds": N_FOLDS}


@step(number=Presses(TABLES, start=1))
def dense(lesson: Story, number: int) -> Said:
    return show_contest(lesson, N_COLUMNS, number)


@step()
def repeats(lesson: Story) -> Said:
    text = lesson.text
    scores = scores_for(lesson, BOX_COUNTS, DEFAULTS.noise)
    samples = {series: scores[..., side] for side, series in enumerate(contender_series(text))}
    axis = Axis(text("axis.recovered"), ".0%", (0, 1.1))
    picture = box_plot([str(n) for n in BOX_COUNTS], text("axis.true"), samples, axis, HEIGHT)
    lesson.chart(picture, "repeats.chart")
    lesson.aside("why", rows=N_ROWS, columns=N_COLUMNS, ceiling=N_ROWS / N_COLUMNS)
    return {"repeats": scores.shape[1]}


@step(noise=Slider((0.0, 0.1, 0.3, 0.5, 1.0, 2.0), start=DEFAULTS.noise))
def safe_bet(lesson: Story, noise: float) -> None:
    text = lesson.text
    medians = np.median(scores_for(lesson, MAP_COUNTS, noise), axis=1).T
    picture = xy_chart(
        Axis(text("axis.sparse_to_dense"), "d", (MAP_COUNTS[0], MAP_COUNTS[-1]), "log"),
        Axis(text("axis.recovered"), ".0%", (0, 1.05)),
        {s: (MAP_COUNTS, each) for s, each in zip(contender_series(text), medians, strict=True)},
        height=HEIGHT,
    )
    lead = 100 * (medians[0] - medians[1])
    lesson.chart(picture, "safe_bet.chart", gain=lead.max(), loss=-lead.min())


def shrunk(lesson: Story, slopes: Floats, penalty: float) -> dict[Series, Floats]:
    lasso, ridge = contender_series(lesson.text)
    return {
        Series(lesson.text("no_penalty"), GREY, DOTTED): slopes,
        lasso: lasso_coefficients(slopes, penalty) + 0.0,  # which turns -0 into 0
        ridge: ridge_coefficients(slopes, penalty),
    }


@step(reg_lambda=Slider(EXAMPLE_PENALTIES, start=0.1, printed=0.3))
def shrinking(lesson: Story, reg_lambda: float) -> None:
    slopes = np.array(list(EXAMPLE_SLOPES.values()))
    axis = Axis(lesson.text("axis.weight"), domain=(-0.7, 1.4))
    picture = bar_chart(list(EXAMPLE_SLOPES), shrunk(lesson, slopes, reg_lambda), axis, ".2f")
    state = "held" if reg_lambda else "free"
    zeros = np.sum(lasso_coefficients(slopes, reg_lambda) == 0)
    lesson.chart(
        picture, f"shrinking.{state}", penalty=reg_lambda, by=1 + 2 * reg_lambda, zeros=zeros
    )


@step(reg_lambda=Slider(EXAMPLE_PENALTIES[1:-1], start=0.3))
def formula(lesson: Story, reg_lambda: float) -> None:
    text = lesson.text
    slopes = np.array([-1.5, -reg_lambda, reg_lambda, 1.5])  # the lines are straight between these
    picture = xy_chart(
        Axis(text("axis.slope"), domain=(-1.5, 1.5)),
        Axis(text("axis.alpha"), domain=(-1.5, 1.5)),
        {series: (slopes, alphas) for series, alphas in shrunk(lesson, slopes, reg_lambda).items()},
        height=330,
    )
    c = EXAMPLE_SLOPES["A"]
    lasso, ridge = (
        rule(np.array(c), reg_lambda) for rule in (lasso_coefficients, ridge_coefficients)
    )
    lesson.chart(
        picture, "formula.chart", c=c, penalty=reg_lambda, lasso=float(lasso), ridge=float(ridge)
    )
    lesson.last_line("shrunk", float(lasso_coefficients(np.array(-0.9), 0.2)), 1)
    lesson.derive("unrelated", rows=N_ROWS)
    lesson.refresher("slope")


@step(n_estimators=Slider((1, 10, 30, 50, 75, 100, 150, 200, 250, 300), start=50, printed=250))
def ensembles(lesson: Story, n_estimators: int) -> None:
    text = lesson.text
    table, fits = played(lesson, USUAL_COUNT)
    boosting = lesson.run(boosted, table, DEFAULTS.learning_rate, n_estimators, "hand")
    lasso, ridge = tuned(table, fits, "test").recovered
    fitted = {Series(text("bet.boosting"), INK): boosting.coefficients}  # violet is lost on grey
    lesson.chart(
        against_truth(text, table.truth, fitted, np.abs(table.truth).max(), HEIGHT),
        "ensembles.chart",
        kept=np.count_nonzero(boosting.coefficients),
        share=boosting.recovered,
        lasso=lasso,
        ridge=ridge,
    )
