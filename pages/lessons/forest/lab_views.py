"""The lab's four experiments. Each draws its pictures, and returns its forest."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import Settings
from pages.charts.bars import marked_bar_chart
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, PURPLE, TEAL
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series
from pages.charts.xy import XY, xy_chart
from pages.course.story import Story
from pages.lessons.forest.experiment import (
    SHOWN_TREES,
    Forest,
    boundary_figures,
    columns_beaten,
    drawn_forest,
    first_uses,
    importance_figures,
    is_mostly_chance,
    likeness_figures,
    plain_forest,
    shuffled_forest,
    split_columns,
    split_figures,
)
from pages.own_table.sources import DataChoice
from pages.ui.results import error_axis, error_curves, rise_axis
from pages.ui.stage import Panel, stage

SHOWN_ROOTS = 7
SHOWN_IMPORTANCES = 10


class Chosen(NamedTuple):
    experiment: str
    source: DataChoice
    settings: Settings
    data: Dataset
    planted: bool
    candidates: int

    @property
    def n(self) -> int:
        return self.settings.n_estimators

    @property
    def inputs(self) -> tuple[Dataset, Settings, int]:
        return self.data, self.settings.rounded_up(), self.candidates


def show_likeness(lesson: Story, chosen: Chosen) -> Forest:
    text = lesson.text
    data = chosen.data
    n = chosen.n
    names = lesson.column_names(data)
    forest = lesson.run(plain_forest, *chosen.inputs)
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
        offered = chosen.candidates
        state = "all" if offered == len(names) else "one" if offered == 1 else "some"
        lesson.chart(picture, f"roots.{state}", candidates=offered, columns=len(names))
    with right:
        trees = np.arange(1, n + 1)
        lines: XY = {
            Series(text("one_tree"), INK, DASHED): ([1, n], forest.tree_error(n, data.n_classes)),
            Series(text("whole_forest"), PURPLE, DASH_DOT): (trees, forest.errors["test"][:n]),
        }
        tree_axis = Axis(text("axis.trees"), "d", is_rounds=True)
        picture = xy_chart(tree_axis, error_axis(lesson, data), lines, height=258)
        lesson.chart(picture, "errors", rows=len(data.test.y))
    lesson.caption("correlation")
    return forest


def show_importances(lesson: Story, chosen: Chosen) -> Forest:
    data = chosen.data
    forest = lesson.run(shuffled_forest, *chosen.inputs)
    shares = forest.importances(chosen.n)
    rises = forest.rises[chosen.n]
    lesson.figures(importance_figures(data, forest, chosen.n, chosen.planted))
    left, right = lesson.columns()
    with left:
        axis = Axis(lesson.text("axis.impurity"), zero=True)
        show_ranking(lesson, chosen, shares, GREY, axis, ".3f", "by_impurity")
    with right:
        is_chance = is_mostly_chance(data, rises, chosen.planted)
        key = "by_shuffling.chance" if is_chance else "by_shuffling"
        show_ranking(lesson, chosen, rises, PURPLE, *rise_axis(lesson, data), key)
    fate = "absent" if not chosen.planted else "used" if shares[-1] else "unused"
    lesson.caption(f"id.{fate}", beaten=columns_beaten(shares), columns=len(shares) - 1)
    return forest


def show_ranking(
    lesson: Story,
    chosen: Chosen,
    values: Floats,
    color: str,
    axis: Axis,
    number_format: str,
    key: str,
) -> None:
    """The most important columns, and the planted ID wherever it ranks."""
    names = lesson.column_names(chosen.data)
    real = Series(axis.title, color)
    fake = Series(lesson.text("column.random_id"), INK)
    fakes = [len(names) - 1] if chosen.planted else []
    order = np.argsort(-values, kind="stable")
    kept = {*order[~np.isin(order, fakes)][:SHOWN_IMPORTANCES], *fakes}
    bars = [(names[c], values[c], fake if c in fakes else real) for c in order if c in kept]
    lesson.chart(marked_bar_chart(bars, (real, fake), axis, number_format), key)
    if undrawn := np.delete(values, list(kept)).tolist():
        below = sum(value < values[-1] for value in undrawn)
        lesson.caption("undrawn.id" if fakes else "undrawn", columns=len(undrawn), below=below)


def show_boundary(lesson: Story, chosen: Chosen) -> Forest:
    data = chosen.data
    forest = lesson.run(drawn_forest, *chosen.inputs)
    stage(
        lesson, data, [Panel(forest.surface)], chosen.n, error_curves(lesson, data, forest.errors)
    )
    lesson.caption("trial.stage")
    shown = lesson.figures(boundary_figures(data, forest, chosen.n))
    # The out-of-bag score also rests on few rows, so it too can pass the best possible.
    luckiest = max(shown["test_accuracy"], shown["out_of_bag"], key=float)
    lesson.figures_note(chosen.n, shown | {"test_accuracy": luckiest})
    return forest


def show_splits(lesson: Story, chosen: Chosen) -> Forest:
    text = lesson.text
    first_trees = replace(chosen.settings, n_estimators=min(chosen.n, SHOWN_TREES))
    splits = lesson.run(split_columns, chosen.data, first_trees, chosen.candidates)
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
            lesson.chart(
                picture, way, candidates=chosen.candidates, columns=len(chosen.data.columns)
            )
    lesson.caption("splits.cells")
    lesson.say("splits.differ" if int(most["per_split"]) > chosen.candidates else "splits.alike")
    return lesson.run(plain_forest, *chosen.inputs)


EXPERIMENTS = {
    "columns": show_likeness,
    "importance": show_importances,
    "boundary": show_boundary,
    "splits": show_splits,
}
