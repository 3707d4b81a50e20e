"""The steps of GBDT by hand. The learner makes each move of the first two rounds."""

from typing import Any

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.six import SIX_X, sides, six_targets, squared_misses
from pages.charts.palette import GREY, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.sticks import EDGES, REACH, Cut, sticks
from pages.charts.waterfall import waterfall
from pages.course.steps import Choice, Presses, Slider, step
from pages.course.story import Story
from pages.lessons.gbdt_by_hand import working
from pages.lessons.gbdt_by_hand.experiment import (
    CUTS,
    DEFAULTS,
    Move,
    best_move,
    library_scores,
    machine_run,
    mean_move,
)
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.pictures.flows import flows
from pages.ui.text import Text

Said = dict[str, Any]
Y = six_targets(0, 0)
RATE = DEFAULTS.learning_rate
ROUNDS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
GUESSES = range(2, 14)
STUMP = 2  # leaves
START = np.full(len(Y), Y.mean())
FIRST_TREE = best_move(Y - START)
AFTER_ONE = START + RATE * FIRST_TREE.outputs()
SECOND_TREE = best_move(Y - AFTER_ONE)
PRACTICE_CUT = 2.5  # not the best, which the next step leaves the learner to find


def predictions(text: Text, f: Floats, before: Floats | None = None) -> Picture:
    levels = {Series(text("line.prediction"), TEAL): f}
    if before is not None:
        levels[Series(text("start"), GREY, DASHED)] = before
    return sticks(text, "spending", Y, levels)


def tree_on(text: Text, residuals: Floats, tree: Move) -> Picture:
    levels = {Series(text("line.tree"), VIOLET): tree.outputs()}
    return sticks(text, "residual", residuals, levels, [Cut(tree.cut)])


def choose_threshold(
    lesson: Story, residuals: Floats, threshold: float, name: str, **said: float
) -> None:
    """A stump to drag, whose leaves follow their means."""
    tree = mean_move(residuals, threshold)
    picture = tree_on(lesson.text, residuals, tree)
    errors = working.written_errors(residuals)
    key = f"{name}.best" if working.is_best_cut(residuals, threshold) else f"{name}.beatable"
    values = working.rounded(left=tree.left, right=tree.right) | {"error": errors[threshold]}
    handle = Handle("threshold", threshold, lesson.text("squared_error"), errors, EDGES)
    draggable_chart(lesson, picture, handle, key, **values, **said)


@step(prediction=Slider(GUESSES, start=4, printed=7))
def one_number(lesson: Story, prediction: int) -> None:
    errors = {each: f"{squared_misses(Y, each):g}" for each in GUESSES}
    label = lesson.text("squared_error")
    draggable_chart(
        lesson,
        predictions(lesson.text, np.full(len(Y), float(prediction))),
        Handle("prediction", prediction, label, errors, REACH["spending"], "y"),
        f"one_number.{working.way_to(Y.mean(), prediction)}",
        error=errors[prediction],
        mean=Y.mean(),
    )


@step(view=Choice(("residual", "spending"), start="residual"))
def residual(lesson: Story, view: str) -> Said:
    text = lesson.text
    values = {"start": Y.mean(), "y": Y[0], "r": Y[0] - Y.mean()}
    if not lesson.is_revealed:
        lesson.chart(predictions(text, START), "residual.hidden")
    elif view == "spending":
        lesson.chart(predictions(text, START), "residual.spending", **values)
    else:
        zero = {Series(text("line.no_miss"), TEAL): np.zeros(len(Y))}
        lesson.chart(sticks(text, "residual", Y - START, zero), "residual.residual", **values)
    return values


@step(
    left_leaf=Slider(range(-6, 3, 2), start=0, printed=-4),
    right_leaf=Slider(range(-2, 7, 2), start=0, printed=2),
)
def leaves(lesson: Story, left_leaf: int, right_leaf: int) -> Said:
    residuals = Y - START
    tree = Move(PRACTICE_CUT, float(left_leaf), float(right_leaf))
    means = mean_move(residuals, PRACTICE_CUT)
    left, right = sides(residuals, PRACTICE_CUT)
    lesson.chart(
        tree_on(lesson.text, residuals, tree),
        "leaves.best" if tree == means else "leaves.beatable",
        error=squared_misses(residuals, tree.outputs()),
        advice=lesson.text(working.leaf_advice(tree, means)),
        left=left,
        right=right,
        w_left=means.left,
        w_right=means.right,
    )
    return {"cut": PRACTICE_CUT}


@step(threshold=Slider(CUTS, start=PRACTICE_CUT, printed=FIRST_TREE.cut))
def split(lesson: Story, threshold: float) -> None:
    choose_threshold(lesson, Y - START, threshold, "split")
    lesson.derive("mean")


@step(learning_rate=Slider([tenths / 10 for tenths in range(11)], start=RATE))
def add(lesson: Story, learning_rate: float) -> Said:
    f = START + learning_rate * FIRST_TREE.outputs()
    lesson.chart(
        predictions(lesson.text, f, START),
        "add",
        start=Y.mean(),
        rate=learning_rate,
        left=FIRST_TREE.left,
        right=FIRST_TREE.right,
        low=f[0],
        high=f[-1],
        before=squared_misses(Y, START),
        after=squared_misses(Y, f),
    )
    return {"cut": FIRST_TREE.cut, "left": FIRST_TREE.left, "right": FIRST_TREE.right}


@step(threshold=Slider(CUTS, start=FIRST_TREE.cut, printed=SECOND_TREE.cut))
def round_two(lesson: Story, threshold: float) -> Said:
    residuals = Y - AFTER_ONE
    if lesson.is_revealed:
        after = squared_misses(residuals, RATE * SECOND_TREE.outputs())
        choose_threshold(lesson, residuals, threshold, "round_two", rate=RATE, after=after)
    else:
        lesson.chart(predictions(lesson.text, AFTER_ONE), "round_two.hidden")
    return {"rate": RATE, "first": FIRST_TREE.cut, "second": SECOND_TREE.cut}


@step(n_estimators=Slider(ROUNDS, start=2, printed=10))
def many_rounds(lesson: Story, n_estimators: int) -> Said:
    run = lesson.run(machine_run, lesson.run(six_targets, 0, 0), ROUNDS[-1], RATE, STUMP)
    f, error = run.scores[n_estimators], run.errors[n_estimators]
    values = {"rounds": n_estimators, "rate": RATE}
    if lesson.is_revealed:
        caption = "many_rounds.memorised" if error < 0.05 else "many_rounds"
        picture = predictions(lesson.text, f, START)
        lesson.chart(picture, caption, first=run.errors[0], error=error, **values)
    else:
        lesson.chart(predictions(lesson.text, f), "many_rounds.hidden", **values)
    return {"most": ROUNDS[-1], "miss": np.abs(Y - run.scores[-1]).max()}


@step(trees=Presses(range(5), printed=3))
def predict_y(lesson: Story, trees: int) -> Said:
    tree = best_move(Y)  # y never changes, so every round grows this same tree
    f = START + trees * RATE * tree.outputs()
    caption = "predict_y" if trees else "predict_y.none"
    picture = predictions(lesson.text, f, START)
    lesson.chart(picture, caption, trees=trees, error=squared_misses(Y, f))
    return {"left": tree.left, "right": tree.right, "rate": RATE}


@step()
def algorithm(lesson: Story) -> None:
    lesson.picture(flows(lesson.text, ["boosting"]), "algorithm")


@step(visits=Slider(range(1, len(SIX_X) + 1), start=len(SIX_X)))
def formula(lesson: Story, visits: int) -> None:
    text = lesson.text
    trees = FIRST_TREE, SECOND_TREE
    outputs = np.array([tree.outputs() for tree in trees])
    ours = START + RATE * outputs.sum(axis=0)
    first, second = own = outputs[:, visits - 1]
    total = ours[visits - 1]
    labels = [
        text("bar.start", start=Y.mean()),
        *(text("bar.tree", k=k, rate=RATE, leaf=leaf) for k, leaf in enumerate(own, start=1)),
        text("bar.total", total=total),
    ]
    axis = Axis(text("axis.predicted_spending"), domain=(3, 12))
    lesson.chart(
        waterfall([label.replace("-", "−") for label in labels], [Y.mean(), *RATE * own], axis),
        "formula.sum",
        visits=visits,
        start=Y.mean(),
        rate=RATE,
        first=first,
        second=second,
        middle=AFTER_ONE[visits - 1],
        total=total,
        y=Y[visits - 1],
    )
    lesson.last_line("update", 12 + 0.1 * -5, 1)
    theirs = lesson.run(library_scores, lesson.run(six_targets, 0, 0), len(trees), RATE, STUMP)
    lesson.agreement(np.allclose(ours, theirs), "formula.agreement", ours=ours, theirs=theirs)
