"""One decision tree: cut by hand, let it grow, then draw another sample."""

import numpy as np

from ensemble_core.algorithms.splits import every_cut, gini
from ensemble_core.data.datasets import customers
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.class_regions import class_regions
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series, class_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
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
from pages.lessons.tree.regression import regression_agreement, regression_cut
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.results import error_axis, error_curves
from pages.ui.sliders import SEEDS

SMALL_TREE = 8  # leaves
CLEAR_GAP = 0.005  # between two errors on the same fresh rows
DRAWN_DEPTH = 4  # of a tree that is not small
PLAYGROUND_DEPTH = 5

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(
    DEFAULTS,
    unused=["learning_rate", "reg_lambda"],
    steps={"n_estimators": SAMPLE_STEPS, "num_leaves": LEAF_STEPS},
)
data = lesson.run(customers, settings.noise, settings.seed)
full = lesson.run(full_tree, data, settings.seed)
errors = lesson.run(errors_by_size, data, full)
fresh = errors["fresh"]
window = window_of(data)
names = lesson.column_names(data)
classes = class_series(lesson.class_names(data))

few_leaves = min(SMALL_TREE, full.n_leaves - 1)  # without noise, even a full tree is small
small = fresh[few_leaves - 1]
fate = "same" if abs(fresh[-1] - small) < CLEAR_GAP else "worse" if fresh[-1] > small else "better"
lesson.guess(fate, few=few_leaves - 1, many=full.n_leaves - 1, small=small, full=fresh[-1])


def diagram(
    shown: CountedTree, max_depth: int | None = None, with_impurity: bool = False
) -> Picture:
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


left, right = lesson.columns()
with left:
    column = controls.choice("column", (0, 1), 0, format_func=names.__getitem__)
with right:
    threshold = controls.steps("threshold", THRESHOLDS[column], 0.0)
mine = lesson.run(cut_by_hand, data, column, threshold)
best = lesson.run(searched_cut, data)
reachable = lesson.run(best_on_slider, data)
impurity = mine.first_cut.impurity
sizes = mine.counts.sum(axis=1)

left, right = lesson.columns()
with left:
    picture = class_regions(names, classes, *mine.regions(window), data.train, height=270)
    verdict = "best" if impurity <= reachable.impurity else "beatable" if sizes.all() else "empty"
    impurities = lesson.run(impurities_on_slider, data, column)
    ends = window.low[column], window.high[column]
    handle = Handle(
        "threshold", threshold, text("table.impurity"), impurities, ends, "y" if column else "x"
    )
    numbers = {"rows": sizes[0], "mine": impurity, "least": best.impurity}
    draggable_chart(lesson, picture, handle, f"cut.{verdict}", **numbers)
with right:
    lesson.chart(diagram(mine, with_impurity=True), "stump")
lesson.figures(cut_figures(mine, best))

if controls.switch("reveal"):
    styles = (Series(names[0], GREY, DASHED), Series(names[1], INK))
    picture = xy_chart(
        Axis(text("control.threshold")),
        Axis(text("impurity_after"), domain=(0, 0.6)),
        {s: every_cut(x, data.train.y) for s, x in zip(styles, data.train.X.T, strict=True)},
        x_rules={text("figure.least"): best.threshold, text("reachable"): reachable.threshold},
        markers={text("figure.mine"): (threshold, impurity)},
    )
    lesson.chart(
        picture,
        "search",
        name=names[best.column],
        threshold=best.threshold,
        step_name=names[reachable.column],
        step=reachable.threshold,
    )
    controls.button("take_best", {"column": reachable.column, "threshold": reachable.threshold})

lesson.heading("formula")
lesson.say("formula")
lesson.say(
    "formula.numbers",
    rows=sizes[0],
    m_left=sizes[1],
    m_right=sizes[2],
    p_left=mine.counts[1, 1] / max(sizes[1], 1),
    p_right=mine.counts[2, 1] / max(sizes[2], 1),
    left=gini(mine.counts[1]),
    right=gini(mine.counts[2]),
    impurity=impurity,
)
lesson.aside("gini")

lesson.heading("grow")
lesson.say("grow")
grown = full.at_size(settings.num_leaves)
n_leaves = grown.n_leaves
depth = max(depth for _, depth in grown.tree.walk())
drawn = depth if n_leaves <= SMALL_TREE else DRAWN_DEPTH
key = "nodes.folded" if depth > drawn else "nodes"
lesson.chart(diagram(grown, drawn), key, leaves=n_leaves, depth=depth)
left, right = lesson.columns()
with left:
    picture = class_regions(names, classes, *grown.regions(window), data.train)
    lesson.chart(picture, "regions.pure" if n_leaves == full.n_leaves else "regions")
with right:
    every_size = np.arange(1, full.n_leaves + 1)
    curves = error_curves(lesson, data, {"train": errors["train"], "fresh": fresh})
    picture = xy_chart(
        Axis(text("figure.leaves"), "d"),
        error_axis(lesson, data),
        {series: (every_size[1:], v[1:] if len(v) > 1 else v) for series, v in curves.items()},
        markers={text("this_tree"): (n_leaves, fresh[n_leaves - 1])},
        height=300,
    )
    key = "curve.turns" if fresh[-1] - fresh.min() >= CLEAR_GAP else "curve.flat"
    lesson.chart(picture, key, leaves=fresh.argmin() + 1, lowest=fresh.min(), last=fresh[-1])
lesson.figures(growth_figures(errors, n_leaves))
lesson.say("overfitting", rows=len(data.splits["fresh"].y))
limited = lesson.run(depth_limited_errors, data, PLAYGROUND_DEPTH, settings.seed)
lesson.aside(
    "by_depth",
    rows=len(data.test.y),
    depth=PLAYGROUND_DEPTH,
    room=2**PLAYGROUND_DEPTH,
    test=1 - limited["test"],
    fresh=1 - limited["fresh"],
)

lesson.heading("redraw")
seeds = [(settings.seed + 1 + later) % SEEDS for later in range(settings.n_estimators)]
others = [lesson.run(full_tree, lesson.run(customers, settings.noise, s), s) for s in seeds]
rivals = [other.at_size(settings.num_leaves) for other in others]
left, right = lesson.columns()
with left:
    lesson.say("redraw", rows=sizes[0])
    controls.button("next_sample", {"seed": seeds[0]}, type="primary")
with right:
    disputed = np.concatenate([disputed_regions(grown, rival, window) for rival in rivals])
    n = len(rivals)
    picture = class_regions(names, classes, *grown.regions(window), marked=disputed, coats=n)
    share = np.mean([disagreement(data, grown, rival) for rival in rivals])
    lesson.chart(picture, "disputed.many" if n > 1 else "disputed", trees=n, share=share)
lesson.aside("full_trees", share=disagreement(data, full, others[0]))

lesson.heading("regression")
regression_threshold = regression_cut(lesson)

lesson.heading("agreement", is_optional=True)
theirs = full.first_cut
lesson.table(
    {
        "who": [text("figure.mine"), text("our_search"), "scikit-learn"],
        "column": [names[cut.column] for cut in (mine.first_cut, best, theirs)],
        "threshold": [f"{cut.threshold:z.4f}" for cut in (mine.first_cut, best, theirs)],
        "impurity": [f"{cut.impurity:.4f}" for cut in (mine.first_cut, best, theirs)],
    }
)
is_same = best.column == theirs.column and np.isclose(best.threshold, theirs.threshold)
lesson.say("agreement.same" if is_same else "agreement.tied")
regression_agreement(lesson, regression_threshold)

lesson.break_it(
    {"memorise": "grow", "one_question": "grow"},
    memorise={"noise": 0.5, "num_leaves": None},
    one_question={"num_leaves": 2, "column": 1, "threshold": 0.35},
    sliver={"threshold": 2.2},
)
best_size = best_size_on_slider(fresh)
gap = round(fresh[n_leaves - 1] - fresh[best_size - 1], 4)  # as it is shown
lesson.challenge(
    {"noise": settings.noise == DEFAULTS.noise, "size": gap <= CLEAR_GAP},
    {"size": "size.more" if n_leaves < best_size else "size.fewer"},
    noise=DEFAULTS.noise,
    target=100 * CLEAR_GAP,
    gap=100 * gap,
    error=fresh[n_leaves - 1],
    best=data.best_error,
)
lesson.close("splits", "regression_tree", COLUMN=column, THRESHOLD=threshold)
