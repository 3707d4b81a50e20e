"""The steps of the lesson on regularisation paths."""

from typing import Any

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.settings import Settings
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, Series, split_series
from pages.charts.weight_chart import LINE_SHAPE, signed_bars, weight_chart
from pages.charts.xy import xy_chart
from pages.course.steps import Presses, Slider, step
from pages.course.story import Story
from pages.lessons.paths.experiment import (
    CLOSE_STEPS,
    DRAWN_STEPS,
    STEP_SIZES,
    columns_used,
    half_mean_square,
    residual_slopes,
)
from pages.lessons.paths.lab import feature_names
from pages.lessons.paths.path_panel import PathPanels
from pages.lessons.paths.story_experiment import (
    HOURS,
    Day,
    FourFeatures,
    four_features,
    library_stumps,
    one_day,
)

Said = dict[str, Any]
SETTINGS = Settings()
PENALTIES = (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
ROUNDS = (1, 5, 10, 20, 30, 50, 80, 120, 160, 200, 300, 500)
HAND_STEP = 0.1
HAND_MOVES = 12
FINEST_STEP = STEP_SIZES[0]
HEIGHT = 400
# For a dotted line's entry in the legend.
DOTS_SHAPE = "M-1.6,-0.3h0.6v0.6h-0.6ZM-0.3,-0.3h0.6v0.6h-0.6ZM1,-0.3h0.6v0.6h-0.6Z"


def hour_axis(lesson: Story) -> Axis:
    return Axis(lesson.text("axis.hour"), "d", (-0.5, HOURS - 0.5))


def day_chart(lesson: Story, day: Day, alphas: Floats, fits: dict[Series, Floats]) -> Picture:
    """Orders and weights share an axis, so each bar is as tall as its jump in the line."""
    text = lesson.text
    edges = np.arange(HOURS + 1) - 0.5
    return weight_chart(
        hour_axis(lesson),
        Axis(text("axis.orders"), domain=(-15, 50)),
        signed_bars(
            text("weight.up"), text("weight.down"), day.orders.thresholds, day.jumps(alphas)
        ),
        {Series(text("actual"), GREY): (day.orders.x, day.orders.y)},
        {look: (edges, np.pad(day.predictions(a), (0, 1), "edge")) for look, a in fits.items()},
    )


def four(lesson: Story, step: float, correlation: float = 0.0) -> FourFeatures:
    return lesson.run(four_features, SETTINGS.noise, SETTINGS.seed, correlation, step)


def panels(lesson: Story, run: FourFeatures) -> PathPanels:
    names = feature_names(lesson, "four")
    axes = Axis(lesson.text("axis.total")), Axis(lesson.text("axis.weight"))
    return PathPanels([run.paths.lasso], np.arange(len(names)), names, axes, HEIGHT)


def show_both_paths(lesson: Story, run: FourFeatures, caption: str, **values: Any) -> None:
    """Stagewise over the lasso, or the lasso alone while a guess is awaited."""
    frame = panels(lesson, run)
    if lesson.is_revealed:
        walked = run.walk.thinned(DRAWN_STEPS)
        picture = frame.panel(lesson.text("both_paths"), walked, shade=run.paths.lasso)
        lesson.chart(picture, caption, gap=run.walk.gap, **values)
    else:
        lesson.chart(frame.panel(lesson.text("lasso"), run.paths.lasso), "lasso_alone")


@step(reg_lambda=Slider(PENALTIES, printed=0.1))
def weights(lesson: Story, reg_lambda: float) -> Said:
    day = lesson.run(one_day, SETTINGS.seed)
    alphas = day.lasso(reg_lambda)
    used = columns_used(alphas)
    look = Series(lesson.text("prediction"), VIOLET, shape=LINE_SHAPE)
    state = "free" if not reg_lambda else "held" if used else "flat"
    picture = day_chart(lesson, day, alphas, {look: alphas})
    lesson.chart(picture, f"weights.{state}", used=used, stumps=len(alphas))
    return {"stumps": len(alphas)}


@step(reg_lambda=Slider(PENALTIES, start=0))
def other_days(lesson: Story, reg_lambda: float) -> Said:
    text = lesson.text
    day = lesson.run(one_day, SETTINGS.seed)
    training = {p: day.training_error(day.lasso(p)) for p in PENALTIES}
    fresh = {p: day.fresh_error(day.lasso(p)) for p in PENALTIES}
    curves = {Series(text("this_day"), GREY, DASHED): (PENALTIES, list(training.values()))}
    markers = {}
    if lesson.is_revealed:
        look = Series(text("other_days"), split_series(text, "fresh").color)
        curves[look] = PENALTIES, list(fresh.values())
        markers[f"{fresh[reg_lambda]:.1f}"] = reg_lambda, fresh[reg_lambda]
    axes = Axis(text("axis.penalty")), Axis(text("axis.error"), domain=(0, 14))
    lesson.chart(
        xy_chart(*axes, curves, markers=markers, height=HEIGHT),
        "other_days.chart" if lesson.is_revealed else "other_days.hidden",
        training=training[reg_lambda],
        fresh=fresh[reg_lambda],
    )
    best = min(fresh, key=fresh.__getitem__)
    return {"best": best, "lowest": fresh[best], "free": fresh[0], "flat": fresh[PENALTIES[-1]]}


@step(reg_lambda=Slider(PENALTIES[1:], start=0.1))
def ridge(lesson: Story, reg_lambda: float) -> None:
    text = lesson.text
    day = lesson.run(one_day, SETTINGS.seed)
    fits = {"lasso": day.lasso(reg_lambda), "ridge": day.ridge(reg_lambda)}
    for method in fits if lesson.is_revealed else ["lasso"]:
        jumps = day.jumps(fits[method])
        at = day.orders.thresholds
        zeros = at[np.isclose(fits[method], 0)]
        picture = weight_chart(
            hour_axis(lesson),
            Axis(text("axis.weight"), domain=(-10, 10)),
            {
                Series(text(method), GOLD if method == "lasso" else TEAL, shape="square"): (
                    at,
                    jumps,
                )
            },
            {Series(text("exactly_zero"), GREY): (zeros, np.zeros_like(zeros))},
            height=205,
        )
        lesson.chart(picture, f"zeros.{method}", zeros=len(zeros), stumps=len(at))


@step(reg_lambda=Slider(PENALTIES[3:-1], start=0.2))
def formula(lesson: Story, reg_lambda: float) -> None:
    text = lesson.text
    day = lesson.run(one_day, SETTINGS.seed)
    sizes = np.linspace(0, 1.5 * day.paths.size_at(PENALTIES[3]), 40)
    losses = np.array([half_mean_square(day.stumps, a) for a in day.paths.lasso.at(sizes)])
    size = day.paths.size_at(reg_lambda)
    loss = half_mean_square(day.stumps, day.lasso(reg_lambda))
    total = loss + reg_lambda * size
    picture = xy_chart(
        Axis(text("axis.size")),
        Axis(text("axis.value"), domain=(0, 0.8)),
        {
            Series(text("part.error"), GREY, DASHED): (sizes, losses),
            Series(text("part.penalty"), GOLD, DOTTED): (sizes, reg_lambda * sizes),
            Series(text("part.sum"), INK): (sizes, losses + reg_lambda * sizes),
        },
        markers={text("lowest"): (size, total)},
        height=330,
    )
    lesson.chart(picture, "formula.chart", loss=loss, penalty=reg_lambda, size=size, total=total)
    lesson.aside("standardising")
    lesson.refresher("sum")


@step(reg_lambda=Slider(PENALTIES, start=0.5))
def path(lesson: Story, reg_lambda: float) -> Said:
    run = four(lesson, HAND_STEP)
    size = run.paths.size_at(reg_lambda)
    alphas = run.paths.lasso.at(size)
    picture = panels(lesson, run).panel(lesson.text("lasso"), run.paths.lasso, (size, alphas))
    lesson.chart(picture, "path.chart", penalty=reg_lambda, size=size, used=columns_used(alphas))
    return {"rows": len(run.rows.y)}


@step(moves=Presses(range(HAND_MOVES + 1), printed=3))
def small_steps(lesson: Story, moves: int) -> Said:
    text = lesson.text
    rows, _, walk = four(lesson, HAND_STEP)
    names = feature_names(lesson, "four")
    alphas = walk.after(moves)
    picture = bar_chart(
        names,
        {
            Series(text("axis.weight"), VIOLET): alphas,
            Series(text("slope"), GOLD): residual_slopes(rows, alphas),
        },
        Axis(text("axis.weight_or_slope"), domain=(-0.6, 0.9)),
        ".2f",
    )
    way = "up" if walk.moves[moves] > 0 else "down"
    lesson.chart(picture, f"next.{way}", moves=moves, name=names[walk.columns[moves]], by=HAND_STEP)
    return {"by": HAND_STEP}


@step(learning_rate=Slider(STEP_SIZES[:-1], start=0.01))
def same_path(lesson: Story, learning_rate: float) -> None:
    run = four(lesson, learning_rate)
    show_both_paths(lesson, run, "same_path.chart", by=learning_rate, moves=len(run.walk.moves))
    gap = four(lesson, FINEST_STEP).walk.gap
    if lesson.is_revealed:
        lesson.agreement(gap < CLOSE_STEPS * FINEST_STEP, "same_lasso", by=FINEST_STEP, gap=gap)


@step(correlation=Slider((0.0, 0.5, 0.7, 0.8, 0.9, 0.95), start=0.9))
def parting(lesson: Story, correlation: float) -> Said:
    run = four(lesson, FINEST_STEP, correlation)
    is_close = run.walk.gap < CLOSE_STEPS * FINEST_STEP
    show_both_paths(lesson, run, f"parting.{'together' if is_close else 'apart'}", by=FINEST_STEP)
    return {"by": FINEST_STEP}


@step()
def algorithm(lesson: Story) -> None:
    text = lesson.text
    rows, _, walk = four(lesson, HAND_STEP)
    first = walk.columns[0]
    name = feature_names(lesson, "four")[first]
    slope = residual_slopes(rows, walk.after(0))[first]
    x = rows.X[:, first]
    ends = np.array([x.min(), x.max()])
    picture = xy_chart(
        Axis(text("axis.feature", name=name)),
        Axis(text("axis.residual")),
        {Series(text("slope_line", slope=slope), GOLD): (ends, slope * ends)},
        {Series(text("one_row"), GREY): (x, rows.y)},
        height=340,
    )
    lesson.chart(picture, "first_move", name=name, slope=slope, by=HAND_STEP, move=walk.moves[0])
    lesson.last_line("move", 0.3 - HAND_STEP, 1)


@step(n_estimators=Slider(ROUNDS, start=80))
def dictionary(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    day = lesson.run(one_day, SETTINGS.seed)
    alphas = day.boosting.after(n_estimators)
    size = day.boosting.sizes[n_estimators]
    penalty = np.interp(size, day.paths.lasso.sizes, day.paths.penalties)
    if lesson.is_revealed:
        fits = {
            Series(text("boosting"), VIOLET, shape=LINE_SHAPE): alphas,
            Series(text("lasso"), INK, (2, 6), shape=DOTS_SHAPE): day.paths.lasso.at(size),
        }
        picture = day_chart(lesson, day, alphas, fits)
        lesson.chart(picture, "dictionary.chart", penalty=penalty, error=day.fresh_error(alphas))
        same, compared = lesson.run(library_stumps, day)
        lesson.agreement(same == compared, "same_stumps", same=same, compared=compared)
        lesson.aside("real_boosting")
    else:
        lesson.chart(day_chart(lesson, day, np.zeros_like(alphas), {}), "dictionary.hidden")
    return {"stumps": len(alphas)}
