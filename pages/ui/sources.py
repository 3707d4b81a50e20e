"""The menu of tables: built-in ones, and the learner's own once there is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ensemble_core.datasets import SOURCES, Dataset
from ensemble_core.problems import OWN, Problem, own_dataset, problem_of
from ensemble_core.settings import Settings
from pages.ui import uploads
from pages.ui.page import Page


@dataclass(frozen=True)
class DataChoice:
    page: Page
    name: str

    @property
    def n_classes(self) -> int:
        return len(self._own().class_names) if self.name == OWN else SOURCES[self.name].n_classes

    @property
    def usual_noise(self) -> float:
        return 0.0 if self.name == OWN else SOURCES[self.name].usual_noise

    @property
    def notes(self) -> dict[str, str]:
        """What the noise slider does to this table."""
        kind = "generated" if self.usual_noise else "labels" if self.n_classes else "target"
        return {"noise": self.page.text(f"noise.{kind}")}

    def dataset(self, settings: Settings) -> Dataset:
        if self.name != OWN:
            return self.page.run(SOURCES[self.name].load, settings.noise, settings.seed)
        return self.page.run(own_dataset, self._own(), settings.noise, settings.seed)

    def problem(self, noise: float) -> Problem:
        """For cross-validation. The seed stays fixed, so that the test rows do."""
        if self.name == OWN:
            return self._own()
        data = self.page.run(SOURCES[self.name].load, noise if self.usual_noise else 0.0, 42)
        return self.page.run(problem_of, data)

    def explain(self, data: Dataset | None = None) -> None:
        """What a learner should know when their own table is in use, or was meant to be."""
        if self.name == OWN:
            self.page.caption("own.not_in_link")
            if data:
                self.page.caption("own.rows", train=len(data.train.y), test=len(data.test.y))
        elif self.page.link.stored.get("data") == OWN:
            self.page.notice("own.absent")

    def require_two_classes(self, method: str) -> None:
        if self.n_classes > 2:
            name = self.page.text(f"method.{method}")
            self.page.stop("two_classes_only", method=name, classes=self.n_classes)

    def _own(self) -> Problem:
        upload = uploads.in_use()
        assert upload
        self.page.keep_private()
        return upload.problem_for(self.page.recipe)


def choose_data(
    page: Page,
    names: Sequence[str],
    default: str,
    resets: Sequence[str] = ("noise",),
    **options: Any,
) -> DataChoice:
    offered = [*names, OWN] if uploads.in_use() else names
    return DataChoice(page, page.controls.menu("data", offered, default, resets, **options))
