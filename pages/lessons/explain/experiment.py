"""LightGBM's receipts, effect curves, importances and out-of-fold probabilities.

With classes, the one that is sought becomes class 1. No row of the final test is read.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.metrics import precision_recall_fscore_support

from ensemble_core.algorithms.permutation import permutation_importance
from ensemble_core.algorithms.thresholds import Counts, confusion, found_in_top, rates
from ensemble_core.arrays import Bools, Floats, Ints, Targets
from ensemble_core.data.churn import true_effects
from ensemble_core.data.encoding import encoded
from ensemble_core.data.folds import Cases, Fold
from ensemble_core.ensembles.fold_scores import FoldData, fold_data
from ensemble_core.ensembles.importance import SHUFFLES, as_shares
from ensemble_core.libraries.lightgbm import LightGBMModel, least_leaf_rows
from ensemble_core.libraries.scikit_learn import linear_model
from ensemble_core.libraries.tuned_lightgbm import fit_tuned, tuning_folds
from ensemble_core.settings import Settings, Tuning
from pages.lessons.explain.effects import Effect, values_to_try

DEFAULTS = Settings(n_estimators=100, learning_rate=0.1, num_leaves=4, reg_lambda=1.0)
THRESHOLDS = (0.001, 0.002, 0.005, *(step / 100 for step in range(1, 100)))
CALLS = (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
TARGET_RECALL = 0.6
TARGET_PRECISION = 0.2
SHOWN_ROWS = 40
AVERAGED_ROWS = 400
SHOWN_COLUMNS = 10
SHUFFLED_AT_ONCE = 4
QUICK_WORK = 30_000_000  # cells × trees × leaves: about a second


class Model(NamedTuple):
    """One fold's model. Its scores are log-odds, or in the target's own units."""

    fitted: LightGBMModel
    prepared: FoldData
    fold: Fold
    order: Ints  # its held-out rows, shuffled, so that the first few are a fair sample

    def scores(self, X: Floats) -> Floats:
        raw: Floats = self.fitted.estimator.predict(X, raw_score=True)
        return self.prepared.centre + self.prepared.unit * raw


@dataclass(frozen=True)
class OutOfFold:
    """Each row's probability, from a model that did not learn from it."""

    p: Floats
    actual: Bools
    weights: Floats

    @property
    def share(self) -> float:
        return float(np.average(self.actual, weights=self.weights))

    def counts(self, at: float) -> Counts:
        return confusion(self.p, self.actual, at, self.weights)

    def found_in_top(self, n: int) -> int:
        return found_in_top(self.p, self.actual, n, self.weights)

    def curve(self, name: str) -> Floats:
        """One rate, at each of the thresholds."""
        return np.array([rates(self.counts(at))[name] for at in THRESHOLDS])


@dataclass(frozen=True)
class Explanation:
    rows: pd.DataFrame  # the few held-out rows that can be picked
    actual: Targets
    receipts: Floats  # [row, column], and last the base value
    scores: Floats  # as the library predicts them
    importances: dict[str, Floats]  # shares, by measure
    agreeing: float  # the share of rows whose largest contribution is the leading column's
    effects: dict[int, Effect]  # of the leading columns that vary
    out_of_fold: OutOfFold | None
    n_train: int
    n_held_out: int

    @property
    def leading(self) -> Ints:
        return leading_columns(self.importances["contribution"])


def leading_columns(sizes: Floats) -> Ints:
    return np.argsort(-sizes, kind="stable")[:SHOWN_COLUMNS]


def rarest_class(cases: Cases) -> int:
    """Of equally rare ones, the last."""
    rows = cases.final_fold.train
    n_classes = len(cases.class_names)
    sizes = np.bincount(cases.y[rows], cases.weights[rows], n_classes)
    return n_classes - 1 - int(sizes[::-1].argmin())


def with_class_as_one(cases: Cases, sought: int) -> Cases:
    return replace(cases, y=(cases.y == sought).astype(int), class_names=("0", "1"))


def scored_folds(cases: Cases, seed: int) -> list[Fold]:
    """Folds that share no test row. Where a fold was dropped, the last five span two repeats."""
    kept: list[Fold] = []
    for fold in reversed(tuning_folds(cases, seed)):
        if not any(np.isin(fold.test, other.test).any() for other in kept):
            kept.insert(0, fold)
    return kept


def tuning_for(cases: Cases, settings: Settings) -> Tuning:
    return Tuning(**asdict(settings), min_rows=least_leaf_rows(len(cases.final_fold.train)))


def is_quick(cases: Cases, tuning: Tuning) -> bool:
    n_rows = len(cases.final_fold.train)
    n_columns = cases.features.shape[1]
    leaves = min(tuning.num_leaves or n_rows, n_rows // tuning.min_rows)
    # Even a few small trees need the table sorted into bins, once for each fold.
    return n_rows * max(n_columns, 8) * max(tuning.n_estimators * leaves, 400) <= QUICK_WORK


def fit_fold(cases: Cases, tuning: Tuning, at: int) -> Model:
    fold = scored_folds(cases, tuning.seed)[at]
    prepared = fold_data(cases, fold, tuning)
    order = np.random.default_rng(tuning.seed).permutation(len(fold.test))
    return Model(fit_tuned(prepared.data, tuning), prepared, fold, order)


def held_out_scores(cases: Cases, tuning: Tuning, at: int) -> Floats:
    model = fit_fold(cases, tuning, at)
    return model.scores(model.prepared.data.test.X)


def receipts_from(model: Model, first: int) -> Floats:
    data, _, unit, centre = model.prepared
    X = data.test.X[model.order[first : first + SHOWN_ROWS]]
    receipts = unit * model.fitted.contributions(X)[:, 0]
    receipts[:, -1] += centre
    return receipts


def loss_rises(model: Model, columns: tuple[int, ...], seed: int) -> Floats:
    """In log-loss or squared error. An error rate would hardly notice a rare class."""
    data, _, unit, centre = model.prepared
    X, y = data.test

    def loss(chosen_columns: Floats) -> float:
        table = X.copy()
        table[:, list(columns)] = chosen_columns
        f = model.scores(table)
        each = np.logaddexp(0, f) - y * f if data.n_classes else ((f - centre) / unit - y) ** 2
        return float(each.mean())

    rng = np.random.default_rng([seed, *columns])
    groups = np.arange(len(columns))
    return permutation_importance(loss, X[:, list(columns)], groups, SHUFFLES, rng)


def effect_of(cases: Cases, model: Model, column: int) -> Effect | None:
    """Each shown row's score, with this one cell set to one value after another."""
    data = model.prepared.data
    seen = cases.features.iloc[model.fold.train, column]
    values = values_to_try(seen)
    if len(values) < 2:
        return None
    grid = [data.train.X[(seen == value).argmax(), column] for value in values]
    X = data.test.X[model.order[:SHOWN_ROWS]]
    tables = np.repeat(X[:, None], len(grid) + 1, axis=1)
    tables[:, :, column] = [*grid, np.nan]
    scores = model.scores(tables.reshape(-1, X.shape[1])).reshape(len(X), -1)
    blank = float(scores[:, -1].mean()) if seen.hasnans else None
    return Effect(values, scores[:, :-1], blank)


def explained(
    cases: Cases,
    tuning: Tuning,
    report: Callable[[float], Any] = lambda done: None,
) -> Explanation:
    """All that the page shows, so that a row or a threshold refits nothing.

    `report` hears the share that is done, after each piece of the work.
    """

    def each(function: Callable[..., Any], calls: list[Any], start: float, end: float) -> list[Any]:
        results = []
        for done, arguments in enumerate(calls, start=1):
            results.append(function(*arguments))
            report(start + (end - start) * done / len(calls))
        return results

    (model,) = each(fit_fold, [(cases, tuning, -1)], 0, 0.1)  # under a split in time, the latest
    held_out = model.scores(model.prepared.data.test.X)
    out_of_fold = None
    if cases.class_names:
        folds = scored_folds(cases, tuning.seed)
        others = [(cases, tuning, at) for at in range(len(folds) - 1)]
        p = expit(np.concatenate([*each(held_out_scores, others, 0.1, 0.5), held_out]))
        rows = np.concatenate([fold.test for fold in folds])
        out_of_fold = OutOfFold(p, cases.y[rows] == 1, cases.weights[rows])

    firsts = range(0, min(len(held_out), AVERAGED_ROWS), SHOWN_ROWS)
    receipts = np.vstack(each(receipts_from, [(model, first) for first in firsts], 0.5, 0.8))
    sizes = np.abs(receipts[:, :-1])

    gains = model.fitted.estimator.booster_.feature_importance("gain")
    used = np.flatnonzero(gains).tolist()
    rises = np.zeros(len(gains))
    batches = [
        (model, tuple(used[first : first + SHUFFLED_AT_ONCE]), tuning.seed)
        for first in range(0, len(used), SHUFFLED_AT_ONCE)
    ]
    rises[used] = [rise for batch in each(loss_rises, batches, 0.8, 0.95) for rise in batch]

    leading = leading_columns(sizes.mean(axis=0)).tolist()
    effects = each(effect_of, [(cases, model, column) for column in leading], 0.95, 0.99)
    shown = model.order[:SHOWN_ROWS]
    amounts = {"gain": gains, "permutation": rises.clip(min=0), "contribution": sizes.mean(axis=0)}
    return Explanation(
        cases.features.iloc[model.fold.test[shown]],
        cases.y[model.fold.test[shown]],
        receipts[:SHOWN_ROWS],
        held_out[shown],
        {name: as_shares(values) for name, values in amounts.items()},
        float(np.mean(sizes.argmax(axis=1) == leading[0])),
        {column: effect for column, effect in zip(leading, effects, strict=True) if effect},
        out_of_fold,
        len(model.fold.train),
        len(held_out),
    )


def logistic_chances(cases: Cases, seed: int) -> Floats:
    """Another method's out-of-fold probabilities, for the same rows in the same order."""
    folds = (encoded(cases, fold)[0] for fold in scored_folds(cases, seed))
    model = DEFAULTS.build(linear_model, 2)
    return np.concatenate([model.fit(*d.train).predict_proba(d.test.X)[:, 1] for d in folds])


def by_method_and_threshold(scored: OutOfFold, other: Floats) -> Floats:
    """Balanced accuracy: a row for each method, at 0.5 and then at the class's share."""
    counts = [
        [confusion(p, scored.actual, at, scored.weights) for at in (0.5, scored.share)]
        for p in (scored.p, other)
    ]
    return np.round([[rates(each)["balanced_accuracy"] for each in row] for row in counts], 3)


def true_curve(explanation: Explanation, column: int) -> Floats:
    """On the churn table. Only its shape is known, so it is raised to the mean curve's level."""
    effect = explanation.effects[column]
    name = explanation.rows.columns[column]
    rows = explanation.rows.iloc[[0] * len(effect.values)].reset_index(drop=True)
    truth: Floats = true_effects(rows.assign(**{name: effect.values}))[name].to_numpy(float)
    return truth - truth.mean() + effect.curves.mean()


def rate_figures(counts: Counts) -> dict[str, str]:
    return {name: "–" if np.isnan(rate) else f"{rate:.3f}" for name, rate in rates(counts).items()}


def library_rates(out_of_fold: OutOfFold, at: float) -> dict[str, float]:
    precision, recall, *_ = precision_recall_fscore_support(
        out_of_fold.actual,
        out_of_fold.p >= at,
        average="binary",
        sample_weight=out_of_fold.weights,
        zero_division=np.nan,
    )
    return {"recall": recall, "precision": precision}
