"""The lab of the lesson on sparsity: one bet, many repeats, or a grid of every case."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.settings import Settings
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis
from pages.charts.series import DOTTED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.sparsity.experiment import (
    BATCH_SIZE,
    BATCHES,
    BETS,
    BOX_COUNTS,
    DEFAULTS,
    MAP_COUNTS,
    N_COLUMNS,
    N_FOLDS,
    N_ROWS,
    USUAL_COUNT,
    Contest,
    Outcome,
    WideTable,
    boosted,
    contest,
    lone_slopes,
    outcome_figures,
    set_by_hand,
    short_lists,
    training_figures,
    tuned,
    wide_table,
)
from pages.lessons.sparsity.lab_repeats import MAP_NOISES, show_every_case, show_repeats
from pages.lessons.sparsity.pictures import (
    against_truth,
    boosting_series,
    contender_series,
    penalty_chart,
    score_axis,
)

SLIDER_STEPS = {
    "noise": (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0),
    "n_estimators": (1, 3, 10, 30, 50, 100, 150, 200, 300, 500, 1000),
    "learning_rate": (0.003, 0.01, 0.03, 0.1, 0.3),
    "reg_lambda": (0.001, 0.003, 0.01, 0.03, 0.06, 0.1, 0.16, 0.2, 0.3, 0.5, 1.0, 3.0, 10.0, 100.0),
}
COUNTS = (1, 3, 10, 20, 30, 50, 100, 300)
CLEAR_LEAD = 0.01
TARGET_OF_BEST = 0.7
TARGET_COLUMNS = 15
HEIGHT = 260


class Chosen(NamedTuple):
    settings: Settings
    experiment: str
    tuning: str
    n_true: int
    bet: str


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    tuning, n_true, bet = "test", USUAL_COUNT, "none"
    with lesson.row():
        experiment = controls.choice("experiment", ("bet", "repeats", "map"), "bet")
        if experiment == "repeats":
            tuning = controls.choice("tuning", ("test", "cv"), "test")
        elif experiment == "bet":
            tuning = controls.choice("tuning", ("test", "cv", "hand"), "test")
            bet = controls.choice("bet", ("none", *BETS), "none")
            n_true = controls.steps("true", COUNTS, USUAL_COUNT, width=260)
    unused = ["num_leaves"]
    if tuning != "hand" and (experiment, bet) != ("bet", "none"):
        unused.append("reg_lambda")
    if experiment == "map":
        unused.append("noise")
    return Chosen(lesson.sliders(DEFAULTS, unused, SLIDER_STEPS), experiment, tuning, n_true, bet)


def show(lesson: Story, chosen: Chosen) -> None:
    settings = chosen.settings
    table = lesson.run(wide_table, chosen.n_true, settings.noise, settings.seed)
    fits = lesson.run(contest, table)
    if chosen.tuning == "hand":
        outcome = set_by_hand(fits, settings.reg_lambda)
    else:
        outcome = lesson.run(tuned, table, fits, chosen.tuning)

    if chosen.experiment == "repeats":
        show_repeats(lesson, settings, chosen.tuning)
    elif chosen.experiment == "map":
        show_every_case(lesson, settings)
    elif chosen.bet == "none":
        before_the_bet(lesson, chosen, table, fits)
    else:
        after_the_bet(lesson, chosen, table, fits, outcome)

    lesson.break_it(
        dense={"true": N_COLUMNS, "noise": 0, "bet": "lasso"},
        loud={"noise": 4.0, "bet": "lasso"},
        loose={"noise": 2, "tuning": "hand", "reg_lambda": 0.001, "bet": "lasso"},
    )
    challenge(lesson, chosen, fits, outcome, tuned(table, fits, "test"))


def before_the_bet(lesson: Story, chosen: Chosen, table: WideTable, fits: Contest) -> None:
    """Only what a real analyst could see of the fits, so that no score shows."""
    text = lesson.text
    settings = chosen.settings
    slopes = lone_slopes(table)
    largest = np.abs([slopes, table.truth]).max()
    left, right = lesson.columns()
    with left:
        clues = {Series(text("lone_slope"), INK): slopes}
        picture = against_truth(text, table.truth, clues, largest, HEIGHT)
        lesson.chart(picture, "clues", true=chosen.n_true, rows=N_ROWS)
    boosting = lesson.run(boosted, table, settings.learning_rate, settings.n_estimators, "hand")
    fitted = np.array([*set_by_hand(fits, settings.reg_lambda).coefficients, boosting.coefficients])
    bets = (*contender_series(text), boosting_series(text))
    ends = [table.y.min(), table.y.max()]
    with right:
        picture = xy_chart(
            Axis(text("axis.target")),
            Axis(text("axis.fitted")),
            {Series(text("perfect_fit"), GREY, DOTTED): (ends, ends)},
            {s: (table.y, table.X @ alphas) for s, alphas in zip(bets, fitted, strict=True)},
            height=HEIGHT,
        )
        lesson.chart(picture, "warm_up")
    lesson.figures(training_figures(table, fitted))


def after_the_bet(
    lesson: Story, chosen: Chosen, table: WideTable, fits: Contest, outcome: Outcome
) -> None:
    text = lesson.text
    limit = chosen.settings.n_estimators
    boosting = lesson.run(boosted, table, chosen.settings.learning_rate, limit, chosen.tuning)
    booster = boosting_series(text)
    fitted = [*outcome.coefficients, boosting.coefficients]
    largest = np.abs([*fitted, table.truth]).max()
    captions = ("fit.lasso" if fitted[0].any() else "fit.empty", "fit.ridge", "fit.boosting")
    panels = zip((*contender_series(text), booster), fitted, captions, strict=True)
    for place, (series, alphas, caption) in zip(lesson.columns(1, 1, 1), panels, strict=True):
        counts = {"kept": np.count_nonzero(alphas), "found": np.count_nonzero(alphas * table.truth)}
        with place:
            picture = against_truth(text, table.truth, {series: alphas}, largest, HEIGHT)
            lesson.chart(picture, caption, true=chosen.n_true, **counts)
    lesson.figures(outcome_figures(outcome, boosting))
    mark_the_bet(
        lesson, chosen.bet, dict(zip(BETS, [*outcome.recovered, boosting.recovered], strict=True))
    )
    lesson.caption("score")
    lesson.caption(f"tuned.{chosen.tuning}", folds=N_FOLDS)

    axis = score_axis(text, min(fits.recovered.min(), boosting.curve.min()))
    left, right = lesson.columns()
    with left:
        lasso, ridge = fits.recovered.max(axis=1)
        picture = penalty_chart(text, fits, outcome, axis, HEIGHT)
        lesson.chart(picture, "by_penalty", lasso=lasso, ridge=ridge)
    with right:
        picture = xy_chart(
            Axis(text("axis.steps"), "d", (0, limit), is_rounds=True),
            axis,
            {booster: (np.arange(len(boosting.curve)), boosting.curve)},
            markers={booster.label: (boosting.steps, boosting.recovered)},
            height=HEIGHT,
        )
        caption = "by_steps" if len(boosting.curve) > limit else "by_steps.ended"
        lesson.chart(picture, caption, steps=len(boosting.curve) - 1)


def mark_the_bet(lesson: Story, bet: str, scores: dict[str, float]) -> None:
    """The lasso and boosting both bet on sparsity, so ridge is the rival of each."""
    rival = max(("lasso", "boosting"), key=scores.__getitem__) if bet == "ridge" else "ridge"
    yours, other = scores[bet], scores[rival]
    verdict = "draw" if abs(yours - other) < CLEAR_LEAD else "won" if yours > other else "lost"
    lesson.say(f"verdict.{verdict}", yours=yours, other=other, rival=lesson.text(f"bet.{rival}"))


def challenge(
    lesson: Story, chosen: Chosen, fits: Contest, outcome: Outcome, best: Outcome
) -> None:
    has_bet = chosen.bet != "none"  # until then, not even a tick may tell the result
    ready = {
        "bet": has_bet,
        "hand": chosen.tuning == "hand",
        "true": chosen.n_true == USUAL_COUNT,
        "noise": chosen.settings.noise == DEFAULTS.noise,
    }
    kept = int(np.count_nonzero(outcome.coefficients[0]))
    target = float(TARGET_OF_BEST * best.recovered[0])
    winners = set(short_lists(fits, TARGET_COLUMNS, target)) & set(SLIDER_STEPS["reg_lambda"])
    lesson.challenge(
        {
            "set_up": all(ready.values()),
            "short": has_bet and kept <= TARGET_COLUMNS,
            "share": has_bet and outcome.recovered[0] >= target,
        },
        {"set_up": min(ready, key=ready.__getitem__)},  # the first that is not ready
        bool(winners) or not all(ready.values()),
        true=USUAL_COUNT,
        noise=DEFAULTS.noise,
        most=TARGET_COLUMNS,
        of_best=TARGET_OF_BEST,
        target=target,
        share=outcome.recovered[0],
        kept=kept,
        best=best.recovered[0],
        best_kept=np.count_nonzero(best.coefficients[0]),
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    awaits_bet = (chosen.experiment, chosen.bet) == ("bet", "none")
    return {
        "N_TRUE": chosen.n_true,
        "TRUE_COUNTS": list(MAP_COUNTS if chosen.experiment == "map" else BOX_COUNTS),
        "NOISES": list(MAP_NOISES),
        "REPEATS": BATCHES * BATCH_SIZE,
        "experiment": chosen.experiment,
        "tuning": "hand" if awaits_bet else chosen.tuning,
        "awaits_bet": awaits_bet,
    }


LAB = Lab(set_up, show, script_values, algorithms=("orthonormal", "ridge", "stagewise"))
