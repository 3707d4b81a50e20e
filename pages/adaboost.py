"""AdaBoost in two dimensions."""

from dataclasses import replace

import numpy as np

from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.adaboost.experiment import (
    COMPARED_ROUNDS,
    DEFAULTS,
    deepest_rows,
    library_weights,
    reweighting,
    reweighting_figures,
    weight_rank,
    weights_when_flipped,
    with_flipped_labels,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, Picking, stage

LIGHT = 0.5  # times the average weight
HEAVY = 2
TARGET_WEIGHT = 50
# At a rate of 1, these two win the challenge with the deepest point.
WINNING_NOISE = 0.1
WINNING_ROUNDS = 80

lesson = Lesson(__file__)
text = lesson.text
settings = lesson.sliders(DEFAULTS, unused=["reg_lambda"])
n = settings.n_estimators

clean = plane_data(lesson, settings)
n_rows = len(clean.train.y)
flipped = lesson.controls.indices("flipped", n_rows)
deepest = lesson.run(deepest_rows, clean, 1)[0]
data = lesson.run(with_flipped_labels, clean, flipped)
run = lesson.run(reweighting, data, settings.rounded_up())
played = run.played(n)
flipped_weights = n_rows * run.weights[: played + 1, list(flipped)]

weight = lesson.run(weights_when_flipped, clean, deepest, settings.rounded_up())[: n + 1][-1]
fate = "heavy" if weight >= HEAVY else "light" if weight < LIGHT else "ordinary"
lesson.guess(fate, weight=weight, light=LIGHT)


def flip(row: int) -> None:
    lesson.link.set(flipped=sorted(set(flipped) ^ {row}))


readouts = {text("weighted_error"): run.weighted_errors, text("alpha"): run.alphas}
stage(
    lesson,
    data,
    [Panel(run.surface, weights=run.weights[:-1], readouts=readouts)],
    n,
    error_curves(lesson, data, run.errors),
    Picking("train", flipped, flip, text("flipped")),
)
if flipped:
    best_rank = min(weight_rank(run.weights[played], row) for row in flipped)
    lesson.caption(
        "stage_flipped",
        count=len(flipped),
        now=flipped_weights[-1].max(),
        rank=best_rank,
        rows=n_rows,
        rounds=played,
    )
else:
    lesson.caption("stage_clean")
with lesson.row():
    lesson.controls.button(
        "flip_deep", {"flipped": sorted({*flipped, deepest})}, disabled=deepest in flipped
    )
    lesson.controls.button("unflip", {"flipped": ()}, disabled=not flipped)
if stop := run.early_stop(n):
    lesson.notice(f"stop.{stop}", rounds=played)
if not played:
    lesson.stop("no_rounds")
lesson.figures_note(played, lesson.figures(reweighting_figures(run, n)))

lesson.heading("formula")
lesson.say("formula")
error = run.weighted_errors[0]
alpha = run.alphas[0]
if error:
    lesson.say(
        "formula.numbers",
        error=error,
        alpha=alpha,
        rate=settings.learning_rate,
        lift=np.exp(2 * alpha),
    )
else:
    lesson.say("formula.perfect")
answers, terms = run.closest_vote(played)
lesson.say(
    "formula.vote", rounds=len(terms), answers=answers.astype(int), terms=terms, score=terms.sum()
)

rounds = np.arange(1, played + 1)
round_axis = Axis(text("stage.round"), "d", is_rounds=True)
left, right = lesson.columns()
with left:
    curves = {
        Series(text("weighted_error"), GREY): (rounds, run.weighted_errors[:played]),
        Series(text("alpha"), INK, DASHED): (rounds, run.alphas[:played]),
    }
    is_perfect = not run.weighted_errors[played - 1]
    picture = xy_chart(
        round_axis,
        Axis(text("error_and_alpha"), zero=True),
        curves,
        x_rules={text("fixed_say"): played} if is_perfect else None,
        y_rules={text("coin"): 0.5},
    )
    lesson.chart(
        picture,
        "by_round.perfect" if is_perfect else "by_round",
        round=played,
        error=run.weighted_errors[played - 1],
        alpha=run.alphas[played - 1],
    )
with right:
    bound = np.cumprod(run.normalisers[:played])
    curves = {
        Series(text("bound"), INK): (rounds, bound),
        split_series(text, "train"): (rounds, run.errors["train"][:played]),
    }
    picture = xy_chart(round_axis, Axis(text("axis.error_rate"), ".0%", zero=True), curves)
    lesson.chart(picture, "under_bound", bound=bound[-1], error=run.errors["train"][played - 1])
lesson.derive("bound")

lesson.heading("agreement")
theirs = lesson.run(library_weights, data, replace(settings, n_estimators=COMPARED_ROUNDS))[:played]
ours = run.alphas[: len(theirs)]
lesson.say("agreement")
compared = range(1, len(ours) + 1)
picture = xy_chart(
    round_axis,
    Axis(text("classifier_weight"), zero=True),
    {
        Series(text("table.alpha"), INK, DASHED): (compared, ours),
        Series(text("table.doubled"), GREY): (compared, 2 * ours),
    },
    {Series(text("table.library"), VIOLET, shape="diamond"): (compared, theirs)},
    height=220,
)
lesson.chart(picture, "agreement.gap", gap=np.abs(2 * ours - theirs).max())
lesson.table(
    {
        "round": compared,
        "alpha": [f"{value:.4f}" for value in ours],
        "doubled": [f"{2 * value:.4f}" for value in ours],
        "library": [f"{value:.4f}" for value in theirs],
    }
)
lesson.aside("doubled")

lesson.break_it(
    noisy={"noise": 0.5, "n_estimators": 500, "learning_rate": 1, "num_leaves": 8},
    strong={"num_leaves": None},
    timid={"learning_rate": 0.01, "n_estimators": 30},
)
# A weight rises and falls. Its peak can only gain from more rounds, so the hints lead somewhere.
peak = round(float(flipped_weights.max(initial=0)), 1)
obstacles = {
    "weight.noisy": settings.noise > WINNING_NOISE,
    "weight.clean": settings.noise < WINNING_NOISE,
    "weight.rate": settings.learning_rate < 1,
    "weight.rounds": n < WINNING_ROUNDS,
}
lesson.challenge(
    {"one": len(flipped) == 1, "stumps": settings.num_leaves == 2, "weight": peak >= TARGET_WEIGHT},
    {
        "one": "one.fewer" if flipped else "one.flip",
        "weight": next((name for name, stands in obstacles.items() if stands), "weight.deeper"),
    },
    count=len(flipped),
    target=TARGET_WEIGHT,
    peak=peak,
    noise=WINNING_NOISE,
)
lesson.close("adaboost", FLIPPED=list(flipped))
