"""Lasso, ridge and boosting with far more columns than rows, and known true coefficients."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold

from ensemble_core.algorithms.ridge import ridge_path
from ensemble_core.algorithms.stagewise import forward_stagewise
from ensemble_core.arrays import Floats
from ensemble_core.libraries.scikit_learn import lasso_corners
from ensemble_core.settings import Settings

DEFAULTS = Settings(noise=0.1, n_estimators=500, learning_rate=0.01, reg_lambda=0.01)
N_ROWS = 50
N_COLUMNS = 300
USUAL_COUNT = 10  # of true columns
BOX_COUNTS = (10, 30, 300)
MAP_COUNTS = (3, 10, 30, 100, 300)
CONTENDERS = ("lasso", "ridge")  # their order along the first axis of every result
BETS = (*CONTENDERS, "boosting")  # boosting has steps, not λ, so it is fitted separately
N_FOLDS = 5
BATCHES = 4
BATCH_SIZE = 5
# Ten to a decade, in round numbers so that a slider can land on them.
PENALTY_GRID = (
    *(
        float(f"{digits}e{power}")
        for power in range(-3, 2)
        for digits in (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8)
    ),
    100.0,
)
COMPARED_PENALTY = 0.1


class WideTable(NamedTuple):
    X: Floats
    y: Floats
    truth: Floats  # the coefficients that made y


class Contest(NamedTuple):
    coefficients: Floats  # contender × penalty × column
    recovered: Floats  # contender × penalty


class Outcome(NamedTuple):
    """Each contender at its chosen penalty."""

    penalties: Floats
    coefficients: Floats
    recovered: Floats


class Boosted(NamedTuple):
    """Boosting where it was stopped."""

    steps: int
    coefficients: Floats
    curve: Floats  # the signal recovered at the start, and after each step that it was allowed

    @property
    def recovered(self) -> float:
        return float(self.curve[self.steps])


def wide_table(n_true: int, noise: float, seed: int, repeat: int = 0) -> WideTable:
    """Independent normal columns. The signal has variance 1, and the noise has variance `noise`."""
    rng = np.random.default_rng([seed, repeat])
    X = rng.normal(size=(N_ROWS, N_COLUMNS))
    truth = rng.normal(size=N_COLUMNS)
    truth[rng.permutation(N_COLUMNS)[n_true:]] = 0
    truth /= np.linalg.norm(truth)
    return WideTable(X, X @ truth + np.sqrt(noise) * rng.normal(size=N_ROWS), truth)


def lone_slopes(table: WideTable) -> Floats:
    """The least-squares slope of y on each column by itself."""
    return np.asarray(table.y @ table.X / (table.X**2).sum(axis=0))


def lasso_on_grid(X: Floats, y: Floats, penalties: Sequence[float] = PENALTY_GRID) -> Floats:
    """Minimise mean((y - Xα)²) / 2 + λ Σ|α|, for each λ."""
    corners, path = lasso_corners(X, y, min(penalties))
    # The path is straight between its corners, so interpolation is exact.
    shares = [np.interp(penalties, corners[::-1], one[::-1]) for one in np.eye(len(corners))]
    return np.asarray(path.T @ shares).T


def both_on_grid(X: Floats, y: Floats) -> Floats:
    return np.stack([lasso_on_grid(X, y), ridge_path(X, y, PENALTY_GRID)])


def signal_recovered(fitted: Floats, truth: Floats) -> Floats:
    """1 for the true coefficients, 0 for all zeros, and negative for worse than that."""
    return np.asarray(1 - ((fitted - truth) ** 2).sum(axis=-1) / (truth**2).sum())


def contest(table: WideTable) -> Contest:
    coefficients = both_on_grid(table.X, table.y)
    return Contest(coefficients, signal_recovered(coefficients, table.truth))


def validation_errors(table: WideTable) -> Floats:
    """Cross-validated squared error, by contender and penalty. It never sees the truth."""
    X = table.X
    y = table.y
    errors = [
        ((both_on_grid(X[kept], y[kept]) @ X[held].T - y[held]) ** 2).mean(axis=-1)
        for kept, held in KFold(N_FOLDS).split(X)
    ]
    return np.asarray(np.mean(errors, axis=0))


def outcome_at(fits: Contest, steps: list[int]) -> Outcome:
    chosen = np.arange(len(CONTENDERS)), steps
    return Outcome(np.take(PENALTY_GRID, steps), fits.coefficients[chosen], fits.recovered[chosen])


def tuned(table: WideTable, fits: Contest, tuning: str) -> Outcome:
    """Choose each λ by "test" error or by "cv".

    On these columns the error over endless test rows is exactly noise + 1 - recovered.
    """
    errors = validation_errors(table) if tuning == "cv" else -fits.recovered
    return outcome_at(fits, errors.argmin(axis=1).tolist())


def set_by_hand(fits: Contest, penalty: float) -> Outcome:
    return outcome_at(fits, [PENALTY_GRID.index(penalty)] * len(CONTENDERS))


def boosting_path(X: Floats, y: Floats, step: float, limit: int) -> Floats:
    """The coefficients at the start, and after each of at most `limit` stagewise steps."""
    scale = np.sqrt((X**2).mean(axis=0))  # on a longer column, a step could overshoot for ever
    return np.asarray(forward_stagewise(X / scale, y, step, step * limit)[: limit + 1] / scale)


def boosted(table: WideTable, step: float, limit: int, tuning: str) -> Boosted:
    """Stop at the lowest "test" or "cv" error, or by "hand" at the limit."""
    X, y, truth = table
    path = boosting_path(X, y, step, limit)
    curve = signal_recovered(path, truth)
    stop = limit
    if tuning == "test":
        stop = int(curve.argmax())
    elif tuning == "cv":
        errors = np.zeros(limit + 1)
        for kept, held in KFold(N_FOLDS).split(X):
            misses = boosting_path(X[kept], y[kept], step, limit) @ X[held].T - y[held]
            errors += np.pad((misses**2).mean(axis=1), (0, limit + 1 - len(misses)), "edge")
        stop = int(errors.argmin())
    stop = min(stop, len(path) - 1)
    return Boosted(stop, path[stop].copy(), curve)


def short_lists(fits: Contest, most_columns: int, least_share: float) -> list[float]:
    """Each λ at which the lasso recovers enough with few enough columns."""
    is_short = np.count_nonzero(fits.coefficients[0], axis=1) <= most_columns
    return np.extract(is_short & (fits.recovered[0] >= least_share), PENALTY_GRID).tolist()


def batch_tables(n_true: int, noise: float, seed: int, batch: int) -> list[WideTable]:
    repeats = range(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE)
    return [wide_table(n_true, noise, seed, repeat) for repeat in repeats]


def batch_scores(n_true: int, noise: float, seed: int, batch: int, tuning: str) -> Floats:
    """The signal recovered on a few new tables: repeat × contender."""
    tables = batch_tables(n_true, noise, seed, batch)
    return np.array([tuned(table, contest(table), tuning).recovered for table in tables])


def boosting_scores(
    n_true: int, noise: float, seed: int, batch: int, tuning: str, step: float, limit: int
) -> Floats:
    """The same for boosting, as one column."""
    tables = batch_tables(n_true, noise, seed, batch)
    return np.array([[boosted(table, step, limit, tuning).recovered] for table in tables])


def by_case(*batches: Floats) -> Floats:
    """Join each case's batches: case × repeat × method."""
    return np.reshape(batches, (-1, BATCHES * BATCH_SIZE, batches[0].shape[-1]))


def library_coefficients(table: WideTable) -> Floats:
    """scikit-learn's Ridge sums the squared errors where its Lasso halves their mean."""
    models = (
        Lasso(COMPARED_PENALTY, fit_intercept=False, tol=1e-10, max_iter=1_000_000),
        Ridge(2 * N_ROWS * COMPARED_PENALTY, fit_intercept=False),
    )
    return np.array([model.fit(table.X, table.y).coef_ for model in models])


def training_figures(table: WideTable, fitted: Floats) -> dict[str, str]:
    """Each bet's mean squared error on the rows that it saw, which says nothing of the truth."""
    errors = ((fitted @ table.X.T - table.y) ** 2).mean(axis=1)
    return {f"{name}_training": f"{error:.3f}" for name, error in zip(BETS, errors, strict=True)}


def outcome_figures(outcome: Outcome, boosting: Boosted) -> dict[str, str]:
    shares = zip(BETS, [*outcome.recovered, boosting.recovered], strict=True)
    penalties = zip(CONTENDERS, outcome.penalties, strict=True)
    return (
        {name: f"{share:z.1%}" for name, share in shares}
        | {f"{name}_penalty": f"{penalty:g}" for name, penalty in penalties}
        | {"boosting_steps": f"{boosting.steps}"}
    )


def likeness_figures(scores: Floats) -> dict[str, str]:
    """How far boosting's score is from the lasso's on a typical table."""
    return {"boosting_gap": f"{100 * np.median(np.abs(scores[..., 2] - scores[..., 0])):.1f}"}


def win_figures(scores: Floats, counts: tuple[int, ...]) -> dict[str, str]:
    """How often the lasso beat ridge, for each number of true columns."""
    wins = (scores[..., 0] > scores[..., 1]).sum(axis=1)
    return {f"wins_{n}": f"{won} / {scores.shape[1]}" for n, won in zip(counts, wins, strict=True)}


def lead_figures(scores: Floats) -> dict[str, str]:
    """The most by which each contender's median beats the other's, over all cases."""
    lasso, ridge, _ = np.median(scores, axis=1).T
    return {
        "lasso_lead": f"{100 * (lasso - ridge).max():.0f}",
        "ridge_lead": f"{100 * (ridge - lasso).max():.0f}",
    }
