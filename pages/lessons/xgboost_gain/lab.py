"""The lab of the lesson on XGBoost: any split in any round, a real tree, and the whole model."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.xgboost_gain import best_weight, loss_saved
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import window_of
from ensemble_core.settings import Settings
from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.xgboost_gain.dump import show_tree
from pages.lessons.xgboost_gain.experiment import (
    DEFAULTS,
    GAMMAS,
    LEAF_STEPS,
    LOSSES,
    THRESHOLDS,
    ExactRun,
    FullModel,
    Worked,
    exact_run,
    full_model,
    full_model_figures,
    gains_on_slider,
    leaf_curves,
    leaf_rows,
    one_split,
    root_curves,
    split_figures,
    split_numbers,
    way_to_accuracy,
    work_out,
)
from pages.lessons.xgboost_gain.pictures import loss_curves
from pages.lessons.xgboost_gain.rows import cut_picture, show_sums
from pages.lessons.xgboost_gain.waterline import waterline_chart
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

TARGET_SPLITS = 100
TARGET_ACCURACY = 0.9
LEAVES = {"left": 1, "right": 2}  # their nodes in the learner's stump


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    column: int
    threshold: float
    gamma: float
    loss: str
    round: int
    sampling: bool
    place: Any  # for the first pictures, between the controls


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    settings = lesson.sliders(DEFAULTS, steps={"num_leaves": LEAF_STEPS})
    lesson.require("xgboost")
    data = plane_data(lesson, settings)
    names = lesson.column_names(data)
    left, middle, right = lesson.columns(4, 3, 3)
    with left:
        column = controls.choice("column", (0, 1), 1, format_func=names.__getitem__)
    with middle:
        threshold = controls.steps("threshold", THRESHOLDS, 0.8)
    with right:
        gamma = controls.steps("gamma", GAMMAS, 0.0)
    place = lesson.place()
    left, right = lesson.columns()
    with left:
        loss = controls.choice("loss", LOSSES, "log")
    with right:
        round_ = controls.rounds("tree", settings.n_estimators) if settings.n_estimators > 1 else 1
    # Its switch stands further down, beside the only model that it changes.
    sampling = bool(controls.index("sampling", 2, default=1))
    return Chosen(settings, data, column, threshold, gamma, loss, round_, sampling, place)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, data, column, threshold, gamma, loss, round_, *_ = chosen
    run = lesson.run(exact_run, data, settings.rounded_up(), gamma, loss)
    stump = one_split(column, threshold)
    mine = work_out(stump, data.train, run, round_)
    with chosen.place:
        left, right = lesson.columns()
    with left:
        show_split(lesson, chosen, run, mine)
    with right:
        show_savings(lesson, chosen, run, mine.saving[0])
    lesson.figures(split_figures(data, run, round_, column, threshold, gamma))

    lesson.heading("rows")
    lesson.say(f"rows.{loss}", round=round_)
    for leaf, side, place in zip(LEAVES.values(), "LR", lesson.columns(), strict=True):
        with place:
            show_sums(lesson, data, leaf_rows(data, run, round_, stump, leaf), side, loss)

    lesson.heading("working")
    left, right = lesson.columns(3, 2)
    with left:
        show_leaf(lesson, chosen, run, mine)
    with right:
        show_working(lesson, chosen, mine)

    lesson.heading("tree")
    lesson.say("tree")
    show_round_buttons(lesson, round_, settings.n_estimators)
    show_tree(lesson, data, run, round_, gamma)

    lesson.heading("model")
    figures = show_model(lesson, chosen)
    lesson.break_it(
        {"unpenalised": "model", "squeeze": "working"},
        flood={"gamma": GAMMAS[-1]},
        unpenalised={"reg_lambda": 0, "learning_rate": 1, "num_leaves": None, "noise": 0.5},
        squeeze={"reg_lambda": 100, "threshold": 1.0},
    )
    challenge(lesson, settings, gamma, figures)


def show_split(lesson: Story, chosen: Chosen, run: ExactRun, mine: Worked) -> None:
    data, column, threshold = chosen.data, chosen.column, chosen.threshold
    picture = cut_picture(lesson, data, column, threshold, mine.weight[1:])
    gains = gains_on_slider(data, run, chosen.round, column, chosen.gamma)
    window = window_of(data)
    ends = window.low[column], window.high[column]
    label = lesson.text("figure.my_gain")
    handle = Handle("threshold", threshold, label, gains, ends, "y" if column else "x")
    draggable_chart(lesson, picture, handle, "cut", left=mine.rows[1], right=mine.rows[2])


def show_savings(lesson: Story, chosen: Chosen, run: ExactRun, saving: float) -> None:
    text = lesson.text
    gamma = chosen.gamma
    names = lesson.column_names(chosen.data)
    curves = root_curves(chosen.data, run, chosen.round)
    styles = Series(names[0], GREY, DASHED), Series(names[1], INK)
    picture = waterline_chart(
        Axis(text("control.threshold")),
        Axis(text("saving"), zero=True),
        dict(zip(styles, curves, strict=True)),
        {"γ": gamma},
        {text("my_split"): (chosen.threshold, saving)},
    )
    highest = max(savings.max() for _, savings in curves)
    if highest <= gamma:
        verdict = "all_under" if highest > 0 else "nothing_saved"
    else:
        verdict = "over" if saving > gamma else "under"
    lesson.chart(picture, f"curve.{verdict}", saving=saving, gamma=gamma, round=chosen.round)


def show_leaf(lesson: Story, chosen: Chosen, run: ExactRun, mine: Worked) -> None:
    text = lesson.text
    side = lesson.controls.choice("side", tuple(LEAVES), "right")
    leaf = LEAVES[side]
    reg_lambda = chosen.settings.reg_lambda
    G, H, weight = mine.G[leaf], mine.H[leaf], mine.weight[leaf]
    stump = one_split(chosen.column, chosen.threshold)
    curves = leaf_curves(chosen.data, run, chosen.round, stump, leaf)
    marker = {"w*": (weight, -loss_saved(G, H, reg_lambda))}
    lesson.chart(
        loss_curves(text, curves, marker, Axis(text("loss_change")), height=280),
        f"leaf.{chosen.loss}" if mine.rows[leaf] else "leaf.empty",
        rows=mine.rows[leaf],
        free=best_weight(G, H, 0),
        weight=weight,
        reg_lambda=reg_lambda,
    )


def show_working(lesson: Story, chosen: Chosen, mine: Worked) -> None:
    gamma, reg_lambda = chosen.gamma, chosen.settings.reg_lambda
    if mine.rows.all():
        numbers = split_numbers(mine, reg_lambda, gamma)
        lesson.say("working", round=chosen.round, reg_lambda=reg_lambda, gamma=gamma, **numbers)
        lesson.aside("objective", **numbers)
    else:
        lesson.say("working.empty", gamma=gamma, gain=-gamma)


def show_round_buttons(lesson: Story, round_: int, last: int) -> None:
    if last > 1:
        with lesson.row():
            lesson.controls.button("earlier", {"tree": round_ - 1}, disabled=round_ == 1)
            lesson.controls.button("later", {"tree": round_ + 1}, disabled=round_ == last)
            lesson.controls.button("last", {"tree": last}, disabled=round_ == last)


def show_model(lesson: Story, chosen: Chosen) -> dict[str, str]:
    settings, data = chosen.settings, chosen.data
    n = settings.n_estimators
    lesson.say("model")
    lesson.aside("model")
    sampling = lesson.controls.switch("sampling", True)
    model = lesson.run(full_model, data, settings.rounded_up(), chosen.gamma, sampling)
    stage(lesson, data, [Panel(model.surface)], n, error_curves(lesson, data, model.errors))
    lesson.caption("trial.stage")
    figures = lesson.figures(full_model_figures(model, n))
    lesson.figures_note(n, figures)
    lesson.heading("grown", is_optional=True)
    show_sizes(lesson, settings, model)
    return figures


def show_sizes(lesson: Story, settings: Settings, model: FullModel) -> None:
    text = lesson.text
    leaves, limit = model.leaves[: settings.n_estimators], settings.num_leaves
    picture = xy_chart(
        Axis(text("stage.round"), "d", is_rounds=True),
        Axis(text("leaves_grown"), "d", zero=True),
        {Series(text("leaves_grown"), VIOLET): (np.arange(1, len(leaves) + 1), leaves)},
        y_rules={text("leaf_limit"): limit} if limit else None,
        height=190,
        stepped=True,
    )
    state = "unlimited" if not limit else "reached" if leaves.max() == limit else "unreached"
    lesson.chart(picture, f"grown.{state}", mean=leaves.mean(), most=leaves.max())


def challenge(lesson: Story, settings: Settings, gamma: float, figures: Mapping[str, str]) -> None:
    splits = int(figures["splits"])
    accuracy = float(figures["fresh_accuracy"])
    is_usual_noise = settings.noise == DEFAULTS.noise
    lesson.challenge(
        {
            "set_up": is_usual_noise and settings.n_estimators >= DEFAULTS.n_estimators,
            "splits": gamma > 0 and splits <= TARGET_SPLITS,
            "accuracy": accuracy >= TARGET_ACCURACY,
        },
        {
            "set_up": "set_up.trees" if is_usual_noise else "set_up.noise",
            "splits": "splits" if gamma else "splits.free",
            "accuracy": f"accuracy.{way_to_accuracy(settings, gamma, splits)}",
        },
        noise=DEFAULTS.noise,
        rounds=DEFAULTS.n_estimators,
        gamma=gamma,
        most=TARGET_SPLITS,
        target=TARGET_ACCURACY,
        splits=splits,
        accuracy=accuracy,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {
        "GAMMA": chosen.gamma,
        "COLUMN": chosen.column,
        "THRESHOLD": chosen.threshold,
        "ROUND": chosen.round,
        "loss": chosen.loss,
        "sampling": chosen.sampling,
    }


LAB = Lab(set_up, show, script_values, algorithms=("xgboost_gain", "losses"))
