"""The one look at a table's test rows. A second would let those rows steer the choice."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import Recipe, final_score, metric_of
from ensemble_core.tables.preparing import OWN
from pages.own_table.contenders import with_best_round
from pages.own_table.model_words import model_name
from pages.own_table.sources import TableId
from pages.runtime.runs import Report
from pages.ui.jobs import job
from pages.ui.page import Page


@dataclass(frozen=True)
class Look:
    recipe: Recipe
    score: float
    cases: Cases
    key: str  # of the run that gave the score


@dataclass(frozen=True)
class FinalTest:
    page: Page
    cases: Cases
    table: TableId

    @property
    def _looks(self) -> dict[TableId, Look]:
        return self.page.runs.state.setdefault("final_tests", {})

    @property
    def look(self) -> Look | None:
        return self._looks.get(self.table)

    def was_of(self, recipe: Recipe) -> bool:
        return bool(self.look and self.look.key == self._key(recipe))

    def _key(self, recipe: Recipe) -> str:
        return self.page.runs.key(final_score, self.cases, recipe)

    def show(self, recipe: Recipe | None, is_provisional: bool = False) -> None:
        """With no recipe, it only keeps the looks that were taken on the screen."""
        page = self.page
        text = self.page.text
        look = self.look
        earlier = {t: self._looks[t] for t in self._looks if t.name == self.table.name}
        if look:
            page.notice("final.result", **self._described(look))
            if recipe and not self.was_of(recipe):
                page.caption("final.changed", tested=model_name(text, look.recipe))
        for table, other in earlier.items():
            if table != self.table:
                cause = "noise" if table.noise != self.table.noise else "goal"
                page.say(f"final.earlier.{cause}", noise=table.noise, **self._described(other))
        if look or not recipe:
            return
        if is_provisional:
            page.say("final.wait")
            return
        rows = int(self.cases.is_test.sum())
        page.say("final.own" if self.cases.name == OWN else "final", rows=rows)

        def work(report: Report) -> Look:
            ready = page.runs.run_long(partial(with_best_round, self.cases, recipe))
            report(0.5)
            scored = page.runs.run_long(
                partial(final_score, self.cases, ready.fit, ready.settings, ready.threshold)
            )
            return Look(recipe, scored.score, self.cases, self._key(recipe))

        method = text(f"method.{recipe.method}")
        if taken := job(page, "final", self._key(recipe), work, method=method):
            self._looks[self.table] = taken
            st.rerun()

    def _described(self, look: Look) -> dict[str, Any]:
        text = self.page.text
        return {
            "method": text(f"method.{look.recipe.method}"),
            "metric": text(f"measure.{metric_of(look.cases)}"),
            "score": look.score,
            "rows": int(look.cases.is_test.sum()),
            "split": text(f"split.{look.cases.split}"),
        }

    def sheet(self) -> dict[str, list[Any]]:
        if not self.look:
            return {}
        model = model_name(self.page.text, self.look.recipe)
        described = self._described(self.look) | {"method": model}
        return {self.page.text(f"table.{name}"): [value] for name, value in described.items()}
