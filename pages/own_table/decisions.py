"""The learner's one model, and all that they have settled about it. It belongs to their table."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ensemble_core.ensembles.fold_scores import Recipe, Threshold
from ensemble_core.settings import Settings, Tuning
from ensemble_core.tables.dependence import Split
from ensemble_core.tables.preparing import Goal
from pages.own_table.contenders import DEFAULTS, TUNED, recipe_for
from pages.own_table.uploads import Upload
from pages.runtime.visits import current_visit

FIRST_METHOD = "lightgbm"  # for a learner who has not compared any yet


class KeptThreshold(NamedTuple):
    threshold: Threshold
    goal: Goal  # the columns and the split under which it was chosen


@dataclass
class Decisions:
    n_classes: int
    method: str = FIRST_METHOD
    is_chosen: bool = False  # by the learner, so that a comparison no longer proposes another
    sliders: Settings = DEFAULTS
    tuning: Tuning | None = None  # early stopping may take up to its `n_estimators` rounds
    # A threshold suits only the probabilities that it was chosen on, so each model has its own.
    thresholds: dict[Recipe, KeptThreshold] = field(default_factory=dict)
    trials: list[Tuning] = field(default_factory=list)  # the log of `tuning`
    looks: dict[Split, list[Tuning]] = field(default_factory=dict)  # at each split's inner test

    @property
    def without_threshold(self) -> Recipe:
        return recipe_for(self.method, self.sliders, self.n_classes, self.tuning, None)

    @property
    def recipe(self) -> Recipe:
        kept = self.thresholds.get(self.without_threshold)
        return replace(self.without_threshold, threshold=kept.threshold if kept else None)

    def choose(self, method: str) -> None:
        self.method = method
        self.is_chosen = True

    def keep_tuning(self, tuning: Tuning | None) -> None:
        self.tuning = tuning
        if tuning:
            self.choose(TUNED)
        elif self.method == TUNED:
            self.method = FIRST_METHOD
            self.is_chosen = False

    def keep_threshold(self, threshold: Threshold | None, goal: Goal) -> None:
        self.thresholds.pop(self.without_threshold, None)
        if threshold:
            self.thresholds[self.without_threshold] = KeptThreshold(threshold, goal)
            self.is_chosen = True


def all_decisions() -> dict[tuple[object, ...], Decisions]:
    made: dict[tuple[object, ...], Decisions] = current_visit().state.setdefault("decisions", {})
    return made


def decisions(upload: Upload) -> Decisions:
    """Another file, another target or other classes need a model of their own."""
    assert upload.cases
    classes = upload.cases.class_names
    key = upload.digest, upload.reading.sheet, upload.choices.target, classes
    return all_decisions().setdefault(key, Decisions(len(classes)))
