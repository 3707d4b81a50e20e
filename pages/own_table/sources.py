"""The menu of tables: built-in ones, and the learner's own once there is one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ensemble_core.data.churn import CHURN, churn
from ensemble_core.data.datasets import SOURCES, Dataset, built_in
from ensemble_core.data.dependent import DEPENDENT
from ensemble_core.data.drawn import DRAWN, drawn_rows
from ensemble_core.data.encoding import (
    cases_of,
    coded_width,
    lesson_dataset,
    lesson_size,
    one_against_rest,
)
from ensemble_core.data.folds import Cases
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.settings import Settings
from ensemble_core.tables.preparing import OWN
from pages.own_table.parquet import rows_as_parquet
from pages.own_table.uploads import Upload, own_table
from pages.ui.page import Page


class TableId(NamedTuple):
    """What decides a table's test rows."""

    name: str
    noise: float  # of a generated table
    goal: Hashable


@dataclass(frozen=True)
class DataChoice:
    page: Page
    name: str
    split: str = "random"  # of a built-in table whose rows are not independent

    @property
    def upload(self) -> Upload | None:
        return own_table().in_use if self.name == OWN else None

    @property
    def n_classes(self) -> int:
        if self.upload:
            return len(self.cases(0.0).class_names)
        if self.name in (CHURN, DRAWN):
            return 2
        return (DEPENDENT.get(self.name) or SOURCES[self.name]).n_classes

    @property
    def usual_noise(self) -> float:
        if self.name in SOURCES:
            return SOURCES[self.name].usual_noise
        return 0.0 if self.upload or self.name == DRAWN else USUAL_NOISE

    @property
    def notes(self) -> dict[str, str]:
        """What the noise slider does to this table."""
        kind = "generated" if self.usual_noise else "labels" if self.n_classes else "target"
        return {"noise": self.page.text(f"noise.{kind}")}

    def dataset(self, settings: Settings) -> Dataset:
        if self.upload:
            return self.page.run(lesson_dataset, self.cases(0.0), settings.noise, settings.seed)
        if self.name == DRAWN:
            return self.page.run(drawn_rows, self.page.drawing, settings.noise, settings.seed)
        return self.page.run(built_in, self.name, settings.noise, settings.seed)

    def cases(self, noise: float, seed: int = 42) -> Cases:
        """For cross-validation. A comparison leaves the seed alone, so that its test rows stay."""
        if self.upload:
            return self.upload.cases_for(self.page.runs)
        if self.name == CHURN:
            return self.page.run(churn, noise, seed)
        if self.name in DEPENDENT:
            return self.page.run(DEPENDENT[self.name].make, noise, self.split)
        data = self.page.run(built_in, self.name, noise if self.usual_noise else 0.0, seed)
        return self.page.run(cases_of, data)

    def for_script(self, settings: Settings) -> dict[str, Any]:
        """What a script needs to make this table's rows. It adds the noise itself."""
        given: dict[str, Any] = {"data": self.name, "n_classes": self.n_classes}
        if self.upload:
            given["parquet"] = partial(rows_as_parquet, self.cases(0.0), settings.seed)
        return given

    def table_id(self, noise: float) -> TableId:
        if upload := self.upload:
            return TableId(upload.digest, 0.0, (upload.choices.target, upload.choices.split))
        return TableId(self.name, noise if self.usual_noise else 0.0, self.split)

    def explain(self, data: Dataset | None = None) -> None:
        """What a learner should know when their own table is in use, or was meant to be."""
        if self.upload:
            self.page.caption("own.not_in_link")
            if data:
                how = self.page.text(f"own.split.{self.upload.choices.split.kind}")
                self.page.caption(
                    "own.rows", train=len(data.train.y), test=len(data.test.y), how=how
                )
                self.page.caption("own.held_back", held=self.cases(0.0).is_test.sum())
                _, most = lesson_size(self.n_classes)
                if coded_width(self.cases(0.0).features, self.n_classes) > most:
                    self.page.caption("own.columns", most=most)
        elif self.page.link.stored.get("data") == OWN:
            self.page.notice("own.absent")


def choose_data(
    page: Page,
    names: Sequence[str],
    default: str,
    resets: Sequence[str] = ("noise",),
    **options: Any,
) -> DataChoice:
    offered = [*names, OWN] if own_table().in_use else names
    return DataChoice(page, page.controls.menu("data", offered, default, resets, **options))


def choose_class(page: Page, names: Sequence[str]) -> int:
    """For a method that tells two classes apart: which of many stands against the rest."""
    return page.controls.menu(
        "class", range(len(names)), 0, format_func=names.__getitem__, width=300
    )


def at_most_two_classes(page: Page, data: Dataset) -> Dataset:
    if data.n_classes <= 2:
        return data
    return page.run(one_against_rest, data, choose_class(page, page.class_names(data)))
