"""Bagging and pasting: which rows each tree drew, and what the left-out rows can tell."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import RandomState

from ensemble_core.algorithms.bagging import answers_of, bagging
from ensemble_core.algorithms.out_of_bag import out_of_bag_errors
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.scores import error_of, written_scores
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.libraries.readers import average_of
from ensemble_core.libraries.scikit_learn import bagging_model, tree_model
from ensemble_core.settings import Settings

BAG_SIZES = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)
SEED_LIMIT = 2**31 - 1


@dataclass(frozen=True)
class Bagged:
    """Entry k - 1 of each array belongs to tree k, or to the vote of the first k trees."""

    counts: Ints  # [tree, row]: how often the tree drew that training row
    answers: Floats  # [tree, row]: P(class 1) - P(class 0)
    labels: Ints
    oob_errors: Floats  # NaN while no row has a jury
    errors: dict[str, Floats]
    surface: Surface

    @property
    def draws(self) -> int:
        return int(self.counts[0].sum())

    @property
    def has_juries(self) -> bool:
        return bool((self.counts == 0).any())

    def left_out_shares(self, n_trees: int) -> Floats:
        return np.mean(self.counts[:n_trees] == 0, axis=1)

    def unused_rows(self, n_trees: int) -> int:
        return int(np.all(self.counts[:n_trees] == 0, axis=0).sum())

    def coverage(self, n_trees: int) -> float:
        """The share of rows that have a jury."""
        return float(np.any(self.counts[:n_trees] == 0, axis=0).mean())

    def trees_to_cover(self) -> int | None:
        """The fewest trees that give every row a jury."""
        left_out = self.counts == 0
        return int(left_out.argmax(axis=0).max()) + 1 if left_out.any(axis=0).all() else None

    def mistakes(self) -> Ints:
        """[tree, row]: 1 where a tree left the row out and gets it wrong."""
        return ((self.counts == 0) & ((self.answers > 0) != self.labels)).astype(int)

    def lone_juror_error(self, n_trees: int) -> float:
        """How often one tree, without the others, is wrong about a row that it left out."""
        return float(self.mistakes()[:n_trees].sum() / np.sum(self.counts[:n_trees] == 0))

    def jury_probabilities(self, row: int, n_trees: int) -> Floats:
        """The probability of the row's true class, from each tree that left it out."""
        answers = self.answers[:n_trees, row][self.counts[:n_trees, row] == 0]
        return (1 + answers * (2 * self.labels[row] - 1)) / 2


def bag_trees(
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    num_leaves: int | None,
    seed: int,
    bag_size: float,
    replace: bool,
) -> tuple[list[Any], np.ndarray]:
    """The bags and the trees get the seeds that BaggingClassifier would give them."""

    def fit_tree(counts: np.ndarray, bag_seed: int) -> Any:
        tree = tree_model(2, num_leaves, RandomState(bag_seed).randint(SEED_LIMIT))
        return tree.fit(X, y, sample_weight=counts)

    seeds = RandomState(seed).randint(SEED_LIMIT, size=n_estimators)
    return bagging(fit_tree, len(y), int(bag_size * len(y)), replace, seeds)


def bagged(data: Dataset, settings: Settings, replace: bool, bag_size: float) -> Bagged:
    X, y = data.train
    trees, counts = settings.build(bag_trees, X, y, bag_size=bag_size, replace=replace)
    vote = average_of(trees, 2)
    answers = answers_of(trees, X)
    labels = y.astype(int)
    sizes = range(1, len(counts) + 1)
    return Bagged(
        counts=counts.astype(np.int16),
        answers=answers,
        labels=labels,
        oob_errors=out_of_bag_errors(counts, answers, labels),
        errors={
            name: error_of(vote.staged(rows.X, sizes), rows.y, 2)
            for name, rows in data.splits.items()
            if name != "train"
        },
        surface=surface_of(vote, data),
    )


def one_tree_error(data: Dataset, settings: Settings) -> float:
    """On fresh rows, for a tree that learned from every training row."""
    X, y = data.splits["fresh"]
    return float(error_of(settings.build(tree_model, 2).fit(*data.train).predict(X), y, 2))


def library_oob_score(data: Dataset, settings: Settings, bag_size: float) -> float:
    """scikit-learn's `oob_score_`. Ask only with enough trees to give every row a jury."""
    model = settings.build(bagging_model, 2, bag_size=bag_size).set_params(oob_score=True)
    return float(model.fit(*data.train).oob_score_)


def bagging_figures(run: Bagged, n_trees: int, one_tree: float) -> dict[str, str]:
    oob = f"{1 - run.oob_errors[n_trees - 1]:.3f}" if run.has_juries else "–"
    errors = {name: run.errors[name][n_trees - 1] for name in ("fresh", "test")}
    return {
        "oob_accuracy": oob,
        **written_scores(errors | {"one_tree": one_tree}, 2),
        "coverage": f"{run.coverage(n_trees):.1%}",
    }
