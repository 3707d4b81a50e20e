"""Bet on sparsity: lasso or ridge, with far more columns than rows."""

import numpy as np

from ensemble_core.algorithms.orthonormal import lasso_coefficients, ridge_coefficients
from ensemble_core.arrays import Floats
from ensemble_core.experiments.sparsity import (
    BATCH_SIZE,
    BATCHES,
    COMPARED_PENALTY,
    CONTENDERS,
    DEFAULTS,
    N_COLUMNS,
    N_FOLDS,
    N_ROWS,
    PENALTY_GRID,
    batch_scores,
    by_case,
    contest,
    lead_figures,
    library_coefficients,
    lone_slopes,
    outcome_figures,
    set_by_hand,
    short_lists,
    signal_recovered,
    table_figures,
    tuned,
    wide_table,
    win_figures,
)
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.sparsity.box_plot import box_plot
from pages.lessons.sparsity.payoff_map import payoff_map
from pages.ui.rule_words import plain_number

NOISES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0)
PENALTIES = (0.001, 0.003, 0.01, 0.03, 0.06, 0.1, 0.16, 0.2, 0.3, 0.5, 1.0, 3.0, 10.0, 100.0)
COUNTS, USUAL_COUNT = (1, 3, 10, 20, 30, 50, 100, 300), 10
BOX_COUNTS = (10, 30, 300)
MAP_COUNTS, MAP_NOISES = (3, 10, 30, 100, 300), (0.0, 0.1, 0.5, 2.0)
GOOD_SHARE, CLEAR_LEAD = 0.5, 0.01
TARGET_OF_BEST, TARGET_COLUMNS = 0.7, 15
EXAMPLE_SLOPES, EXAMPLE_PENALTY = np.array([1.2, -0.6, 0.2]), 0.3

lesson = Lesson(__file__)
text, controls = lesson.text, lesson.controls
contenders = (Series(text("bet.lasso"), GOLD, DASHED), Series(text("bet.ridge"), TEAL))
opening = lesson.place()

n_true, bet, tuning = USUAL_COUNT, "none", "test"
with lesson.row():
    experiment = controls.choice("experiment", ("bet", "repeats", "map"), "bet")
    if experiment == "bet":
        tuning = controls.choice("tuning", ("test", "cv", "hand"), "test")
    elif experiment == "repeats":
        tuning = controls.choice("tuning", ("test", "cv"), "test")

if experiment == "bet":
    left, right = lesson.columns()
    with left:
        n_true = controls.steps("true", COUNTS, USUAL_COUNT)
    with right:
        bet = controls.choice("bet", ("none", *CONTENDERS), "none")

unused = ["n_estimators", "learning_rate", "num_leaves"]
if tuning != "hand" or bet == "none":
    unused.append("reg_lambda")
if experiment == "map":
    unused.append("noise")
settings = lesson.sliders(DEFAULTS, unused, {"noise": NOISES, "reg_lambda": PENALTIES})

dense = lesson.run(wide_table, N_COLUMNS, settings.noise, settings.seed)
shares = lesson.run(tuned, dense, lesson.run(contest, dense), "test").recovered
with opening:
    answer = CONTENDERS[shares.argmax()] if shares.max() >= GOOD_SHARE else "neither"
    lesson.guess(answer, lasso=shares[0], ridge=shares[1], columns=N_COLUMNS)

table = lesson.run(wide_table, n_true, settings.noise, settings.seed)
fits = lesson.run(contest, table)
if tuning == "hand":
    outcome = lesson.run(set_by_hand, fits, settings.reg_lambda)
else:
    outcome = lesson.run(tuned, table, fits, tuning)
kept = outcome.coefficients[0] != 0


def against_truth(fitted: dict[Series, Floats], largest: float) -> Picture:
    """The true coefficients as stems, and a dot for each fitted one that is not zero."""
    true = np.flatnonzero(table.truth)
    stems = (true[:, None] + 1, np.outer(table.truth[true], [0, 1]))
    # Stems are drawn over the dots, so a crowd of them is drawn at 30% opacity.
    colour = INK if n_true < N_ROWS else f"{GREY}4d"
    limit = float(np.ceil(4.2 * largest)) / 4  # coarse, so that the axis seldom changes
    return xy_chart(
        Axis(text("axis.column"), "d", (0, N_COLUMNS + 1)),
        Axis(text("axis.coefficient"), domain=(-limit, limit)),
        {Series(text("truth"), colour): stems},
        {series: (np.flatnonzero(b) + 1, b[b != 0]) for series, b in fitted.items()},
        height=270,
    )


def before_the_bet() -> None:
    slopes = lone_slopes(table)
    largest = np.abs([slopes, table.truth]).max()
    picture = against_truth({Series(text("lone_slope"), VIOLET): slopes}, largest)
    lesson.chart(picture, "clues", true=n_true, rows=N_ROWS)
    lesson.figures(table_figures(table))


def after_the_bet() -> None:
    largest = np.abs([*outcome.coefficients, table.truth]).max()
    counts = {"kept": kept.sum(), "found": np.count_nonzero(table.truth[kept]), "true": n_true}
    captions = ("fit.lasso" if kept.any() else "fit.empty", "fit.ridge")
    for side, column in enumerate(lesson.columns()):
        with column:
            picture = against_truth({contenders[side]: outcome.coefficients[side]}, largest)
            lesson.chart(picture, captions[side], **counts)
    mine = CONTENDERS.index(bet)
    yours, other = outcome.recovered[mine], outcome.recovered[1 - mine]
    verdict = "draw" if abs(yours - other) < CLEAR_LEAD else "won" if yours > other else "lost"
    lesson.say(f"verdict.{verdict}", yours=yours, other=other)
    lesson.figures(outcome_figures(outcome))
    lesson.caption("score")
    lesson.caption(f"tuned.{tuning}", folds=N_FOLDS)
    # Always past 100%, so that a poor score looks poor and the labels have room.
    span = (min(float(np.floor(4 * fits.recovered.min())) / 4, 0), 1.15)
    picture = xy_chart(
        Axis(text("axis.penalty"), "~g", scale="log"),
        Axis(text("axis.recovered"), ".0%", span),
        {s: (PENALTY_GRID, curve) for s, curve in zip(contenders, fits.recovered, strict=True)},
        markers={
            series.label: (outcome.penalties[side], outcome.recovered[side])
            for side, series in enumerate(contenders)
        },
    )
    lesson.chart(
        picture, "by_penalty", lasso=fits.recovered[0].max(), ridge=fits.recovered[1].max()
    )


def repeated(cases: list[tuple[int, float]]) -> Floats:
    """Scores on many tables, for each (true columns, noise)."""
    pieces = [(*case, settings.seed, tuning, batch) for case in cases for batch in range(BATCHES)]
    return lesson.run(by_case, *lesson.run_each(batch_scores, pieces, "progress"))


def play_many_times() -> None:
    scores = repeated([(count, settings.noise) for count in BOX_COUNTS])
    samples = {series: scores[..., side] for side, series in enumerate(contenders)}
    axis = Axis(text("axis.recovered"), ".0%", zero=True)
    picture = box_plot([str(n) for n in BOX_COUNTS], text("axis.true"), samples, axis)
    lesson.chart(picture, "boxes", repeats=scores.shape[1])
    lesson.figures(win_figures(scores, BOX_COUNTS))
    sparse, _, crowded = np.median(scores, axis=1)
    lesson.say(
        "medians",
        few=BOX_COUNTS[0],
        sparse_lasso=sparse[0],
        sparse_ridge=sparse[1],
        dense_lasso=crowded[0],
        dense_ridge=crowded[1],
    )
    lesson.caption(f"tuned.{tuning}", folds=N_FOLDS)


def map_the_payoff() -> None:
    scores = repeated([(count, noise) for count in MAP_COUNTS for noise in MAP_NOISES])
    picture = payoff_map(
        dict(zip(contenders, np.median(scores, axis=1).T, strict=True)),
        [str(count) for count in MAP_COUNTS],
        [f"{noise:g}" for noise in MAP_NOISES],
        text("axis.true"),
        text("axis.noise"),
    )
    lesson.chart(picture, "map", repeats=scores.shape[1])
    lesson.figures(lead_figures(scores))
    lesson.say("principle")


awaits_bet = experiment == "bet" and bet == "none"
if experiment == "repeats":
    play_many_times()
elif experiment == "map":
    map_the_payoff()
elif awaits_bet:
    before_the_bet()
else:
    after_the_bet()

lesson.heading("formula")
lesson.say("formula", penalty=EXAMPLE_PENALTY)
example = {
    "slope": EXAMPLE_SLOPES,
    "lasso": lasso_coefficients(EXAMPLE_SLOPES, EXAMPLE_PENALTY),
    "ridge": ridge_coefficients(EXAMPLE_SLOPES, EXAMPLE_PENALTY),
}
lesson.table({name: [plain_number(round(v, 3)) for v in row] for name, row in example.items()})
lesson.derive("unrelated")
lesson.refresher("slope")
lesson.say("formula.score", rows=N_ROWS)
if awaits_bet:  # neither method's score may show yet
    share = float(signal_recovered(lone_slopes(table), table.truth))
    lesson.say("formula.clues", miss=1 - share, share=share)
else:
    lesson.say(
        "formula.numbers",
        true=n_true,
        noise=settings.noise,
        lasso_miss=1 - outcome.recovered[0],
        ridge_miss=1 - outcome.recovered[1],
        lasso=outcome.recovered[0],
        ridge=outcome.recovered[1],
    )
    lesson.aside("why", rows=N_ROWS, columns=N_COLUMNS, ceiling=N_ROWS / N_COLUMNS)
lesson.aside("test_error")
lesson.say("ensembles")

lesson.heading("agreement", is_optional=True)
ours = set_by_hand(fits, COMPARED_PENALTY)
theirs = lesson.run(library_coefficients, table)
gap = np.abs(ours.coefficients - theirs).max()
lesson.say("agreement", penalty=COMPARED_PENALTY, gap=gap)
lesson.table(
    {
        "call": [
            f"`Lasso(alpha={COMPARED_PENALTY:g})`",
            f"`Ridge(alpha={2 * N_ROWS * COMPARED_PENALTY:g})`",
        ],
        "ours": [f"{size:.4f}" for size in np.abs(ours.coefficients).sum(axis=1)],
        "library": [f"{size:.4f}" for size in np.abs(theirs).sum(axis=1)],
    }
)

lesson.break_it(
    dense={"true": N_COLUMNS, "noise": 0, "bet": "lasso"},
    loud={"noise": NOISES[-1], "bet": "lasso"},
    loose={"noise": 2, "tuning": "hand", "reg_lambda": PENALTIES[0], "bet": "lasso"},
)
best = tuned(table, fits, "test")
target = TARGET_OF_BEST * best.recovered[0]
set_up = {
    "bet": bet != "none",
    "hand": tuning == "hand",
    "true": n_true == USUAL_COUNT,
    "noise": settings.noise == DEFAULTS.noise,
}
winners = lesson.run(short_lists, fits, TARGET_COLUMNS, float(target))
lesson.challenge(
    set_up
    | {
        "short": not awaits_bet and kept.sum() <= TARGET_COLUMNS,
        "share": not awaits_bet and outcome.recovered[0] >= target,
    },
    None,
    not set(winners).isdisjoint(PENALTIES) or not all(set_up.values()),
    true=USUAL_COUNT,
    noise=DEFAULTS.noise,
    most=TARGET_COLUMNS,
    of_best=TARGET_OF_BEST,
    target=target,
    share=outcome.recovered[0],
    kept=kept.sum(),
    best=best.recovered[0],
    best_kept=np.count_nonzero(best.coefficients[0]),
)
lesson.close(
    "orthonormal",
    "ridge",
    N_ROWS=N_ROWS,
    N_COLUMNS=N_COLUMNS,
    N_TRUE=n_true,
    TRUE_COUNTS=list(MAP_COUNTS if experiment == "map" else BOX_COUNTS),
    NOISES=list(MAP_NOISES),
    REPEATS=BATCHES * BATCH_SIZE,
    experiment=experiment,
    tuning=tuning,
    folds=N_FOLDS,
)
