"""The lab of the lesson on forests. One experiment is open at a time, so a move fits one forest."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.tree_correlation import measured_variances, spread_of
from ensemble_core.digits import significant
from ensemble_core.settings import STEPS, Settings
from pages.charts.palette import INK, PURPLE
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.forest.experiment import (
    COMPARED_TREES,
    SHOWN_SPLITS,
    SHOWN_TREES,
    Forest,
    candidate_steps,
    library_answers,
    with_random_id,
)
from pages.lessons.forest.lab_views import EXPERIMENTS, Chosen
from pages.own_table.sources import DataChoice, choose_data
from pages.ui.drawing import plane_data

TABLES = ("breast_cancer", "wine", "diabetes", "friedman", "sales")
CHALLENGE_TREES = 50
TARGET_SHARE = 0.015
LEAST_ACCURACY = 0.8


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    with lesson.row():
        resets = ["noise", "max_features"]
        experiment = controls.choice("experiment", tuple(EXPERIMENTS), "columns", resets)
        is_on_a_plane = experiment == "boundary"
        source = DataChoice(lesson, "customers")
        if not is_on_a_plane:
            usual_table = "diabetes" if experiment == "importance" else "breast_cancer"
            source = choose_data(lesson, TABLES, usual_table, resets, width=270)
        settings = lesson.sliders(
            Settings(source.usual_noise, n_estimators=200 if is_on_a_plane else 120),
            unused=["learning_rate", "reg_lambda"],
            notes=source.notes,
        )
        data = plane_data(lesson, settings) if is_on_a_plane else source.dataset(settings)
        planted = experiment == "importance" and controls.switch("id")
        if planted:
            data = lesson.run(with_random_id, data, settings.seed)
        steps, candidates = candidate_steps(len(data.columns))
        if experiment != "importance" and len(steps) > 1:
            usual = 1 if experiment == "splits" else candidates
            candidates = controls.steps("max_features", steps, usual, width=280)
    return Chosen(experiment, source, settings, data, planted, candidates)


def show(lesson: Story, chosen: Chosen) -> None:
    chosen.source.explain(chosen.data)
    forest = EXPERIMENTS[chosen.experiment](lesson, chosen)
    lesson.say(f"explain.{chosen.experiment}")
    if (credit := f"credit.{chosen.source.name}") in lesson.text:
        lesson.caption(credit)
    lesson.heading("floor")
    show_floor(lesson, chosen, forest)
    lesson.heading("library")
    show_library(lesson, chosen, forest)
    lesson.break_it(
        alike={"max_features": 4, "num_leaves": 2, "data": "sales"},
        blind={"max_features": 1, "num_leaves": 2, "data": "friedman"},
        nonsense={"experiment": "importance", "data": "breast_cancer", "noise": 0.5, "id": True},
    )
    challenge(lesson, chosen, forest)


def show_floor(lesson: Story, chosen: Chosen, forest: Forest) -> None:
    text = lesson.text
    mistakes = forest.mistakes[: chosen.n]
    spread = spread_of(mistakes)
    if not spread:
        lesson.notice("no_correlation")
        return
    measured = measured_variances(mistakes)
    # The larger σ² is, the more digits ρ needs for their product to come out as printed.
    rho = f"{spread.correlation:z.{max(5, len(str(round(spread.variance))))}f}"
    lesson.say(
        "formula.numbers",
        mistake=text("mistake.classes" if chosen.data.n_classes else "mistake.numbers"),
        rho=f"({rho})" if float(rho) < 0 else rho,
        variance=spread.variance,
        trees=chosen.n,
        result=spread.of_mean(chosen.n),
        measured=measured[-1],
    )
    trees = np.arange(1, chosen.n + 1)
    picture = xy_chart(
        Axis(text("axis.trees"), "d", domain=(1, 500), scale="log", is_rounds=True),
        Axis(text("axis.variance"), zero=True),
        {
            Series(text("by_formula"), INK): (trees, spread.of_mean(trees)),
            Series(text("measured"), PURPLE, DASH_DOT): (trees, measured),
        },
        y_rules={"ρσ²": max(spread.floor, 0)},
        height=240,
    )
    lesson.chart(picture, "variance" if spread.floor > 0 else "variance.too_few")


def show_library(lesson: Story, chosen: Chosen, forest: Forest) -> None:
    few = min(chosen.n, COMPARED_TREES)
    answers, importances = lesson.run(library_answers, *chosen.inputs, few)
    ours = forest.answers[:few]
    shares = forest.importances(few)
    row = ours.var(axis=0).argmax()
    column = shares.argmax()
    # The answers and their mean get the same decimals, whatever the table's units.
    decimals = len(significant(np.abs(ours[:, row]).max(), 5).partition(".")[2])
    written = f"{{:z.{decimals}f}}".format
    lesson.say(
        "agreement.classes" if chosen.data.n_classes else "agreement.numbers",
        trees=few,
        answers=", ".join(map(written, ours[:, row])),
    )
    lesson.table(
        {
            "quantity": [lesson.text("mean_answer"), lesson.text("top_importance")],
            "by_hand": [written(ours[:, row].mean()), f"{shares[column]:.4f}"],
            "library": [written(answers[row]), f"{importances[column]:.4f}"],
        }
    )


def challenge(lesson: Story, chosen: Chosen, forest: Forest) -> None:
    settings = chosen.settings
    is_right_table = chosen.source.name == "breast_cancer"
    is_set_up = chosen.planted and is_right_table
    # As the figures print them.
    share = round(forest.importances(chosen.n)[-1], 3)
    accuracy = round(1 - forest.errors["test"][chosen.n - 1], 3)
    is_accurate = accuracy >= LEAST_ACCURACY
    if settings.num_leaves:
        remedy = "leaves"
    else:
        remedy = "noise" if is_accurate and settings.noise < max(STEPS["noise"]) else "sample"
    if chosen.planted:
        missing = "trees" if is_right_table else "table"
    else:
        missing = "id" if chosen.experiment == "importance" else "id.experiment"
    lesson.challenge(
        {
            "set_up": is_set_up and chosen.n >= CHALLENGE_TREES,
            "share": is_set_up and share >= TARGET_SHARE,
            "accuracy": is_set_up and is_accurate,
        },
        {"set_up": missing, "share": f"share.{remedy}"},
        trees=CHALLENGE_TREES,
        target=TARGET_SHARE,
        share=f"{share:.3f}" if is_set_up else "–",
        least=LEAST_ACCURACY,
        accuracy=f"{accuracy:.3f}" if is_set_up else "–",
        rows=len(chosen.data.test.y),
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return chosen.source.for_script(chosen.settings) | {
        "N_ESTIMATORS": min(chosen.n, SHOWN_TREES) if chosen.experiment == "splits" else chosen.n,
        "MAX_FEATURES": chosen.candidates,
        "experiment": chosen.experiment,
        "planted": chosen.planted,
        "has_fresh": bool(chosen.data.fresh),
        "shown_splits": SHOWN_SPLITS,
    }


LAB = Lab(set_up, show, script_values, algorithms=("tree_correlation", "permutation"))
