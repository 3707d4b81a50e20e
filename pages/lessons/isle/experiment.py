"""ISLE on any table of numbers or two classes: grow trees, then let the lasso choose."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.isle import grow_trees, plain_weights, row_draws, tree_outputs
from ensemble_core.arrays import Floats, Ints
from ensemble_core.by_hand.isle import lasso_stage
from ensemble_core.data.datasets import Dataset, built_in, signed
from ensemble_core.data.recipes import USUAL_NOISE, Rows
from ensemble_core.ensembles.scores import error_of
from ensemble_core.settings import Settings, tree_size

DEFAULTS = Settings(n_estimators=200, learning_rate=0.0, num_leaves=6)
NUS = (0.0, 0.01, 0.03, 0.1, 0.3, 1.0)
PENALTIES = (0.0, 0.001, 0.003, 0.006, 0.01, 0.02, 0.03, 0.06, 0.1, 0.3, 1.0)  # 0 skips the lasso
COLUMN_SHARES = {"all": 1.0, "half": 0.5}
VALIDATION_SHARE = 0.2
RUNAWAY = 5  # a running model that misses by this many standard deviations of y has blown up
LASSO_TOLERANCE = 1e-3  # of the variance of y; near-copies of a tree make finer answers very slow
SAME_WITHIN = 0.03
COMPARED_TREES = 5
TARGET_TREES = 40
TARGET_ETA = 0.5
TARGET_NU = 0.1


def coded(rows: Rows, n_classes: int) -> Rows:
    """Two classes become ±1, so that one squared error serves both kinds of table."""
    return Rows(rows.X, signed(rows.y, n_classes))


def validation_rows(n_rows: int, seed: int) -> Ints:
    """The training rows that are kept from the trees and the lasso, to choose λ."""
    return np.random.default_rng(seed).permutation(n_rows)[: round(VALIDATION_SHARE * n_rows)]


@dataclass(frozen=True)
class Grown:
    """Stage one, as each tree's answer for each row of each split."""

    n_classes: int
    start: float
    nu: float
    rows_a_tree: int
    outputs: dict[str, Floats]
    targets: dict[str, Floats]
    judge: str  # the split that scores the result: fresh rows if there are any, or else test rows

    def count(self, n_trees: int) -> int:
        """Fewer than were asked for, if the running model blew up."""
        return min(n_trees, int(self.outputs["train"].shape[1]))

    def error(self, scores: Floats, split: str) -> Floats:
        predicted = np.where(scores > 0, 1.0, -1.0) if self.n_classes else scores
        return error_of(predicted, self.targets[split], self.n_classes)

    def errors_by_round(self, split: str) -> Floats:
        sums = np.cumsum(self.outputs[split].T, axis=0)
        weight = self.nu or 1 / np.arange(1, len(sums) + 1)[:, None]
        return self.error(self.start + weight * sums, split)


def trees_to_keep(outputs: Floats, y: Floats, nu: float) -> int:
    """All of them, unless the running model blows up, which a large ν with a small η can do."""
    running = y.mean() + nu * np.cumsum(outputs.T, axis=0)
    blown_up = np.abs(running - y).mean(axis=1) > RUNAWAY * (y.std() or 1.0)
    return int(blown_up.argmax()) + 1 if blown_up.any() else len(running)


def grow_stage(data: Dataset, settings: Settings, eta: float, columns: str) -> Grown:
    X, y = coded(data.train, data.n_classes)
    aside = np.isin(np.arange(len(y)), validation_rows(len(y), settings.seed))
    judge = "test" if data.fresh is None else "fresh"
    train = Rows(X[~aside], y[~aside])
    splits = {
        "train": train,
        "validation": Rows(X[aside], y[aside]),
        judge: coded(data.splits[judge], data.n_classes),
    }
    nu = settings.learning_rate
    draws = list(row_draws(len(train.y), settings.n_estimators, eta, settings.seed))
    start = float(train.y.mean())
    size = tree_size(settings.num_leaves)
    trees = grow_trees(*train, draws, nu, **size, max_features=COLUMN_SHARES[columns])
    # In one call, since a tree takes longer to check its rows than to answer them.
    answers = tree_outputs(trees, np.vstack([rows.X for rows in splits.values()]))
    starts = np.cumsum([len(rows.y) for rows in splits.values()])[:-1]
    outputs = dict(zip(splits, np.split(answers, starts), strict=True))

    count = trees_to_keep(outputs["train"], train.y, nu)
    return Grown(
        data.n_classes,
        start,
        nu,
        int(draws[0][0].sum()),
        {name: answers[:, :count] for name, answers in outputs.items()},
        {name: rows.y for name, rows in splits.items()},
        judge,
    )


@dataclass(frozen=True)
class Pruned:
    """Stage two, with an entry for each of PENALTIES. The first is the ensemble as it was grown."""

    weights: Floats
    misfit: Floats  # half of the mean squared training error, over the variance of y
    errors: dict[str, Floats]
    by_round: dict[str, Floats]  # before the lasso

    @property
    def kept(self) -> Ints:
        return np.asarray(np.count_nonzero(self.weights, axis=1))

    @property
    def chosen(self) -> int:
        """The lasso with the least validation error, and the largest λ of a tie."""
        return len(PENALTIES) - 1 - int(self.errors["validation"][:0:-1].argmin())

    def change(self, split: str) -> str:
        """What the chosen lasso does to the error."""
        before, after = self.errors[split][[0, self.chosen]]
        if abs(after - before) <= SAME_WITHIN * before:
            return "same"
        return "falls" if after < before else "rises"


def prune_stage(grown: Grown, n_trees: int) -> Pruned:
    """The whole path at once, so that a move of λ only looks up its entry."""
    count = grown.count(n_trees)
    y = grown.targets["train"]
    outputs = grown.outputs["train"][:, :count]
    fits = lasso_stage(outputs, y, PENALTIES[:0:-1], LASSO_TOLERANCE)[::-1]  # solved as λ falls
    weights = np.array([plain_weights(count, grown.nu), *(alphas for _, alphas in fits)])
    intercepts = np.array([grown.start, *(start for start, _ in fits)])
    scores = {
        split: intercepts[:, None] + weights @ answers[:, :count].T
        for split, answers in grown.outputs.items()
    }
    return Pruned(
        weights,
        np.mean((y - scores["train"]) ** 2, axis=1) / 2 / (y.var() or 1.0),
        {split: grown.error(scores[split], split) for split in scores},
        {split: grown.errors_by_round(split)[:count] for split in ("train", grown.judge)},
    )


def reason_for_change(grown: Grown, pruned: Pruned) -> str:
    """What in this run accounts for the chosen lasso's effect on the error."""
    change = pruned.change(grown.judge)
    count = pruned.weights.shape[1]
    if change != "falls":
        return change
    constant = np.full(len(grown.targets[grown.judge]), grown.start)
    if pruned.errors[grown.judge][0] > grown.error(constant, grown.judge):
        return "harmful"
    return "reweighted" if pruned.kept[pruned.chosen] == count else "pruned"


def target_error(seed: int) -> float:
    """A little above what few boosted trees reach on this sample, so that a win always exists."""
    settings = replace(DEFAULTS, learning_rate=TARGET_NU, seed=seed)
    grown = grow_stage(built_in("friedman", USUAL_NOISE, seed), settings, TARGET_ETA, "half")
    pruned = prune_stage(grown, settings.n_estimators)
    reached = pruned.errors["fresh"][pruned.kept <= TARGET_TREES].min()
    return float(np.ceil(20 * 1.02 * reached) / 20)


def written_error(error: float, n_classes: int) -> str:
    if n_classes:
        return f"{error:.1%}"
    return f"{error:.2f}" if error >= 1 else f"{error:.3g}"


def pruning_figures(grown: Grown, pruned: Pruned, penalty: float) -> dict[str, str]:
    at = PENALTIES.index(penalty)
    errors = pruned.errors[grown.judge]
    return {
        "kept": f"{pruned.kept[at]} / {pruned.weights.shape[1]}",
        "before": written_error(errors[0], grown.n_classes),
        "after": written_error(errors[at], grown.n_classes),
        "chosen": f"{PENALTIES[pruned.chosen]:g}",
    }


def library_corners(data: Dataset, seed: int) -> dict[str, tuple[Floats, Floats]]:
    """Our predictions for the training rows and scikit-learn's, given the same random draws."""
    X, y = coded(data.train, data.n_classes)
    small = DecisionTreeRegressor(max_depth=2)
    averages = {
        "bagging": (BaggingRegressor(small, COMPARED_TREES, random_state=seed), None),
        "forest": (
            RandomForestRegressor(COMPARED_TREES, max_depth=2, max_features=0.5, random_state=seed),
            0.5,
        ),
    }

    def ours(draws: Any, nu: float, column_share: float | None = None) -> Floats:
        trees = grow_trees(X, y, draws, nu, max_depth=2, max_features=column_share)
        return np.asarray(y.mean() + tree_outputs(trees, X) @ plain_weights(len(trees), nu))

    corners = {}
    for name, (library, column_share) in averages.items():
        library.fit(X, y - y.mean())
        draws = [
            (np.bincount(rows, minlength=len(y)), tree.random_state)
            for rows, tree in zip(library.estimators_samples_, library.estimators_, strict=True)
        ]
        corners[name] = ours(draws, 0.0, column_share), y.mean() + library.predict(X)
    boosted = GradientBoostingRegressor(n_estimators=COMPARED_TREES, max_depth=2, random_state=seed)
    every_row = row_draws(len(y), COMPARED_TREES, 1.0, seed)
    return corners | {"gbdt": (ours(every_row, 0.1), boosted.fit(X, y).predict(X))}
