"""The lab of the lesson on one tree: a cut by hand beside a grown tree, on any sample."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.splits import gini
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset, customers
from ensemble_core.ensembles.surfaces import window_of
from ensemble_core.settings import Settings
from pages.charts.class_regions import class_regions
from pages.charts.palette import GREY
from pages.charts.picture import Axis, Picture
from pages.charts.series import Series, class_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.tree.charts import search_chart
from pages.lessons.tree.experiment import (
    DEFAULTS,
    LEAF_STEPS,
    SAMPLE_STEPS,
    THRESHOLDS,
    CountedTree,
    best_on_slider,
    best_size_on_slider,
    cut_by_hand,
    cut_figures,
    depth_limited_errors,
    disagreement,
    disputed_regions,
    errors_by_size,
    full_tree,
    growth_figures,
    impurities_on_slider,
    searched_cut,
)
from pages.lessons.tree.regression import regression_lab
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.results import error_axis, error_curves
from pages.ui.sliders import SEEDS

SMALL_TREE = 8  # leaves
CLEAR_GAP = 0.005  # between two errors on the same fresh rows
DRAWN_DEPTH = 4  # of a tree that is not small
PLAYGROUND_DEPTH = 5


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    column: int
    threshold: float


def set_up(lesson: Story) -> Chosen:
    settings = lesson.sliders(
        DEFAULTS,
        unused=["learning_rate", "reg_lambda"],
        steps={"n_estimators": SAMPLE_STEPS, "num_leaves": LEAF_STEPS},
    )
    data = lesson.run(customers, settings.noise, settings.seed)
    names = lesson.column_names(data)
    left, right = lesson.columns()
    with left:
        column = lesson.controls.choice("column", (0, 1), 0, format_func=names.__getitem__)
    with right:
        threshold = lesson.controls.steps("threshold", THRESHOLDS[column], 0.0)
    return Chosen(settings, data, column, threshold)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, data, column, threshold = chosen
    mine = lesson.run(cut_by_hand, data, column, threshold)
    full = lesson.run(full_tree, data, settings.seed)
    errors = lesson.run(errors_by_size, data, full)
    grown = full.at_size(settings.num_leaves)
    left, right = lesson.columns()
    with left:
        show_cut(lesson, chosen, mine)
    with right:
        picture = plane(lesson, data, grown, rows=data.train)
        lesson.chart(picture, "regions.pure" if grown.n_leaves == full.n_leaves else "regions")
        lesson.figures(growth_figures(errors, grown.n_leaves))

    lesson.heading("size")
    show_size(lesson, chosen, grown, errors)
    lesson.heading("your_cut")
    show_sum(lesson, data, mine)
    show_search(lesson, data, mine, full)
    lesson.heading("other_samples")
    show_other_samples(lesson, chosen, full)
    lesson.heading("numbers")
    regression_lab(lesson)

    lesson.break_it(
        {"memorise": "second_picture", "one_question": "second_picture"},
        memorise={"noise": 0.5, "num_leaves": None},
        one_question={"num_leaves": 2, "column": 1, "threshold": 0.35},
        sliver={"threshold": 2.2},
    )
    challenge(lesson, chosen, grown.n_leaves, errors["fresh"])


def plane(lesson: Story, data: Dataset, shown: CountedTree, **options: Any) -> Picture:
    classes = class_series(lesson.class_names(data))
    regions = shown.regions(window_of(data))
    return class_regions(lesson.column_names(data), classes, *regions, **options)


def diagram(
    lesson: Story,
    data: Dataset,
    shown: CountedTree,
    max_depth: int | None = None,
    with_impurity: bool = False,
) -> Picture:
    text = lesson.text
    names = lesson.column_names(data)
    classes = class_series(lesson.class_names(data))
    tree = shown.tree
    lines = []
    kinds = []
    for node, counts in enumerate(shown.counts):
        if tree.is_leaf[node]:
            kinds.append(classes[shown.answers[node]])
            heading = [kinds[-1].label if counts.any() else text("nobody")]
        else:
            kinds.append(Series("", GREY))
            heading = [names[tree.column[node]], f"≤ {tree.threshold[node]:z.2f} ?"]
        impurity = [text("node_impurity", value=gini(counts))] if with_impurity else []
        lines.append([*heading, f"●{counts[0]} ▲{counts[1]}", *impurity])
    return tree_diagram(
        tree,
        lines,
        kinds,
        max_depth=max_depth,
        branches=(text("yes"), text("no")),
        folded=lambda leaves: text("folded", leaves=leaves),
    )


def show_cut(lesson: Story, chosen: Chosen, mine: CountedTree) -> None:
    _, data, column, threshold = chosen
    window = window_of(data)
    reachable = lesson.run(best_on_slider, data)
    if mine.first_cut.impurity <= reachable.impurity:
        verdict = "best"
    elif not mine.counts.sum(axis=1).all():
        verdict = "empty"
    else:
        verdict = "beatable" if column == reachable.column else "other_feature"
    impurities = lesson.run(impurities_on_slider, data, column)
    ends = window.low[column], window.high[column]
    label = lesson.text("table.impurity")
    draggable_chart(
        lesson,
        plane(lesson, data, mine, rows=data.train),
        Handle("threshold", threshold, label, impurities, ends, "y" if column else "x"),
        f"cut.{verdict}",
        here=min(impurities.values(), key=float),
        least=reachable.impurity,
        name=lesson.column_names(data)[reachable.column],
    )
    lesson.figures(cut_figures(mine, lesson.run(searched_cut, data)))


def show_size(lesson: Story, chosen: Chosen, grown: CountedTree, errors: dict[str, Floats]) -> None:
    settings, data, *_ = chosen
    text = lesson.text
    fresh = errors["fresh"]
    n_leaves = grown.n_leaves
    every_size = np.arange(1, len(fresh) + 1)
    curves = error_curves(lesson, data, {"train": errors["train"], "fresh": fresh})
    picture = xy_chart(
        Axis(text("figure.leaves"), "d"),
        error_axis(lesson, data),
        {series: (every_size[1:], v[1:] if len(v) > 1 else v) for series, v in curves.items()},
        markers={text("this_tree"): (n_leaves, fresh[n_leaves - 1])},
    )
    lesson.chart(picture, "curve", leaves=fresh.argmin() + 1, lowest=fresh.min(), last=fresh[-1])
    depth = max(depth for _, depth in grown.tree.walk())
    drawn = depth if n_leaves <= SMALL_TREE else DRAWN_DEPTH
    key = "nodes.folded" if depth > drawn else "nodes"
    lesson.chart(diagram(lesson, data, grown, drawn), key, leaves=n_leaves, depth=depth)
    lesson.aside("scores", rows=len(data.splits["fresh"].y))
    limited = lesson.run(depth_limited_errors, data, PLAYGROUND_DEPTH, settings.seed)
    lesson.aside(
        "by_depth",
        rows=len(data.test.y),
        depth=PLAYGROUND_DEPTH,
        room=2**PLAYGROUND_DEPTH,
        test=1 - limited["test"],
        fresh=1 - limited["fresh"],
    )


def show_sum(lesson: Story, data: Dataset, mine: CountedTree) -> None:
    sizes = mine.counts.sum(axis=1)
    sides = gini(mine.counts[1:]).round(4)  # as printed
    left, right = lesson.columns()
    with left:
        lesson.chart(diagram(lesson, data, mine, with_impurity=True), "stump")
        if sizes.all():
            lesson.say(
                "formula.numbers",
                rows=sizes[0],
                m_left=sizes[1],
                m_right=sizes[2],
                yes_left=mine.counts[1, 1],
                yes_right=mine.counts[2, 1],
                left=sides[0],
                right=sides[1],
                impurity=sizes[1:] @ sides / sizes[0],
            )
    with right:
        lesson.say("formula")


def show_search(lesson: Story, data: Dataset, mine: CountedTree, full: CountedTree) -> None:
    text = lesson.text
    names = lesson.column_names(data)
    best = lesson.run(searched_cut, data)
    theirs = full.first_cut
    if lesson.controls.switch("reveal"):
        reachable = lesson.run(best_on_slider, data)
        markers = {text("figure.mine"): (mine.first_cut.threshold, mine.first_cut.impurity)}
        rules = {text("figure.least"): best.threshold, text("reachable"): reachable.threshold}
        lesson.chart(
            search_chart(text, data, names, markers, rules),
            "search",
            name=names[best.column],
            threshold=best.threshold,
            step_name=names[reachable.column],
            step=reachable.threshold,
        )
        move = {"column": reachable.column, "threshold": reachable.threshold}
        lesson.controls.button("take_best", move)
    cuts = (mine.first_cut, best, theirs)
    lesson.table(
        {
            "who": [text("figure.mine"), text("our_search"), "scikit-learn"],
            "column": [names[cut.column] for cut in cuts],
            "threshold": [f"{cut.threshold:z.4f}" for cut in cuts],
            "impurity": [f"{cut.impurity:.4f}" for cut in cuts],
        }
    )
    is_same = best.column == theirs.column and np.isclose(best.threshold, theirs.threshold)
    lesson.say("agreement.same" if is_same else "agreement.tied")


def show_other_samples(lesson: Story, chosen: Chosen, full: CountedTree) -> None:
    settings, data, *_ = chosen
    window = window_of(data)
    seeds = [(settings.seed + 1 + later) % SEEDS for later in range(settings.n_estimators)]
    others = [lesson.run(full_tree, lesson.run(customers, settings.noise, s), s) for s in seeds]
    grown, *rivals = (tree.at_size(settings.num_leaves) for tree in (full, *others))
    left, right = lesson.columns()
    with left:
        lesson.say("other_samples", rows=len(data.train.y))
        lesson.controls.button("next_sample", {"seed": seeds[0]}, type="primary")
    with right:
        disputed = np.concatenate([disputed_regions(grown, rival, window) for rival in rivals])
        n = len(rivals)
        picture = plane(lesson, data, grown, marked=disputed, coats=n)
        share = np.mean([disagreement(data, grown, rival) for rival in rivals])
        lesson.chart(picture, "disputed.many" if n > 1 else "disputed", trees=n, share=share)
    lesson.aside("full_trees", share=disagreement(data, full, others[0]))


def challenge(lesson: Story, chosen: Chosen, n_leaves: int, fresh: Floats) -> None:
    best_size = best_size_on_slider(fresh)
    gap = round(fresh[n_leaves - 1] - fresh[best_size - 1], 4)  # as it is shown
    lesson.challenge(
        {"noise": chosen.settings.noise == DEFAULTS.noise, "size": gap <= CLEAR_GAP},
        {"size": "size.more" if n_leaves < best_size else "size.fewer"},
        noise=DEFAULTS.noise,
        target=100 * CLEAR_GAP,
        gap=100 * gap,
        error=fresh[n_leaves - 1],
        best=chosen.data.best_error,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {"COLUMN": chosen.column, "THRESHOLD": chosen.threshold}


LAB = Lab(set_up, show, script_values, algorithms=("splits", "regression_tree"))
