"""The steps of the lesson on tuning."""

from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.data.datasets import customers
from ensemble_core.data.folds import FOLDS
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.ensembles.surfaces import window_of
from ensemble_core.libraries.tuned_lightgbm import PATIENCE, loss_by_round
from pages.charts.palette import GOLD, GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, split_series
from pages.charts.waterfall import waterfall
from pages.charts.xy import xy_chart
from pages.course.steps import Presses, Slider, step
from pages.course.story import Story
from pages.lessons.tuning.experiment import CANDIDATES, SMALL_VALIDATION, gain_over, optimism
from pages.lessons.tuning.pictures import HEIGHT, by_round, gain_chart, rows_bar, trial_curves
from pages.lessons.tuning.story_experiment import (
    LEAVES,
    STAGES,
    STOPPED,
    UNTUNED,
    one_split,
    regions_with,
    story_cases,
)
from pages.lessons.tuning.story_runs import losses_on_test, trial_of, winners
from pages.ui.pictures import legend, swatch
from pages.ui.pictures.cards import class_legend
from pages.ui.pictures.folds import folds
from pages.ui.pictures.wall import Dots, Tile, large_tile

Said = dict[str, Any]
SHOP_NOISE = 0.4  # enough for many customers to be exceptions
CONTESTS = tuple(2**power for power in range(CANDIDATES.bit_length()))


@step(num_leaves=Slider(LEAVES))
def hyperparameter(lesson: Story, num_leaves: int) -> Said:
    text = lesson.text
    data = lesson.run(customers, SHOP_NOISE)
    scores, accuracy = lesson.run(regions_with, data, num_leaves)
    title = text("leaves", trees=UNTUNED.n_estimators, count=num_leaves)
    tile = Tile(title, scores, Dots(*data.train))
    picture = large_tile(window_of(data), tile, lesson.column_names(data)) + class_legend(text)
    lesson.picture(picture, "hyperparameter", accuracy=accuracy)
    return {"rows": len(data.train.y)}


@step(n_estimators=Slider((5, 11, 20, 30, 50, 80, 100), start=UNTUNED.n_estimators))
def overfitting(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    run = lesson.run(one_split, lesson.run(story_cases), UNTUNED)
    training, validation = run.training[:n_estimators], run.validation[:n_estimators]
    lines = {split_series(text, "train"): by_round(training)}
    markers = {}
    if lesson.is_revealed:
        lines[Series(text("validation"), GOLD)] = by_round(validation)
        lowest = int(validation.argmin()) + 1
        markers[text("best_at", rounds=lowest)] = lowest, validation.min()
    picture = xy_chart(
        Axis(text("axis.rounds"), "d", domain=(0, UNTUNED.n_estimators)),
        Axis(text("axis.log_loss"), domain=(0, 0.45)),
        lines,
        markers=markers,
        height=HEIGHT,
    )
    caption = "overfitting" if lesson.is_revealed else "overfitting.hidden"
    lesson.chart(picture, caption, trees=n_estimators, train=training[-1], valid=validation[-1])
    return {
        "train": run.n_training,
        "valid": run.n_validation,
        "most": UNTUNED.n_estimators,
        "best": run.validation.argmin() + 1,
    }


@step(turns=Presses(range(1, FOLDS + 1), printed=FOLDS))
def cross_validation(lesson: Story, turns: int) -> Said:
    text = lesson.text
    trial = trial_of(lesson, STOPPED)
    losses = trial.folds.round(3)
    picture = folds(text, [text("fold.loss", loss=loss) for loss in losses[:turns]], FOLDS)
    picture += legend(swatch(GREY, text("fold.learning")), swatch(VIOLET, text("fold.held")))
    caption = "cross_validation.mean" if turns == FOLDS else "cross_validation"
    values = {"terms": losses, "mean": losses.mean(), "folds": FOLDS}
    lesson.picture(picture, caption, turn=turns, trees=trial.rounds, **values)
    return {"folds": FOLDS}


@step(n_estimators=Slider((5, 11, 20, 30, 50, 100, 500), printed=500))
def early_stopping(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    tuning = replace(STOPPED, n_estimators=n_estimators)
    trial = trial_of(lesson, tuning)
    ran = len(trial.curve)
    rule = {text(f"ended.{trial.ending}"): ran}
    picture = trial_curves(text, {Series(text("validation"), GOLD): trial}, 50, rule)
    lesson.chart(picture, f"curve.{trial.ending}", rounds=trial.rounds, ran=ran, patience=PATIENCE)
    lesson.aside("mean_loss", patience=PATIENCE, **trial.working())
    theirs = lesson.run(loss_by_round, lesson.run(story_cases), tuning)
    is_same = len(theirs) == trial.rounds and bool(np.isclose(theirs[-1], trial.loss))
    ours = {"rounds": trial.rounds, "loss": trial.loss}
    lesson.agreement(is_same, "agreement", their_rounds=len(theirs), their_loss=theirs[-1], **ours)
    return {"patience": PATIENCE}


@step(learning_rate=Slider((0.02, 0.05, 0.1, 0.2, 0.5), start=0.05))
def formula(lesson: Story, learning_rate: float) -> None:
    text = lesson.text
    usual = trial_of(lesson, STOPPED)
    trial = trial_of(lesson, replace(STOPPED, learning_rate=learning_rate))
    trials = {
        Series(text("rate.default", rate=STOPPED.learning_rate), GREY, DASHED): usual,
        Series(text("rate.chosen"), GOLD): trial,
    }
    lesson.chart(
        trial_curves(text, trials, 140),
        "formula.chart",
        usual=STOPPED.learning_rate,
        kept=usual.rounds,
        rate=learning_rate,
        expected=STOPPED.learning_rate * usual.rounds / learning_rate,
        rounds=trial.rounds,
    )
    lesson.last_line("rounds", 0.2 * 30 / 0.05, 0)


@step(num_leaves=Slider(LEAVES, printed=LEAVES[0]))
def tree_size(lesson: Story, num_leaves: int) -> Said:
    text = lesson.text
    usual = trial_of(lesson, STOPPED)
    trial = trial_of(lesson, replace(STOPPED, num_leaves=num_leaves))
    trials = {Series(text("leaves.default", count=LEAVES[-1]), GREY, DASHED): usual}
    if lesson.is_revealed:
        trials[Series(text("leaves.chosen"), GOLD)] = trial
    caption = "tree_size" if lesson.is_revealed else "tree_size.hidden"
    picture = trial_curves(text, trials, 160)
    found = {"leaves": num_leaves, "rounds": trial.rounds, "loss": trial.loss}
    lesson.chart(picture, caption, default=LEAVES[-1], **found)
    stumps = trial_of(lesson, replace(STOPPED, num_leaves=2))
    return {"small": stumps.loss, "large": usual.loss, "most": LEAVES[-1]}


@step(stages=Presses(range(1, len(STAGES) + 1)))
def algorithm(lesson: Story, stages: int) -> None:
    text = lesson.text
    untuned = lesson.run(loss_by_round, lesson.run(story_cases), UNTUNED, False)[-1]
    found = [trial_of(lesson, each).loss for each in winners(lesson, stages)]
    losses = np.round([untuned, *found], 4)  # first, so that the printed lines add up
    changes = np.pad(np.diff(losses), (0, len(STAGES) - stages))
    amounts = [f"{change:+z.4f}" if at < stages else "?" for at, change in enumerate(changes)]
    labels = [
        text("stage.untuned", loss=losses[0]),
        *(text(f"stage.{n}", change=amount) for n, amount in zip(STAGES, amounts, strict=True)),
        text("stage.now", loss=losses[-1]),
    ]
    axis = Axis(text("figure.loss"), ".2f", domain=(0.27, 0.39))
    caption = "algorithm.done" if stages == len(STAGES) else "algorithm"
    lesson.chart(waterfall(labels, [losses[0], *changes], axis), caption)
    lesson.aside("names")


@step(tries=Slider(CONTESTS, start=CANDIDATES))
def flattery(lesson: Story, tries: int) -> Said:
    text = lesson.text
    picked = lesson.run(optimism, USUAL_NOISE, UNTUNED.seed)
    n = CONTESTS.index(tries) + 1
    validation, fresh = picked.validation.round(4), picked.fresh.round(4)
    lines = {Series(text("validation"), GOLD, DASHED): (CONTESTS[:n], validation[:n])}
    if lesson.is_revealed:
        lines[split_series(text, "fresh")] = CONTESTS[:n], fresh[:n]
    picture = xy_chart(
        Axis(text("axis.tries"), "d", domain=(0, CANDIDATES)),
        Axis(text("axis.winner"), ".3f", domain=(0.265, 0.29)),
        lines,
        height=HEIGHT,
    )
    state = "hidden" if not lesson.is_revealed else "many" if tries > 1 else "one"
    gap = fresh[n - 1] - validation[n - 1]
    lesson.chart(picture, f"flattery.{state}", tries=tries, gap=gap, rows=SMALL_VALIDATION)
    return {"most": CANDIDATES, "chosen": validation[-1], "fresh": fresh[-1]}


@step(opened=Presses((0, 1)))
def verdict(lesson: Story, opened: int) -> Said:
    text = lesson.text
    cases = lesson.run(story_cases)
    bar = rows_bar(text, cases, bool(opened))
    lesson.picture(bar, "verdict.opened" if opened else "verdict.closed")
    if opened:
        tuned = losses_on_test(lesson, winners(lesson)[-1])
        over_defaults = gain_over(cases, losses_on_test(lesson, UNTUNED, False), tuned)
        over_stopped = gain_over(cases, losses_on_test(lesson, STOPPED), tuned)
        gains = {text("over.defaults"): over_defaults, text("over.stopped"): over_stopped}
        lesson.chart(
            gain_chart(text, gains, (-0.02, 0.1), height=190),
            "verdict.result",
            verdict=text(f"verdict.{over_defaults.verdict}"),
            beyond=text(f"beyond.{over_stopped.verdict}"),
        )
    return {"rows": len(cases.final_fold.test)}
