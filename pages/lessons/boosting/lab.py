"""The lab of the lesson on boosting. One experiment is open at a time, and only that is fitted."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings
from pages.charts.palette import GOLD, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.boosting.experiment import (
    DEFAULTS,
    PATIENCE,
    STOPPING_DEFAULTS,
    VALIDATION_SHARE,
    Contender,
    contender,
    fresh_losses,
    held_out_losses,
    library_stop,
    race_figures,
    rate_figures,
    stopping_figures,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

SLOWDOWN = 4
SAME_TRACK = 0.03  # a gap in log-loss
TARGET_GAP = 2.0  # in points of accuracy
TARGET_GAIN = 0.5
MOST_LEAVES = 32
ENOUGH_TREES = 50


class Chosen(NamedTuple):
    experiment: str
    settings: Settings
    data: Dataset


def set_up(lesson: Story) -> Chosen:
    with lesson.row():
        experiment = lesson.controls.choice(
            "experiment", ("race", "rate", "stop"), "race", ("learning_rate", "num_leaves")
        )
        defaults = STOPPING_DEFAULTS if experiment == "stop" else DEFAULTS
        settings = lesson.sliders(defaults, unused=["reg_lambda"])
        return Chosen(experiment, settings, plane_data(lesson, settings))


def show(lesson: Story, chosen: Chosen) -> None:
    experiment, settings, data = chosen
    {"race": show_race, "rate": show_rates, "stop": show_stop}[experiment](lesson, data, settings)
    lesson.break_it(
        deep={"experiment": "race", "num_leaves": None, "round": DEFAULTS.n_estimators},
        timid={"experiment": "race", "learning_rate": 0.01, "n_estimators": 30, "round": 30},
        reckless={"experiment": "stop", "learning_rate": 1, "noise": 0.4},
    )
    challenge(lesson, chosen)


def bagging_on(lesson: Story, data: Dataset, settings: Settings) -> Contender:
    # Bagging has no rate, so a move of that slider must not refit it.
    rateless = replace(settings.rounded_up(), learning_rate=DEFAULTS.learning_rate)
    return lesson.run(contender, METHODS["bagging"].fit, data, rateless)


def show_race(lesson: Story, data: Dataset, settings: Settings) -> None:
    text = lesson.text
    n = settings.n_estimators
    bagging = bagging_on(lesson, data, settings)
    adaboost = lesson.run(contender, METHODS["adaboost"].fit, data, settings.rounded_up())
    gbdt = lesson.run(contender, METHODS["gbdt"].fit, data, settings.rounded_up())
    runs = {
        Series(text("method.bagging"), GOLD, DASHED): bagging,
        Series(text("method.adaboost"), VIOLET, DASH_DOT): adaboost,
        Series(text("method.gbdt"), TEAL): gbdt,
    }
    panels = [Panel(run.surface, series.label) for series, run in runs.items()]
    curves = {series: run.errors["fresh"] for series, run in runs.items()}
    stage(lesson, data, panels, n, curves | error_curves(lesson, data, {}), from_start=True)
    lesson.caption("race.stage", rows=len(data.splits["fresh"].y))
    lesson.figures_note(n, lesson.figures(race_figures(bagging, adaboost, gbdt, n)))
    if adaboost.rounds(n) < n:
        lesson.notice("race.ended", rounds=adaboost.rounds(n))
    lesson.say("race.methods")
    lesson.aside(
        "test_rows",
        rows=len(data.test.y),
        bagging=bagging.accuracy(n, "test"),
        adaboost=adaboost.accuracy(n, "test"),
        gbdt=gbdt.accuracy(n, "test"),
    )


def show_rates(lesson: Story, data: Dataset, settings: Settings) -> None:
    text = lesson.text
    n = settings.n_estimators
    rate = settings.learning_rate
    fitted = settings.rounded_up()
    fast = lesson.run(fresh_losses, data, fitted)[:n]
    slow = lesson.run(fresh_losses, data, replace(fitted, learning_rate=rate / SLOWDOWN))[:n]
    rounds = np.arange(1, n + 1)
    fast_series = Series(text("rate.fast"), TEAL)
    slow_series = Series(text("rate.slow", slowdown=SLOWDOWN), INK, DASHED)
    loss_axis = Axis(text("axis.fresh_loss"), zero=True)
    left, right = lesson.columns()
    with left:
        lines = {fast_series: (rounds, fast), slow_series: (rounds, slow)}
        lesson.chart(
            xy_chart(Axis(text("stage.round"), "d", is_rounds=True), loss_axis, lines),
            "rate.by_round",
            fast=rate,
            slow=rate / SLOWDOWN,
            fast_best=fast.argmin() + 1,
            slow_best=slow.argmin() + 1,
            trees=n,
        )
    with right:
        walked = {fast_series: (rate * rounds, fast), slow_series: (rate / SLOWDOWN * rounds, slow)}
        picture = xy_chart(Axis(text("against.product"), is_rounds=True), loss_axis, walked)
        if steps := n // SLOWDOWN:
            losses = fast[steps - 1], slow[SLOWDOWN * steps - 1]
            lesson.chart(
                picture,
                "rate.same" if abs(losses[0] - losses[1]) < SAME_TRACK else "rate.apart",
                steps=steps,
                small_steps=SLOWDOWN * steps,
                fast=losses[0],
                slow=losses[1],
            )
        else:
            lesson.chart(picture, "rate.short", slowdown=SLOWDOWN)
    lesson.figures(rate_figures(fast, slow, n))
    lesson.caption("rate.intro", slowdown=SLOWDOWN)
    lesson.aside("log_loss")


def show_stop(lesson: Story, data: Dataset, settings: Settings) -> None:
    text = lesson.text
    n = settings.n_estimators
    held = lesson.run(held_out_losses, data, settings.rounded_up())
    stop = lesson.run(library_stop, data, settings.rounded_up())
    rounds = np.arange(1, n + 1)
    picture = xy_chart(
        Axis(text("stage.round"), "d", is_rounds=True),
        Axis(text("axis.loss"), zero=True),
        {
            split_series(text, "train"): (rounds, held["train"][:n]),
            Series(text("validation"), GOLD, DASH_DOT): (rounds, held["validation"][:n]),
            split_series(text, "fresh"): (rounds, held["fresh"][:n]),
        },
        x_rules={text("stop.rule" if stop <= n else "stop.not_yet"): min(stop, n)},
    )
    caption = "stop.stopped" if stop <= n else "stop.running"
    lesson.chart(picture, caption, stop=stop, best=held["fresh"][:n].argmin() + 1, trees=n)
    lesson.figures(stopping_figures(held, n, stop))
    lesson.caption("stop.intro", share=VALIDATION_SHARE)
    lesson.aside("log_loss")
    lesson.aside("patience", patience=PATIENCE)


def challenge(lesson: Story, chosen: Chosen) -> None:
    experiment, settings, data = chosen
    n = settings.n_estimators
    gap = gain = None  # bagging runs only in the race
    if experiment == "race":
        bagging = bagging_on(lesson, data, settings)
        gap = round(100 * (1 - bagging.accuracy(n) - (data.best_error or 0)), 2)
        gain = round(100 * (bagging.accuracy(n) - bagging.accuracy(1)), 2)
    leaves = settings.num_leaves or np.inf
    if experiment != "race":
        advice = "race"
    elif leaves < MOST_LEAVES:
        advice = "larger_trees"
    else:
        advice = "more_trees" if n < ENOUGH_TREES else "other_data"
    lesson.challenge(
        {
            "leaves": leaves <= MOST_LEAVES,
            "gap": gap is not None and gap <= TARGET_GAP,
            "gain": gain is not None and gain >= TARGET_GAIN,
        },
        {"gap": advice, "gain": advice if n > 1 else "more_trees"},
        leaves=MOST_LEAVES,
        target_gap=TARGET_GAP,
        target_gain=TARGET_GAIN,
        gap="–" if gap is None else f"{gap:z.2f}",
        gain="–" if gain is None else f"{gain:z.2f}",
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {
        "SLOWDOWN": SLOWDOWN,
        "PATIENCE": PATIENCE,
        "VALIDATION_SHARE": VALIDATION_SHARE,
        "experiment": chosen.experiment,
    }


LAB = Lab(set_up, show, script_values, algorithms=("shrinkage",))
