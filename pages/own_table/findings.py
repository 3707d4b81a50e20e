"""What a comparison found: the verdict, the columns that matter, and rules."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ensemble_core.algorithms.rules import yes_no_columns
from ensemble_core.data.folds import Cases, Fold
from ensemble_core.digits import significant
from ensemble_core.ensembles.fold_scores import metric_of
from ensemble_core.ensembles.standings import (
    NAIVE,
    Scored,
    Standings,
    disagreeing,
    mean_of,
    standings,
)
from ensemble_core.settings import Settings
from pages.charts.palette import GREY, TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.own_table.choosing import chosen_recipe, show_diagnosis
from pages.own_table.contenders import short_rules, simplest
from pages.own_table.final_test import FinalTest
from pages.own_table.intervals import interval_chart
from pages.own_table.model_words import model_sheet
from pages.own_table.pipeline import offer_pipeline
from pages.own_table.predicting import predict_new_file
from pages.own_table.sources import DataChoice, choose_class
from pages.own_table.workbook import workbook
from pages.ui.jobs import job
from pages.ui.literal import literal_text
from pages.ui.page import Page
from pages.ui.rule_words import RuleWords, plain_number
from pages.ui.text import Text

Columns = dict[str, list[Any]]


def score_table(text: Text, metric: str, results: dict[str, list[Scored]]) -> Columns:
    ranked = {name: mean_of(results[name]) for name in standings(results).order}
    columns = {
        "method": [text(f"method.{name}") for name in ranked],
        metric: [f"**{mean.score:z.3f}**" for mean in ranked.values()],
    }
    if not np.isnan(ranked["trivial"].auc):
        columns["auc"] = [f"{mean.auc:.3f}" for mean in ranked.values()]
    if metric == "r2":
        columns["rmse"] = [significant(mean.plain, 4) for mean in ranked.values()]
    elif metric == "balanced_accuracy":
        columns["accuracy"] = [f"{mean.plain:.3f}" for mean in ranked.values()]
    return columns | {
        "fit_time": [f"{1000 * mean.fit_seconds:,.0f}" for mean in ranked.values()],
        "predict_time": [f"{1000 * mean.predict_seconds:,.1f}" for mean in ranked.values()],
    }


@dataclass(frozen=True)
class Findings:
    page: Page
    source: DataChoice
    cases: Cases
    sliders: Settings
    folds: list[Fold]
    results: dict[str, list[Scored]]
    is_provisional: bool  # some methods have not run

    def show(self, bet: str, final_test: FinalTest) -> None:
        page = self.page
        text = self.page.text
        ranking = standings(self.results)
        upload = self.source.upload
        warnings = upload.choices.warnings if upload else []
        trivial = mean_of(self.results["trivial"]).score
        notes = [f"metric.{metric_of(self.cases)}"] + ["metric.auc"] * (
            len(self.cases.class_names) == 2
        )
        notes += ["metric.latest"] * ("latest" in self.results)
        notes += [f"disagrees.{name}" for name in disagreeing(self.results, metric_of(self.cases))]
        st.caption(" ".join(text(note, trivial=trivial) for note in notes))
        page.heading("provisional" if self.is_provisional else "verdict")
        if warnings:
            literal_text("\n".join(text(f"remark.{each.code}", **each.values) for each in warnings))
        self._verdict(ranking, bet)
        self._differences(ranking)
        methods = "sheet.provisional" if self.is_provisional else "sheet.methods"
        sheets = {text(methods): self._method_sheet(ranking)}
        page.heading("choose")
        tested = final_test.look.recipe.method if final_test.look else None
        recipe = chosen_recipe(self.source, self.cases, self.sliders, ranking, tested)
        sheets[text("sheet.model")] = model_sheet(text, self.cases, recipe)
        if ranking.beat_naive or recipe.threshold:
            page.heading("columns")
            sheets[text("sheet.columns")] = show_diagnosis(page, self.cases, recipe, self.folds)
        if ranking.beat_naive:
            sheets[text("sheet.rules")] = self._rules()
        final_test.show(recipe, self.is_provisional)
        sheets[text("sheet.final")] = final_test.sheet()
        new_rows = None
        if upload:
            page.heading("predict")
            new_rows = predict_new_file(page, upload, self.cases, recipe)
        page.heading("take_away")
        st.download_button(
            text("button.results"),
            partial(workbook, sheets),
            file_name="ensemble_lab_results.xlsx",
            icon=":material/download:",
            on_click="ignore",
        )
        offer_pipeline(page, self.cases, recipe, final_test, new_rows)

    def _name(self, method: str) -> str:
        return self.page.text(f"method.{method}")

    def _verdict(self, ranking: Standings, bet: str) -> None:
        text = self.page.text
        tied = [ranking.leader, *ranking.close]
        words = text(
            f"verdict.{ranking.verdict}",
            naive=text("naive.both" if "latest" in self.results else "naive.trivial"),
            leader=self._name(ranking.leader),
            close=text("comma").join(map(self._name, ranking.close)),
            simplest=self._name(simplest(ranking)),
        )
        if self.is_provisional:
            words = f"{text('verdict.provisional')}\n\n{words}"
        if bet in self.results:
            fate = "won" if bet == ranking.leader else "close" if bet in tied else "lost"
            words += "\n\n" + text(f"bet.{fate}", place=ranking.order.index(bet) + 1)
        st.info(words, icon=":material/balance:")

    def _differences(self, ranking: Standings) -> None:
        text = self.page.text
        close = Series(text("close"), TEAL)
        behind = Series(text("behind"), GREY, shape="square")
        # The naive baselines are usually so far behind that they would squeeze the rest together.
        shown = [name for name in ranking.order if name not in NAIVE or not ranking.beat_naive]
        gaps = [(name, ranking.gaps[name]) for name in shown]
        rows = [(self._name(n), *gap, close if gap.high >= 0 else behind) for n, gap in gaps]
        picture = interval_chart(rows, (close, behind), Axis(text("axis.gap")))
        self.page.chart(picture, "differences", leader=self._name(ranking.leader))

    def _method_sheet(self, ranking: Standings) -> Columns:
        text = self.page.text
        metric = metric_of(self.cases)
        means = [mean_of(self.results[name]) for name in ranking.order]
        gaps = [ranking.gaps[name] for name in ranking.order]
        columns: Columns = {
            "method": [self._name(name) for name in ranking.order],
            metric: [mean.score for mean in means],
            "rmse" if metric == "r2" else "accuracy": [mean.plain for mean in means],
            "auc": [mean.auc for mean in means],
            "gap": [gap.mean for gap in gaps],
            "gap_low": [gap.low for gap in gaps],
            "gap_high": [gap.high for gap in gaps],
            "fit_time": [1000 * mean.fit_seconds for mean in means],
            "predict_time": [1000 * mean.predict_seconds for mean in means],
        }
        if len(self.cases.class_names) != 2:
            del columns["auc"]
        columns["split"] = [text(f"split.{self.cases.split}")] * len(means)
        return {text(f"table.{name}"): values for name, values in columns.items()}

    def _rules(self) -> Columns:
        page = self.page
        text = self.page.text
        classes = page.named_classes(self.cases.name, self.cases.class_names)
        chosen = choose_class(page, classes) if len(classes) > 2 else 1
        asked = self.cases, chosen, self.sliders.noise, self.sliders.seed
        key = page.runs.key(short_rules, *asked)
        work = partial(page.runs.run_long, partial(short_rules, *asked))
        if not (found := job(page, "rules", key, work, starts_at_once=True)):
            return {}
        data, model, metric, score, cut = found
        words = RuleWords(
            Text(text.language, "rules"), page.column_names(data), yes_no_columns(data.train.X)
        )
        terms = [text("rules.start"), *map(words.sentence, model.terms)]
        weights = [model.intercept, *model.weights]
        lines = [
            f"{plain_number(w, sign=True)}　{term}" for w, term in zip(weights, terms, strict=True)
        ]
        if data.n_classes:
            lines.append(text("rules.reading", cut=significant(cut), positive=classes[chosen]))
        page.say("rules", score=score, metric=text(f"measure.{metric}"))
        literal_text("\n".join(lines))
        return {text("table.weight"): weights, text("table.term"): terms}
