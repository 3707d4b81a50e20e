"""The lab of the lesson on paths: ridge, the lasso and stagewise side by side, under one cursor."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.settings import Settings
from pages.charts.palette import GOLD, GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.paths.experiment import (
    CLOSE_STEPS,
    CORRELATIONS,
    LEAST_PENALTY,
    PATH_PENALTIES,
    STEP_LIMITS,
    STEP_SIZES,
    TREE_SIZES,
    Wave,
    columns_used,
    drawn_paths,
    errors_by_size,
    four_columns,
    leading_columns,
    level_with_stagewise,
    models_at,
    noisy_wave,
    path_figures,
    sales_columns,
    same_stumps,
    tree_columns,
    tree_predictions,
    wide_columns,
)
from pages.lessons.paths.lab_fits import (
    OPENING_PENALTY,
    TARGET_EXCESS,
    Fitted,
    Stopping,
    fit,
    stopping,
)
from pages.lessons.paths.path_panel import PathPanels

SAME_GAP = 0.02
SMALL_STEP = 0.03
DRAWN_COLUMNS = 8


class Chosen(NamedTuple):
    settings: Settings
    experiment: str
    correlation: float


def set_up(lesson: Story) -> Chosen:
    correlation = 0.0
    with lesson.row():
        experiment = lesson.controls.choice("experiment", tuple(LEAST_PENALTY), "four")
        if experiment == "four":
            correlation = lesson.controls.steps("correlation", CORRELATIONS, 0.0, width=200)
    least = LEAST_PENALTY[experiment]
    settings = lesson.sliders(
        Settings(
            n_estimators=STEP_LIMITS[-1],
            learning_rate=SMALL_STEP if least else 0.1,
            num_leaves=2,
            reg_lambda=OPENING_PENALTY,
        ),
        steps={
            "n_estimators": STEP_LIMITS,
            "learning_rate": STEP_SIZES,
            "num_leaves": TREE_SIZES,
            "reg_lambda": [p for p in PATH_PENALTIES if p >= least],
        },
        notes={"num_leaves": lesson.text("meaning.leaves_here")} if experiment == "trees" else None,
    )
    return Chosen(settings, experiment, correlation)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, experiment, correlation = chosen
    wave = lesson.run(noisy_wave, settings.noise, settings.seed)
    dictionary = lesson.run(tree_columns, wave, settings.num_leaves)
    if experiment == "four":
        rows = lesson.run(four_columns, settings.noise, settings.seed, correlation)
    elif experiment == "trees":
        rows = dictionary
    else:
        make_rows = sales_columns if experiment == "sales" else wide_columns
        rows = lesson.run(make_rows, settings.noise, settings.seed)
    fitted = fit(lesson, rows, experiment, settings)
    names = feature_names(lesson, experiment)
    show_paths(lesson, fitted, names, settings)
    lesson.caption(
        f"about.{experiment}", rows=len(rows.y), columns=rows.X.shape[1], drawn=DRAWN_COLUMNS
    )

    lesson.heading("trees")
    trees = fit(lesson, dictionary, "trees", settings)
    stop = stopping(lesson, wave, trees, settings.reg_lambda)
    show_trees(lesson, wave, trees, stop, settings)

    lesson.heading("agreement", is_optional=True)
    show_weights(lesson, fitted, names, settings.reg_lambda)
    if experiment == "trees" and settings.num_leaves == 2:
        same, compared = lesson.run(same_stumps, wave, fitted.walk)
        lesson.say("agreement.stumps", same=same, compared=compared)

    lesson.break_it(
        {"memorise": "trees"},
        decoy={"correlation": 0.9, "learning_rate": STEP_SIZES[0], "reg_lambda": 0.15},
        strides={"learning_rate": 0.5},
        memorise={
            "experiment": "trees",
            "reg_lambda": LEAST_PENALTY["trees"],
            "learning_rate": STEP_SIZES[0],
        },
    )
    challenge(lesson, chosen, trees, stop)


def feature_names(lesson: Story, experiment: str) -> list[str]:
    """None where the features are too many to name."""
    return list(lesson.text.group(f"name.{experiment}").values())


def show_paths(lesson: Story, fitted: Fitted, names: list[str], settings: Settings) -> None:
    text = lesson.text
    _, paths, walk, whole_walk = fitted
    size = paths.size_at(settings.reg_lambda)
    drawn = drawn_paths(paths, walk)
    axes = Axis(text("axis.size")), Axis(text("axis.alpha"))
    panels = PathPanels(drawn.values(), leading_columns(paths, DRAWN_COLUMNS), names, axes)
    now = models_at(paths, walk, settings.reg_lambda)
    for place, (method, alphas) in zip(lesson.columns(1, 1, 1), now.items(), strict=True):
        shade = paths.lasso if method == "stagewise" else None
        with place:
            lesson.chart(
                panels.panel(text(method), drawn[method], (size, alphas), shade),
                f"panel.{method}",
                used=columns_used(alphas),
                columns=walk.n_columns,
                steps=walk.steps_to(size),
            )
    lesson.figures(path_figures(paths, walk))
    step, limit = settings.learning_rate, settings.n_estimators
    lesson.say(f"verdict.{verdict(fitted, step)}", gap=walk.gap, steps=walk.gap / step)
    if limit < STEP_LIMITS[-1]:
        key = "limited" if fitted.is_cut_short else "unlimited"
        lesson.notice(key, most=limit, all=len(whole_walk.moves))
    if not size:
        lesson.notice("all_zero", largest=paths.penalties[0])
    elif size > walk.sizes.max() + step and not fitted.is_cut_short:
        lesson.notice("ended")
    lesson.caption("how_to_read")
    lesson.caption("figures")


def verdict(fitted: Fitted, step: float) -> str:
    gap = fitted.walk.gap
    if gap < SAME_GAP:
        return "so_far" if fitted.is_cut_short else "met"
    if gap > CLOSE_STEPS * step and fitted.paths.lasso.detour > 1.01:
        return "turned"
    return "coarse" if step > STEP_SIZES[0] else "finest"


def show_trees(
    lesson: Story, wave: Wave, trees: Fitted, stop: Stopping, settings: Settings
) -> None:
    text = lesson.text
    rows, paths, walk, _ = trees
    leaves = settings.num_leaves
    kind = "stumps" if leaves == 2 else "grown"
    lesson.say(f"trees.{kind}", rows=len(wave.y), columns=walk.n_columns, leaves=leaves)
    looks = {
        "lasso": Series(text("lasso"), GOLD, DASHED),
        "stagewise": Series(text("stagewise"), VIOLET),
    }
    left, right = lesson.columns()
    with left:
        now = models_at(paths, walk, settings.reg_lambda)
        x = np.array([0, *(wave.thresholds + 1e-9), 1])
        fits = {look: (x, tree_predictions(wave, rows, now[m], x)) for m, look in looks.items()}
        points = {Series(text("split.train"), GREY): (wave.x, wave.y)}
        picture = xy_chart(Axis("x"), Axis("y"), fits, points, stepped=True)
        lesson.chart(picture, "fit", steps=stop.rounds)
    with right:
        errors = lesson.run(errors_by_size, wave, rows, paths, walk)
        picture = xy_chart(
            Axis(text("axis.size")),
            Axis(text("figure.fresh_rmse")),
            {look: errors[method] for method, look in looks.items()},
            x_rules={text("cursor"): paths.size_at(settings.reg_lambda)},
        )
        lesson.chart(picture, "fresh", error=stop.error, lowest=stop.lowest)


def show_weights(lesson: Story, fitted: Fitted, names: list[str], penalty: float) -> None:
    _, paths, walk, _ = fitted
    size = paths.size_at(penalty)
    steps = walk.steps_to(size)
    listed = leading_columns(paths, 4)
    level = level_with_stagewise(paths, walk, steps)
    lesson.say("agreement", ours=walk.sizes[steps], size=size)
    lesson.table(
        {"column": names or [lesson.text("numbered", number=k + 1) for k in listed]}
        | {method: [f"{each:z.3f}" for each in alphas[listed]] for method, alphas in level.items()}
    )


def challenge(lesson: Story, chosen: Chosen, trees: Fitted, stop: Stopping) -> None:
    settings = chosen.settings
    has_trees = chosen.experiment == "trees"
    ready = {
        "trees": has_trees and settings.learning_rate <= SMALL_STEP,
        "noise": settings.noise >= Settings().noise,
    }
    best = min(stop.by_penalty, key=stop.by_penalty.__getitem__)
    if stop.rounds == settings.n_estimators < trees.whole_walk.steps_to(trees.paths.size_at(best)):
        miss = "limited"
    else:
        miss = "early" if settings.reg_lambda > best else "late"
    lesson.challenge(
        ready | {"stop": stop.is_well_chosen(stop.error)},
        {"trees": "step" if has_trees else "trees", "stop": f"stop.{miss}"},
        stop.is_well_chosen(stop.by_penalty[best]) or not all(ready.values()),
        target=TARGET_EXCESS,
        least_noise=Settings().noise,
        largest_step=SMALL_STEP,
        noise=settings.noise,
        opening=OPENING_PENALTY,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {
        "CORRELATION": chosen.correlation,
        "LEAST_LAMBDA": LEAST_PENALTY[chosen.experiment],
        "experiment": chosen.experiment,
    }


LAB = Lab(set_up, show, script_values, algorithms=("stagewise",))
