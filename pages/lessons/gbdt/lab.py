"""The lab of the lesson on gradient boosting: a curve with an outlier, two classes, and sales."""

import math
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.data.datasets import Dataset, built_in
from ensemble_core.data.recipes import Rows
from ensemble_core.settings import Settings
from pages.charts.picture import Axis
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.gbdt.charts import contest_chart, model_series
from pages.lessons.gbdt.experiment import (
    CURVE_LOSSES,
    DEFAULTS,
    FAR,
    LIFTS,
    LONE_TREE_LEAVES,
    LOSSES,
    OUTLIER_ROW,
    PROBED_BUDGETS,
    Forecast,
    boosted_forecast,
    class_descent,
    class_descent_figures,
    descent,
    descent_figures,
    distances_by_step,
    first_rounds,
    first_targets,
    forecast_figures,
    rival_forecast,
    target_distance,
    training_rows,
    wave_with_outlier,
    way_to_wave,
    worked_row,
)
from pages.lessons.gbdt.gradient_views import fit_limits, gradient_views
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

USUAL = DEFAULTS["curve"]
HEADROOM = 1.15  # keeps the lines below the labels at the top of the chart
POINT_AREA = 3  # of a point whose target is ±1, in ordinary points


class Chosen(NamedTuple):
    experiment: str
    settings: Settings
    loss: str
    lift: int  # of the curve's outlier
    budget: int  # at which sales are predicted
    data: Dataset | None  # the curve has training rows alone


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    loss, lift, budget, data = "squared_error", 0, 0, None
    with lesson.row():
        experiment = controls.choice("experiment", tuple(DEFAULTS), "curve")
        settings = lesson.sliders(DEFAULTS[experiment], unused=["reg_lambda"])
        if experiment == "curve":
            loss = controls.choice("loss", CURVE_LOSSES, loss)
            lift = controls.steps("outlier", LIFTS, 0, width=170)
        elif experiment == "classes":
            loss, data = "log_loss", plane_data(lesson, settings)
        else:
            budget = controls.steps("budget", PROBED_BUDGETS[::10], 100, width=260)
            data = lesson.run(built_in, "sales", settings.noise, settings.seed)
    return Chosen(experiment, settings, loss, lift, budget, data)


def show(lesson: Story, chosen: Chosen) -> None:
    settings = chosen.settings
    distances = {}
    if chosen.data is None:
        rows = lesson.run(wave_with_outlier, settings.noise, settings.seed, chosen.lift)
        distances = show_curve(lesson, chosen, rows)
    else:
        rows = lesson.run(training_rows, chosen.data)
        show_table = show_classes if chosen.experiment == "classes" else show_sales
        show_table(lesson, chosen, chosen.data)
    show_one_row(lesson, chosen, rows)
    lesson.break_it(
        spike={"outlier": FAR, "learning_rate": 1, "num_leaves": 8},
        timid={"learning_rate": 0.01},
        beyond={"experiment": "sales", "budget": PROBED_BUDGETS[-1]},
    )
    challenge(lesson, chosen, distances)


def show_curve(lesson: Story, chosen: Chosen, rows: Rows) -> dict[int, float]:
    """Returns the fit's distance from the true curve, by the number of rounds."""
    text, settings, lift = lesson.text, chosen.settings, chosen.lift
    n = settings.n_estimators
    run = lesson.run(descent, rows, chosen.loss, settings.rounded_up())
    titles = [text(f"view.{name}") for name in ("fit", "targets", "tree")]
    point = "outlier" if lift else "followed"
    keys = [text(f"key.{name}") for name in ("fit", "last", point, "tree", "added")]
    picture = gradient_views(
        rows.X[:, 0], rows.y, OUTLIER_ROW, run, n, titles, keys, text("stage.round")
    )
    low, high = np.array(fit_limits(rows.y, run, n)) - (rows.y[OUTLIER_ROW] - lift)
    targets = lesson.run(first_targets, settings.noise, settings.seed, chosen.loss)
    handle = Handle("outlier", lift, text("figure.first_target"), targets, (low, high), "y")
    draggable_chart(lesson, picture, handle, f"views.{chosen.loss}")
    lesson.figures_note(n, lesson.figures(descent_figures(rows, run, n)))
    lesson.say("views")
    return distances_by_step(rows, run)


def show_classes(lesson: Story, chosen: Chosen, data: Dataset) -> None:
    n = chosen.settings.n_estimators
    run = lesson.run(class_descent, data, chosen.settings.rounded_up())
    sizes = run.target_sizes
    panel = Panel(
        run.surface,
        weights=POINT_AREA * sizes / len(data.train.y),
        readouts={lesson.text("mean_target"): sizes.mean(axis=1)},
    )
    stage(lesson, data, [panel], n, error_curves(lesson, data, run.errors))
    lesson.caption("stage", first=sizes[0].mean(), last=sizes[n - 1].mean(), rounds=n)
    lesson.figures_note(n, lesson.figures(class_descent_figures(run, n)))
    lesson.say("classes")


def sales_forecasts(lesson: Story, data: Dataset, settings: Settings) -> dict[str, Forecast]:
    return {
        "tree": lesson.run(rival_forecast, data, "tree", settings.seed),
        "boosted": lesson.run(boosted_forecast, data, settings.rounded_up()),
        "line": lesson.run(rival_forecast, data, "line", settings.seed),
    }


def show_sales(lesson: Story, chosen: Chosen, data: Dataset) -> None:
    n = chosen.settings.n_estimators
    forecasts = sales_forecasts(lesson, data, chosen.settings)
    left, right = lesson.columns(3, 2)
    with left:
        show_probe(lesson, data, forecasts, n, chosen.budget)
    with right:
        show_contest(lesson, forecasts, n)
    lesson.figures(forecast_figures(**forecasts, n_estimators=n))
    lesson.say("sales")
    lesson.aside("probe")


def show_probe(
    lesson: Story, data: Dataset, forecasts: dict[str, Forecast], n: int, budget: int
) -> None:
    text = lesson.text
    curves = {name: forecast.along_probe(n) for name, forecast in forecasts.items()}
    at = {name: curve[PROBED_BUDGETS.index(budget)] for name, curve in curves.items()}
    low, high = data.train.X[:, 0].min(), data.train.X[:, 0].max()
    hundreds = np.array(list(curves.values())) / 100
    limits = 100 * math.floor(hundreds.min()), 100 * math.ceil(HEADROOM * hundreds.max())
    picture = xy_chart(
        Axis(text("axis.advertising"), domain=(0, PROBED_BUDGETS[-1])),
        Axis(text("predicted_sales"), domain=limits),
        {model_series(text, name): (PROBED_BUDGETS, curve) for name, curve in curves.items()},
        x_rules={text("edge.low"): low, text("edge.high"): high, text("probe"): budget},
        markers={"": (budget, at["boosted"])},
    )
    caption = "probe.inside" if low <= budget <= high else "probe.outside"
    lesson.chart(picture, caption, budget=budget, low=low, high=high, **at)


def show_contest(lesson: Story, forecasts: dict[str, Forecast], n: int) -> None:
    winner = lesson.text(f"model.{min(forecasts, key=lambda k: forecasts[k].error('fresh', n))}")
    picture = contest_chart(lesson.text, forecasts, n)
    lesson.chart(picture, "contest", winner=winner, leaves=LONE_TREE_LEAVES)


def show_one_row(lesson: Story, chosen: Chosen, rows: Rows) -> None:
    """Its first round in numbers, and its first scores beside the library's."""
    is_curve = chosen.experiment == "curve"
    row = OUTLIER_ROW if is_curve else 0
    who = lesson.text("row.followed" if is_curve else "row.first")
    lesson.heading("numbers")
    worked = lesson.run(worked_row, rows, row, chosen.loss, first_rounds(chosen.settings))
    lesson.say(f"numbers.{chosen.loss}", who=who, **worked.first_round)
    lesson.say("numbers.step", rate=chosen.settings.learning_rate, **worked.first_round)
    lesson.aside("nudge", **worked.first_round)

    lesson.heading("agreement")
    lesson.say("agreement", who=who, loss=chosen.loss, gap=worked.gap)
    lesson.table(
        {
            "round": range(1, len(worked.ours) + 1),
            "ours": [f"{score:z.4f}" for score in worked.ours],
            "library": [f"{score:z.4f}" for score in worked.library],
        }
    )


def challenge(lesson: Story, chosen: Chosen, distances: dict[int, float]) -> None:
    settings = chosen.settings
    is_curve = chosen.experiment == "curve"
    is_far = abs(chosen.lift) == FAR
    target = lesson.run(target_distance, settings.seed)
    distance = distances.get(settings.n_estimators, math.inf)
    lacking = "noise" if is_far else "outlier" if is_curve else "experiment"
    lesson.challenge(
        {
            "data": is_far and settings.noise >= USUAL.noise,
            "loss": is_curve and chosen.loss != "squared_error",
            "distance": distance <= target,
        },
        {
            "data": f"data.{lacking}",
            "distance": f"distance.{way_to_wave(distances, target, settings)}",
        },
        lift=FAR,
        noise=USUAL.noise,
        leaves=USUAL.num_leaves,
        rate=USUAL.learning_rate,
        target=target,
        distance=f"{distance:.2f}" if is_curve else "–",
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {
        "template": f"gbdt/{chosen.experiment}.py.jinja",
        "OUTLIER": chosen.lift if chosen.experiment == "curve" else None,
        "loss": type(LOSSES[chosen.loss]).__name__,
    }


LAB = Lab(set_up, show, script_values, algorithms=("gradient_boosting", "losses"))
