"""Boosting as a regularisation path."""

import numpy as np

from ensemble_core.experiments.paths import (
    CLOSE_STEPS,
    CORRELATIONS,
    LEAST_PENALTY,
    PATH_PENALTIES,
    STEP_SIZES,
    columns_used,
    drawn_paths,
    errors_by_penalty,
    finest_gap,
    first_slope,
    four_columns,
    fresh_rmse,
    half_mean_square,
    leading_columns,
    level_with_stagewise,
    models_at,
    noisy_wave,
    path_figures,
    penalised_paths,
    sales_columns,
    same_stumps,
    stagewise_walk,
    stump_columns,
    stump_predictions,
    wide_columns,
)
from ensemble_core.settings import Settings
from pages.charts.palette import GOLD, GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.paths.path_panel import path_panels

SAME_GAP = 0.02
SMALL_STEP = 0.03
DRAWN_COLUMNS = 8
TARGET_EXCESS = 0.03

lesson = Lesson(__file__)
text, controls = lesson.text, lesson.controls
guess_place = lesson.place()
correlation = 0.0
with lesson.row():
    experiment = controls.choice("experiment", tuple(LEAST_PENALTY), "four")
    if experiment == "four":
        correlation = controls.steps("correlation", CORRELATIONS, 0.0, width=200)
least = LEAST_PENALTY[experiment]
settings = lesson.sliders(
    Settings(learning_rate=SMALL_STEP if least else 0.1, reg_lambda=0.3),
    unused=["n_estimators", "num_leaves"],
    steps={"learning_rate": STEP_SIZES, "reg_lambda": [p for p in PATH_PENALTIES if p >= least]},
)
noise, seed, step = settings.noise, settings.seed, settings.learning_rate
penalty = settings.reg_lambda

unrelated, related = (
    lesson.run(four_columns, noise, seed, 0.0),
    lesson.run(sales_columns, noise, seed),
)
gaps = lesson.run(finest_gap, unrelated), lesson.run(finest_gap, related)
with guess_place:
    answer = ("never", "sometimes", "always")[sum(gap < SAME_GAP for gap in gaps)]
    lesson.guess(answer, four=gaps[0], sales=gaps[1])

if experiment == "four":
    rows = lesson.run(four_columns, noise, seed, correlation)
elif experiment == "sales":
    rows = related
elif experiment == "wide":
    rows = lesson.run(wide_columns, noise, seed)
else:
    wave = lesson.run(noisy_wave, noise, seed)
    rows = lesson.run(stump_columns, wave)
paths = lesson.run(penalised_paths, rows, least)
walk = lesson.run(stagewise_walk, rows, paths, step)
size, now = paths.size_at(penalty), models_at(paths, walk, penalty)
n_columns, n_steps = walk.n_columns, walk.steps_to(size)

names = [] if least else [text(f"name.{experiment}.{k}") for k in range(n_columns)]
drawn, size_axis = drawn_paths(paths, walk), Axis(text("axis.size"))
panels = path_panels(
    {text(method): path for method, path in drawn.items()},
    list(now.values()),
    size,
    leading_columns(paths, DRAWN_COLUMNS),
    names,
    (size_axis, Axis(text("axis.alpha"))),
)
for place, method, panel in zip(lesson.columns(1, 1, 1), now, panels, strict=True):
    with place:
        used = columns_used(now[method])
        lesson.chart(panel, f"panel.{method}", used=used, columns=n_columns, steps=n_steps)
lesson.caption("how_to_read")
about = {"rows": len(rows.y), "columns": n_columns, "drawn": DRAWN_COLUMNS}
if experiment != "trees":
    lesson.caption(f"about.{experiment}", **about)
if not size:
    lesson.notice("all_zero", largest=paths.penalties[0])
elif size > walk.sizes.max() + step:
    lesson.notice("ended")
lesson.figures(path_figures(paths, walk))
lesson.caption("figures")
if walk.gap < SAME_GAP and step <= SMALL_STEP:
    verdict = "met"
elif walk.gap > CLOSE_STEPS * step and paths.lasso.detour > 1.01:
    verdict = "turned"
else:
    verdict = "coarse" if step > STEP_SIZES[0] else "finest"
lesson.say(f"verdict.{verdict}", gap=walk.gap, steps=walk.gap / step)

good_stops, best_stop = [], penalty
if experiment == "trees":
    lesson.heading("dictionary")
    lesson.say("about.trees", **about)
    looks = {
        "lasso": Series(text("lasso"), GOLD, DASHED),
        "stagewise": Series(text("stagewise"), VIOLET),
    }
    errors = {method: fresh_rmse(wave, drawn[method].alphas) for method in looks}
    stops = lesson.run(errors_by_penalty, wave, paths, walk)
    best_stop = min(stops, key=stops.__getitem__)
    lowest = min(errors["stagewise"].min(), stops[best_stop])
    good_stops = [stop for stop, error in stops.items() if error <= (1 + TARGET_EXCESS) * lowest]
    left, right = lesson.columns()
    with left:
        x = np.array([0, *(wave.thresholds + 1e-9), 1])
        picture = xy_chart(
            Axis("x"),
            Axis("y"),
            {look: (x, stump_predictions(wave, now[method], x)) for method, look in looks.items()},
            {Series(text("split.train"), GREY): (wave.x, wave.y)},
            stepped=True,
        )
        lesson.chart(picture, "fit", steps=n_steps)
    with right:
        curves = {look: (drawn[method].sizes, errors[method]) for method, look in looks.items()}
        cursor = {text("cursor"): size}
        picture = xy_chart(size_axis, Axis(text("figure.fresh_rmse")), curves, x_rules=cursor)
        lesson.chart(picture, "fresh", error=stops[penalty], lowest=lowest)

lesson.heading("formula")
lesson.say("formula.penalty")
lesson.refresher("sum")
loss = half_mean_square(rows, now["lasso"])
lesson.say("formula.numbers", loss=loss, penalty=penalty, size=size, total=loss + penalty * size)
lesson.say("formula.stagewise")
if len(walk.moves):
    lesson.say("formula.first_step", slope=first_slope(rows), step=step, move=walk.moves[0])
lesson.say("formula.boosting")
lesson.aside("real_boosting")

lesson.heading("agreement", is_optional=True)
listed, level = leading_columns(paths, 4), level_with_stagewise(paths, walk, n_steps)
lesson.say("agreement", ours=walk.sizes[n_steps], size=size)
lesson.table(
    {"column": names or [text("numbered", number=k + 1) for k in listed]}
    | {method: [f"{value:z.3f}" for value in alphas[listed]] for method, alphas in level.items()}
)
if experiment == "trees":
    same, compared = lesson.run(same_stumps, wave, walk)
    lesson.say("agreement.stumps", same=same, compared=compared)

lesson.break_it(
    {"memorise": "dictionary"},
    decoy={"correlation": 0.9, "learning_rate": STEP_SIZES[0], "reg_lambda": 0.15},
    strides={"learning_rate": 0.5},
    memorise={
        "experiment": "trees",
        "reg_lambda": LEAST_PENALTY["trees"],
        "learning_rate": STEP_SIZES[0],
    },
)
set_up = {
    "trees": experiment == "trees",
    "noise": noise >= Settings().noise,
    "step": step <= SMALL_STEP,
}
lesson.challenge(
    set_up | {"stop": penalty in good_stops},
    {"stop": "stop.early" if penalty > best_stop else "stop.late"},
    bool(good_stops) or not all(set_up.values()),
    target=TARGET_EXCESS,
    least_noise=Settings().noise,
    largest_step=SMALL_STEP,
    noise=noise,
    step=step,
)
lesson.close("stagewise", CORRELATION=correlation, LEAST_LAMBDA=least, experiment=experiment)
