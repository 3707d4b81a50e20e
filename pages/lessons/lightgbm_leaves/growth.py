"""LightGBM's first experiment: spend a leaf budget against two ways to grow a tree."""

from collections.abc import Sequence

import numpy as np

from ensemble_core.algorithms.leaf_wise import leaf_wise, level_wise
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import window_of
from ensemble_core.settings import Settings
from pages.charts.class_regions import class_regions
from pages.charts.palette import GOLD, GREY, INK, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, Series, class_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.growth_experiment import (
    Offers,
    beatable_setting,
    budget_figures,
    can_beat_leaf_wise,
    legal_splits,
    library_order,
    offered_cuts,
    usual_edges,
)
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS, MIN_ROW_STEPS, USUAL_MIN_ROWS

COMPARED_SPLITS = 7
DRAWN_DEPTH = 6


def leaf_budget(data: Dataset, settings: Settings) -> int:
    return settings.num_leaves or len(data.train.y)


def first_tree(lesson: Lesson, data: Dataset, penalty: float, min_rows: int) -> Offers:
    return lesson.run(offered_cuts, data, lesson.run(usual_edges, data), penalty, min_rows)


def spend_the_budget(
    lesson: Lesson, data: Dataset, settings: Settings, min_rows: int, wanted: tuple[int, ...]
) -> None:
    """`wanted` are the nodes that the learner has asked to split, in order."""
    controls = lesson.controls
    text = lesson.text
    tell = lesson.caption if lesson.is_focused else lesson.say  # a slide needs the rules too
    names = lesson.column_names(data)
    classes = class_series(lesson.class_names(data))
    budget = leaf_budget(data, settings)
    penalty = settings.reg_lambda
    offers = first_tree(lesson, data, penalty, min_rows)
    window = window_of(data)
    mine = legal_splits(offers, wanted, budget)
    by_level = offers.order(level_wise, budget)
    by_leaf = offers.order(leaf_wise, budget)
    leaves = offers.leaves(mine)
    state = (
        "stuck" if not offers.open_leaves(mine) else "spent" if len(leaves) == budget else "open"
    )

    left, right = lesson.columns()
    with left:
        regions = offers.tree.bounds(window.low, window.high)[leaves]
        answers = (offers.tree.value[leaves] > 0).astype(int)
        numbers = [str(leaf + 1) for leaf in leaves]
        picture = class_regions(names, classes, regions, answers, data.train, names=numbers)
        lesson.chart(picture, "regions")
    with right:
        tell(f"budget.{state}", leaves=len(leaves), budget=settings.num_leaves or "∞")
        with lesson.row():
            for leaf in offers.open_leaves(mine):
                controls.button(
                    f"split.{leaf}",
                    {"splits": [*mine, leaf]},
                    label=text("split", leaf=leaf + 1, gain=offers.gains[leaf]),
                    type="primary",
                    disabled=state == "spent",
                )
        for reason in ("pure", "small", "no_gain"):
            if stopped := [str(leaf + 1) for leaf in leaves if offers.stops[leaf] == reason]:
                lesson.caption(f"stopped.{reason}", leaves=", ".join(stopped), least=min_rows)
        with lesson.row():
            controls.button("undo", {"splits": mine[:-1]}, disabled=not mine)
            controls.button("by_level", {"splits": by_level}, disabled=mine == by_level)
            controls.button("by_leaf", {"splits": by_leaf}, disabled=mine == by_leaf)
        lesson.figures(budget_figures(offers, wanted, budget))

    left, right = lesson.columns()
    with left:
        tell("two_orders")
        with_shapes = controls.switch("shapes")
    with right:
        race(lesson, offers, budget, mine, by_level, by_leaf)
    if with_shapes:
        left, right = lesson.columns()
        with left:
            lesson.chart(shape(offers, by_level, classes), "shape.level")
        with right:
            lesson.chart(shape(offers, by_leaf, classes), "shape.leaf")

    if by_leaf:
        lesson.heading("numbers")
        node = mine[-1] if mine else 0
        sums = offers.split_sums(node)
        lesson.say("leaves.numbers", leaf=node + 1, lam=penalty, gain=offers.gains[node], **sums)

    lesson.heading("agreement", is_optional=True)
    ours = offers.gains[by_leaf]
    theirs = lesson.run(library_order, data, budget, penalty, min_rows)
    is_same = len(ours) == len(theirs) and np.allclose(ours, theirs, atol=1e-3)
    shown = min(len(ours), len(theirs), COMPARED_SPLITS)
    verdict = "none" if not by_leaf else "same" if is_same else "apart" if penalty else "tied"
    lesson.say(f"leaves.agreement.{verdict}", splits=len(ours), theirs=len(theirs), shown=shown)
    if shown:
        lesson.table(
            {
                "index": range(shown),
                "leaf": [node + 1 for node in by_leaf[:shown]],
                "ours": [f"{gain:.2f}" for gain in ours[:shown]],
                "library": [f"{gain:.2f}" for gain in theirs[:shown]],
            }
        )


def beat_leaf_wise(
    lesson: Lesson,
    data: Dataset,
    settings: Settings,
    min_rows: int,
    wanted: tuple[int, ...],
    is_on_screen: bool,
) -> None:
    """The challenge. Leaf-wise growth often finds the best tree, so settings matter too."""
    budget = leaf_budget(data, settings)
    penalty = settings.reg_lambda
    offers = first_tree(lesson, data, penalty, min_rows)
    mine = legal_splits(offers, wanted, budget)
    yours = offers.total(mine)
    greedy = offers.total(offers.order(leaf_wise, budget))
    has_room = can_beat_leaf_wise(offers, [], budget)
    setting: tuple[int, int] | None = min_rows, budget
    if not has_room:
        steps = tuple(sorted(MIN_ROW_STEPS, key=lambda rows: abs(rows - USUAL_MIN_ROWS)))
        setting = lesson.run(beatable_setting, data, lesson.run(usual_edges, data), penalty, steps)
    least, leaves = setting or (None, None)
    is_usual = (settings.noise, penalty) == (DEFAULTS.noise, DEFAULTS.reg_lambda)
    way = "go_on" if can_beat_leaf_wise(offers, mine, budget) else "undo"
    lesson.challenge(
        {"room": has_room, "ahead": yours > greedy},
        {"ahead": f"ahead.{way if is_on_screen else 'experiment'}"},
        setting is not None,
        yours=yours,
        greedy=greedy,
        advice=lesson.text("advice.redraw" if is_usual else "advice.reset"),
        least=least,
        leaves=leaves,
    )


def race(
    lesson: Lesson,
    offers: Offers,
    budget: int,
    mine: list[int],
    by_level: list[int],
    by_leaf: list[int],
) -> None:
    text = lesson.text

    def curve(splits: list[int]) -> tuple[Ints, Floats]:
        # Against level-wise growth, because the first split's gain would dwarf every difference.
        ahead = offers.totals(splits) - offers.totals(by_level[: len(splits)])
        return np.arange(1, len(ahead) + 1), ahead

    picture = xy_chart(
        Axis(text("leaves"), "d"),
        Axis(text("total_gain"), zero=True),
        {
            Series(text("level_wise"), GOLD, DASHED): curve(by_level),
            Series(text("leaf_wise"), VIOLET): curve(by_leaf),
            Series(text("you"), INK, DOTTED): curve(mine),
        },
        markers={text("you"): (len(mine) + 1, curve(mine)[1][-1])},
        height=250,
    )
    lead = offers.total(by_leaf) - offers.total(by_level)
    winner = "tie" if lead == 0 else "leaf" if lead > 0 else "level"
    winner = "exhausted" if len(by_leaf) + 1 < budget else winner
    lesson.chart(picture, f"race.{winner}", leaves=len(by_leaf) + 1, lead=abs(lead))


def shape(offers: Offers, splits: list[int], classes: Sequence[Series]) -> Picture:
    lines = [
        [str(node + 1), *([f"+{gain:.1f}"] if node in splits else [])]
        for node, gain in enumerate(offers.gains)
    ]
    kinds = [
        Series("", GREY) if node in splits else classes[int(weight > 0)]
        for node, weight in enumerate(offers.tree.value)
    ]
    return tree_diagram(offers.grown(splits), lines, kinds, max_depth=DRAWN_DEPTH)
