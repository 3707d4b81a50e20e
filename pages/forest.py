"""Random forests and importances. One experiment is open at a time, so a move fits one forest."""

from dataclasses import replace

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import breast_cancer
from ensemble_core.experiments.forest import (
    COMPARED_TREES,
    Forest,
    boundary_figures,
    candidate_steps,
    columns_beaten,
    drawn_forest,
    importance_figures,
    library_answers,
    likeness_figures,
    measured_variances,
    plain_forest,
    shuffled_forest,
    spread_of,
    what_suffers,
    with_random_id,
)
from ensemble_core.importance import impurity_shares, shuffled_importances
from ensemble_core.settings import Settings
from pages.charts.bars import marked_bar_chart
from pages.charts.palette import GREY, INK, PURPLE
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series
from pages.charts.xy import XY, xy_chart
from pages.ui.lesson import Lesson
from pages.ui.results import error_axis, error_curves, rise_axis
from pages.ui.sources import DataChoice, choose_data
from pages.ui.stage import Panel, stage

EXPERIMENTS = ("columns", "importance", "boundary")
TABLES = ("breast_cancer", "wine", "diabetes", "friedman", "sales")
SHOWN_ROOTS, SHOWN_IMPORTANCES = 7, 10
CHALLENGE_TREES, CHALLENGE_COLUMNS = 50, 6

lesson = Lesson(__file__)
controls, text = lesson.controls, lesson.text

# The guess names its table and settings, so its two forests are fitted once for all visitors.
tumours = lesson.run(breast_cancer, 0.0, Settings().seed)
wide, narrow = (lesson.run(plain_forest, tumours, Settings(noise=0.0), k) for k in (30, 1))
sufferer, rates = what_suffers(wide, narrow)
lesson.guess(sufferer, **rates)

with lesson.row():
    resets = ["noise", "max_features"]
    experiment = controls.menu("experiment", EXPERIMENTS, "columns", resets, width=250)
    source = DataChoice(lesson, "customers")
    if experiment != "boundary":
        usual_table = "breast_cancer" if experiment == "columns" else "diabetes"
        source = choose_data(lesson, TABLES, usual_table, resets, width=270)
    settings = lesson.sliders(
        Settings(source.usual_noise, n_estimators=200 if experiment == "boundary" else 120),
        unused=["learning_rate", "reg_lambda"],
        notes=source.notes,
    )
    data = source.dataset(settings)
    planted = experiment == "importance" and controls.switch("id")
    if planted:
        data = lesson.run(with_random_id, data, settings.seed)
    steps, candidates = candidate_steps(len(data.columns))
    if experiment != "importance" and len(steps) > 1:
        candidates = controls.steps("max_features", steps, candidates, width=280)
source.explain(data)
table, n, names = source.name, settings.n_estimators, lesson.column_names(data)
inputs = data, settings.rounded_up(), candidates
trees, tree_axis = np.arange(1, n + 1), Axis(text("axis.trees"), "d")
forest: Forest


def written(number: float) -> str:
    """Four significant digits and no exponent, whatever the table's units."""
    return np.format_float_positional(number, 4, fractional=False, trim="-")


def show_ranking(values: Floats, color: str, axis: Axis, number_format: str, key: str) -> None:
    """The most important columns, and the planted ID wherever it ranks."""
    real, fake = Series(axis.title, color), Series(text("column.random_id"), INK)
    fakes = [len(names) - 1] if planted else []
    order = np.argsort(-values, kind="stable")
    kept = {*order[~np.isin(order, fakes)][:SHOWN_IMPORTANCES], *fakes}
    bars = [(names[c], values[c], fake if c in fakes else real) for c in order if c in kept]
    lesson.chart(marked_bar_chart(bars, (real, fake), axis, number_format), key)


if experiment == "columns":
    forest = lesson.run(plain_forest, *inputs)
    lesson.figures(likeness_figures, data, forest, n)
    left, right = lesson.columns()
    with left:
        counts = forest.root_counts(n)
        order = np.argsort(-counts, kind="stable")
        leading, rest = Series("leading", GREY), Series(text("other_columns"), INK)
        bars = [(names[c], counts[c] / n, leading) for c in order[:SHOWN_ROOTS]]
        if len(order) > SHOWN_ROOTS:
            bars.append((rest.label, counts[order[SHOWN_ROOTS:]].sum() / n, rest))
        axis = Axis(text("axis.roots"), ".0%", zero=True)
        picture = marked_bar_chart(bars, (leading, rest), axis, ".0%")
        state = "all" if candidates == len(names) else "one" if candidates == 1 else "some"
        lesson.chart(picture, f"roots.{state}", candidates=candidates, columns=len(names))
    with right:
        lines: XY = {
            Series(text("one_tree"), INK, DASHED): ([1, n], forest.tree_error(n, data.n_classes)),
            Series(text("whole_forest"), PURPLE, DASH_DOT): (trees, forest.errors["test"][:n]),
        }
        picture = xy_chart(tree_axis, error_axis(lesson, data), lines, height=258)
        lesson.chart(picture, "errors", rows=len(data.test.y))
elif experiment == "importance":
    forest = shuffled = lesson.run(shuffled_forest, *inputs)
    lesson.figures(importance_figures, data, shuffled, n, planted)
    left, right = lesson.columns()
    with left:
        axis = Axis(text("axis.impurity"), zero=True)
        show_ranking(forest.importances(n), GREY, axis, ".3f", "by_impurity")
    with right:
        show_ranking(shuffled.rises[n], PURPLE, *rise_axis(lesson, data), "by_shuffling")
    beaten = columns_beaten(forest.importances(n))
    fate = "absent" if not planted else "used" if forest.importances(n)[-1] else "unused"
    lesson.say(f"id.{fate}", beaten=beaten, columns=len(names) - 1)
else:
    forest = drawn = lesson.run(drawn_forest, *inputs)
    stage(lesson, data, [Panel(drawn.surface)], n, error_curves(lesson, data, forest.errors))
    lesson.caption("trial.stage")
    lesson.figures(boundary_figures, drawn, n)
lesson.say(f"explain.{experiment}")
if f"credit.{table}" in text:
    lesson.caption(f"credit.{table}")

lesson.heading("formula")
lesson.say("formula", mistake=text("mistake.classes" if data.n_classes else "mistake.numbers"))
if spread := spread_of(forest.mistakes[:n]):
    measured = measured_variances(forest.mistakes[:n])
    lesson.say(
        "formula.numbers",
        rho=spread.correlation,
        variance=written(spread.variance),
        trees=n,
        result=written(spread.of_mean(n)),
        measured=written(measured[-1]),
    )
    lines = {
        Series(text("by_formula"), INK): (trees, spread.of_mean(trees)),
        Series(text("measured"), PURPLE, DASH_DOT): (trees, measured),
    }
    axes = replace(tree_axis, scale="log", domain=(1, 500)), Axis(text("axis.variance"), zero=True)
    picture = xy_chart(*axes, lines, y_rules={"ρσ²": max(spread.floor, 0)}, height=240)
    lesson.chart(picture, "variance" if spread.floor > 0 else "variance.too_few")
else:
    lesson.notice("no_correlation")

lesson.heading("agreement")
few = min(n, COMPARED_TREES)
answers, importances = lesson.run(library_answers, *inputs, few)
ours, shares = forest.answers[:few], forest.importances(few)
row, column = ours.var(axis=0).argmax(), shares.argmax()
lesson.say(
    "agreement.classes" if data.n_classes else "agreement.numbers",
    trees=few,
    answers=", ".join(map(written, ours[:, row])),
)
lesson.table(
    {
        "quantity": [text("mean_answer"), text("top_importance")],
        "by_hand": [f"{ours[:, row].mean():.4f}", f"{shares[column]:.4f}"],
        "library": [f"{answers[row]:.4f}", f"{importances[column]:.4f}"],
    }
)

lesson.break_it(
    alike={"max_features": 30, "num_leaves": 2},
    blind={"max_features": 1, "num_leaves": 2, "data": "friedman"},
    nonsense={"experiment": "importance", "data": "breast_cancer", "noise": 0.5, "id": True},
)
fooled = columns_beaten(forest.importances(n)) if planted else 0
lesson.challenge(
    fooled >= CHALLENGE_COLUMNS and n >= CHALLENGE_TREES and table == "diabetes",
    target=CHALLENGE_COLUMNS,
    trees=CHALLENGE_TREES,
    now=fooled if table == "diabetes" else 0,
)
lesson.close(spread_of, impurity_shares, shuffled_importances)
