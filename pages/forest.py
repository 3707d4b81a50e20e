"""Random forests and importances. One experiment is open at a time, so a move fits one forest."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.tree_correlation import measured_variances, spread_of
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import built_in
from ensemble_core.digits import significant
from ensemble_core.settings import STEPS, Settings
from pages.charts.bars import marked_bar_chart
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, PURPLE, TEAL
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series
from pages.charts.xy import XY, xy_chart
from pages.course.lesson import Lesson
from pages.lessons.forest.experiment import (
    COMPARED_TREES,
    SHOWN_SPLITS,
    SHOWN_TREES,
    Forest,
    boundary_figures,
    candidate_steps,
    columns_beaten,
    drawn_forest,
    first_uses,
    importance_figures,
    library_answers,
    likeness_figures,
    plain_forest,
    shuffled_forest,
    split_columns,
    split_figures,
    what_suffers,
    with_random_id,
)
from pages.own_table.sources import DataChoice, choose_data
from pages.ui.drawing import plane_data
from pages.ui.results import error_axis, error_curves, rise_axis
from pages.ui.stage import Panel, stage

EXPERIMENTS = ("columns", "importance", "boundary", "splits")
TABLES = ("breast_cancer", "wine", "diabetes", "friedman", "sales")
SHOWN_ROOTS = 7
SHOWN_IMPORTANCES = 10
CHALLENGE_TREES = 50
TARGET_SHARE = 0.015
LEAST_ACCURACY = 0.8

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text

# The guess names its table and settings, so its two forests are fitted once for all visitors.
tumours = lesson.run(built_in, "breast_cancer", 0.0, Settings().seed)
wide, narrow = (lesson.run(plain_forest, tumours, Settings(noise=0.0), k) for k in (30, 1))
sufferer, rates = what_suffers(wide, narrow)
lesson.guess(sufferer, **rates)

with lesson.row():
    resets = ["noise", "max_features"]
    experiment = controls.menu("experiment", EXPERIMENTS, "columns", resets, width=250)
    source = DataChoice(lesson, "customers")
    if experiment != "boundary":
        usual_table = "diabetes" if experiment == "importance" else "breast_cancer"
        source = choose_data(lesson, TABLES, usual_table, resets, width=270)
    settings = lesson.sliders(
        Settings(source.usual_noise, n_estimators=200 if experiment == "boundary" else 120),
        unused=["learning_rate", "reg_lambda"],
        notes=source.notes,
    )
    data = plane_data(lesson, settings) if experiment == "boundary" else source.dataset(settings)
    planted = experiment == "importance" and controls.switch("id")
    if planted:
        data = lesson.run(with_random_id, data, settings.seed)
    steps, candidates = candidate_steps(len(data.columns))
    if experiment != "importance" and len(steps) > 1:
        usual = 1 if experiment == "splits" else candidates
        candidates = controls.steps("max_features", steps, usual, width=280)
source.explain(data)
table = source.name
n = settings.n_estimators
names = lesson.column_names(data)
inputs = data, settings.rounded_up(), candidates
trees = np.arange(1, n + 1)
tree_axis = Axis(text("axis.trees"), "d", is_rounds=True)
forest: Forest


def show_ranking(values: Floats, color: str, axis: Axis, number_format: str, key: str) -> None:
    """The most important columns, and the planted ID wherever it ranks."""
    real = Series(axis.title, color)
    fake = Series(text("column.random_id"), INK)
    fakes = [len(names) - 1] if planted else []
    order = np.argsort(-values, kind="stable")
    kept = {*order[~np.isin(order, fakes)][:SHOWN_IMPORTANCES], *fakes}
    bars = [(names[c], values[c], fake if c in fakes else real) for c in order if c in kept]
    lesson.chart(marked_bar_chart(bars, (real, fake), axis, number_format), key)
    if undrawn := np.delete(values, list(kept)).tolist():
        below = sum(value < values[-1] for value in undrawn)
        lesson.caption("undrawn.id" if planted else "undrawn", columns=len(undrawn), below=below)


if experiment == "columns":
    forest = lesson.run(plain_forest, *inputs)
    lesson.figures(likeness_figures(data, forest, n))
    left, right = lesson.columns()
    with left:
        counts = forest.root_counts(n)
        order = np.argsort(-counts, kind="stable")
        leading = Series("leading", GREY)
        rest = Series(text("other_columns"), INK)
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
    lesson.caption("correlation")
elif experiment == "importance":
    forest = shuffled = lesson.run(shuffled_forest, *inputs)
    lesson.figures(importance_figures(data, shuffled, n, planted))
    left, right = lesson.columns()
    with left:
        axis = Axis(text("axis.impurity"), zero=True)
        show_ranking(forest.importances(n), GREY, axis, ".3f", "by_impurity")
    with right:
        show_ranking(shuffled.rises[n], PURPLE, *rise_axis(lesson, data), "by_shuffling")
    beaten = columns_beaten(forest.importances(n))
    fate = "absent" if not planted else "used" if forest.importances(n)[-1] else "unused"
    lesson.caption(f"id.{fate}", beaten=beaten, columns=len(names) - 1)
elif experiment == "splits":
    forest = lesson.run(plain_forest, *inputs)
    first_trees = replace(settings, n_estimators=min(n, SHOWN_TREES))
    splits = lesson.run(split_columns, data, first_trees, candidates)
    most = lesson.figures(split_figures(splits))
    kinds = [Series(text("new"), TEAL), Series(text("again"), GOLD), Series(text("none"), GREY)]
    for place, (way, cut) in zip(lesson.columns(), splits.items(), strict=True):
        with place:
            picture = cell_grid(
                np.select([first_uses(cut), cut >= 0], [0, 1], 2),
                kinds,
                text("axis.tree"),
                text("axis.split"),
                notes=np.where(cut >= 0, (cut + 1).astype(str), ""),
            )
            lesson.chart(picture, way, candidates=candidates, columns=len(names))
    lesson.caption("splits.cells")
    lesson.say("splits.differ" if int(most["per_split"]) > candidates else "splits.alike")
else:
    forest = drawn = lesson.run(drawn_forest, *inputs)
    stage(lesson, data, [Panel(drawn.surface)], n, error_curves(lesson, data, forest.errors))
    lesson.caption("trial.stage")
    lesson.figures_note(n, lesson.figures(boundary_figures(drawn, n)))
lesson.say(f"explain.{experiment}")
if experiment == "importance":
    lesson.aside("twins")
if f"credit.{table}" in text:
    lesson.caption(f"credit.{table}")

lesson.heading("formula")
lesson.say("formula", mistake=text("mistake.classes" if data.n_classes else "mistake.numbers"))
lesson.refresher("variance")
lesson.derive("variance_of_mean")
if spread := spread_of(forest.mistakes[:n]):
    measured = measured_variances(forest.mistakes[:n])
    # The larger σ² is, the more digits ρ needs for their product to come out as printed.
    rho = f"{spread.correlation:z.{max(5, len(str(round(spread.variance))))}f}"
    lesson.say(
        "formula.numbers",
        rho=f"({rho})" if float(rho) < 0 else rho,
        variance=spread.variance,
        trees=n,
        result=spread.of_mean(n),
        measured=measured[-1],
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
lesson.aside("which_variance")

lesson.heading("agreement")
few = min(n, COMPARED_TREES)
answers, importances = lesson.run(library_answers, *inputs, few)
ours = forest.answers[:few]
shares = forest.importances(few)
row = ours.var(axis=0).argmax()
column = shares.argmax()
# The answers and their mean get the same decimals, whatever the table's units.
decimals = len(significant(np.abs(ours[:, row]).max(), 5).partition(".")[2])
written = f"{{:z.{decimals}f}}".format
lesson.say(
    "agreement.classes" if data.n_classes else "agreement.numbers",
    trees=few,
    answers=", ".join(map(written, ours[:, row])),
)
lesson.table(
    {
        "quantity": [text("mean_answer"), text("top_importance")],
        "by_hand": [written(ours[:, row].mean()), f"{shares[column]:.4f}"],
        "library": [written(answers[row]), f"{importances[column]:.4f}"],
    }
)
if data.n_classes:
    lesson.aside("majority")

lesson.break_it(
    alike={"max_features": 4, "num_leaves": 2, "data": "sales"},
    blind={"max_features": 1, "num_leaves": 2, "data": "friedman"},
    nonsense={"experiment": "importance", "data": "breast_cancer", "noise": 0.5, "id": True},
)
is_on_table = planted and table == "breast_cancer"
# As the figures print them.
share = round(forest.importances(n)[-1], 3)
accuracy = round(1 - forest.errors["test"][n - 1], 3)
is_accurate = accuracy >= LEAST_ACCURACY
remedy = (
    "leaves"
    if settings.num_leaves
    else "noise"
    if is_accurate and settings.noise < max(STEPS["noise"])
    else "sample"
)
lesson.challenge(
    {
        "id": planted,
        "table": table == "breast_cancer",
        "trees": n >= CHALLENGE_TREES,
        "share": is_on_table and share >= TARGET_SHARE,
        "accuracy": is_on_table and is_accurate,
    },
    {"id": "id" if experiment == "importance" else "id.experiment", "share": f"share.{remedy}"},
    trees=CHALLENGE_TREES,
    target=TARGET_SHARE,
    share=f"{share:.3f}" if is_on_table else "–",
    least=LEAST_ACCURACY,
    accuracy=f"{accuracy:.3f}" if is_on_table else "–",
)
lesson.close(
    "tree_correlation",
    "permutation",
    **source.for_script(settings),
    N_ESTIMATORS=min(n, SHOWN_TREES) if experiment == "splits" else n,
    MAX_FEATURES=candidates,
    experiment=experiment,
    planted=planted,
    has_fresh=bool(data.fresh),
    shown_splits=SHOWN_SPLITS,
)
