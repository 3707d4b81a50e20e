"""The lesson's tools on the learner's own model: one row's receipt, importance and a threshold."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ensemble_core.data.churn import CHURN
from ensemble_core.data.folds import Cases, folds_of
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.fold_scores import Recipe, Threshold, held_out_chances, sought_class
from ensemble_core.methods import METHODS
from ensemble_core.settings import STEPS
from pages.charts.picture import Axis
from pages.lessons.explain.deciding import call_the_top, choose_threshold
from pages.lessons.explain.experiment import OutOfFold, scored_folds
from pages.lessons.explain.picking_a_row import Picked, pick_a_row
from pages.lessons.explain.row_reasons import RowReasons, row_reasons
from pages.lessons.explain.views import effect_chart, receipt_chart
from pages.own_table.choosing import show_diagnosis
from pages.own_table.contenders import with_best_round
from pages.own_table.decisions import decisions
from pages.own_table.model_words import decision_rule
from pages.own_table.naming import name_the_model
from pages.own_table.sources import choose_class
from pages.own_table.uploads import Upload
from pages.runtime.runs import Report
from pages.ui.jobs import job
from pages.ui.literal import literal_text
from pages.ui.navigation import link_to
from pages.ui.page import Page


def explain_own_model(page: Page, upload: Upload, opening: Any, choices: Any) -> None:
    """`opening` and `choices` are the places at the top of the page."""
    recipe = decisions(upload).recipe
    cases = upload.cases_for(page.runs)
    notes = {name: page.text(f"own.{'noise' if name == 'noise' else 'fixed'}") for name in STEPS}
    page.sliders(recipe.settings, unused=STEPS, notes=notes)
    page.require(METHODS[recipe.method].library if recipe.method in METHODS else None)
    with opening:
        name_the_model(page, upload)
    with choices:
        picked = pick_a_row(page, upload)
    if picked:
        show_row(page, cases, recipe, picked)
    page.caption("own.not_in_link")
    page.say("cause")

    page.heading("measures")
    show_diagnosis(page, cases, recipe, page.run(folds_of, cases, recipe.settings.seed))
    if cases.class_names:
        page.heading("decide")
        show_threshold(page, upload, cases, recipe)

    page.heading("next")
    page.say("own.next")
    with page.row():
        link_to("your_data", query_params={"at": "choose"}, icon=":material/arrow_forward:")
        st.button(page.text("button.lesson"), on_click=page.link.reset, args=({"data": CHURN},))


def show_row(page: Page, cases: Cases, recipe: Recipe, picked: Picked) -> None:
    def work(report: Report) -> RowReasons:
        ready = page.runs.run_long(partial(with_best_round, cases, recipe))
        report(0.5)
        return page.runs.run_long(partial(row_reasons, cases, ready, picked.features))

    key = page.runs.key(row_reasons, cases, recipe, picked.features)
    with page.place():
        found = job(page, "explain", key, work, starts_at_once=True)
    if not found:
        return
    text = page.text
    classes = page.named_classes(cases.name, cases.class_names)
    if classes:
        output = Axis(text("axis.chance", name=classes[found.about]))
        prediction = classes[int(found.prediction)]
        decimals = 3
        said = text(
            "own.said.classes", prediction=prediction, name=classes[found.about], p=found.output
        )
    else:
        output = Axis(text("axis.predicted"))
        decimals = max(decimals_for(cases.y[cases.final_fold.train].std()), 0)
        said = text("own.said.number", prediction=f"{found.prediction:z.{decimals}f}")
    actual = [text("own.actual", actual=picked.actual)] if picked.actual else []
    rule = [decision_rule(text, cases, recipe)] if classes else []
    literal_text(
        "\n".join([said, *rule, text(f"own.row.{picked.role}", row=picked.number), *actual])
    )

    is_log_odds = bool(classes) and found.is_exact
    names = list(cases.features)
    axis = Axis(text("axis.score", name=classes[found.about])) if is_log_odds else output
    left, right = page.columns()
    with left:
        cells = picked.features.iloc[0]
        picture = receipt_chart(text, cases.name, names, cells, found.receipt, axis, decimals)
        kind = "sampled" if not found.is_exact else "log_odds" if classes else "number"
        page.chart(picture, f"own.receipt.{kind}")
    with right:
        if not found.effects:
            page.notice("no_effect")
            return
        drawing = page.place()
        offered = list(found.effects)
        column = page.controls.menu("feature", offered, offered[0], format_func=names.__getitem__)
        with drawing:
            effect = found.effects[column]
            picture = effect_chart(text, cases.name, names[column], effect, 0, output)
            page.chart(picture, "effect", rows=len(effect.curves))


def show_threshold(page: Page, upload: Upload, cases: Cases, recipe: Recipe) -> None:
    model = decisions(upload).without_threshold
    folds = page.run(scored_folds, cases, recipe.settings.seed)

    def work(report: Report) -> list[Any]:
        ready = page.runs.run_long(partial(with_best_round, cases, model))
        calls = [partial(held_out_chances, cases, ready, folds, at) for at in range(len(folds))]
        return page.runs.run_side_by_side(calls, report)

    page.say("threshold")
    key = page.runs.key(held_out_chances, cases, model, folds)
    if not (chances := job(page, "chances", key, work, starts_at_once=True)):
        return
    classes = page.named_classes(cases.name, cases.class_names)
    has_two = len(classes) == 2
    sought = sought_class(cases, recipe.threshold) if has_two else choose_class(page, classes)
    rows = np.concatenate([fold.test for fold in folds])
    scored = OutOfFold(np.vstack(chances)[:, sought], cases.y[rows] == sought, cases.weights[rows])
    sides = classes[sought], classes[1 - sought] if has_two else page.text("the_rest")
    at = choose_threshold(page, scored, sides, recipe.threshold.at if recipe.threshold else 0.5)
    if has_two:
        offer_to_keep(page, upload, Threshold(sought, at))
    else:
        page.caption("kept.many")
    page.say("choosing")
    call_the_top(page, scored)


def offer_to_keep(page: Page, upload: Upload, threshold: Threshold) -> None:
    decided = decisions(upload)
    in_use = decided.recipe.threshold
    with page.row():
        for name, value in (("keep", threshold), ("forget", None)):
            st.button(
                page.text(f"button.{name}"),
                f"{page.slug}.{name}",
                on_click=decided.keep_threshold,
                args=(value, upload.choices.goal),
                disabled=in_use == value,
            )
    if in_use:
        page.caption("kept", at=in_use.at)
    else:
        page.caption("kept.none")
