"""The pictures that the story and the lab share."""

from collections.abc import Mapping, Sequence

from ensemble_core.algorithms.xgboost_gain import best_weight
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from pages.charts.palette import BLUE, GOLD, GREY, INK, ORANGE, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, SOLID, Series
from pages.charts.sticks import LARGE, Cut, sticks
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.xgboost_gain.experiment import ExactRun, work_out
from pages.lessons.xgboost_gain.story_experiment import (
    RESIDUALS,
    THREE_LEAVES,
    leaf_of,
    leaf_sums,
)
from pages.ui.text import Text

DRAWN_DEPTH = 3
PARENT = Series("", GREY)
CURVE_LOOKS = {
    "true": (INK, SOLID),
    "ours": (INK, SOLID),
    "other": (VIOLET, DASHED),
    "tangent": (TEAL, SOLID),
    "parabola": (GOLD, DASHED),
    "penalised": (VIOLET, SOLID),
}


def loss_curves(
    text: Text,
    curves: Mapping[str, tuple[Floats, Floats]],
    markers: Mapping[str, tuple[float, float]],
    y: Axis,
    w_range: tuple[float, float] | None = None,
    height: int = LARGE,
) -> Picture:
    """A leaf's loss against its value. Each curve is named `loss_curve.<name>`."""
    lines = {Series(text(f"loss_curve.{n}"), *CURVE_LOOKS[n]): xy for n, xy in curves.items()}
    return xy_chart(Axis(text("weight"), domain=w_range), y, lines, markers=markers, height=height)


def six_tree(text: Text, outputs: Floats, cuts: Sequence[Cut]) -> Picture:
    levels = {Series(text("line.leaves"), VIOLET): outputs}
    return sticks(text, "residual", RESIDUALS, levels, cuts)


def three_leaves(text: Text, penalised: Floats | None) -> Picture:
    """Each leaf's mean residual, and beside it any values that a penalty has given the leaves."""
    leaves = leaf_of(THREE_LEAVES)
    levels = {} if penalised is None else {Series(text("line.shrunk"), VIOLET): penalised[leaves]}
    means = best_weight(*leaf_sums(THREE_LEAVES), 0)
    levels[Series(text("line.means"), GREY, DASHED)] = means[leaves]
    return sticks(text, "residual", RESIDUALS, levels, [Cut(cut) for cut in THREE_LEAVES])


def leaf_colour(weight: float) -> Series:
    return Series("+", ORANGE) if weight > 0 else Series("-", BLUE)


def real_tree(
    lesson: Lesson, data: Dataset, run: ExactRun, round_: int, gamma: float, gain_key: str
) -> Picture:
    """The library's tree, with our own sums in its nodes. `gain_key` words a split's gain."""
    text = lesson.text
    names = lesson.column_names(data)
    theirs = run.dumps[round_ - 1]
    tree = theirs.tree
    ours = work_out(tree, data.train, run, round_)
    lines, kinds = [], []
    for node, is_leaf in enumerate(tree.is_leaf):
        sums = [f"G = {ours.G[node]:z.4g}", f"H = {ours.H[node]:.4g}"]
        if is_leaf:
            lines.append([f"w* = {ours.weight[node]:z.4g}", *sums])
        else:
            question = f"{names[tree.column[node]]} < {tree.threshold[node]:z.2f}"
            gain = text(gain_key, gain=ours.saving[node] - gamma, dump=theirs.gain[node])
            lines.append([question, ", ".join(sums), gain])
        kinds.append(leaf_colour(ours.weight[node]) if is_leaf else PARENT)
    return tree_diagram(
        tree,
        lines,
        kinds,
        max_depth=DRAWN_DEPTH,
        branches=(text("yes"), text("no")),
        folded=lambda leaves: text("folded", leaves=leaves),
    )
