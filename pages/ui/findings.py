"""What a comparison found: the verdict, the columns that matter, rules, and the final test."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from ensemble_core.experiments.compare import (
    Scored,
    Standings,
    column_importances,
    entry,
    final_score,
    mean_of,
    metric_of,
    short_rules,
    standings,
)
from ensemble_core.problems import OWN, Problem
from ensemble_core.rules import yes_no_columns
from ensemble_core.settings import Settings
from ensemble_core.workbook import workbook
from pages.charts.bars import bar_chart
from pages.charts.intervals import interval_chart
from pages.charts.palette import GREY, TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.ui.literal import literal_text
from pages.ui.page import Page
from pages.ui.rule_words import RuleWords, plain_number
from pages.ui.text import Text

SHOWN_COLUMNS = 10
IMPORTANCE_FOLDS = 2
Columns = dict[str, list[Any]]


def score_table(text: Text, metric: str, results: dict[str, list[Scored]]) -> Columns:
    ranked = {name: mean_of(results[name]) for name in standings(results).order}
    columns = {
        "method": [text(f"method.{name}") for name in ranked],
        metric: [f"**{mean.score:.3f}**" for mean in ranked.values()],
    }
    if metric == "r2":
        columns["rmse"] = [plain_number(mean.plain, 4) for mean in ranked.values()]
    elif metric == "balanced_accuracy":
        columns["accuracy"] = [f"{mean.plain:.3f}" for mean in ranked.values()]
    return columns | {
        "fit_time": [f"{1000 * mean.fit_seconds:,.0f}" for mean in ranked.values()],
        "predict_time": [f"{1000 * mean.predict_seconds:,.1f}" for mean in ranked.values()],
    }


@dataclass(frozen=True)
class Findings:
    page: Page
    problem: Problem
    sliders: Settings
    results: dict[str, list[Scored]]

    def show(self, bet: str) -> None:
        page, text, ranking = self.page, self.page.text, standings(self.results)
        page.caption(f"metric.{metric_of(self.problem)}")
        page.heading("verdict")
        self._verdict(ranking, bet)
        self._differences(ranking)
        sheets = {text("sheet.methods"): self._method_sheet(ranking)}
        if ranking.beat_trivial:
            page.heading("columns")
            sheets[text("sheet.columns")] = self._importances()
            sheets[text("sheet.rules")] = self._rules()
        page.heading("final")
        self._final_test(ranking.leader)
        page.heading("take_away")
        st.download_button(
            text("button.results"),
            partial(workbook, sheets),
            file_name="ensemble_lab_results.xlsx",
            icon=":material/download:",
            on_click="ignore",
        )
        page.offer_script()

    def _name(self, method: str) -> str:
        return self.page.text(f"method.{method}")

    def _entry(self, method: str) -> tuple[Any, Settings]:
        return entry(method, self.sliders, len(self.problem.class_names))

    def _verdict(self, ranking: Standings, bet: str) -> None:
        text, tied = self.page.text, [ranking.leader, *ranking.close]
        quickest = min(tied, key=lambda name: mean_of(self.results[name]).fit_seconds)
        words = text(
            f"verdict.{ranking.verdict}",
            leader=self._name(ranking.leader),
            close=text("comma").join(map(self._name, ranking.close)),
            quickest=self._name(quickest),
        )
        if bet in self.results:
            fate = "won" if bet == ranking.leader else "close" if bet in tied else "lost"
            words += "\n\n" + text(f"bet.{fate}", place=ranking.order.index(bet) + 1)
        st.info(words, icon=":material/balance:")

    def _differences(self, ranking: Standings) -> None:
        text = self.page.text
        close, behind = Series(text("close"), TEAL), Series(text("behind"), GREY, shape="square")
        # The trivial baseline is usually so far behind that it would squeeze the rest together.
        shown = [name for name in ranking.order if name != "trivial" or not ranking.beat_trivial]
        gaps = [(name, ranking.gaps[name]) for name in shown]
        rows = [(self._name(n), *gap, close if gap.high >= 0 else behind) for n, gap in gaps]
        picture = interval_chart(rows, (close, behind), Axis(text("axis.gap")))
        self.page.chart(picture, "differences", leader=self._name(ranking.leader))

    def _method_sheet(self, ranking: Standings) -> Columns:
        text, metric = self.page.text, metric_of(self.problem)
        means = [mean_of(self.results[name]) for name in ranking.order]
        gaps = [ranking.gaps[name] for name in ranking.order]
        columns: Columns = {
            "method": [self._name(name) for name in ranking.order],
            metric: [mean.score for mean in means],
            "rmse" if metric == "r2" else "accuracy": [mean.plain for mean in means],
            "gap": [gap.mean for gap in gaps],
            "gap_low": [gap.low for gap in gaps],
            "gap_high": [gap.high for gap in gaps],
            "fit_time": [1000 * mean.fit_seconds for mean in means],
            "predict_time": [1000 * mean.predict_seconds for mean in means],
        }
        return {text(f"table.{name}"): values for name, values in columns.items()}

    def _importances(self) -> Columns:
        page, text = self.page, self.page.text
        cases = [(self.problem, *self._entry("forest"), fold) for fold in range(IMPORTANCE_FOLDS)]
        losses = np.mean(page.run_each(column_importances, cases, "status.columns"), axis=0)
        order = np.argsort(-losses, kind="stable")
        labels = page.named_columns(self.problem.name, list(self.problem.features))
        names, axis = [labels[column] for column in order], Axis(text("axis.loss"), zero=True)
        bars = {Series(axis.title, TEAL): losses[order][:SHOWN_COLUMNS]}
        page.chart(bar_chart(names[:SHOWN_COLUMNS], bars, axis), "importances")
        return {text("table.column"): names, axis.title: list(losses[order])}

    def _rules(self) -> Columns:
        page, text = self.page, self.page.text
        if len(self.problem.class_names) > 2:
            page.caption("rules.many_classes")
            return {}
        data, model, score = page.run(
            short_rules, self.problem, self.sliders.noise, self.sliders.seed
        )
        words = RuleWords(
            Text(text.language, "rules"), page.column_names(data), yes_no_columns(data.train.X)
        )
        terms = [text("rules.start"), *map(words.sentence, model.terms)]
        weights = [model.intercept, *model.weights]
        lines = [
            f"{plain_number(w, 3, sign=True)}　{term}"
            for w, term in zip(weights, terms, strict=True)
        ]
        if data.n_classes:
            lines.append(text("rules.reading", positive=page.class_names(data)[1]))
        page.say("rules", score=score, metric=text(f"table.{metric_of(self.problem)}"))
        literal_text("\n".join(lines))
        return {text("table.weight"): weights, text("table.term"): terms}

    def _final_test(self, leader: str) -> None:
        """Once for each table: a second look would let the test rows steer the choice."""
        page, text = self.page, self.page.text
        looks: dict[str, tuple[str, float]] = st.session_state.setdefault("final_tests", {})
        key = page.recipe.call(final_score, self.problem).key()
        rows = int(self.problem.is_test.sum())
        page.say("final.own" if self.problem.name == OWN else "final", rows=rows)
        label = text("button.final", method=self._name(leader))
        if st.button(label, "final", disabled=key in looks) and key not in looks:
            looks[key] = leader, page.run(final_score, self.problem, *self._entry(leader)).score
            st.rerun()
        if key in looks:
            method, score = looks[key]
            metric = text(f"table.{metric_of(self.problem)}")
            page.notice("final.result", method=self._name(method), score=score, metric=metric)
