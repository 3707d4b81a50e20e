"""The lab of the lesson on explaining: any row, any feature and any threshold."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import streamlit as st
from scipy.special import expit

from ensemble_core.algorithms.thresholds import rates
from ensemble_core.data.churn import CHURN
from ensemble_core.data.folds import Cases
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.digits import decimals_for
from ensemble_core.settings import Tuning
from pages.charts.picture import Axis
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.explain.deciding import call_the_top, choose_threshold, threshold_or_method
from pages.lessons.explain.experiment import (
    DEFAULTS,
    TARGET_PRECISION,
    TARGET_RECALL,
    THRESHOLDS,
    Explanation,
    explained,
    is_quick,
    rarest_class,
    rate_figures,
    true_curve,
    tuning_for,
    with_class_as_one,
)
from pages.lessons.explain.own_model import explain_own_model
from pages.lessons.explain.table_file import folds_as_parquet
from pages.lessons.explain.views import effect_chart, importance_charts, receipt_chart
from pages.own_table.sources import DataChoice, choose_class, choose_data
from pages.own_table.uploads import Upload
from pages.runtime.worker import report_progress
from pages.ui.jobs import job
from pages.ui.link import nearest_step
from pages.ui.step_link import LAB as IN_THE_LAB

TABLES = [CHURN, "breast_cancer", "wine", "diabetes"]


class BuiltIn(NamedTuple):
    source: DataChoice
    cases: Cases  # with the class that is sought as class 1
    sides: tuple[str, ...]  # the names of that class and the other, or none for a number
    tuning: Tuning
    found: Explanation
    row: int
    choices: Any  # the line of controls, which more may join

    @property
    def is_churn(self) -> bool:
        return self.source.name == CHURN

    @property
    def decimals(self) -> int:
        targets = self.cases.y[self.cases.final_fold.train]
        return 2 if self.sides else max(decimals_for(targets.std()), 0)


class Own(NamedTuple):
    upload: Upload
    opening: Any
    choices: Any


def set_up(lesson: Story) -> BuiltIn | Own:
    opening = lesson.place()
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    with choices:
        resets = ("noise", "class", "row", "feature", "threshold", "top")
        source = choose_data(lesson, TABLES, CHURN, resets, width=250)
    if source.upload:
        if lesson.at == IN_THE_LAB:
            return Own(source.upload, opening, choices)
        lesson.caption("own.code")  # their model's script is offered with their table
        source = DataChoice(lesson, CHURN)
    lesson.require("lightgbm")
    with choices:
        settings = lesson.sliders(replace(DEFAULTS, noise=source.usual_noise), notes=source.notes)
        cases, sides = with_one_class_sought(lesson, source.cases(settings.noise, settings.seed))
    tuning = tuning_for(cases, replace(settings, noise=0.0) if source.name == CHURN else settings)
    found = fit(lesson, cases, tuning)
    with choices:
        highest = int(found.scores.argmax()) + 1
        row = lesson.controls.number("row", 1, len(found.scores), highest, width=130) - 1
    return BuiltIn(source, cases, sides, tuning, found, row, choices)


def with_one_class_sought(lesson: Story, table: Cases) -> tuple[Cases, tuple[str, ...]]:
    classes = lesson.named_classes(table.name, table.class_names)
    if not classes:
        return table, ()
    has_two = len(classes) == 2
    sought = rarest_class(table) if has_two else choose_class(lesson, classes)
    other = classes[1 - sought] if has_two else lesson.text("the_rest")
    return lesson.run(with_class_as_one, table, sought), (classes[sought], other)


def fit(lesson: Story, cases: Cases, tuning: Tuning) -> Explanation:
    progress = lesson.place()  # there on every run, so that the charts below are not rebuilt
    if is_quick(cases, tuning):
        return lesson.run(explained, cases, tuning)
    key = lesson.runs.key(explained, cases, tuning)
    work = partial(lesson.runs.run_long, partial(explained, cases, tuning, report_progress))
    with progress:
        done: Explanation | None = job(lesson, "explain", key, work, starts_at_once=True)
    return done or lesson.stop("stopped")


def show(lesson: Story, chosen: BuiltIn | Own) -> None:
    if isinstance(chosen, Own):
        explain_own_model(lesson, *chosen)
        return
    names = lesson.named_columns(chosen.cases.name, list(chosen.cases.features))
    show_row(lesson, chosen, names)
    describe_table(lesson, chosen)

    lesson.heading("measures")
    show_importances(lesson, chosen, names)

    lesson.heading("decide")
    at = 0.5
    if scored := chosen.found.out_of_fold:
        lesson.say("threshold")
        at = choose_threshold(lesson, scored, chosen.sides)
        lesson.say("choosing")
        if chosen.is_churn:
            threshold_or_method(lesson, chosen.cases, scored)
        call_the_top(lesson, scored)
    else:
        lesson.notice("threshold.number")

    lesson.break_it(
        {"memorise": "measures", "nobody": "decide"},
        twin={"feature": 2, "truth": True},
        memorise={"num_leaves": 32, "learning_rate": 0.3},
        nobody={"threshold": 0.99},
    )
    challenge(lesson, chosen, at)


def show_row(lesson: Story, chosen: BuiltIn, names: list[str]) -> None:
    text = lesson.text
    found, row, sides, table = chosen.found, chosen.row, chosen.sides, chosen.cases.name
    with chosen.choices:
        if offered := sorted(found.effects):
            column = lesson.controls.menu(
                "feature", offered, offered[0], format_func=names.__getitem__, width=200
            )
        shows_truth = chosen.is_churn and lesson.controls.switch("truth")
    axis = Axis(text("axis.score", name=sides[0]) if sides else text("axis.predicted"))
    written = f"{{:z.{chosen.decimals}f}}".format
    receipt, score = found.receipts[row], found.scores[row]
    left, right = lesson.columns()
    with left:
        cells = found.rows.iloc[row]
        picture = receipt_chart(text, table, names, cells, receipt, axis, chosen.decimals)
        actual = text(f"actual.{found.actual[row]}") if sides else written(found.actual[row])
        lesson.chart(picture, "receipt.classes" if sides else "receipt.number", actual=actual)
    with right:
        if offered:
            truth = true_curve(found, column) if shows_truth else None
            effect = found.effects[column]
            picture = effect_chart(text, table, names[column], effect, row, axis, truth)
            lesson.chart(picture, "effect.truth" if shows_truth else "effect", rows=len(found.rows))
        else:
            lesson.notice("no_effect")
    figures = {"base": written(receipt[-1]), "score" if sides else "prediction": written(score)}
    lesson.figures(figures | ({"probability": f"{expit(score):.3f}"} if sides else {}))


def describe_table(lesson: Story, chosen: BuiltIn) -> None:
    found = chosen.found
    if not found.importances["gain"].any():
        lesson.notice("no_splits")
    if chosen.is_churn:
        lesson.caption("about.churn")
    elif chosen.source.n_classes > 2:
        lesson.caption("about.many")
    chosen.source.explain()
    split = lesson.text(f"own.split.{chosen.cases.split}")
    lesson.caption("rows", train=found.n_train, held_out=found.n_held_out, how=split)
    lesson.say("cause.churn" if chosen.is_churn else "cause")


def show_importances(lesson: Story, chosen: BuiltIn, names: list[str]) -> None:
    found = chosen.found
    lesson.say("importance", shown=len(found.leading), columns=len(names))
    pictures = importance_charts(lesson.text, names, found)
    for place, (measure, picture) in zip(lesson.columns(1, 1, 1), pictures.items(), strict=True):
        with place:
            lesson.chart(picture, f"importance.{measure}")
    if not chosen.is_churn:
        lesson.say("importance.twins")
        return
    shares = {m: dict(zip(found.rows, s, strict=True)) for m, s in found.importances.items()}
    idle = {measure: each["age"] + each["region"] for measure, each in shares.items()}
    lesson.say("importance.churn", **shares["contribution"], **idle)


def challenge(lesson: Story, chosen: BuiltIn, at: float) -> None:
    scored = chosen.found.out_of_fold
    goals = {"recall": TARGET_RECALL, "precision": TARGET_PRECISION}
    figures = rate_figures(scored.counts(at)) if scored else {}
    is_met = dict.fromkeys(goals, False)
    obstacle = "model"
    if scored and chosen.is_churn:
        reached = rates(scored.counts(at))
        is_met = {name: round(reached[name], 3) >= goal for name, goal in goals.items()}
        would_meet = [scored.curve(name).round(3) >= goal for name, goal in goals.items()]
        if np.all(would_meet, axis=0).any():
            obstacle = "threshold"
    lesson.challenge(
        {"data": chosen.is_churn and lesson.settings.noise == USUAL_NOISE, **is_met},
        {"data": "noise" if chosen.is_churn else "data", "precision": f"precision.{obstacle}"},
        noise=USUAL_NOISE,
        least_recall=TARGET_RECALL,
        least_precision=TARGET_PRECISION,
        recall=figures.get("recall", "–"),
        precision=figures.get("precision", "–"),
        at=at,
    )


def script_values(lesson: Story, chosen: BuiltIn) -> dict[str, Any]:
    at = 0.5
    if chosen.sides:  # its slider is in the lab
        at = lesson.link.read("threshold", at, partial(nearest_step, THRESHOLDS))
    rows = partial(folds_as_parquet, chosen.cases, chosen.tuning.seed)
    return {
        "parquet": None if chosen.is_churn else rows,
        "ROW": chosen.row + 1,
        "THRESHOLD": at,
        "has_classes": bool(chosen.sides),
        "tuning": chosen.tuning,
        "decimals": chosen.decimals,
    }


LAB = Lab(set_up, show, script_values, algorithms=("thresholds",))
