"""The lab of the lesson on AdaBoost in two dimensions: every setting, and labels to flip."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import Settings
from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.adaboost import pictures
from pages.lessons.adaboost.experiment import (
    COMPARED_ROUNDS,
    DEFAULTS,
    Reweighting,
    deepest_rows,
    library_weights,
    reweighting,
    reweighting_figures,
    weight_rank,
    with_flipped_labels,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, Picking, stage

TARGET_WEIGHT = 50
# At a rate of 1, these two win the challenge with the deepest point.
WINNING_NOISE = 0.1
WINNING_ROUNDS = 80


class Chosen(NamedTuple):
    settings: Settings
    clean: Dataset
    flipped: tuple[int, ...]


def set_up(lesson: Story) -> Chosen:
    settings = lesson.sliders(DEFAULTS, unused=["reg_lambda"])
    clean = plane_data(lesson, settings)
    return Chosen(settings, clean, lesson.controls.indices("flipped", len(clean.train.y)))


def show(lesson: Story, chosen: Chosen) -> None:
    settings, clean, flipped = chosen
    n = settings.n_estimators
    data = lesson.run(with_flipped_labels, clean, flipped)
    run = lesson.run(reweighting, data, settings.rounded_up())
    played = run.played(n)
    show_stage(lesson, chosen, data, run)
    if stop := run.early_stop(n):
        lesson.notice(f"stop.{stop}", rounds=played)
    if not played:
        lesson.stop("no_rounds")
    lesson.figures_note(played, lesson.figures(reweighting_figures(run, n)))

    lesson.heading("closer")
    view = lesson.controls.choice(
        "view", ["rounds", "sums", "library"], "rounds", label_visibility="collapsed"
    )
    if view == "rounds":
        show_rounds(lesson, run, played)
    elif view == "sums":
        show_sums(lesson, run, played, settings.learning_rate)
    else:
        show_library(lesson, data, settings, run)

    lesson.break_it(
        noisy={"noise": 0.5, "n_estimators": 500, "learning_rate": 1, "num_leaves": 8},
        strong={"num_leaves": None},
        timid={"learning_rate": 0.01, "n_estimators": 30},
    )
    challenge(lesson, chosen, run)


def show_stage(lesson: Story, chosen: Chosen, data: Dataset, run: Reweighting) -> None:
    text = lesson.text
    settings, clean, flipped = chosen
    played = run.played(settings.n_estimators)

    def flip(row: int) -> None:
        lesson.link.set(flipped=sorted(set(flipped) ^ {row}))

    readouts = {text("weighted_error"): run.weighted_errors, text("alpha"): run.alphas}
    stage(
        lesson,
        data,
        [Panel(run.surface, weights=run.weights[:-1], readouts=readouts)],
        settings.n_estimators,
        error_curves(lesson, data, run.errors),
        Picking("train", flipped, flip, text("flipped")),
    )
    if flipped:
        lesson.caption(
            "stage_flipped",
            count=len(flipped),
            now=run.times_average(played)[list(flipped)].max(),
            rank=min(weight_rank(run.weights[played], row) for row in flipped),
            rows=len(data.train.y),
            rounds=played,
        )
    else:
        lesson.caption("stage_clean")
    deepest = lesson.run(deepest_rows, clean, 1)[0]
    button = lesson.controls.button
    with lesson.row():
        button("flip_deep", {"flipped": sorted({*flipped, deepest})}, disabled=deepest in flipped)
        button("unflip", {"flipped": ()}, disabled=not flipped)


def show_rounds(lesson: Story, run: Reweighting, played: int) -> None:
    last = played - 1
    error = run.weighted_errors[last]
    left, right = lesson.columns()
    with left:
        picture = pictures.errors_and_alphas(lesson.text, run, played)
        caption = "by_round" if error else "by_round.perfect"
        lesson.chart(picture, caption, round=played, error=error, alpha=run.alphas[last])
    with right:
        picture = pictures.loss_over_error(lesson.text, run, played)
        numbers = {"bound": run.mean_losses[last], "error": run.errors["train"][last]}
        lesson.chart(picture, "under_bound", **numbers)


def show_sums(lesson: Story, run: Reweighting, played: int, rate: float) -> None:
    error = run.weighted_errors[0]
    alpha = run.alphas[0]
    lesson.say("formula")
    if error:
        lesson.say("formula.numbers", error=error, alpha=alpha, rate=rate, lift=np.exp(2 * alpha))
    else:
        lesson.say("formula.perfect")
    terms = run.closest_vote(played)
    answers = np.sign(terms).astype(int)
    lesson.say("formula.vote", rounds=len(terms), answers=answers, terms=terms, score=terms.sum())


def show_library(lesson: Story, data: Dataset, settings: Settings, run: Reweighting) -> None:
    text = lesson.text
    theirs = lesson.run(library_weights, data, replace(settings, n_estimators=COMPARED_ROUNDS))
    theirs = theirs[: run.played(settings.n_estimators)]
    ours = run.alphas[: len(theirs)]
    compared = range(1, len(ours) + 1)
    lesson.say("agreement")
    picture = xy_chart(
        pictures.round_axis(text, can_play=True),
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


def challenge(lesson: Story, chosen: Chosen, run: Reweighting) -> None:
    settings, _, flipped = chosen
    # A weight rises and falls, but more rounds never lower its peak, so the hints lead somewhere.
    peak = round(run.peak_weight(flipped, settings.n_estimators), 1)
    obstacles = {
        "weight.noisy": settings.noise > WINNING_NOISE,
        "weight.clean": settings.noise < WINNING_NOISE,
        "weight.rate": settings.learning_rate < 1,
        "weight.rounds": settings.n_estimators < WINNING_ROUNDS,
    }
    lesson.challenge(
        {
            "one": len(flipped) == 1,
            "stumps": settings.num_leaves == 2,
            "weight": peak >= TARGET_WEIGHT,
        },
        {
            "one": "one.fewer" if flipped else "one.flip",
            "weight": next((name for name, stands in obstacles.items() if stands), "weight.deeper"),
        },
        count=len(flipped),
        target=TARGET_WEIGHT,
        peak=peak,
        noise=WINNING_NOISE,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {"FLIPPED": list(chosen.flipped)}


LAB = Lab(set_up, show, script_values, algorithms=("adaboost",))
