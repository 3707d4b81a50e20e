"""The lab of the lesson on margins: every setting, and a slider through the rounds."""

from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.data.datasets import Dataset, customers
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.settings import Settings
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.margins.experiment import (
    DEFAULTS,
    MarginRun,
    Milestones,
    fresh_gap,
    has_stopped_in_time,
    margin_figures,
    margin_run,
    margin_shares,
    milestones,
    timely_stops,
    widest_vote,
    worst_row_says,
)
from pages.lessons.margins.margin_views import MarginWords, least_by_round, margin_views
from pages.ui.results import error_curves

TARGET_POINTS = 1.5  # of error rate, above the best possible
TARGET_LEAVES = 8
SMALL_STEP = 0.1  # the rate at which such trees meet the target on most samples


def set_up(lesson: Story) -> Settings:
    return lesson.sliders(DEFAULTS, unused=["reg_lambda"])


def show(lesson: Story, settings: Settings) -> None:
    data = lesson.run(customers, settings.noise, settings.seed)
    # Always the longest run, because the challenge asks what going on would have done.
    run = lesson.run(margin_run, data, replace(settings, n_estimators=DEFAULTS.n_estimators))
    seen = milestones(run, settings.n_estimators)
    show_rounds(lesson, data, run, seen)
    if seen.played < settings.n_estimators:
        lesson.notice("stop.perfect" if run.is_perfect else "stop.chance", rounds=seen.played)
    lesson.figures_note(seen.played, lesson.figures(margin_figures(run, seen.played)))
    describe_run(lesson, data, run, seen)

    lesson.heading("optimum")
    right, wrong = worst_row_says(run, seen.played)
    lesson.say(
        "formula.numbers", rounds=seen.played, right=right, wrong=wrong, least=seen.least[-1]
    )
    show_optimum(lesson, data, run, seen)

    lesson.break_it(
        {"large": "optimum"},
        noisy={"noise": 0.5},
        stumps={"num_leaves": 2, "n_estimators": 80, "step": 80},
        large={"num_leaves": 32},
    )
    challenge(lesson, settings, data, run, seen.played)


def show_rounds(lesson: Story, data: Dataset, run: MarginRun, seen: Milestones) -> None:
    text = lesson.text
    errors = {split: run.errors[split][: seen.played] for split in ("train", "fresh")}
    picture = margin_views(
        margin_shares(run.margins[: seen.played]),
        seen.least,
        error_curves(lesson, data, errors),
        {text("mark.all_right"): seen.all_right, text("mark.best"): seen.best},
        MarginWords.of(text),
    )
    lesson.chart(picture, "views")


def describe_run(lesson: Story, data: Dataset, run: MarginRun, seen: Milestones) -> None:
    train, fresh = (run.errors[split][: seen.played] for split in ("train", "fresh"))
    if seen.all_right:
        key = "story.relapsed" if train[-1] else "story.all_right"
        lesson.say(key, round=seen.all_right, then=seen.least[seen.all_right - 1], now=train[-1])
    else:
        lesson.say("story.never")
    if fresh.min() < fresh[-1]:
        lesson.say("story.past_best", best=seen.best, lowest=fresh.min(), last=fresh[-1])
    elif train[-1] == 0 and fresh_gap(data, run, seen.played) > TARGET_POINTS:
        lesson.say("story.memorised", last=fresh[-1], possible=data.best_error)
    else:
        lesson.say("story.at_best")


def show_optimum(lesson: Story, data: Dataset, run: MarginRun, seen: Milestones) -> None:
    text = lesson.text
    widest = lesson.run(widest_vote, data, run, seen.played)
    picture = least_by_round(text, seen.least, widest.margin, seen.played)
    lesson.chart(picture, "least_by_round", falls=seen.falls, rounds=seen.played, peak=seen.peak)
    if widest.margin <= 0:
        lesson.notice("widest.none", margin=widest.margin)
        return
    fresh = run.errors["fresh"][seen.played - 1]
    lesson.table(
        {
            "says": [text("method.adaboost"), text("programme")],
            "least": [f"{seen.least[-1]:z.3f}", f"{widest.margin:.3f}"],
            "trees": [seen.played, widest.trees_used],
            "fresh": [f"{fresh:.2%}", f"{widest.fresh_error:.2%}"],
        }
    )
    lesson.say("widest.better" if widest.fresh_error < fresh else "widest.no_better")


def challenge(
    lesson: Story, settings: Settings, data: Dataset, run: MarginRun, played: int
) -> None:
    leaves = settings.num_leaves or np.inf
    rate = settings.learning_rate
    is_noisy = settings.noise >= USUAL_NOISE
    gap = fresh_gap(data, run, played)
    stops = timely_stops(data, run, TARGET_POINTS)
    if stops:
        advice = "sooner" if stops[0] < played else "later"
    elif leaves > TARGET_LEAVES:
        advice = "smaller_trees"
    else:
        advice = "smaller_steps" if rate > SMALL_STEP else "larger_steps"
    is_last_resort = is_noisy and (leaves, rate) == (TARGET_LEAVES, SMALL_STEP)
    lesson.challenge(
        {
            "risk": is_noisy and leaves >= TARGET_LEAVES,
            "early": has_stopped_in_time(run, played),
            "gap": gap <= TARGET_POINTS,
        },
        {"risk": "leaves" if is_noisy else "noise", "early": advice, "gap": advice},
        bool(stops) or not is_last_resort,
        noise=USUAL_NOISE,
        leaves=TARGET_LEAVES,
        rate=SMALL_STEP,
        rounds=len(run.trees),
        target=TARGET_POINTS,
        now=gap,
        least=run.margins[played - 1].min(),
    )


def script_values(lesson: Story, settings: Settings) -> dict[str, Any]:
    return {}


LAB = Lab(set_up, show, script_values, algorithms=("margins",))
