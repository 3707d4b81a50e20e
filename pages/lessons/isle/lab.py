"""The lab of the lesson on ISLE: any η and ν on any table, and then the lasso."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.isle import method_at
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import SOURCES, Dataset
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.digits import decimals_for
from ensemble_core.settings import ETAS, Settings
from pages.charts.picture import Axis
from pages.charts.series import split_series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.isle.experiment import (
    COLUMN_SHARES,
    DEFAULTS,
    NUS,
    PENALTIES,
    TARGET_ETA,
    TARGET_NU,
    TARGET_TREES,
    Grown,
    Pruned,
    grow_stage,
    prune_stage,
    pruning_figures,
    reason_for_change,
    target_error,
    written_error,
)
from pages.lessons.isle.isle_views import method_grid, path_chart, tree_lamps
from pages.own_table.sources import DataChoice, at_most_two_classes, choose_data
from pages.ui.picking import clickable_chart
from pages.ui.results import error_axis

LANDMARKS = {  # η, ν and the features
    "forest": (0.2, 0.0, "half"),
    "bagging": (0.5, 0.0, "all"),
    "copies": (1.0, 0.0, "all"),
    "stochastic": (0.5, 0.1, "all"),
    "gbdt": (1.0, 0.1, "all"),
}


class Chosen(NamedTuple):
    source: DataChoice
    settings: Settings
    data: Dataset
    eta: float
    columns: str


def set_up(lesson: Story) -> Chosen:
    with lesson.row():
        source = choose_data(lesson, list(SOURCES), "friedman", width=270)
        eta = lesson.controls.steps("eta", ETAS, 0.2, width=200)
        columns = lesson.controls.choice("columns", list(COLUMN_SHARES), "half")
        settings = lesson.sliders(
            replace(DEFAULTS, noise=source.usual_noise),
            steps={"learning_rate": NUS, "reg_lambda": PENALTIES},
            notes=source.notes,
        )
        data = at_most_two_classes(lesson, source.dataset(settings))
    return Chosen(source, settings, data, eta, columns)


def show(lesson: Story, chosen: Chosen) -> None:
    source, settings, data, eta, columns = chosen
    stage_one = replace(settings, reg_lambda=0.0).rounded_up()
    grown = lesson.run(grow_stage, data, stage_one, eta, columns)
    pruned = lesson.run(prune_stage, grown, settings.n_estimators)
    at = PENALTIES.index(settings.reg_lambda)
    count = grown.count(settings.n_estimators)

    lesson.figures(pruning_figures(grown, pruned, settings.reg_lambda))
    left, right = lesson.columns()
    with left:
        show_methods(lesson, chosen)
    with right:
        state = "skipped" if not at else "some" if pruned.kept[at] else "dark"
        lamps = tree_lamps(lesson.text, pruned.weights[at])
        lesson.chart(lamps, f"lamps.{state}", kept=pruned.kept[at], trees=count)
    with lesson.row():
        for name, values in LANDMARKS.items():
            parameters = zip(("eta", "learning_rate", "columns"), values, strict=True)
            lesson.controls.button(name, dict(parameters))
        best = {"reg_lambda": PENALTIES[pruned.chosen]}
        lesson.controls.button("choose", best, disabled=at == pruned.chosen)
    if count < settings.n_estimators:
        lesson.notice("blown_up", trees=count)
    source.explain(data)
    account_for_rows(lesson, chosen, grown)

    lesson.heading("errors")
    show_errors(lesson, data, grown, pruned, at)
    lesson.heading("numbers", is_optional=True)
    show_formulas(lesson, grown, pruned, at)
    lesson.break_it(
        {"runaway": "errors"},
        alike={"eta": 1.0, "columns": "all", "reg_lambda": 0.01},
        runaway={"eta": 0.05, "learning_rate": 1.0},
        blackout={"reg_lambda": 1.0},
    )
    challenge(lesson, chosen, pruned.errors[grown.judge], pruned.kept, at)


def show_methods(lesson: Story, chosen: Chosen) -> None:
    here = (chosen.eta, chosen.settings.learning_rate)
    named = [(eta, nu) for eta, nu, _ in LANDMARKS.values()]
    picture = method_grid(lesson.text, ETAS, NUS, named, chosen.columns, here)
    clickable_chart(lesson, picture, lambda at: {"eta": at["eta"], "learning_rate": at["nu"]})
    lesson.caption("grid", spot=lesson.text(f"spot.{method_at(*here, chosen.columns)}"))


def account_for_rows(lesson: Story, chosen: Chosen, grown: Grown) -> None:
    counts = {split: len(grown.targets[split]) for split in ("train", "validation")}
    lesson.caption("rows", total=len(chosen.data.train.y), drawn=grown.rows_a_tree, **counts)


def show_errors(lesson: Story, data: Dataset, grown: Grown, pruned: Pruned, at: int) -> None:
    text = lesson.text
    axis = error_axis(lesson, data)
    count = pruned.kept[0]
    errors = pruned.errors[grown.judge]
    before, after = (written_error(errors[entry], data.n_classes) for entry in (0, pruned.chosen))
    left, right = lesson.columns()
    with left:
        rounds = np.arange(1, count + 1)
        lines = {split_series(text, name): (rounds, each) for name, each in pruned.by_round.items()}
        picture = xy_chart(Axis(text("axis.trees"), "d", is_rounds=True), axis, lines)
        measure = text(f"measure.{grown.judge}", error=axis.title)
        lesson.chart(picture, "rounds", error=before, of=measure)
    with right:
        reason = text(f"reason.{reason_for_change(grown, pruned)}")
        if grown.judge == "test":
            reason = text("reason.few_rows", reason=reason, rows=len(data.test.y))
        lesson.chart(
            path_chart(text, pruned, ("train", "validation", grown.judge), axis, at),
            "path",
            penalty=PENALTIES[pruned.chosen],
            kept=pruned.kept[pruned.chosen],
            trees=count,
            before=before,
            after=after,
            reason=reason,
        )


def show_formulas(lesson: Story, grown: Grown, pruned: Pruned, at: int) -> None:
    """Each sum is worked from its numbers as they are printed."""
    decimals = max(0, decimals_for(grown.targets["train"].std()))
    start, tree = (round(float(v), decimals) for v in (grown.start, grown.outputs["train"][0, 0]))
    numbers = {"start": start, "tree": tree, "moved": start + grown.nu * tree}
    written = {name: f"{value:z.{decimals}f}" for name, value in numbers.items()}
    lesson.say("formula")
    lesson.say("formula.numbers", nu=grown.nu, **written)
    lesson.say("formula.plain")
    lesson.say("formula.lasso")
    if penalty := PENALTIES[at]:
        misfit, size = pruned.misfit[at].round(3), np.abs(pruned.weights[at]).sum().round(3)
        cost = misfit + penalty * size
        lesson.say("formula.cost", misfit=misfit, penalty=penalty, size=size, cost=cost)
    else:
        lesson.say("formula.skipped")


def challenge(lesson: Story, chosen: Chosen, errors: Floats, kept: Ints, at: int) -> None:
    settings = chosen.settings
    target = lesson.run(target_error, settings.seed)
    is_friedman = chosen.source.name == "friedman"
    # Half of the trees must go, or growing few of them would win with hardly any lasso.
    is_few = (kept <= TARGET_TREES) & (2 * kept <= kept[0])
    is_accurate = errors.round(2) <= target
    if (is_few & is_accurate).any():
        remedy = "penalty"
    else:
        remedy = "trees" if settings.learning_rate else "boost"
    lesson.challenge(
        {
            "data": is_friedman and settings.noise == USUAL_NOISE,
            "few": is_few[at],
            "error": is_friedman and is_accurate[at],
        },
        {"data": "data.noise" if is_friedman else "data.table", "error": f"error.{remedy}"},
        most=TARGET_TREES,
        target=target,
        noise=USUAL_NOISE,
        kept=kept[at],
        grown=kept[0],
        error=written_error(errors[at], chosen.data.n_classes),
        eta=TARGET_ETA,
        nu=TARGET_NU,
        trees=DEFAULTS.n_estimators,
        leaves=DEFAULTS.num_leaves,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return chosen.source.for_script(chosen.settings) | {
        "ETA": chosen.eta,
        "COLUMN_SHARE": COLUMN_SHARES[chosen.columns],
        "CLASS": chosen.data.singled_out,
        "fresh": chosen.data.fresh is not None,
    }


LAB = Lab(set_up, show, script_values, algorithms=("isle", "lasso"))
