"""Gradient boosting: residuals are negative gradients."""

import math

from ensemble_core.data.datasets import customers, sales
from ensemble_core.experiments.gbdt import (
    CURVE_LOSSES,
    DEFAULTS,
    LONE_TREE_LEAVES,
    OUTLIER_ROW,
    PROBED_BUDGETS,
    boosted_forecast,
    class_descent,
    class_descent_figures,
    descent,
    descent_figures,
    distance_from_wave,
    first_rounds,
    forecast_figures,
    outlier_pull,
    rival_forecast,
    training_rows,
    wave_with_outlier,
    worked_row,
)
from ensemble_core.gradient_boosting import LOSSES, gradient_boosting
from pages.charts.bars import bar_chart
from pages.charts.gradient_views import gradient_views
from pages.charts.palette import GOLD, INK, TEAL
from pages.charts.picture import Axis
from pages.charts.series import DASHED, DOTTED, Series, split_series
from pages.charts.xy import xy_chart
from pages.ui.lesson import Lesson
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

FAR = 6
USUAL = DEFAULTS["curve"]
TARGET_DISTANCE = 0.25
HEADROOM = 1.25  # keeps the lines below the labels at the top of the chart
POINT_AREA = 3  # of a point whose target is ±1, in ordinary points

lesson = Lesson(__file__)
text, controls = lesson.text, lesson.controls

far_out = lesson.run(wave_with_outlier, USUAL.noise, USUAL.seed, FAR)
squared, absolute = (lesson.run(outlier_pull, far_out, name) for name in CURVE_LOSSES[:2])
verdict = "longer" if absolute > 1 else "shorter" if absolute < 1 else "same"
lesson.guess(verdict, lift=FAR, squared=squared, absolute=absolute)

with lesson.row():
    experiment = controls.choice("experiment", tuple(DEFAULTS), "curve")
    if experiment == "curve":
        loss = controls.choice("loss", CURVE_LOSSES, "squared_error")
        lift = controls.steps("outlier", range(-FAR, FAR + 1), -3, width=170)
    elif experiment == "sales":
        budget = controls.steps("budget", PROBED_BUDGETS[::10], 100, width=260)
settings = lesson.sliders(DEFAULTS[experiment], unused=["reg_lambda"])
n = settings.n_estimators

if experiment == "curve":
    rows, row = lesson.run(wave_with_outlier, settings.noise, settings.seed, lift), OUTLIER_ROW
    run = lesson.run(descent, rows, loss, settings.rounded_up())
    titles = [text(f"view.{name}") for name in ("fit", "targets", "tree")]
    keys = [text(f"key.{name}") for name in ("fit", "last", "outlier", "tree", "added")]
    picture = gradient_views(rows.X[:, 0], rows.y, row, run, n, titles, keys, text("stage.round"))
    lesson.chart(picture, f"views.{loss}")
    lesson.say("views", rounds=n)
    lesson.figures(descent_figures, rows, run, n)

elif experiment == "classes":
    data = lesson.run(customers, settings.noise, settings.seed)
    rows, row, loss = lesson.run(training_rows, data), 0, "log_loss"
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
    lesson.figures(class_descent_figures, classes, n)

else:
    data = lesson.run(sales, settings.noise, settings.seed)
    rows, row, loss = lesson.run(training_rows, data), 0, "squared_error"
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
        at, edge = PROBED_BUDGETS.index(budget), rows.X[:, 0].max()
        top = 100 * math.ceil(HEADROOM * line.along_probe(n).max() / 100)
        picture = xy_chart(
            Axis(text("column.advertising"), domain=(0, PROBED_BUDGETS[-1])),
            Axis(text("predicted_sales"), domain=(0, top)),
            {series: (PROBED_BUDGETS, model.along_probe(n)) for series, model in models.items()},
            x_rules={text("edge"): edge, text("probe"): budget},
            markers={"": (budget, boosted.along_probe(n)[at])},
        )
        lesson.chart(
            picture,
            "probe.inside" if rows.X[:, 0].min() <= budget <= edge else "probe.outside",
            budget=budget,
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
    lesson.figures(forecast_figures, tree, boosted, line, n)

lesson.heading("formula")
lesson.say("formula")
worked = lesson.run(worked_row, rows, row, loss, first_rounds(settings))
who = text("row.outlier" if experiment == "curve" else "row.first")
lesson.say(f"numbers.{loss}", who=who, **worked.first_round)
lesson.say("numbers.step", rate=settings.learning_rate, **worked.first_round)

lesson.heading("agreement")
lesson.say("agreement", who=who, loss=loss, gap=worked.gap)
lesson.table(
    {
        "round": range(1, len(worked.ours) + 1),
        "ours": [f"{score:.4f}" for score in worked.ours],
        "library": [f"{score:.4f}" for score in worked.library],
    }
)

lesson.break_it(
    spike={"outlier": FAR, "learning_rate": 1, "num_leaves": 8},
    timid={"learning_rate": 0.01},
    beyond={"experiment": "sales", "budget": PROBED_BUDGETS[-1]},
)
goal = {"lift": FAR, "noise": USUAL.noise, "target": TARGET_DISTANCE}
is_attempt = experiment == "curve" and abs(lift) == FAR and settings.noise >= USUAL.noise
lesson.challenge(is_attempt and distance_from_wave(rows, run, n) < TARGET_DISTANCE, **goal)
lesson.close(gradient_boosting, type(LOSSES[loss]))
