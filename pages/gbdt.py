"""Gradient boosting: residuals are negative gradients."""

import math

import numpy as np

from ensemble_core.data.datasets import built_in
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, INK, TEAL
from pages.charts.picture import Axis
from pages.charts.series import DASHED, DOTTED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.gbdt.experiment import (
    CURVE_LOSSES,
    DEFAULTS,
    FAR,
    LIFTS,
    LONE_TREE_LEAVES,
    LOSSES,
    OUTLIER_ROW,
    PROBED_BUDGETS,
    boosted_forecast,
    class_descent,
    class_descent_figures,
    descent,
    descent_figures,
    distances_by_step,
    first_rounds,
    first_targets,
    forecast_figures,
    outlier_pull,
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
GUESSED_ROUND = 10
HEADROOM = 1.15  # keeps the lines below the labels at the top of the chart
POINT_AREA = 3  # of a point whose target is ±1, in ordinary points

lesson = Lesson(__file__)
text = lesson.text
controls = lesson.controls

plain = lesson.run(wave_with_outlier, USUAL.noise, USUAL.seed, 0)
moves = np.abs(lesson.run(descent, plain, "squared_error", USUAL.rounded_up()).added).mean(axis=1)
first, last = moves[[0, GUESSED_ROUND - 1]].round(2)
verdict = "further" if last > first else "less" if last < first else "as_far"
lesson.guess(verdict, later=GUESSED_ROUND, first=first, last=last)

with lesson.row():
    experiment = controls.choice("experiment", tuple(DEFAULTS), "curve")
    if experiment == "curve":
        loss = controls.choice("loss", CURVE_LOSSES, "squared_error")
        lift = controls.steps("outlier", LIFTS, 0, width=170)
    elif experiment == "sales":
        budget = controls.steps("budget", PROBED_BUDGETS[::10], 100, width=260)
settings = lesson.sliders(DEFAULTS[experiment], unused=["reg_lambda"])
n = settings.n_estimators

if experiment == "curve":
    rows = lesson.run(wave_with_outlier, settings.noise, settings.seed, lift)
    row = OUTLIER_ROW
    run = lesson.run(descent, rows, loss, settings.rounded_up())
    titles = [text(f"view.{name}") for name in ("fit", "targets", "tree")]
    point = "outlier" if lift else "followed"
    keys = [text(f"key.{name}") for name in ("fit", "last", point, "tree", "added")]
    picture = gradient_views(rows.X[:, 0], rows.y, row, run, n, titles, keys, text("stage.round"))
    low, high = np.array(fit_limits(rows.y, run, n)) - (rows.y[row] - lift)
    targets = lesson.run(first_targets, settings.noise, settings.seed, loss)
    handle = Handle("outlier", lift, text("figure.first_target"), targets, (low, high), "y")
    draggable_chart(lesson, picture, handle, f"views.{loss}")
    lesson.say("views")
    lesson.figures_note(n, lesson.figures(descent_figures(rows, run, n)))

elif experiment == "classes":
    data = plane_data(lesson, settings)
    rows = lesson.run(training_rows, data)
    row = 0
    loss = "log_loss"
    classes = lesson.run(class_descent, data, settings.rounded_up())
    sizes = classes.target_sizes
    panel = Panel(
        classes.surface,
        weights=POINT_AREA * sizes / len(rows.y),
        readouts={text("mean_target"): sizes.mean(axis=1)},
    )
    stage(lesson, data, [panel], n, error_curves(lesson, data, classes.errors))
    lesson.caption("stage", first=sizes[0].mean(), last=sizes[n - 1].mean(), rounds=n)
    lesson.say("classes")
    lesson.figures_note(n, lesson.figures(class_descent_figures(classes, n)))

else:
    data = lesson.run(built_in, "sales", settings.noise, settings.seed)
    rows = lesson.run(training_rows, data)
    row = 0
    loss = "squared_error"
    tree = lesson.run(rival_forecast, data, "tree", settings.seed)
    boosted = lesson.run(boosted_forecast, data, settings.rounded_up())
    line = lesson.run(rival_forecast, data, "line", settings.seed)
    models = {
        Series(text("model.tree"), GOLD, DOTTED): tree,
        Series(text("model.boosted"), TEAL): boosted,
        Series(text("model.line"), INK, DASHED): line,
    }
    left, right = lesson.columns(3, 2)
    with left:
        at = PROBED_BUDGETS.index(budget)
        low = rows.X[:, 0].min()
        high = rows.X[:, 0].max()
        hundreds = np.array([model.along_probe(n) for model in models.values()]) / 100
        bottom = 100 * math.floor(hundreds.min())
        top = 100 * math.ceil(HEADROOM * hundreds.max())
        picture = xy_chart(
            Axis(text("column.advertising"), domain=(0, PROBED_BUDGETS[-1])),
            Axis(text("predicted_sales"), domain=(bottom, top)),
            {series: (PROBED_BUDGETS, model.along_probe(n)) for series, model in models.items()},
            x_rules={text("edge.low"): low, text("edge.high"): high, text("probe"): budget},
            markers={"": (budget, boosted.along_probe(n)[at])},
        )
        lesson.chart(
            picture,
            "probe.inside" if low <= budget <= high else "probe.outside",
            budget=budget,
            low=low,
            high=high,
            boosted=boosted.along_probe(n)[at],
            line=line.along_probe(n)[at],
        )
    with right:
        errors = {
            split_series(text, split): [model.error(split, n) for model in models.values()]
            for split in ("test", "fresh")
        }
        names = [series.label for series in models]
        picture = bar_chart(names, errors, Axis(text("axis.rmse"), zero=True), ".1f")
        winner = min(models, key=lambda series: models[series].error("fresh", n))
        lesson.chart(picture, "contest", winner=winner.label, leaves=LONE_TREE_LEAVES)
    lesson.say("sales")
    lesson.figures(forecast_figures(tree, boosted, line, n))
    lesson.aside("probe")

lesson.heading("formula")
lesson.say("formula")
lesson.refresher("slope")
lesson.derive("residual")
lesson.say("steps")
worked = lesson.run(worked_row, rows, row, loss, first_rounds(settings))
who = text("row.followed" if experiment == "curve" else "row.first")
lesson.say(f"numbers.{loss}", who=who, **worked.first_round)
lesson.say("numbers.step", rate=settings.learning_rate, **worked.first_round)
lesson.aside("nudge", **worked.first_round)

lesson.heading("losses")
far_out = lesson.run(wave_with_outlier, USUAL.noise, USUAL.seed, FAR)
lesson.say("losses.absolute", lift=FAR, pull=lesson.run(outlier_pull, far_out, "squared_error"))
lesson.aside("huber")
lesson.say("losses.log")
lesson.refresher("log_odds")
lesson.derive("log_loss")
lesson.aside("losses")

lesson.heading("agreement")
lesson.say("agreement", who=who, loss=loss, gap=worked.gap)
lesson.table(
    {
        "round": range(1, len(worked.ours) + 1),
        "ours": [f"{score:z.4f}" for score in worked.ours],
        "library": [f"{score:z.4f}" for score in worked.library],
    }
)

lesson.break_it(
    spike={"outlier": FAR, "learning_rate": 1, "num_leaves": 8},
    timid={"learning_rate": 0.01},
    beyond={"experiment": "sales", "budget": PROBED_BUDGETS[-1]},
)
is_curve = experiment == "curve"
target = lesson.run(target_distance, settings.seed)
distances = distances_by_step(rows, run) if is_curve else {}
lesson.challenge(
    {
        "outlier": is_curve and abs(lift) == FAR,
        "noise": settings.noise >= USUAL.noise,
        "loss": is_curve and loss != "squared_error",
        "distance": is_curve and distances[n] <= target,
    },
    {
        "outlier": "outlier" if is_curve else "outlier.experiment",
        "distance": f"distance.{way_to_wave(distances, target, settings)}",
    },
    lift=FAR,
    noise=USUAL.noise,
    leaves=USUAL.num_leaves,
    rate=USUAL.learning_rate,
    target=target,
    distance=f"{distances[n]:.2f}" if is_curve else "–",
)
lesson.close(
    "gradient_boosting",
    "losses",
    template=f"gbdt/{experiment}.py.jinja",
    OUTLIER=lift if is_curve else None,
    loss=type(LOSSES[loss]).__name__,
)
