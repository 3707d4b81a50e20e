"""The learner's choice of a model, and what that model leans on."""

from functools import partial
from typing import Any

import numpy as np

from ensemble_core.data.folds import Cases, Fold
from ensemble_core.ensembles.fold_scores import Recipe, metric_of, sought_class
from ensemble_core.ensembles.standings import NAIVE, Standings
from ensemble_core.settings import STEPS, Settings
from pages.charts.bars import bar_chart
from pages.charts.palette import TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.own_table.contenders import (
    DEFAULTS,
    TUNED,
    Diagnosis,
    diagnose,
    simplest,
    with_best_round,
)
from pages.own_table.decisions import Decisions, decisions
from pages.own_table.model_words import model_name
from pages.own_table.naming import name_the_model
from pages.own_table.sources import DataChoice
from pages.own_table.stages import Stages
from pages.own_table.uploads import Upload
from pages.runtime.runs import Report
from pages.ui.jobs import job
from pages.ui.link import address
from pages.ui.literal import literal_text
from pages.ui.navigation import link_to
from pages.ui.page import Page

SHOWN_COLUMNS = 10
DIAGNOSED_FOLDS = 2
LARGE_GAP = 0.1  # between the scores on training rows and on others


def chosen_recipe(
    page: Stages,
    source: DataChoice,
    cases: Cases,
    sliders: Settings,
    ranking: Standings,
    tested: str | None,
) -> Recipe:
    is_shown = page.shows("choose")
    upload = source.upload
    plain = simplest(ranking)
    decided = decisions(upload) if upload else Decisions(len(cases.class_names))
    tested = None if tested == TUNED and not decided.tuning else tested
    first = decided.method if decided.is_chosen else tested or plain
    ranked = [name for name in ranking.order if name not in NAIVE]
    offered = list(dict.fromkeys([*[TUNED] * bool(decided.tuning), *ranked, plain, first]))
    names = {name: page.text(f"method.{name}") for name in offered}
    if is_shown:
        page.heading("choose")
        page.say("choose.trivial" if plain == "trivial" else "choose", simplest=names[plain])
    with page.controls.shown_if(is_shown):
        method = page.controls.menu("model", offered, first, format_func=names.get, width=300)
    decided.method = method
    decided.sliders = sliders
    decided.is_chosen |= method != first
    if is_shown:
        describe_choice(source, method, sliders)
    return decided.recipe


def describe_choice(source: DataChoice, method: str, sliders: Settings) -> None:
    page = source.page
    if method == TUNED:
        page.caption("uses_tuning")
    if sliders.noise:
        page.caption("without_noise")
    if source.upload:
        name_the_model(page, source.upload)
        with page.row():
            for slug in ("tuning", "explain"):
                label = page.text(f"go_to.{slug}")
                link = {"data": source.name}
                link_to(slug, label, query_params=link, icon=":material/arrow_forward:")


def show_the_tables_model(page: Page, upload: Upload) -> None:
    """On arrival, the controls take the model that the table has, wherever it was chosen."""
    decided = decisions(upload)
    if not page.link.has_just_arrived:
        return
    if decided.is_chosen:
        page.link.set(model=decided.method)
    if decided.sliders is not DEFAULTS and not STEPS.keys() & address().keys():
        page.link.set(**{name: getattr(decided.sliders, name) for name in (*STEPS, "seed")})


def show_diagnosis(
    page: Page, cases: Cases, recipe: Recipe, folds: list[Fold], is_shown: bool = True
) -> dict[str, Any]:
    """Returns the columns' importances as a sheet, which the workbook needs at any stage."""
    text = page.text
    last = range(len(folds))[-DIAGNOSED_FOLDS:]

    def work(report: Report) -> list[Diagnosis]:
        ready = page.runs.run_long(partial(with_best_round, cases, recipe))
        calls = [partial(diagnose, cases, ready, folds, at) for at in last]
        return page.runs.run_side_by_side(calls, report)

    key = page.runs.key(diagnose, cases, recipe, folds)
    if not (diagnoses := job(page, "columns", key, work, starts_at_once=True)):
        return {}
    losses, seen, unseen, counts = (np.mean(part, axis=0) for part in zip(*diagnoses, strict=True))
    order = np.argsort(-losses, kind="stable")
    method = text(f"method.{recipe.method}")
    labels = page.named_columns(cases.name, list(cases.features))
    names = [labels[column] for column in order]
    axis = Axis(text("axis.loss"), zero=True)
    sheet = {
        text("table.column"): names,
        axis.title: list(losses[order]),
        text("control.model"): [model_name(text, recipe)] * len(names),
    }
    if not is_shown:
        return sheet
    bars = {Series(axis.title, TEAL): losses[order][:SHOWN_COLUMNS]}
    page.chart(bar_chart(names[:SHOWN_COLUMNS], bars, axis), "importances", method=method)
    if seen - unseen > LARGE_GAP:
        page.say("large_gap", seen=seen, unseen=unseen, metric=text(f"measure.{metric_of(cases)}"))
    if len(cases.class_names) == 2:
        sought = sought_class(cases, recipe.threshold)
        found, missed, alarms = (round(count * len(diagnoses)) for count in counts)
        name = page.named_classes(cases.name, cases.class_names)[sought]
        literal_text(text("found", name=name, found=found, missed=missed, alarms=alarms))
    return sheet
