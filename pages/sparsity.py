"""Bet on sparsity: lasso, ridge or boosting, with far more columns than rows."""

import numpy as np

from ensemble_core.algorithms.orthonormal import lasso_coefficients, ridge_coefficients
from ensemble_core.arrays import Floats
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.sparsity.box_plot import box_plot
from pages.lessons.sparsity.experiment import (
    BATCH_SIZE,
    BATCHES,
    BETS,
    COMPARED_PENALTY,
    CONTENDERS,
    DEFAULTS,
    N_COLUMNS,
    N_FOLDS,
    N_ROWS,
    PENALTY_GRID,
    batch_scores,
    boosted,
    boosting_scores,
    by_case,
    contest,
    lead_figures,
    library_coefficients,
    likeness_figures,
    lone_slopes,
    outcome_figures,
    set_by_hand,
    short_lists,
    signal_recovered,
    training_figures,
    tuned,
    wide_table,
    win_figures,
)
from pages.lessons.sparsity.payoff_map import payoff_map
from pages.ui.rule_words import plain_number

NOISES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0)
PENALTIES = (0.001, 0.003, 0.01, 0.03, 0.06, 0.1, 0.16, 0.2, 0.3, 0.5, 1.0, 3.0, 10.0, 100.0)
STEP_LIMITS = (1, 3, 10, 30, 50, 100, 150, 200, 300, 500, 1000)
STEP_SIZES = (0.003, 0.01, 0.03, 0.1, 0.3)
COUNTS = (1, 3, 10, 20, 30, 50, 100, 300)
USUAL_COUNT = 10
BOX_COUNTS = (10, 30, 300)
MAP_COUNTS = (3, 10, 30, 100, 300)
MAP_NOISES = (0.0, 0.1, 0.5, 2.0)
GOOD_SHARE = 0.5
CLEAR_LEAD = 0.01
TARGET_OF_BEST = 0.7
TARGET_COLUMNS = 15
EXAMPLE_SLOPES = np.array([1.2, -0.6, 0.2])
EXAMPLE_PENALTY = 0.3

lesson = Lesson(__file__)
text = lesson.text
controls = lesson.controls
contenders = (
    Series(text("bet.lasso"), GOLD, DASHED),
    Series(text("bet.ridge"), TEAL, shape="square"),
)
booster = Series(text("bet.boosting"), VIOLET, shape="diamond")
bets = (*contenders, booster)
opening = lesson.place()

n_true = USUAL_COUNT
bet = "none"
tuning = "test"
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
        bet = controls.choice("bet", ("none", *BETS), "none")

awaits_bet = experiment == "bet" and bet == "none"
unused = ["num_leaves"]
if tuning != "hand" and not awaits_bet:
    unused.append("reg_lambda")
if experiment == "map":
    unused.append("noise")
steps = {
    "noise": NOISES,
    "n_estimators": STEP_LIMITS,
    "learning_rate": STEP_SIZES,
    "reg_lambda": PENALTIES,
}
settings = lesson.sliders(DEFAULTS, unused, steps)
step = settings.learning_rate
limit = settings.n_estimators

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
    picture = against_truth({Series(text("lone_slope"), GREY): slopes}, largest)
    left, right = lesson.columns()
    with left:
        lesson.chart(picture, "clues", true=n_true, rows=N_ROWS)
    boosting = lesson.run(boosted, table, step, limit, "hand")
    fitted = np.array([*set_by_hand(fits, settings.reg_lambda).coefficients, boosting.coefficients])
    ends = [table.y.min(), table.y.max()]
    with right:
        picture = xy_chart(
            Axis(text("axis.target")),
            Axis(text("axis.fitted")),
            {Series(text("perfect_fit"), GREY, DOTTED): (ends, ends)},
            {s: (table.y, table.X @ alphas) for s, alphas in zip(bets, fitted, strict=True)},
            height=270,
        )
        lesson.chart(picture, "warm_up")
    lesson.figures(training_figures(table, fitted))


def after_the_bet() -> None:
    boosting = lesson.run(boosted, table, step, limit, tuning)
    fitted = [*outcome.coefficients, boosting.coefficients]
    largest = np.abs([*fitted, table.truth]).max()
    captions = ("fit.lasso" if kept.any() else "fit.empty", "fit.ridge", "fit.boosting")
    places = lesson.columns(1, 1, 1)
    for place, series, alphas, caption in zip(places, bets, fitted, captions, strict=True):
        counts = {"kept": np.count_nonzero(alphas), "found": np.count_nonzero(alphas * table.truth)}
        with place:
            lesson.chart(against_truth({series: alphas}, largest), caption, true=n_true, **counts)
    scores = dict(zip(BETS, [*outcome.recovered, boosting.recovered], strict=True))
    # The lasso and boosting both bet on sparsity, so ridge is the rival of each.
    rival = max(("lasso", "boosting"), key=scores.__getitem__) if bet == "ridge" else "ridge"
    yours = scores[bet]
    other = scores[rival]
    verdict = "draw" if abs(yours - other) < CLEAR_LEAD else "won" if yours > other else "lost"
    lesson.say(f"verdict.{verdict}", yours=yours, other=other, rival=text(f"bet.{rival}"))
    lesson.figures(outcome_figures(outcome, boosting))
    lesson.caption("score")
    lesson.caption(f"tuned.{tuning}", folds=N_FOLDS)
    # Always past 100%, so that a poor score looks poor and the labels have room.
    floor = float(np.floor(4 * min(fits.recovered.min(), boosting.curve.min()))) / 4
    score_axis = Axis(text("axis.recovered"), ".0%", (min(floor, 0), 1.15))
    left, right = lesson.columns()
    with left:
        picture = xy_chart(
            Axis(text("axis.penalty"), "~g", scale="log"),
            score_axis,
            {s: (PENALTY_GRID, curve) for s, curve in zip(contenders, fits.recovered, strict=True)},
            markers={
                series.label: (outcome.penalties[side], outcome.recovered[side])
                for side, series in enumerate(contenders)
            },
        )
        peaks = fits.recovered.max(axis=1)
        lesson.chart(picture, "by_penalty", lasso=peaks[0], ridge=peaks[1])
    with right:
        picture = xy_chart(
            Axis(text("axis.steps"), "d", (0, limit), is_rounds=True),
            score_axis,
            {booster: (np.arange(len(boosting.curve)), boosting.curve)},
            markers={booster.label: (boosting.steps, boosting.recovered)},
        )
        caption = "by_steps" if len(boosting.curve) > limit else "by_steps.ended"
        lesson.chart(picture, caption, steps=len(boosting.curve) - 1)


def repeated(cases: list[tuple[int, float]]) -> Floats:
    """Scores on many tables, for each (true columns, noise)."""
    pieces = [(*case, settings.seed, batch, tuning) for case in cases for batch in range(BATCHES)]
    penalised = lesson.run_each(batch_scores, pieces, "progress")
    walked = lesson.run_each(boosting_scores, [(*p, step, limit) for p in pieces], "progress.steps")
    return np.dstack([lesson.run(by_case, *penalised), lesson.run(by_case, *walked)])


def play_many_times() -> None:
    scores = repeated([(count, settings.noise) for count in BOX_COUNTS])
    samples = {series: scores[..., side] for side, series in enumerate(bets)}
    axis = Axis(text("axis.recovered"), ".0%", zero=True)
    picture = box_plot([str(n) for n in BOX_COUNTS], text("axis.true"), samples, axis)
    lesson.chart(picture, "boxes", repeats=scores.shape[1])
    lesson.figures(win_figures(scores, BOX_COUNTS) | likeness_figures(scores))
    sparse, _, crowded = np.median(scores, axis=1)
    lesson.say(
        "medians",
        few=BOX_COUNTS[0],
        sparse_lasso=sparse[0],
        sparse_ridge=sparse[1],
        sparse_boosting=sparse[2],
        dense_boosting=crowded[2],
        dense_lasso=crowded[0],
        dense_ridge=crowded[1],
    )
    lesson.caption(f"tuned.{tuning}", folds=N_FOLDS)


def map_the_payoff() -> None:
    scores = repeated([(count, noise) for count in MAP_COUNTS for noise in MAP_NOISES])
    named = (*contenders, Series(text("boosting_short"), VIOLET))
    picture = payoff_map(
        dict(zip(named, np.median(scores, axis=1).T, strict=True)),
        [str(count) for count in MAP_COUNTS],
        [f"{noise:g}" for noise in MAP_NOISES],
        text("axis.true"),
        text("axis.noise"),
    )
    lesson.chart(picture, "map", repeats=scores.shape[1])
    lesson.figures(lead_figures(scores) | likeness_figures(scores))
    lesson.say("principle")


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
lesson.say("formula.limit", rows=N_ROWS)
lesson.say("ensembles")

lesson.heading("score", is_optional=True)
lesson.say("formula.score")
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
    "stagewise",
    N_TRUE=n_true,
    TRUE_COUNTS=list(MAP_COUNTS if experiment == "map" else BOX_COUNTS),
    NOISES=list(MAP_NOISES),
    REPEATS=BATCHES * BATCH_SIZE,
    experiment=experiment,
    tuning=tuning,
)
