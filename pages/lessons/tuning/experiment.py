"""Trials of LightGBM's settings, why the best of them flatters, and the closing verdict.

Every function that takes `cases` expects what `inner_cases` returns.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.early_stopping import until_stopped
from ensemble_core.algorithms.paired_gain import paired_gain
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.churn import subscribers
from ensemble_core.data.datasets import FRESH_ROWS, FRESH_SEED_OFFSET
from ensemble_core.data.encoding import numbered
from ensemble_core.data.folds import Cases, periods, with_inner_test
from ensemble_core.ensembles.fold_scores import fold_data
from ensemble_core.libraries.lightgbm import least_leaf_rows
from ensemble_core.libraries.tuned_lightgbm import PATIENCE, fit_tuned, parameters_for, tuning_folds
from ensemble_core.settings import STEPS, Tuning

DEFAULTS = Tuning(n_estimators=500, learning_rate=0.06, num_leaves=32)
LEAF_ROWS = (2, 5, 10, 20, 40, 80, 160)
SHARES = (0.5, 0.8, 1.0)
TRIAL_STEPS = {**STEPS, "min_rows": LEAF_ROWS, "row_share": SHARES, "column_share": SHARES}
# The maps, in the order in which to read them: the setting across, then any setting upwards.
MAPS: dict[str, dict[str, tuple[Any, ...]]] = {
    "size": {"num_leaves": (2, 4, 8, 32), "min_rows": (5, 20, 80)},
    "sampling": {"row_share": SHARES, "column_share": SHARES},
    "penalty": {"reg_lambda": (0.0, 1.0, 10.0, 100.0)},
}
TIME_BLOCKS = 8
LEAST_BLOCKS = 4
LEAST_ROWS = 20
CANDIDATES = 32
SMALL_TRAINING = 800
SMALL_VALIDATION = 250
SHUFFLES = 20
TARGET_TRIALS = 8


def inner_cases(cases: Cases, seed: int) -> Cases | None:
    """Without the final test's rows. None if the rest cannot be split twice more."""
    try:
        inner = with_inner_test(cases)
        return inner if len(tuning_folds(inner, seed)) > 1 else None
    except ValueError:  # scikit-learn's splitters, when there are fewer rows or groups than folds
        return None


def usual_leaf_rows(cases: Cases) -> int:
    return max(rows for rows in LEAF_ROWS if rows <= least_leaf_rows(len(cases.final_fold.train)))


def training_folds(cases: Cases, seed: int) -> list[list[Ints]]:
    """As positions among the rows outside the inner test."""
    rows = cases.final_fold.train
    return [[rows.searchsorted(part) for part in fold] for fold in tuning_folds(cases, seed)]


@dataclass(frozen=True)
class Trial:
    curve: Floats  # the folds' mean loss, for every round that was run
    rounds: int  # that early stopping keeps
    folds: Floats  # each one's loss at that round

    @property
    def loss(self) -> float:
        return float(self.curve[self.rounds - 1])

    @property
    def ending(self) -> str:
        if len(self.curve) > 1 and not np.ptp(self.curve):
            return "flat"
        return "stopped" if len(self.curve) - self.rounds >= PATIENCE else "limit"

    def figures(self) -> dict[str, str]:
        return {"rounds": str(self.rounds), "loss": f"{self.loss:.4f}"}

    def working(self) -> dict[str, Any]:
        """The mean over the folds, as values for its formula."""
        return {
            "rounds": self.rounds,
            "terms": r" \\ &\quad + ".join(f"{loss:.4f}" for loss in self.folds),
            "total": self.folds.round(4).sum(),
            "folds": len(self.folds),
            "loss": self.loss,
        }


def run_trial(cases: Cases, tuning: Tuning, report: Callable[[float], Any] | None = None) -> Trial:
    """A model for each fold, grown in step. `report` hears the share of the limit used."""
    import lightgbm

    data = fold_data(cases, cases.final_fold, tuning).data
    given = parameters_for(tuning, data)
    table = lightgbm.Dataset(*data.train, categorical_feature=list(data.categorical), params=given)
    table.construct()
    models = [
        lightgbm.Booster(given, table.subset(train.tolist())).add_valid(
            table.subset(valid.tolist()), "valid"
        )
        for train, valid in training_folds(cases, tuning.seed)
    ]

    def rounds() -> Iterator[Floats]:
        for done in range(tuning.n_estimators):
            for model in models:
                if report:
                    report(done / tuning.n_estimators)
                model.update()
            yield np.array([model.eval_valid()[0][2] for model in models])

    seen, best = until_stopped(rounds(), PATIENCE)
    return Trial(seen.mean(axis=1), best, seen[best - 1])


def is_quick(tuning: Tuning) -> bool:
    """On a built-in table. Larger trees at a lower rate can take several seconds."""
    return tuning.learning_rate >= DEFAULTS.learning_rate and (tuning.num_leaves or np.inf) <= 32


def cells_of(name: str, around: Tuning) -> list[Tuning]:
    """A map's trials. Its other settings stay as they are."""
    cells = [around]
    for setting, values in MAPS[name].items():
        cells = [replace(cell, **{setting: value}) for cell in cells for value in values]
    return cells


def library_defaults(like: Tuning) -> Tuning:
    return Tuning(like.noise, n_estimators=100, learning_rate=0.1, num_leaves=31, seed=like.seed)


def with_early_stopping(tuning: Tuning) -> Tuning:
    """The same settings with the highest limit, so that early stopping chooses the rounds."""
    return replace(tuning, n_estimators=max(STEPS["n_estimators"]))


def inner_test_losses(cases: Cases, tuning: Tuning) -> Floats:
    """Of each row of the inner test, after exactly `n_estimators` rounds on all the others."""
    data = fold_data(cases, cases.final_fold, tuning).data
    model = fit_tuned(data, tuning)
    X, y = data.test
    if not data.n_classes:
        return np.asarray((model.estimator.predict(X) - y) ** 2)
    return np.asarray(-np.log(model.probabilities(X)[np.arange(len(y)), y].clip(min=1e-15)))


def blocks_of(cases: Cases) -> Ints:
    """The block of each inner test row. Rows of one group or period tend to err together."""
    units = cases.units[cases.is_test]
    return periods(units, TIME_BLOCKS) if cases.split == "time" else units


def can_judge(cases: Cases) -> bool:
    blocks = blocks_of(cases)
    return len(blocks) >= LEAST_ROWS and len(np.unique(blocks)) >= LEAST_BLOCKS


class Gain(NamedTuple):
    before: float
    after: float
    mean: float
    error: float
    t: float

    @property
    def ends(self) -> tuple[float, float]:
        return self.mean - self.t * self.error, self.mean + self.t * self.error

    @property
    def verdict(self) -> str:
        low, high = self.ends
        return "better" if low > 0 else "worse" if high < 0 else "close"

    def figures(self) -> dict[str, str]:
        low, high = self.ends
        losses = {"before": f"{self.before:.4f}", "after": f"{self.after:.4f}"}
        return losses | {"gain": f"{self.mean:z.4f}", "interval": f"[{low:z.4f}, {high:z.4f}]"}

    def working(self) -> dict[str, float]:
        """How far the interval reaches, from the numbers as they are printed."""
        t, error = round(self.t, 2), round(self.error, 4)
        return {"mean": self.mean, "t": t, "error": error, "reach": t * error}


def gain_over(cases: Cases, before: Floats, after: Floats) -> Gain:
    return Gain(before.mean(), after.mean(), *paired_gain(before - after, blocks_of(cases)))


class Optimism(NamedTuple):
    trials: Ints
    validation: Floats  # the winner's mean loss on the rows that chose it
    fresh: Floats  # and on the others


def optimism(noise: float, seed: int) -> Optimism:
    """Pick the best of 1, 2, 4, ... random settings on a few rows, many times over."""
    import lightgbm

    n_rows = SMALL_TRAINING + FRESH_ROWS
    rng = np.random.default_rng(seed)
    features, y = subscribers(n_rows, noise, seed + FRESH_SEED_OFFSET)
    rows = np.arange(n_rows)
    cases = Cases("", features, y, ("0", "1"), "random", rows, rows >= SMALL_TRAINING, rows * 0.0)
    data, _ = numbered(cases, cases.final_fold)
    losses = np.empty((CANDIDATES, FRESH_ROWS))
    for at in range(CANDIDATES):
        leaves = rng.choice([2, 3, 4, 6])
        least = rng.choice(LEAF_ROWS[1:-1])
        drawn = Tuning(0, 20, 0.2, int(leaves), 0, at, int(least), *rng.choice(SHARES, 2))
        table = lightgbm.Dataset(*data.train, categorical_feature=list(data.categorical))
        model = lightgbm.train(parameters_for(drawn, data), table, drawn.n_estimators)
        chance = np.asarray(model.predict(data.test.X, num_threads=1))
        losses[at] = -np.log(np.where(data.test.y, chance, 1 - chance))

    # Every row and every candidate has as many turns, so with one trial the two means are equal.
    shuffled = (losses[:, rng.permutation(FRESH_ROWS)] for _ in range(SHUFFLES))
    sums = np.hstack([s.reshape(CANDIDATES, -1, SMALL_VALIDATION).sum(axis=2) for s in shuffled])
    own = sums / SMALL_VALIDATION
    others = (losses.sum(axis=1, keepdims=True) - sums) / (FRESH_ROWS - SMALL_VALIDATION)
    trials = 2 ** np.arange(CANDIDATES.bit_length())
    means = []
    for size in trials:
        contests = [scores.reshape(-1, size, own.shape[1]) for scores in (own, others)]
        winners = contests[0].argmin(axis=1, keepdims=True)
        means.append([np.take_along_axis(scores, winners, axis=1).mean() for scores in contests])
    return Optimism(trials, *np.transpose(means))


def target_loss(start: Trial, stumps: Trial) -> float:
    """Half of the way, so that many settings reach it."""
    return float(np.ceil(1e4 * (start.loss + stumps.loss) / 2) / 1e4)
