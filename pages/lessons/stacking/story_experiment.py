"""What the story shows: three members on the twelve customers, and their stack on 350.

All three answer with a probability, so that their columns and their weights can be compared.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.base import clone
from sklearn.ensemble import StackingClassifier

from ensemble_core.algorithms.stacking import member_scores
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.twelve import CORNERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import TILE_CELLS, Window
from ensemble_core.libraries.scikit_learn import linear_model, meta_model, tree_model
from pages.lessons.stacking.experiment import (
    DEFAULTS,
    FOLDS,
    Stack,
    class_probability,
    memoriser,
    scores_of,
    stack,
)

MEMBERS = ("linear", "tree", "neighbour")
WINDOW = Window(*CORNERS)
# Distances as they look in the picture. In the table's own units, days would drown out visits.
PLACES = ON_A_PLANE.X / WINDOW.high
PLANE = WINDOW.points(TILE_CELLS) / WINDOW.high
SMALL_FOLDS = 3
FOLD_OF = np.repeat(np.arange(SMALL_FOLDS), len(PLACES) // SMALL_FOLDS)
SMALL_TREE = 2  # leaves


def three_models(num_leaves: int) -> dict[str, Any]:
    models = (
        linear_model(2, DEFAULTS.reg_lambda),
        tree_model(2, num_leaves, DEFAULTS.seed),
        memoriser(),
    )
    return dict(zip(MEMBERS, models, strict=True))


def as_regions(probabilities: Floats) -> Floats:
    return (2 * probabilities - 1).astype(np.float32)


def small_tables() -> dict[str, Floats]:
    """The twelve's "train" and "out_of_fold" tables, with a column for each member."""

    def fit(model: Any, X: Floats, y: Floats) -> Any:
        return partial(class_probability, clone(model).fit(X, y))

    folds = [
        (np.flatnonzero(k != FOLD_OF), np.flatnonzero(k == FOLD_OF)) for k in range(SMALL_FOLDS)
    ]
    columns = [
        member_scores(partial(fit, model), PLACES, ON_A_PLANE.y, folds, {})
        for model in three_models(SMALL_TREE).values()
    ]
    return {name: np.column_stack([column[name] for column in columns]) for name in columns[0]}


def regions_without(member: str, hidden: tuple[int, ...]) -> Floats:
    """Of a member that learns from the twelve, all but these."""
    X, y = (np.delete(each, list(hidden), axis=0) for each in (PLACES, ON_A_PLANE.y))
    return as_regions(class_probability(three_models(SMALL_TREE)[member].fit(X, y), PLANE))


def nearest_others() -> Ints:
    """For each of the twelve, the customer whom 1-NN copies once they themselves are hidden."""
    return memoriser().fit(PLACES, ON_A_PLANE.y).kneighbors(return_distance=False)[:, 0]


class Shop(NamedTuple):
    regions: list[Floats]  # of each member
    accuracies: Floats  # of each member, on the fresh rows
    vote_accuracy: float  # of their soft vote, on the same
    honest: Stack
    leaky: Stack


def shop(data: Dataset, num_leaves: int) -> Shop:
    models = three_models(num_leaves).values()
    members = [scores_of(data, model, class_probability, TILE_CELLS) for model in models]
    fresh = np.array([member["fresh"] for member in members])
    truth = data.splits["fresh"].y
    return Shop(
        regions=[as_regions(member["grid"]) for member in members],
        accuracies=np.mean((fresh > 0.5) == truth, axis=1),
        vote_accuracy=float(np.mean((fresh.mean(axis=0) > 0.5) == truth)),
        honest=stack(data, *members, leak=False),
        leaky=stack(data, *members, leak=True),
    )


def stack_regions(stacked: Stack) -> Floats:
    return as_regions(expit(stacked.intercept + stacked.grid_scores @ stacked.weights))


def library_stack(data: Dataset, num_leaves: int) -> tuple[Floats, Floats]:
    """StackingClassifier's weights and test probabilities."""
    members = list(three_models(num_leaves).items())
    model = StackingClassifier(members, meta_model(2), cv=FOLDS).fit(*data.train)
    return model.final_estimator_.coef_[0], class_probability(model, data.test.X)
