"""Stacking by hand, honest and leaky, beside scikit-learn's.

Each member is fitted on its own, so a slider refits only the member that it belongs to.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import StackingClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier

from ensemble_core.algorithms.stacking import Scores, fit_stack, member_scores
from ensemble_core.arrays import Bools, Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.scores import written_scores
from ensemble_core.ensembles.surfaces import SAMPLED_CELLS, GridSurface, stack_surface, window_of
from ensemble_core.libraries.readers import average_of
from ensemble_core.libraries.scikit_learn import (
    forest_model,
    gbdt_model,
    linear_model,
    meta_model,
    svm_model,
)
from ensemble_core.settings import STEPS, Settings

DEFAULTS = Settings(n_estimators=20, num_leaves=16, reg_lambda=1.0)
FOLDS = 5
USUAL_FOREST = 120
# Each member is fitted FOLDS + 1 times, so the trees stop at the forest's usual size.
FOREST_SIZES = tuple(size for size in STEPS["n_estimators"] if size <= USUAL_FOREST)
CLEAR_GAP = 1.0  # in points of accuracy
SVM = 1  # its column
THIRD = 2  # the column of the member that memorises; the boosted one may follow it
NEUTRAL = (0.5, 0.0, 0.5, 0.5)  # where each member changes class: the SVM gives a signed distance


def folds_of(data: Dataset) -> list[tuple[Ints, Ints]]:
    """The other rows and the held-out rows of each fold, as scikit-learn makes them for cv=5."""
    return list(StratifiedKFold(FOLDS).split(*data.train))


def scores_of(
    data: Dataset, model: Any, score: Callable[[Any, Floats], Floats], cells: int = SAMPLED_CELLS
) -> Scores:
    """One member's scores: out of fold, on each split of the data, and on the picture's grid."""
    new_rows = {name: rows.X for name, rows in data.splits.items() if name != "train"}
    new_rows["grid"] = window_of(data).points(cells)
    return member_scores(
        lambda X, y: partial(score, clone(model).fit(X, y)), *data.train, folds_of(data), new_rows
    )


def class_probability(model: Any, X: Floats) -> Floats:
    return model.predict_proba(X)[:, 1]


def linear_scores(data: Dataset, reg_lambda: float) -> Scores:
    return scores_of(
        data, Settings(reg_lambda=reg_lambda).build(linear_model, 2), class_probability
    )


def svm_scores(data: Dataset) -> Scores:
    return scores_of(data, svm_model(2), lambda model, X: model.decision_function(X))


def memoriser() -> Any:
    """It answers with the class of the nearest training row."""
    return KNeighborsClassifier(n_neighbors=1)


def neighbour_scores(data: Dataset) -> Scores:
    return scores_of(data, memoriser(), class_probability)


def forest_scores(data: Dataset, num_leaves: int | None, seed: int) -> Scores:
    """A column for each of FOREST_SIZES: a smaller forest is the first trees of the largest."""

    def by_size(forest: Any, X: Floats) -> Floats:
        leads = average_of(forest.estimators_, 2).staged_scores(X, FOREST_SIZES)
        return (np.column_stack(list(leads)) + 1) / 2

    settings = Settings(n_estimators=FOREST_SIZES[-1], num_leaves=num_leaves, seed=seed)
    return scores_of(data, settings.build(forest_model, 2), by_size)


def boosted_scores(
    data: Dataset, n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> Scores:
    settings = Settings(
        n_estimators=n_estimators, learning_rate=learning_rate, num_leaves=num_leaves, seed=seed
    )
    return scores_of(data, settings.build(gbdt_model, 2), class_probability)


def first_trees(forest: Scores, n_estimators: int) -> Scores:
    return {name: scores[:, FOREST_SIZES.index(n_estimators)] for name, scores in forest.items()}


@dataclass(frozen=True)
class Stack:
    table: Floats  # what the meta-model learnt from: a row for each training row
    weights: Floats
    intercept: float
    test_scores: Floats  # the refitted members' scores for the test rows
    test_probabilities: Floats
    errors: dict[str, float]
    grid_scores: Floats  # the members' scores over the plane

    def surface(self, names: Sequence[str]) -> GridSurface:
        return stack_surface(names, self.grid_scores * self.weights, self.intercept)


def stack(data: Dataset, *members: Scores, leak: bool) -> Stack:
    meta, tables = fit_stack(list(members), data.train.y, meta_model(2).fit, leak)
    return Stack(
        table=tables["train" if leak else "out_of_fold"],
        weights=meta.coef_[0],
        intercept=float(meta.intercept_[0]),
        test_scores=tables["test"],
        test_probabilities=class_probability(meta, tables["test"]),
        errors={
            name: float(np.mean(meta.predict(tables[name]) != rows.y))
            for name, rows in data.splits.items()
        },
        grid_scores=tables["grid"],
    )


def stack_figures(stacked: Stack) -> dict[str, str]:
    return written_scores(stacked.errors, 2) | {"third_weight": f"{stacked.weights[THIRD]:z.2f}"}


def points(accuracy: float, other: float) -> float:
    """The difference of two accuracies as they are printed, so that a learner can check it."""
    return round(100 * (round(accuracy, 3) - round(other, 3)), 1)


def standing(lead: float) -> str:
    return "ahead" if lead >= CLEAR_GAP else "behind" if lead <= -CLEAR_GAP else "level"


def says_class_one(table: Floats) -> Bools:
    return table > NEUTRAL[: table.shape[-1]]


def member_accuracies(data: Dataset, *members: Scores) -> dict[str, Floats]:
    """Each member's own accuracy on rows that it learnt from, out of fold, and on fresh rows."""
    accuracies = {}
    for name, split in (("train", "train"), ("out_of_fold", "train"), ("fresh", "fresh")):
        answers = says_class_one(np.column_stack([member[name] for member in members]))
        accuracies[name] = np.mean(answers == data.splits[split].y[:, None], axis=0)
    return accuracies


def shown_rows(data: Dataset, third: Scores) -> Ints:
    """Two rows of each fold: its first, and the third member's worst among the rest."""
    miss = np.abs(third["out_of_fold"] - data.train.y)
    by_fold = [held_out for _, held_out in folds_of(data)]
    return np.array([(rows[0], rows[1:][miss[rows[1:]].argmax()]) for rows in by_fold])


def library_stacks(
    data: Dataset, settings: Settings, third: str, has_boosted: bool = False
) -> dict[bool, tuple[Floats, Floats]]:
    """StackingClassifier's weights and test probabilities, without and with the leak."""
    members = {
        "linear": settings.build(linear_model, 2),
        "svm": svm_model(2),
        "third": settings.build(forest_model, 2) if third == "forest" else memoriser(),
    }
    if has_boosted:
        members["boosted"] = settings.build(gbdt_model, 2)
    meta = meta_model(2)
    honest = StackingClassifier(list(members.items()), meta, cv=FOLDS).fit(*data.train)
    refitted = list(honest.named_estimators_.items())
    leaky = StackingClassifier(refitted, meta, cv="prefit").fit(*data.train)
    return {
        leak: (model.final_estimator_.coef_[0], class_probability(model, data.test.X))
        for leak, model in ((False, honest), (True, leaky))
    }
