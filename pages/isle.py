"""ISLE: one algorithm for bagging, forests and boosting, and the lasso afterwards."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.isle import method_at
from ensemble_core.data.datasets import SOURCES
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.digits import decimals_for
from ensemble_core.settings import ETAS
from pages.charts.palette import GOLD, GREY
from pages.charts.picture import Axis
from pages.charts.series import DOTTED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.isle.experiment import (
    COLUMN_SHARES,
    COMPARED_TREES,
    DEFAULTS,
    NUS,
    PENALTIES,
    TARGET_ETA,
    TARGET_NU,
    TARGET_TREES,
    grow_stage,
    library_corners,
    prune_stage,
    pruning_figures,
    reason_for_change,
    target_error,
    written_error,
)
from pages.lessons.isle.isle_views import spot_map, tree_lamps
from pages.own_table.sources import at_most_two_classes, choose_data
from pages.ui.picking import clickable_chart
from pages.ui.results import error_axis

LANDMARKS = {
    (0.2, 0.0): "forest",
    (0.5, 0.0): "bagging",
    (1.0, 0.0): "copies",
    (0.5, 0.1): "stochastic",
    (1.0, 0.1): "gbdt",
}

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
opening = lesson.place()
with lesson.row():
    source = choose_data(lesson, list(SOURCES), "friedman", width=270)
    eta = controls.steps("eta", ETAS, 0.2, width=200)
    columns = controls.choice("columns", list(COLUMN_SHARES), "half")
settings = lesson.sliders(
    replace(DEFAULTS, noise=source.usual_noise),
    steps={"learning_rate": NUS, "reg_lambda": PENALTIES},
    notes=source.notes,
)
n = settings.n_estimators
nu = settings.learning_rate
penalty = settings.reg_lambda

data = at_most_two_classes(lesson, source.dataset(settings))
source.explain(data)
grown = lesson.run(grow_stage, data, replace(settings, reg_lambda=0.0).rounded_up(), eta, columns)
pruned = lesson.run(prune_stage, grown, n)
count = grown.count(n)
at = PENALTIES.index(penalty)
chosen = pruned.chosen
errors = pruned.errors[grown.judge]
kept = pruned.kept
y = grown.targets["train"]
before, after = (written_error(errors[entry], data.n_classes) for entry in (0, chosen))
measure = text(f"measure.{grown.judge}", error=error_axis(lesson, data).title)
with opening:
    outcome = text("outcome", kept=kept[chosen], trees=count, before=before, after=after)
    reason = text(f"reason.{reason_for_change(grown, pruned)}")
    if grown.judge == "test":
        reason = text("reason.few_rows", reason=reason, rows=len(data.test.y))
    lesson.guess(pruned.change(grown.judge), outcome=outcome, reason=reason)


def parameters_at(eta: float, nu: float) -> dict[str, float | str]:
    """A landmark also sets the columns, so that it gives the method that it names."""
    name = LANDMARKS.get((eta, nu))
    share = columns if name is None else "half" if name == "forest" else "all"
    return {"eta": eta, "learning_rate": nu, "columns": share}


left, right = lesson.columns()
with left:
    names = {spot: text(f"landmark.{name}") for spot, name in LANDMARKS.items()}
    picture = spot_map(ETAS, NUS, (text("control.eta"), text("axis.nu")), names, (eta, nu))
    clickable_chart(lesson, picture, lambda cell: parameters_at(cell["eta"], cell["nu"]))
    lesson.caption("map", spot=text(f"spot.{method_at(eta, nu, columns)}"))
with right:
    rounds = np.arange(1, count + 1)
    lines = {split_series(text, name): (rounds, curve) for name, curve in pruned.by_round.items()}
    picture = xy_chart(
        Axis(text("axis.trees"), "d", is_rounds=True), error_axis(lesson, data), lines
    )
    lesson.chart(picture, "rounds", drawn=grown.rows_a_tree, rows=len(y), error=before, of=measure)
with lesson.row():
    for spot, name in LANDMARKS.items():
        controls.button(name, parameters_at(*spot))
if count < n:
    lesson.notice("blown_up", trees=count)
lesson.caption("dials")
lesson.say("loop")
lesson.aside("settings")

lesson.heading("lasso")
lesson.say("lasso", aside=len(grown.targets["validation"]), of=measure)
lesson.figures(pruning_figures(grown, pruned, penalty))
left, right = lesson.columns()
with left:
    kinds = text("lamp.positive"), text("lamp.negative"), text("lamp.dark")
    picture = tree_lamps(pruned.weights[at], kinds, (text("lamp.tree"), text("lamp.weight")))
    state = "skipped" if not penalty else "some" if kept[at] else "dark"
    lesson.chart(picture, f"lamps.{state}", kept=kept[at], trees=count)
with right:
    looks = {name: split_series(text, name) for name in ("train", grown.judge)}
    looks["validation"] = Series(text("validation"), GOLD, (3, 3))
    path = {series: (kept[1:], pruned.errors[name][1:]) for name, series in looks.items()}
    path[Series(text("no_lasso"), GREY, DOTTED)] = (np.array([0, count]), errors[[0, 0]])
    picture = xy_chart(
        Axis(text("figure.kept"), "d"),
        error_axis(lesson, data),
        path,
        markers={f"λ = {penalty:g}": (kept[at], errors[at])},
    )
    lesson.chart(picture, "path", penalty=PENALTIES[chosen], outcome=outcome)
controls.button("choose", {"reg_lambda": PENALTIES[chosen]}, disabled=at == chosen)
lesson.aside("choosing")

lesson.heading("formula")
lesson.say("formula")
first = grown.outputs["train"][0, 0]
decimals = max(0, decimals_for(y.std()))
numbers = {"start": grown.start, "tree": first, "moved": grown.start + nu * first}
lesson.say("formula.numbers", nu=nu, **{k: f"{v:z.{decimals}f}" for k, v in numbers.items()})
lesson.say("formula.plain")
lesson.say("formula.lasso")
misfit = pruned.misfit[at]
size = np.abs(pruned.weights[at]).sum()
if penalty:
    lesson.say(
        "formula.cost", misfit=misfit, penalty=penalty, size=size, cost=misfit + penalty * size
    )
else:
    lesson.say("formula.skipped")
lesson.aside("classes")

lesson.heading("agreement")
corners = lesson.run(library_corners, data, settings.seed)
lesson.say("agreement", trees=COMPARED_TREES)
lesson.table(
    {
        "method": [text(f"method.{name}") for name in corners],
        "ours": [f"{ours[0]:z.4f}" for ours, _ in corners.values()],
        "library": [f"{theirs[0]:z.4f}" for _, theirs in corners.values()],
        "gap": [f"{np.abs(ours - theirs).max():.1g}" for ours, theirs in corners.values()],
    }
)

lesson.break_it(
    {"alike": "lasso", "blackout": "lasso"},
    alike={"eta": 1.0, "columns": "all", "reg_lambda": 0.01},
    runaway={"eta": 0.05, "learning_rate": 1.0},
    blackout={"reg_lambda": 1.0},
)
target = lesson.run(target_error, settings.seed)
is_few = kept <= TARGET_TREES
is_accurate = errors.round(2) <= target
if (is_few & is_accurate & (kept < count)).any():
    obstacle = "penalty"
else:
    obstacle = "trees" if nu else "memory"
lesson.challenge(
    {
        "data": source.name == "friedman",
        "noise": settings.noise == USUAL_NOISE,
        "lasso": kept[at] < count,
        "few": is_few[at],
        "error": source.name == "friedman" and is_accurate[at],
    },
    {"error": f"error.{obstacle}"},
    most=TARGET_TREES,
    target=target,
    noise=USUAL_NOISE,
    kept=kept[at],
    error=written_error(errors[at], data.n_classes),
    eta=TARGET_ETA,
    nu=TARGET_NU,
    trees=DEFAULTS.n_estimators,
    leaves=DEFAULTS.num_leaves,
)
lesson.close(
    "isle",
    "lasso",
    **source.for_script(settings),
    ETA=eta,
    COLUMN_SHARE=COLUMN_SHARES[columns],
    CLASS=data.singled_out,
    fresh=grown.judge == "fresh",
)
