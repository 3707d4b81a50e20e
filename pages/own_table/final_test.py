"""The one look at a table's test rows. A second would let those rows steer the choice."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import final_score, metric_of
from ensemble_core.experiments.compare import entry
from ensemble_core.settings import Settings
from ensemble_core.tables.preparing import OWN
from pages.own_table.sources import TableId
from pages.ui.page import Page


@dataclass(frozen=True)
class Look:
    method: str
    score: float
    cases: Cases
    sliders: Settings


@dataclass(frozen=True)
class FinalTest:
    page: Page
    cases: Cases
    table: TableId

    @property
    def _looks(self) -> dict[TableId, Look]:
        return st.session_state.setdefault("final_tests", {})

    @property
    def look(self) -> Look | None:
        return self._looks.get(self.table)

    def show(self, leader: str | None, sliders: Settings, is_provisional: bool = False) -> None:
        """With no leader, it only keeps the looks that were taken on the screen."""
        page, text, look = self.page, self.page.text, self.look
        earlier = {t: self._looks[t] for t in self._looks if t.name == self.table.name}
        if not (leader or earlier):
            return
        page.heading("final")
        if look:
            page.notice("final.result", **self._described(look))
        for table, other in earlier.items():
            if table != self.table:
                cause = "noise" if table.noise != self.table.noise else "goal"
                page.say(f"final.earlier.{cause}", noise=table.noise, **self._described(other))
        if look or not leader:
            return
        if is_provisional:
            page.say("final.wait")
            return
        rows = int(self.cases.is_test.sum())
        page.say("final.own" if self.cases.name == OWN else "final", rows=rows)
        if st.button(text("button.final", method=text(f"method.{leader}")), "final"):
            self._take(leader, sliders)
            st.rerun()

    def _take(self, method: str, sliders: Settings) -> None:
        page, cases, looks = self.page, self.cases, self._looks
        how = entry(method, sliders, len(cases.class_names))
        score = page.run(final_score, cases, *how).score
        looks[self.table] = Look(method, score, cases, sliders)

    def _described(self, look: Look) -> dict[str, Any]:
        text = self.page.text
        return {
            "method": text(f"method.{look.method}"),
            "metric": text(f"measure.{metric_of(look.cases)}"),
            "score": look.score,
            "rows": int(look.cases.is_test.sum()),
            "split": text(f"split.{look.cases.split}"),
        }

    def sheet(self) -> dict[str, list[Any]]:
        described = self._described(self.look) if self.look else {}
        return {self.page.text(f"table.{name}"): [value] for name, value in described.items()}
