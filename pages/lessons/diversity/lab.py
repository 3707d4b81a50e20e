"""The lab of the lesson on why a crowd wins: the jury, and below it the averaged trees."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.settings import Settings
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DOTTED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.diversity.charts import jury_chart, parts_chart
from pages.lessons.diversity.experiment import (
    CASES,
    CORRELATIONS,
    CROWD_LEAVES,
    CROWD_SIZES,
    CURVE_X,
    DEFAULTS,
    KEPT_SAMPLES,
    LARGEST_CROWD,
    POOR_SKILL,
    ROWS_SEEN,
    SAMPLE_ROWS,
    SAMPLES,
    SHOWN_MEMBERS,
    SKILL,
    SKILLS,
    Averaging,
    averaging,
    averaging_figures,
    jury_answers,
    jury_figures,
    majority_is_right,
    odd_juries,
    true_curve,
)
from pages.ui.link import one_of

TARGET_ACCURACY = 0.8
MOST_SKILL = 0.6


class Chosen(NamedTuple):
    settings: Settings
    skill: float
    correlation: float


def set_up(lesson: Story) -> Chosen:
    settings = lesson.sliders(
        DEFAULTS,
        unused=["learning_rate", "reg_lambda"],
        steps={"n_estimators": CROWD_SIZES, "num_leaves": CROWD_LEAVES},
    )
    left, right = lesson.columns()
    with left:
        skill = lesson.controls.steps("skill", SKILLS, SKILL, format_func="{:.0%}".format)
    with right:
        correlation = lesson.controls.steps("correlation", CORRELATIONS, 0.0)
    return Chosen(settings, skill, correlation)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, skill, correlation = chosen
    size = settings.n_estimators
    accuracies = lesson.run(odd_juries, skill, correlation)
    independent = lesson.run(odd_juries, skill, 0.0)
    left, right = lesson.columns()
    with left:
        show_answers(lesson, chosen)
    with right:
        lesson.chart(
            jury_chart(lesson.text, accuracies, independent, size, 300),
            "jury.chart" if correlation else "jury.chart.independent",
            size=LARGEST_CROWD,
            majority=accuracies[LARGEST_CROWD],
            independent=independent[LARGEST_CROWD],
        )
    lesson.figures(jury_figures(accuracies, size))

    lesson.heading("averaging")
    show_averaging(lesson, settings)

    lesson.break_it(
        {"stumps": "averaging"},
        clones={"correlation": 1, "seen": "all", "n_estimators": LARGEST_CROWD},
        poor={"skill": POOR_SKILL, "n_estimators": LARGEST_CROWD},
        stumps={"num_leaves": 2, "n_estimators": LARGEST_CROWD, "view": "samples"},
    )
    challenge(lesson, chosen, accuracies)


def show_answers(lesson: Story, chosen: Chosen) -> None:
    text = lesson.text
    settings, skill, correlation = chosen
    size = settings.n_estimators
    shown = min(size, SHOWN_MEMBERS)
    is_right = lesson.run(jury_answers, skill, correlation, settings.seed)[:size]
    is_won = majority_is_right(is_right)
    kinds = [
        Series(text("right"), TEAL),
        Series(text("outvoted"), GREY),
        Series(text("lost"), GOLD),
    ]
    cells = np.where(is_right, 0, np.where(is_won, 1, 2))[:shown]
    marks = np.array(["", "·", "×"])[cells]
    picture = cell_grid(cells, kinds, text("juror"), text("case"), marks, height=300)
    extent = "whole" if shown == size else "part"
    lesson.chart(picture, f"grid.{extent}", won=is_won.sum(), cases=CASES, shown=shown, size=size)


def show_averaging(lesson: Story, settings: Settings) -> None:
    size = settings.n_estimators
    lesson.say("averaging", rows=SAMPLE_ROWS, samples=SAMPLES)
    with lesson.row():
        view = lesson.controls.choice("view", ["trees", "samples"], "trees")
        seen = lesson.controls.choice("seen", list(ROWS_SEEN), "half")
    run = lesson.run(averaging, settings.noise, settings.num_leaves, ROWS_SEEN[seen], settings.seed)
    left, right = lesson.columns()
    with left:
        show_curves(lesson, run, size, view)
    with right:
        lesson.chart(
            parts_chart(lesson.text, run, size, has_play=True),
            "parts.chart",
            size=LARGEST_CROWD,
            first=run.variance[0],
            last=run.variance[-1],
        )
    lesson.figures(averaging_figures(run, size))


def show_curves(lesson: Story, run: Averaging, size: int, view: str) -> None:
    text = lesson.text
    shown = min(size, SHOWN_MEMBERS)
    is_one_sample = view == "trees"
    trees = run.members[:shown] if is_one_sample else run.averages[:, 0]
    averages = run.averages[0, size - 1] if is_one_sample else run.averages[:, size - 1]
    average = Series(text("average"), VIOLET, opacity=1 if is_one_sample else 0.6)
    picture = xy_chart(
        Axis("x", domain=(0, 1)),
        Axis("y", domain=(-2.2, 2.2)),
        lines={
            Series(text("trees"), GREY, opacity=0.35): (CURVE_X, trees),
            average: (CURVE_X, averages),
            Series(text("truth"), INK, DOTTED): (CURVE_X, true_curve(CURVE_X)),
        },
        points={Series(text("sample"), GREY): (run.x, run.y)} if is_one_sample else None,
        height=320,
    )
    lesson.chart(picture, f"curves.{view}", shown=shown, size=size, kept=KEPT_SAMPLES)


def challenge(lesson: Story, chosen: Chosen, accuracies: dict[int, float]) -> None:
    settings, skill, correlation = chosen
    now = accuracies[settings.n_estimators]
    if accuracies[LARGEST_CROWD] >= TARGET_ACCURACY:
        obstacle = "size"
    else:
        obstacle = "skill" if skill < MOST_SKILL else "correlation"
    lesson.challenge(
        {
            "correlated": correlation > 0,
            "modest": skill <= MOST_SKILL,
            "majority": round(now, 3) >= TARGET_ACCURACY,  # as it is shown
        },
        {"majority": f"majority.{obstacle}"},
        target=TARGET_ACCURACY,
        most=MOST_SKILL,
        skill=skill,
        correlation=correlation,
        now=now,
        size=LARGEST_CROWD,
        largest=accuracies[LARGEST_CROWD],
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    # Its control stands beside the curves, which the Code step does not show.
    seen = lesson.link.read("seen", "half", partial(one_of, list(ROWS_SEEN)))
    return {"SKILL": chosen.skill, "CORRELATION": chosen.correlation, "ROWS_SEEN": ROWS_SEEN[seen]}


LAB = Lab(set_up, show, script_values, algorithms=("jury", "bias_variance"))
