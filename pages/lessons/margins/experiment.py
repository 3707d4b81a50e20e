"""AdaBoost's margins round by round, beside its errors and the widest margin its trees allow."""

from dataclasses import dataclass

import numpy as np

from ensemble_core.algorithms.margins import staged_margins, widest_margin
from ensemble_core.arrays import Floats
from ensemble_core.by_hand.adaboost import adaboost_rounds, read_rounds
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.ensembles.scores import staged_errors
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.readers import read_vote
from ensemble_core.libraries.scikit_learn import adaboost_model
from ensemble_core.settings import STEPS, Settings

DEFAULTS = Settings(n_estimators=500, learning_rate=1.0, num_leaves=8)
COMPARED_ROUNDS = 10
MARGIN_BINS = 40
ROUNDING = 1e-9  # anything smaller counts as zero


@dataclass(frozen=True)
class MarginRun:
    """Entry t - 1 of each field belongs to round t."""

    trees: list[Tree]
    alphas: Floats
    agreement: Floats  # [round, training row]
    margins: Floats  # [round, training row]
    errors: dict[str, Floats]
    is_perfect: bool  # the last tree made no mistake, which ended the boosting


@dataclass(frozen=True)
class Milestones:
    """What happened in the first `played` rounds. Rounds count from 1."""

    played: int
    least: Floats  # the least margin after each round
    all_right: int | None  # the first round with no training error
    best: int  # the round with the lowest fresh error
    peak: int  # the round with the highest least margin
    falls: int  # how many rounds lowered the least margin


@dataclass(frozen=True)
class Widest:
    """The same trees, with the classifier weights that the linear programme gives them."""

    margin: float
    trees_used: int
    fresh_error: float


def margin_run(data: Dataset, settings: Settings) -> MarginRun:
    X = data.train.X
    y = signed(data.train.y)
    rounds = adaboost_rounds(data, settings)
    trees = [read_vote(r.tree) for r in rounds]
    alphas = np.array([r.alpha for r in rounds])
    agreement = np.array([y * tree.predict(X) for tree in trees], dtype=np.float32)
    errors = staged_errors(read_rounds(rounds), data, range(1, len(trees) + 1))
    margins = staged_margins(agreement, alphas)
    return MarginRun(trees, alphas, agreement, margins, errors, rounds[-1].error == 0)


def milestones(run: MarginRun, n_estimators: int) -> Milestones:
    least = run.margins[:n_estimators].min(axis=1)
    is_positive = least > ROUNDING
    return Milestones(
        played=len(least),
        least=least,
        all_right=int(is_positive.argmax()) + 1 if is_positive.any() else None,
        best=int(run.errors["fresh"][:n_estimators].argmin()) + 1,
        peak=int(least.argmax()) + 1,
        falls=int(np.sum(np.diff(least) < -ROUNDING)),
    )


def fresh_gap(data: Dataset, run: MarginRun, played: int) -> float:
    """The fresh error above the best possible, in percentage points."""
    return round(100 * float(run.errors["fresh"][played - 1] - (data.best_error or 0)), 2)


def has_stopped_in_time(run: MarginRun, played: int) -> bool:
    """Whether the fresh error is below both the first tree's and that at the end of the run."""
    fresh = run.errors["fresh"]
    return bool(fresh[played - 1] < min(fresh[0], fresh[-1]))


def timely_stops(data: Dataset, run: MarginRun, target: float) -> list[int]:
    """The slider's steps at which stopping helps, and the gap is on target."""
    steps = (n for n in STEPS["n_estimators"] if n <= len(run.trees))
    early = (n for n in steps if has_stopped_in_time(run, n))
    return [n for n in early if fresh_gap(data, run, n) <= target]


def margin_shares(margins: Floats) -> Floats:
    """A histogram from -1 to 1 for each round. A tie falls on the wrong side of zero."""
    inner_edges = np.linspace(-1, 1, MARGIN_BINS + 1)[1:-1]
    bins = np.searchsorted(inner_edges, margins - ROUNDING)
    return np.array([np.bincount(row, minlength=MARGIN_BINS) for row in bins]) / margins.shape[1]


def widest_vote(data: Dataset, run: MarginRun, played: int) -> Widest:
    assert data.fresh is not None
    # Rows on which all the trees agree alike make the same demand, and one of them is enough.
    rows = np.array(list({row.tobytes(): row for row in run.agreement[:played].T}.values()))
    margin, alphas = widest_margin(rows.T, presolve=False)  # presolving is slower than solving
    used = np.flatnonzero(alphas > ROUNDING)
    score = sum(alphas[t] * run.trees[t].predict(data.fresh.X) for t in used)
    error = float(np.mean((score > ROUNDING) != data.fresh.y))
    return Widest(margin if abs(margin) > ROUNDING else 0.0, len(used), error)


def for_and_against(alphas: Floats, agreement: Floats) -> tuple[float, float]:
    """The total α of the trees that get one row right, and of those that get it wrong."""
    return float(alphas[agreement > 0].sum()), float(alphas[agreement < 0].sum())


def worst_row_says(run: MarginRun, played: int) -> tuple[float, float]:
    """The same for the row with the least margin."""
    worst = run.margins[played - 1].argmin()
    return for_and_against(run.alphas[:played], run.agreement[:played, worst])


def library_margins(data: Dataset, settings: Settings) -> Floats:
    """y times scikit-learn's `decision_function`, as [round, training row]."""
    model = settings.build(adaboost_model, 2).fit(*data.train)
    return signed(data.train.y) * np.array(list(model.staged_decision_function(data.train.X)))


def margin_figures(run: MarginRun, n_estimators: int) -> dict[str, str]:
    seen = milestones(run, n_estimators)
    errors = {
        f"{split}_error": f"{run.errors[split][seen.played - 1]:.1%}"
        for split in ("train", "test", "fresh")
    }
    return {"least_margin": f"{seen.least[-1]:z.3f}", **errors, "best_round": str(seen.best)}
