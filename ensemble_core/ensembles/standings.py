"""Scores on shared folds -> which differences between methods are real."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import t as student

from ensemble_core.arrays import Floats

NAIVE = ("trivial", "latest")  # baselines that look at no column


class Scored(NamedTuple):
    score: float
    plain: float  # accuracy, or RMSE
    fit_seconds: float
    predict_seconds: float
    auc: float = math.nan  # for two classes, where the fold holds both
    overlap: float = 0.25  # scoring rows for each training row


def mean_of(splits: Sequence[Scored]) -> Scored:
    return Scored(*(float(mean) for mean in pd.DataFrame(splits).mean()))


class Difference(NamedTuple):
    mean: float
    low: float
    high: float


def interval(gaps: Floats, overlap: float, risk: float) -> Difference:
    """The mean of a difference over folds. Each end may be wrong with this chance.

    Folds share training rows, so their scores are not independent. Nadeau and Bengio's
    correction adds the ratio of scoring rows to training rows to the usual 1/n.
    """
    error = np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + overlap))
    reach = student.ppf(1 - risk, len(gaps) - 1) * error
    return Difference(float(gaps.mean()), float(gaps.mean() - reach), float(gaps.mean() + reach))


@dataclass(frozen=True)
class Standings:
    order: list[str]  # best first
    gaps: dict[str, Difference]  # to the leader
    close: list[str]  # others that cannot be told from the leader
    beat_naive: list[str]

    @property
    def behind_trivial(self) -> list[str]:
        return self.order[self.order.index("trivial") + 1 :]

    @property
    def leader(self) -> str:
        return self.order[0]

    @property
    def verdict(self) -> str:
        if not self.beat_naive:
            return "nothing"
        if not self.close:
            return "clear"
        return "linear" if "linear" in (self.leader, *self.close) else "close"


def standings(results: Mapping[str, Sequence[Scored]]) -> Standings:
    scores = {name: np.array([split.score for split in results[name]]) for name in results}
    order = sorted(scores, key=lambda name: -scores[name].mean())
    overlap = mean_of(results[order[0]]).overlap
    models = [n for n in order if n not in NAIVE]
    # The leader is picked on these same folds, so any pair could have been the one that is
    # tested. The 5% risk is shared among all of them (Bonferroni).
    risk = 0.025 / max(math.comb(len(models), 2), 1)
    gaps = {name: interval(scores[name] - scores[order[0]], overlap, risk) for name in order}

    def beats(model: str, naive: str) -> bool:
        lead = interval(relative_gain(scores[model], scores[naive]), overlap, 0.05 / len(models))
        return lead.low > 0 and scores[model].mean() > scores[naive].mean()

    wins = [name for name in models if all(beats(name, n) for n in NAIVE if n in scores)]
    close = [name for name in order[1:] if gaps[name].high >= 0 and name not in NAIVE]
    return Standings(order, gaps, close, wins)


def relative_gain(scores: Floats, others: Floats) -> Floats:
    """The loss saved, from -1 to 1. R² has no floor, so one wild fold would drown the rest."""
    return (scores - others) / np.maximum(2 - scores - others, 1e-12)


def disagreeing(results: Mapping[str, Sequence[Scored]], metric: str) -> list[str]:
    """The further measures in the table that would put two methods in the other order."""
    means = [mean_of(results[name]) for name in standings(results).order]
    others = {"auc": [round(mean.auc, 3) for mean in means]}
    if metric == "r2":
        others["rmse"] = [-mean.plain for mean in means]
    elif metric == "balanced_accuracy":
        others["accuracy"] = [round(mean.plain, 3) for mean in means]
    return [name for name, values in others.items() if (np.diff(values) > 0).any()]
