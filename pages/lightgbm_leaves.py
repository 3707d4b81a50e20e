"""LightGBM: spend a leaf budget, work its three savings, then see the whole model."""

from typing import Any

import numpy as np

from pages.charts.palette import VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.bins import search_bins
from pages.lessons.lightgbm_leaves.bundles import fold_columns
from pages.lessons.lightgbm_leaves.goss import choose_shares, sample_rows
from pages.lessons.lightgbm_leaves.goss_experiment import GOSS_DRAWS
from pages.lessons.lightgbm_leaves.growth import beat_leaf_wise, leaf_budget, spend_the_budget
from pages.lessons.lightgbm_leaves.growth_experiment import library_order
from pages.lessons.lightgbm_leaves.model_experiment import (
    DEFAULTS,
    MIN_ROW_STEPS,
    USUAL_MIN_ROWS,
    grow_model,
    grown_figures,
)
from pages.ui.drawing import plane_data
from pages.ui.results import show_trial

GUESSED_BUDGET = 64

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(DEFAULTS)
lesson.require("lightgbm")
n = settings.n_estimators
penalty = settings.reg_lambda
seed = settings.seed
data = plane_data(lesson, settings)
n_rows = len(data.train.y)
budget = leaf_budget(data, settings)
wanted = controls.indices("splits", 2 * n_rows)

grown = len(lesson.run(library_order, data, GUESSED_BUDGET, penalty, USUAL_MIN_ROWS)) + 1
fate = "all" if grown == GUESSED_BUDGET else "most" if grown > GUESSED_BUDGET / 2 else "few"
lesson.guess(fate, budget=GUESSED_BUDGET, grown=grown, rows=n_rows, least=USUAL_MIN_ROWS)


def min_rows_slider() -> int:
    return controls.steps("min_rows", MIN_ROW_STEPS, USUAL_MIN_ROWS, width=280)


with lesson.row():
    experiment = controls.choice("experiment", ("leaves", "bins", "goss", "bundle"), "leaves")
    if experiment in ("leaves", "goss"):
        min_rows = min_rows_slider()

script: dict[str, Any] = {"experiment": experiment}
if experiment == "leaves":
    spend_the_budget(lesson, data, settings, min_rows, wanted)
elif experiment == "bins":
    script |= search_bins(lesson, data, penalty)
elif experiment == "goss":
    a, b = choose_shares(lesson)
    sample_rows(lesson, data, settings, min_rows, a, b)
    script |= {"TOP_RATE": a, "OTHER_RATE": b, "DRAWS": GOSS_DRAWS}
else:
    script |= fold_columns(lesson, n_rows, seed)

lesson.heading("savings")
lesson.say("savings")
lesson.aside("missing")

lesson.heading("model")
lesson.say("model")
if experiment in ("bins", "bundle"):
    min_rows = min_rows_slider()
model = lesson.run(grow_model, data, settings.rounded_up(), min_rows)
show_trial(lesson, data, model.trial, n)
sizes = model.leaves[:n]
lesson.figures_note(len(sizes), lesson.figures(grown_figures(data, model, n)))
if len(sizes) < n:
    lesson.notice("stopped_early", trees=len(sizes))
picture = xy_chart(
    Axis(text("stage.round"), "d", is_rounds=True),
    Axis(
        text("leaves"), "d", domain=(0, 1.25 * budget) if settings.num_leaves else None, zero=True
    ),
    points={Series(text("leaves"), VIOLET): (np.arange(1, len(sizes) + 1), sizes)},
    y_rules={"num_leaves": budget} if settings.num_leaves else None,
    height=200,
)
full = int((sizes == budget).sum())
key = "grown.limited" if full else "grown.free"
lesson.chart(picture, key, full=full, trees=len(sizes), most=sizes.max(), least=min_rows)
if sizes.max() * min_rows > n_rows and sizes.max() > 1:
    lesson.caption("grown.estimated", most=sizes.max(), least=min_rows, rows=n_rows)

lesson.break_it(
    {"idle": "model", "memorise": "model"},
    idle={"num_leaves": 64},
    memorise={"noise": 0.5, "num_leaves": 64, "min_rows": 2, "learning_rate": 1},
    two_bins={"experiment": "bins", "max_bin": 2},
    few_rows={"experiment": "goss", "top_rate": 0.05, "other_rate": 0.05, "min_rows": 2},
    clash={"experiment": "bundle", "clashes": 3},
)
beat_leaf_wise(lesson, data, settings, min_rows, wanted, experiment == "leaves")
lesson.close("leaf_wise", "bins", "goss", "bundles", MIN_ROWS=min_rows, **script)
