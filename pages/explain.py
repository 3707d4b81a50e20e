"""From a score to a decision: receipts, effect curves, importances and the threshold."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st
from scipy.special import expit

from ensemble_core.algorithms.thresholds import rates
from ensemble_core.data.churn import CHURN
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.digits import decimals_for
from pages.charts.picture import Axis
from pages.course.lesson import Lesson
from pages.lessons.explain.deciding import (
    call_the_top,
    choose_threshold,
    threshold_or_method,
)
from pages.lessons.explain.experiment import (
    DEFAULTS,
    TARGET_PRECISION,
    TARGET_RECALL,
    explained,
    is_quick,
    library_rates,
    rarest_class,
    rate_figures,
    true_curve,
    tuning_for,
    with_class_as_one,
)
from pages.lessons.explain.own_model import explain_own_model
from pages.lessons.explain.table_file import folds_as_parquet
from pages.lessons.explain.views import effect_chart, importance_charts, receipt_chart
from pages.own_table.sources import choose_class, choose_data
from pages.runtime.worker import report_progress
from pages.ui.jobs import job

TABLES = [CHURN, "breast_cancer", "wine", "diabetes"]
LARGEST_SCORE = 20  # beyond it, a probability is 0 or 1 to a calculator

lesson = Lesson(__file__, also="compare")
controls = lesson.controls
text = lesson.text
opening = lesson.place()
choices = st.container(horizontal=True, vertical_alignment="bottom")  # more join it after the fit
with choices:
    resets = ("noise", "class", "row", "feature", "threshold", "top")
    source = choose_data(lesson, TABLES, CHURN, resets, width=250)
if source.upload:
    explain_own_model(lesson, source.upload, opening, choices)
    lesson.end()

lesson.require("lightgbm")
with choices:
    settings = lesson.sliders(replace(DEFAULTS, noise=source.usual_noise), notes=source.notes)
    table = source.cases(settings.noise, settings.seed)
    is_churn = source.name == CHURN
    classes = lesson.named_classes(table.name, table.class_names)
    cases = table
    if classes:
        sought = choose_class(lesson, classes) if len(classes) > 2 else rarest_class(table)
        sides = classes[sought], text("the_rest") if len(classes) > 2 else classes[1 - sought]
        cases = lesson.run(with_class_as_one, table, sought)

tuning = tuning_for(cases, replace(settings, noise=0.0) if is_churn else settings)
progress = lesson.place()  # there on every run, so that the charts below are not rebuilt
if is_quick(cases, tuning):
    found = lesson.run(explained, cases, tuning)
else:
    key = lesson.runs.key(explained, cases, tuning)
    work = partial(lesson.runs.run_long, partial(explained, cases, tuning, report_progress))
    with progress:
        done = job(lesson, "explain", key, work, starts_at_once=True)
    found = done or lesson.stop("stopped")
names = lesson.named_columns(table.name, list(table.features))
scored = found.out_of_fold
has_splits = found.importances["gain"].any()

with opening:
    share = round(found.agreeing, 2)
    outcome = text("outcome", share=share) if has_splits else text("no_splits")
    lesson.guess("all" if share >= 0.9 else "most" if share >= 0.6 else "some", outcome=outcome)
with choices:
    highest = int(found.scores.argmax()) + 1
    row = controls.number("row", 1, len(found.scores), highest, width=130) - 1
    if offered := sorted(found.effects):
        column = controls.menu(
            "feature", offered, offered[0], format_func=names.__getitem__, width=200
        )
    shows_truth = is_churn and controls.switch("truth")

amounts = found.receipts[row, :-1]
base = found.receipts[row, -1]
score = found.scores[row]
kind = "classes" if classes else "number"
decimals = 2 if classes else max(decimals_for(table.y[table.final_fold.train].std()), 0)
axis = Axis(text("axis.score", name=sides[0]) if classes else text("axis.predicted"))
written = f"{{:z.{decimals}f}}".format
left, right = lesson.columns()
with left:
    picture = receipt_chart(
        text, table.name, names, found.rows.iloc[row], found.receipts[row], axis, decimals
    )
    actual = text(f"actual.{found.actual[row]}") if classes else written(found.actual[row])
    lesson.chart(picture, f"receipt.{kind}", actual=actual)
with right:
    if offered:
        truth = true_curve(found, column) if shows_truth else None
        picture = effect_chart(
            text, table.name, names[column], found.effects[column], row, axis, truth
        )
        lesson.chart(picture, "effect.truth" if shows_truth else "effect", rows=len(found.scores))
    else:
        lesson.notice("no_effect")
figures = {"base": written(base), "score" if classes else "prediction": written(score)}
lesson.figures(figures | ({"probability": f"{expit(score):.3f}"} if classes else {}))
if not has_splits:
    lesson.notice("no_splits")
if is_churn:
    lesson.caption("about.churn")
elif len(classes) > 2:
    lesson.caption("about.many")
source.explain()
split = text(f"own.split.{table.split}")
lesson.caption("rows", train=found.n_train, held_out=found.n_held_out, how=split)
lesson.say("cause.churn" if is_churn else "cause")
lesson.aside("shap")

lesson.heading("importance")
lesson.say("importance", shown=len(found.leading), columns=len(names))
pictures = importance_charts(text, names, found)
for place, (measure, picture) in zip(lesson.columns(1, 1, 1), pictures.items(), strict=True):
    with place:
        lesson.chart(picture, f"importance.{measure}")
if is_churn:
    shares = {m: dict(zip(table.features, s, strict=True)) for m, s in found.importances.items()}
    idle = {measure: each["age"] + each["region"] for measure, each in shares.items()}
    lesson.say("importance.churn", **shares["contribution"], **idle)
else:
    lesson.say("importance.twins")

lesson.heading("threshold")
at = 0.5
figures = {}
if scored:
    lesson.say("threshold")
    at = choose_threshold(lesson, scored, sides)
    counts = scored.counts(at)
    figures = rate_figures(counts)
    lesson.say("choosing")
    if is_churn:
        threshold_or_method(lesson, cases, scored)
    call_the_top(lesson, scored)
else:
    lesson.notice("threshold.number")

lesson.heading("formula")
lesson.say(
    "formula",
    base=written(base),
    up=written(amounts.clip(min=0).sum()),
    down=written(-amounts.clip(max=0).sum()),
    score=written(score),
)
if scored:
    lesson.say("formula.sigmoid")
    if abs(score) < LARGEST_SCORE:
        lesson.say("formula.probability", minus=written(-score), p=expit(score))
    lesson.refresher("log_odds")
    lesson.say("formula.rates")
    for name, figure in figures.items():
        if name in ("recall", "precision"):
            state = "undefined" if figure == "–" else "numbers"
            lesson.say(f"formula.{name}.{state}", **counts._asdict(), rate=figure)

lesson.heading("agreement")
gap = np.abs(found.receipts.sum(axis=1) - found.scores).max()
lesson.say("agreement", rows=len(found.scores), gap=gap)
pairs = {"sum": (base + amounts.sum(), score)}
if scored:
    ours = rates(counts)
    pairs |= {name: (ours[name], rate) for name, rate in library_rates(scored, at).items()}
pairs = {name: pair for name, pair in pairs.items() if np.isfinite(pair).all()}
lesson.table(
    {
        "what": [text(f"agreement.{name}") for name in pairs],
        "ours": [f"{ours:z.4f}" for ours, _ in pairs.values()],
        "library": [f"{theirs:z.4f}" for _, theirs in pairs.values()],
    }
)

lesson.break_it(
    {"memorise": "importance", "nobody": "threshold"},
    twin={"feature": 2, "truth": True},
    memorise={"num_leaves": 32, "learning_rate": 0.3},
    nobody={"threshold": 0.99},
)
goals = {"recall": TARGET_RECALL, "precision": TARGET_PRECISION}
is_met = dict.fromkeys(goals, False)
obstacle = "model"
if scored and is_churn:
    is_met = {name: round(rates(counts)[name], 3) >= goal for name, goal in goals.items()}
    if np.all([scored.curve(name).round(3) >= goal for name, goal in goals.items()], axis=0).any():
        obstacle = "threshold"
lesson.challenge(
    {"data": is_churn, "noise": settings.noise == USUAL_NOISE, **is_met},
    {"precision": f"precision.{obstacle}"},
    noise=USUAL_NOISE,
    least_recall=TARGET_RECALL,
    least_precision=TARGET_PRECISION,
    recall=figures.get("recall", "–"),
    precision=figures.get("precision", "–"),
    at=at,
)
lesson.close(
    "thresholds",
    parquet=None if is_churn else partial(folds_as_parquet, cases, settings.seed),
    ROW=row + 1,
    THRESHOLD=at,
    has_classes=bool(classes),
    tuning=tuning,
    decimals=decimals,
)
