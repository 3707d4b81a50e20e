"""The log of trials, and the looks at the inner test: which are kept, and where."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any, Literal

import streamlit as st

from ensemble_core.settings import Tuning
from pages.lessons.tuning.experiment import TRIAL_STEPS
from pages.own_table.decisions import decisions
from pages.own_table.uploads import Upload
from pages.ui.link import as_text, nearest_step
from pages.ui.page import Page
from pages.ui.sliders import parse_seed

MOST_LOGGED = 40
List = Literal["trials", "looks"]


class Logbook:
    """For a built-in table both lists are in the link. A learner's table keeps its own."""

    def __init__(self, page: Page, upload: Upload | None) -> None:
        self._page = page
        self._own: dict[List, list[Tuning]] = {}
        if upload:
            decided = decisions(upload)
            looks = decided.looks.setdefault(upload.choices.split, [])
            self._own = {"trials": decided.trials, "looks": looks}
        self.get("trials"), self.get("looks")  # so that a paused page's link holds both

    def get(self, name: List) -> list[Tuning]:
        return (
            list(self._own[name]) if self._own else self._page.link.read(name, [], parsed, written)
        )

    def set(self, name: List, trials: Sequence[Tuning]) -> None:
        if self._own:
            self._own[name][:] = latest(trials)
        else:
            self._page.link.set(**{name: written(trials)})

    def button(self, label: str, name: List, trials: Sequence[Tuning], **options: Any) -> None:
        """A button, labelled `button.<label>`, that sets one list."""
        words = self._page.text(f"button.{label}")
        key = f"{self._page.slug}.button.{label}"
        st.button(words, key, on_click=self.set, args=(name, trials), **options)

    def spent_looks(self, tuning: Tuning) -> list[Tuning]:
        """A new sample of an invented table has new rows. A learner's table has only the one."""
        return [each for each in self.get("looks") if self._own or each.seed == tuning.seed]

    def in_link(self) -> dict[str, str]:
        names: list[List] = [] if self._own else ["trials", "looks"]
        return {name: written(self.get(name)) for name in names}


def latest(trials: Sequence[Tuning]) -> list[Tuning]:
    """Each once, and not too many, so that an address stays short enough to pass on."""
    return list(dict.fromkeys(trials))[-MOST_LOGGED:]


def written(trials: Sequence[Tuning]) -> str:
    return "_".join("-".join(map(as_text, asdict(trial).values())) for trial in latest(trials))


def parsed(text: str) -> list[Tuning]:
    def trial(part: str) -> Tuning:
        given = dict(zip((field.name for field in fields(Tuning)), part.split("-"), strict=True))
        steps = {name: nearest_step(steps, given[name]) for name, steps in TRIAL_STEPS.items()}
        return Tuning(**steps, seed=parse_seed(given["seed"]))

    return latest([trial(part) for part in text.split("_")[-MOST_LOGGED:] if part])
