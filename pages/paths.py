"""Boosting as a regularisation path."""

import numpy as np

from ensemble_core.settings import Settings
from pages.charts.palette import GOLD, GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.paths.experiment import (
    CLOSE_STEPS,
    CORRELATIONS,
    LEAST_PENALTY,
    PATH_PENALTIES,
    STEP_LIMITS,
    STEP_SIZES,
    TREE_SIZES,
    columns_used,
    drawn_paths,
    errors_by_penalty,
    errors_by_size,
    finest_gap,
    first_slope,
    four_columns,
    fresh_rmse,
    half_mean_square,
    leading_columns,
    level_with_stagewise,
    lowest_error,
    models_at,
    noisy_wave,
    path_figures,
    penalised_paths,
    sales_columns,
    same_stumps,
    stagewise_walk,
    tree_columns,
    tree_predictions,
    wide_columns,
)
from pages.lessons.paths.path_panel import path_panels

SAME_GAP = 0.02
SMALL_STEP = 0.03
DRAWN_COLUMNS = 8
TARGET_EXCESS = 0.03

lesson = Lesson(__file__)
text = lesson.text
controls = lesson.controls
guess_place = lesson.place()
correlation = 0.0
with lesson.row():
    experiment = controls.choice("experiment", tuple(LEAST_PENALTY), "four")
    if experiment == "four":
        correlation = controls.steps("correlation", CORRELATIONS, 0.0, width=200)
least = LEAST_PENALTY[experiment]
settings = lesson.sliders(
    Settings(
        n_estimators=STEP_LIMITS[-1],
        learning_rate=SMALL_STEP if least else 0.1,
        num_leaves=2,
        reg_lambda=0.3,
    ),
    steps={
        "n_estimators": STEP_LIMITS,
        "learning_rate": STEP_SIZES,
        "num_leaves": TREE_SIZES,
        "reg_lambda": [p for p in PATH_PENALTIES if p >= least],
    },
    notes={"num_leaves": text("meaning.leaves_here")} if experiment == "trees" else None,
)
noise = settings.noise
seed = settings.seed
step = settings.learning_rate
penalty = settings.reg_lambda
limit = settings.n_estimators
leaves = settings.num_leaves

unrelated = lesson.run(four_columns, noise, seed, 0.0)
related = lesson.run(sales_columns, noise, seed)
gaps = lesson.run(finest_gap, unrelated), lesson.run(finest_gap, related)
with guess_place:
    answer = ("never", "sometimes", "always")[sum(gap < SAME_GAP for gap in gaps)]
    lesson.guess(answer, four=gaps[0], sales=gaps[1])

wave = lesson.run(noisy_wave, noise, seed)
trees = lesson.run(tree_columns, wave, leaves)
if experiment == "four":
    rows = lesson.run(four_columns, noise, seed, correlation)
elif experiment == "sales":
    rows = related
elif experiment == "wide":
    rows = lesson.run(wide_columns, noise, seed)
else:
    rows = trees
paths = lesson.run(penalised_paths, rows, least)
walk = lesson.run(stagewise_walk, rows, paths, step, limit)
whole_length = len(lesson.run(stagewise_walk, rows, paths, step, STEP_LIMITS[-1]).moves)
size = paths.size_at(penalty)
now = models_at(paths, walk, penalty)
n_columns = walk.n_columns
n_steps = walk.steps_to(size)

names = [] if least else [text(f"name.{experiment}.{k}") for k in range(n_columns)]
drawn = drawn_paths(paths, walk)
size_axis = Axis(text("axis.size"))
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
lesson.caption(f"about.{experiment}", rows=len(rows.y), columns=n_columns, drawn=DRAWN_COLUMNS)
if limit < STEP_LIMITS[-1]:
    lesson.notice("limited" if limit < whole_length else "unlimited", most=limit, all=whole_length)
if not size:
    lesson.notice("all_zero", largest=paths.penalties[0])
elif size > walk.sizes.max() + step and limit >= whole_length:
    lesson.notice("ended")
lesson.figures(path_figures(paths, walk))
lesson.caption("figures")
if walk.gap < SAME_GAP and step <= SMALL_STEP:
    verdict = "met" if limit >= whole_length else "so_far"
elif walk.gap > CLOSE_STEPS * step and paths.lasso.detour > 1.01:
    verdict = "turned"
else:
    verdict = "coarse" if step > STEP_SIZES[0] else "finest"
lesson.say(f"verdict.{verdict}", gap=walk.gap, steps=walk.gap / step)

tree_paths = lesson.run(penalised_paths, trees, LEAST_PENALTY["trees"])
tree_walk = lesson.run(stagewise_walk, trees, tree_paths, step, limit)
tree_size = tree_paths.size_at(penalty)
at_cursor = models_at(tree_paths, tree_walk, penalty)
rounds = tree_walk.steps_to(tree_size)
fresh_error = float(fresh_rmse(wave, trees, at_cursor["stagewise"]))
# The lowest error is that of the whole path, or stopping after one step would reach it.
whole_tree_walk = lesson.run(stagewise_walk, trees, tree_paths, step, STEP_LIMITS[-1])
stops = lesson.run(errors_by_penalty, wave, trees, tree_paths, whole_tree_walk)
lowest = min(lesson.run(lowest_error, wave, trees, whole_tree_walk), fresh_error, *stops.values())


def show_the_dictionary() -> None:
    lesson.heading("dictionary", is_optional=experiment != "trees")
    kind = "stumps" if leaves == 2 else "grown"
    lesson.say(f"dictionary.{kind}", rows=len(wave.y), columns=tree_walk.n_columns, leaves=leaves)
    looks = {
        "lasso": Series(text("lasso"), GOLD, DASHED),
        "stagewise": Series(text("stagewise"), VIOLET),
    }
    left, right = lesson.columns()
    with left:
        x = np.array([0, *(wave.thresholds + 1e-9), 1])
        picture = xy_chart(
            Axis("x"),
            Axis("y"),
            {
                look: (x, tree_predictions(wave, trees, at_cursor[m], x))
                for m, look in looks.items()
            },
            {Series(text("split.train"), GREY): (wave.x, wave.y)},
            stepped=True,
        )
        lesson.chart(picture, "fit", steps=rounds)
    with right:
        errors = lesson.run(errors_by_size, wave, trees, tree_paths, tree_walk)
        curves = {look: errors[method] for method, look in looks.items()}
        cursor = {text("cursor"): tree_size}
        picture = xy_chart(size_axis, Axis(text("figure.fresh_rmse")), curves, x_rules=cursor)
        lesson.chart(picture, "fresh", error=fresh_error, lowest=lowest)


if experiment == "trees":
    show_the_dictionary()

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
if experiment != "trees":
    show_the_dictionary()

lesson.heading("agreement", is_optional=True)
listed = leading_columns(paths, 4)
level = level_with_stagewise(paths, walk, n_steps)
lesson.say("agreement", ours=walk.sizes[n_steps], size=size)
lesson.table(
    {"column": names or [text("numbered", number=k + 1) for k in listed]}
    | {method: [f"{value:z.3f}" for value in alphas[listed]] for method, alphas in level.items()}
)
if experiment == "trees" and leaves == 2:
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
best_stop = min(stops, key=stops.__getitem__)
if rounds == limit < whole_tree_walk.steps_to(tree_paths.size_at(best_stop)):
    miss = "limited"
else:
    miss = "early" if penalty > best_stop else "late"
lesson.challenge(
    set_up | {"stop": fresh_error <= (1 + TARGET_EXCESS) * lowest},
    {"stop": f"stop.{miss}"},
    min(stops.values()) <= (1 + TARGET_EXCESS) * lowest or not all(set_up.values()),
    target=TARGET_EXCESS,
    least_noise=Settings().noise,
    largest_step=SMALL_STEP,
    noise=noise,
    step=step,
)
lesson.close("stagewise", CORRELATION=correlation, LEAST_LAMBDA=least, experiment=experiment)
