"""The lab of the lesson on LightGBM: four experiments, and then the whole model."""

from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import Settings
from pages.charts.palette import VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.lightgbm_leaves.bins import choose_bins, search_bins
from pages.lessons.lightgbm_leaves.bundles import choose_shops, fold_columns, shop_names
from pages.lessons.lightgbm_leaves.bundles_experiment import shop_table
from pages.lessons.lightgbm_leaves.goss import choose_shares, sample_rows
from pages.lessons.lightgbm_leaves.goss_experiment import GOSS_DRAWS
from pages.lessons.lightgbm_leaves.growth import beat_leaf_wise, leaf_budget, spend_the_budget
from pages.lessons.lightgbm_leaves.model_experiment import (
    DEFAULTS,
    MIN_ROW_STEPS,
    USUAL_MIN_ROWS,
    grow_model,
    grown_figures,
)
from pages.ui.drawing import plane_data
from pages.ui.results import show_trial

EXPERIMENTS = ("leaves", "bins", "goss", "bundle")
GROW_TREES = ("leaves", "goss")  # in the others, a leaf's least size matters only to the model


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    experiment: str
    min_rows: int | None
    wanted: tuple[int, ...]  # the nodes that the learner has asked to split, in order
    own: tuple[Any, ...]  # the values of this experiment's own controls


def choose_min_rows(lesson: Story) -> int:
    return lesson.controls.steps("min_rows", MIN_ROW_STEPS, USUAL_MIN_ROWS, width=280)


def set_up(lesson: Story) -> Chosen:
    settings = lesson.sliders(DEFAULTS)
    lesson.require("lightgbm")
    data = plane_data(lesson, settings)
    wanted = lesson.controls.indices("splits", 2 * len(data.train.y))
    with lesson.row():
        experiment = lesson.controls.choice("experiment", EXPERIMENTS, "leaves")
        min_rows = choose_min_rows(lesson) if experiment in GROW_TREES else None
    own: tuple[Any, ...] = ()
    if experiment == "bins":
        own = choose_bins(lesson, data)
    elif experiment == "goss":
        own = choose_shares(lesson)
    elif experiment == "bundle":
        own = choose_shops(lesson)
    return Chosen(settings, data, experiment, min_rows, wanted, own)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, data, experiment, min_rows, wanted, own = chosen
    if experiment == "bins":
        search_bins(lesson, data, settings.reg_lambda, *own)
    elif experiment == "bundle":
        fold_columns(lesson, len(data.train.y), settings.seed, *own)
    elif experiment == "goss":
        sample_rows(lesson, data, settings, min_rows or USUAL_MIN_ROWS, *own)
    else:
        spend_the_budget(lesson, data, settings, min_rows or USUAL_MIN_ROWS, wanted)

    lesson.heading("model")
    lesson.say("model")
    min_rows = min_rows or choose_min_rows(lesson)
    show_model(lesson, data, settings, min_rows)
    lesson.break_it(
        {"idle": "model", "memorise": "model"},
        idle={"num_leaves": 64},
        memorise={"noise": 0.5, "num_leaves": 64, "min_rows": 2, "learning_rate": 1},
        two_bins={"experiment": "bins", "max_bin": 2},
        few_rows={"experiment": "goss", "top_rate": 0.05, "other_rate": 0.05, "min_rows": 2},
        clash={"experiment": "bundle", "clashes": 3},
    )
    beat_leaf_wise(lesson, data, settings, min_rows, wanted, experiment == "leaves")


def show_model(lesson: Story, data: Dataset, settings: Settings, min_rows: int) -> None:
    text = lesson.text
    n = settings.n_estimators
    n_rows = len(data.train.y)
    budget = leaf_budget(data, settings)
    model = lesson.run(grow_model, data, settings.rounded_up(), min_rows)
    show_trial(lesson, data, model.trial, n)
    sizes = model.leaves[:n]
    lesson.figures_note(len(sizes), lesson.figures(grown_figures(data, model, n)))
    if len(sizes) < n:
        lesson.notice("stopped_early", trees=len(sizes))
    domain = (0, 1.25 * budget) if settings.num_leaves else None
    picture = xy_chart(
        Axis(text("stage.round"), "d", is_rounds=True),
        Axis(text("leaves"), "d", domain=domain, zero=True),
        points={Series(text("leaves"), VIOLET): (np.arange(1, len(sizes) + 1), sizes)},
        y_rules={"num_leaves": budget} if settings.num_leaves else None,
        height=200,
    )
    full = int((sizes == budget).sum())
    key = "grown.limited" if full else "grown.free"
    lesson.chart(picture, key, full=full, trees=len(sizes), most=sizes.max(), least=min_rows)
    if sizes.max() * min_rows > n_rows and sizes.max() > 1:
        lesson.caption("grown.estimated", most=sizes.max(), least=min_rows, rows=n_rows)


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    values: dict[str, Any] = {"experiment": chosen.experiment, "MIN_ROWS": chosen.min_rows}
    if chosen.experiment == "bins":
        values["COLUMN"], values["MAX_BIN"] = chosen.own
    elif chosen.experiment == "goss":
        values["TOP_RATE"], values["OTHER_RATE"] = chosen.own
        values["DRAWS"] = GOSS_DRAWS
    elif chosen.experiment == "bundle":
        n_shops, clashes = chosen.own
        table = lesson.run(shop_table, n_shops, clashes, chosen.settings.seed)
        values["CUSTOMERS"] = ["".join(compress(shop_names(table), row)) for row in table]
    return values


LAB = Lab(set_up, show, script_values, algorithms=("leaf_wise", "bins", "goss", "bundles"))
