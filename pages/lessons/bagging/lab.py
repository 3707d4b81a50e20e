"""The lab of the lesson on bagging: every setting, and each tree's sample as a grid."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.out_of_bag import left_out_chance
from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import STEPS, Settings
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.bagging.experiment import (
    BAG_SIZES,
    Bagged,
    bagged,
    bagging_figures,
    one_tree_error,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

SHOWN_ROWS = 10
SHOWN_TREES = 15
CHALLENGE_TREES = 30
CHALLENGE_BAG = 0.2
STEADY_TREES = 120  # more hardly change the vote
TARGET_LEAD = 4.0  # in points of accuracy on the fresh rows


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    puts_back: bool
    bag_size: float


def set_up(lesson: Story) -> Chosen:
    settings = lesson.sliders(Settings(), unused=["learning_rate", "reg_lambda"])
    with lesson.row():
        sampling = lesson.controls.choice("sampling", ["bagging", "pasting"], "bagging")
        size = lesson.controls.steps("bag", BAG_SIZES, 0.8, format_func="{:.0%}".format, width=200)
        data = plane_data(lesson, settings)
    return Chosen(settings, data, sampling == "bagging", size)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, data, puts_back, bag_size = chosen
    n = settings.n_estimators
    run = lesson.run(bagged, data, settings.rounded_up(), puts_back, bag_size)
    one_tree = lesson.run(one_tree_error, data, replace(settings, n_estimators=1))
    show_vote(lesson, data, run, n)
    lesson.figures_note(n, lesson.figures(bagging_figures(run, n, one_tree)))
    if not run.has_juries:
        lesson.notice("nothing_left_out")
    elif run.coverage(n) < 1:
        lesson.notice("uncovered", share=run.coverage(n))

    lesson.heading("samples")
    left, right = lesson.columns(3, 2)
    with left:
        show_grid(lesson, run, n)
    with right:
        show_left_out_share(lesson, run, n, puts_back)

    lesson.break_it(
        clones={"sampling": "pasting", "bag": 1.0},
        stumps={"num_leaves": 2},
        few={"n_estimators": 2},
    )
    challenge(lesson, chosen, one_tree, run.errors["fresh"][n - 1])


def show_vote(lesson: Story, data: Dataset, run: Bagged, n: int) -> None:
    curves = error_curves(lesson, data, {"fresh": run.errors["fresh"]})
    if run.has_juries:
        curves = {
            Series(lesson.text("oob"), VIOLET, DASHED): run.oob_errors,
            Series(lesson.text("lone_juror"), GOLD): np.array([run.lone_juror_error(n)]),
            **curves,
        }
    stage(lesson, data, [Panel(run.surface, weights=run.counts / run.draws)], n, curves)
    lesson.caption("stage")


def show_grid(lesson: Story, run: Bagged, n: int) -> None:
    text = lesson.text
    m = len(run.labels)
    shown = min(n, SHOWN_TREES)
    with lesson.row():
        tree = (
            lesson.controls.steps("tree", range(1, shown + 1), min(3, n), width=160) if n > 1 else 1
        )
        row = lesson.controls.steps("row", range(1, SHOWN_ROWS + 1), 4, width=160)
    counts, mistakes = (table[:shown, :SHOWN_ROWS].T for table in (run.counts, run.mistakes()))
    picture = cell_grid(
        (counts == 0) + mistakes,
        [Series(text("drawn"), GREY), Series(text("right"), TEAL), Series(text("wrong"), GOLD)],
        text("grid_rows", shown=SHOWN_ROWS, rows=m),
        text("grid_trees"),
        notes=np.where(counts > 0, counts.astype(str), np.where(mistakes, "×", "")),
        outlined_row=row - 1,
        outlined_column=tree - 1,
    )
    distinct = np.count_nonzero(run.counts[tree - 1])
    lesson.chart(picture, "bag", tree=tree, draws=run.draws, distinct=distinct, out=m - distinct)
    chances = run.jury_probabilities(row - 1, n)
    if len(chances):
        total = round(chances.sum(), 2)
        values = {"size": len(chances), "total": total, "mean": total / len(chances)}
        lesson.caption("jury", row=row, trees=n, **values)
    else:
        lesson.caption("no_jury", row=row)


def show_left_out_share(lesson: Story, run: Bagged, n: int, puts_back: bool) -> None:
    text = lesson.text
    m = len(run.labels)
    draws = np.arange(0, m + 1, 10)
    measured = run.left_out_shares(n).mean()
    picture = xy_chart(
        Axis(text("bag_axis"), ".0%"),
        Axis(text("left_out_axis"), ".0%", domain=(0, 1)),
        {
            Series(text("put_back"), INK): (draws / m, left_out_chance(m, draws, True)),
            Series(text("kept_out"), GREY, DASHED): (draws / m, left_out_chance(m, draws, False)),
        },
        markers={f"{measured:.1%}": (run.draws / m, measured)},
    )
    lesson.chart(picture, "shares", share=measured, unused=run.unused_rows(n))
    chance = float(left_out_chance(m, run.draws, puts_back))
    key = "shares.bagging" if puts_back else "shares.pasting"
    lesson.caption(key, rows=m, draws=run.draws, chance=chance)


def challenge(lesson: Story, chosen: Chosen, one_tree: float, vote: float) -> None:
    settings = chosen.settings
    lead = round(100 * (round(one_tree, 3) - round(vote, 3)), 1)  # from the errors as printed
    if settings.noise < max(STEPS["noise"]):
        remedy = "noise"
    else:
        remedy = "trees" if settings.n_estimators < STEADY_TREES else "bag"
    lesson.challenge(
        {
            "set_up": settings.num_leaves is None and settings.n_estimators >= CHALLENGE_TREES,
            "bag": chosen.bag_size <= CHALLENGE_BAG,
            "lead": lead >= TARGET_LEAD,
        },
        {"set_up": "leaves" if settings.num_leaves else "trees", "lead": f"lead.{remedy}"},
        trees=CHALLENGE_TREES,
        bag=CHALLENGE_BAG,
        target=TARGET_LEAD,
        lead=lead,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {"BAG_SIZE": chosen.bag_size, "REPLACE": chosen.puts_back}


LAB = Lab(set_up, show, script_values, algorithms=("bagging", "out_of_bag"))
