"""Gradient boosting on a curve with an outlier, on two classes, and on the sales table."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LinearRegression

from ensemble_core.algorithms.gradient_boosting import Round, gradient_boosting
from ensemble_core.algorithms.losses import AbsoluteLoss, HuberLoss, LogLoss, Loss, SquaredLoss
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.scores import error_of, staged_errors, written_scores
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.libraries.readers import read_gbdt
from ensemble_core.libraries.scikit_learn import gbdt_model, tree_model
from ensemble_core.settings import STEPS, Settings

DEFAULTS = {
    "curve": Settings(n_estimators=30, learning_rate=0.3, num_leaves=4),
    "classes": Settings(n_estimators=120, learning_rate=0.08, num_leaves=4),
    "sales": Settings(n_estimators=160, learning_rate=0.06, num_leaves=4),
}
LOSSES: dict[str, Loss] = {  # by scikit-learn's names
    "squared_error": SquaredLoss(),
    "absolute_error": AbsoluteLoss(),
    "huber": HuberLoss(),
    "log_loss": LogLoss(),
}
CURVE_LOSSES = ("squared_error", "absolute_error", "huber")
CURVE_ROWS = 41
OUTLIER_ROW = 25
FAR = 6  # the outlier's largest lift
LIFTS = range(-FAR, FAR + 1)
LEAST_TARGET = 0.25
CHECKED_ROUNDS = 5
NUDGE = 1e-6
LONE_TREE_LEAVES = 8
PROBED_BUDGETS = tuple(range(0, 242, 2))


def true_wave(x: Floats) -> Floats:
    return 1.5 * np.sin(0.75 * x)


def wave_with_outlier(noise: float, seed: int, lift: int) -> Rows:
    """Evenly spaced points on a wave. One of them is moved up by `lift`."""
    x = np.linspace(0, 10, CURVE_ROWS)
    y = true_wave(x) + np.random.default_rng(seed).normal(0, noise, CURVE_ROWS)
    y[OUTLIER_ROW] += lift
    return Rows(x[:, None], y)


def training_rows(data: Dataset) -> Rows:
    return data.train


def boost_with(
    loss: Loss,
    rows: Rows,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    seed: int,
) -> list[Round]:
    X = np.ascontiguousarray(rows.X, dtype=np.float32)  # as scikit-learn's trees need it
    rng = np.random.RandomState(seed)  # it breaks ties, and the trees share it as in the library

    def fit_tree(targets: Floats) -> Any:
        return tree_model(0, num_leaves, rng).fit(X, targets, check_input=False)

    return list(gradient_boosting(X, rows.y, loss, fit_tree, n_estimators, learning_rate))


def boost_trees(rows: Rows, loss: str, settings: Settings) -> list[Round]:
    return settings.build(boost_with, LOSSES[loss], rows)


@dataclass(frozen=True)
class Descent:
    """Arrays of [round, training row]."""

    scores: Floats  # before each round, and then one more row: after the last
    targets: Floats
    tree_outputs: Floats
    added: Floats


def descent(rows: Rows, loss: str, settings: Settings) -> Descent:
    rounds = boost_trees(rows, loss, settings)
    X = rows.X.astype(np.float32)
    scores = np.array([rounds[0].before, *(r.after for r in rounds)])
    return Descent(
        scores,
        targets=np.array([r.targets for r in rounds]),
        tree_outputs=np.array([r.tree.predict(X, check_input=False) for r in rounds]),
        added=np.diff(scores, axis=0),
    )


def outlier_pull(rows: Rows, loss: str) -> float:
    """The size of the outlier's first target, as a multiple of the other rows' mean size."""
    sizes = np.abs(descent(rows, loss, Settings(n_estimators=1)).targets[0])
    return float(sizes[OUTLIER_ROW] / np.delete(sizes, OUTLIER_ROW).mean())


def first_targets(noise: float, seed: int, loss: str) -> dict[int, str]:
    """The outlier's negative gradient in round 1 for each lift, as the page prints it."""
    waves = {lift: wave_with_outlier(noise, seed, lift) for lift in LIFTS}
    runs = {lift: descent(rows, loss, Settings(n_estimators=1)) for lift, rows in waves.items()}
    return {lift: written_target(run) for lift, run in runs.items()}


def written_target(run: Descent) -> str:
    return f"{run.targets[0, OUTLIER_ROW]:+z.2f}"


def distance_from_wave(rows: Rows, run: Descent, n_estimators: int) -> float:
    return float(error_of(run.scores[n_estimators], true_wave(rows.X[:, 0]), n_classes=0))


def distances_by_step(rows: Rows, run: Descent) -> dict[int, float]:
    """As the page prints them, for each step of n_estimators that the run covers."""
    steps = (n for n in STEPS["n_estimators"] if n < len(run.scores))
    return {n: round(distance_from_wave(rows, run, n), 2) for n in steps}


def target_distance(seed: int) -> float:
    """The challenge's target. A hard sample gets one that a robust loss can still reach."""
    usual = replace(DEFAULTS["curve"], seed=seed)

    def nearest(lift: int) -> float:
        rows = wave_with_outlier(usual.noise, seed, lift)
        reached: list[float] = []
        for loss in CURVE_LOSSES[1:]:
            reached += distances_by_step(rows, descent(rows, loss, usual)).values()
            if min(reached) <= LEAST_TARGET:  # spares the next fit
                return LEAST_TARGET
        return min(reached)

    return max(nearest(FAR), nearest(-FAR))


def way_to_wave(distances: dict[int, float], target: float, settings: Settings) -> str:
    """What to change when a robust loss misses the target. Each change leads towards a win."""
    usual = DEFAULTS["curve"]
    if winners := [n for n, distance in distances.items() if distance <= target]:
        return "fewer" if winners[0] < settings.n_estimators else "more"
    if settings.noise > usual.noise:
        return "noise"
    if settings.num_leaves != usual.num_leaves:
        return "leaves"
    return "rate" if settings.learning_rate != usual.learning_rate else "loss"


def descent_figures(rows: Rows, run: Descent, n_estimators: int) -> dict[str, str]:
    fit = run.scores[n_estimators]
    return {
        "train_rmse": f"{error_of(fit, rows.y, n_classes=0):.2f}",
        "distance": f"{distance_from_wave(rows, run, n_estimators):.2f}",
        "dragged": f"{(fit - true_wave(rows.X[:, 0]))[OUTLIER_ROW]:+z.2f}",
        "first_target": written_target(run),
    }


@dataclass(frozen=True)
class WorkedRow:
    """One row's first round in numbers, and its first few scores beside the library's."""

    first_round: dict[str, float]
    ours: Floats
    library: Floats
    gap: float  # the largest, over all rows


def worked_row(rows: Rows, row: int, loss: str, settings: Settings) -> WorkedRow:
    X, y = rows
    rounds = boost_trees(rows, loss, settings)
    model = (
        settings.build(gbdt_model, 2 if loss == "log_loss" else 0).set_params(loss=loss).fit(X, y)
    )
    staged = model.staged_decision_function if loss == "log_loss" else model.staged_predict
    ours = np.array([r.after for r in rounds])
    library = np.array([scores.ravel() for scores in staged(X)])

    first = rounds[0]
    value = first.loss.value
    leaves = first.tree.apply(X)
    numbers = {
        "y": y[row],
        "start": first.before[row],
        "residual": y[row] - first.before[row],
        "p": expit(first.before[row]),
        "target": first.targets[row],
        "delta": np.abs(first.targets).max(),
        "measured": (value(y, first.before - NUDGE) - value(y, first.before))[row] / NUDGE,
        "leaf_rows": np.sum(leaves == leaves[row]),
        "step": first.values[leaves[row]],
        "after": first.after[row],
    }
    return WorkedRow(
        {name: float(number) for name, number in numbers.items()},
        ours[:, row],
        library[:, row],
        gap=float(np.abs(ours - library).max()),
    )


@dataclass(frozen=True)
class ClassDescent:
    surface: Surface
    target_sizes: Floats  # |y - p| before each round, for each training row
    errors: dict[str, Floats]


def class_descent(data: Dataset, settings: Settings) -> ClassDescent:
    X, y = data.train
    model = read_gbdt(settings.build(gbdt_model, 2).fit(X, y), data)
    before = np.array(list(model.staged_scores(X, range(model.n_rounds))))
    return ClassDescent(
        surface_of(model, data),
        np.abs(LogLoss().negative_gradient(y, before)).astype(np.float32),
        staged_errors(model, data, range(1, model.n_rounds + 1)),
    )


def class_descent_figures(run: ClassDescent, n_estimators: int) -> dict[str, str]:
    splits = ("test", "train", "fresh")
    return written_scores({name: run.errors[name][n_estimators - 1] for name in splits}, 2)


@dataclass(frozen=True)
class Forecast:
    """One row a round. A model without rounds has a single row."""

    errors: dict[str, Floats]
    probed: Floats  # a column for each of PROBED_BUDGETS

    def error(self, split: str, n_estimators: int) -> float:
        return float(self.errors[split][:n_estimators][-1])

    def along_probe(self, n_estimators: int) -> Floats:
        return np.asarray(self.probed[:n_estimators][-1])


def probe_rows(data: Dataset) -> Floats:
    """An average month under each budget. No other column moves, or trees would cut on that."""
    X = np.tile(data.train.X.mean(axis=0), (len(PROBED_BUDGETS), 1))
    X[:, data.columns.index("advertising")] = PROBED_BUDGETS
    return X


def boosted_forecast(data: Dataset, settings: Settings) -> Forecast:
    model = read_gbdt(settings.build(gbdt_model, 0).fit(*data.train), data)
    rounds = range(1, model.n_rounds + 1)
    return Forecast(staged_errors(model, data, rounds), model.staged(probe_rows(data), rounds))


def rival_model(kind: str, seed: int) -> Any:
    """One "tree", or a straight "line" by least squares."""
    return tree_model(0, LONE_TREE_LEAVES, seed) if kind == "tree" else LinearRegression()


def rival_forecast(data: Dataset, kind: str, seed: int) -> Forecast:
    model = rival_model(kind, seed).fit(*data.train)
    errors = {name: error_of(model.predict(X)[None], y, 0) for name, (X, y) in data.splits.items()}
    return Forecast(errors, model.predict(probe_rows(data))[None])


def forecast_figures(
    tree: Forecast, boosted: Forecast, line: Forecast, n_estimators: int
) -> dict[str, str]:
    forecasts = {"tree": tree, "boosted": boosted, "line": line}
    return {name: f"{one.error('test', n_estimators):.2f}" for name, one in forecasts.items()}


def first_rounds(settings: Settings) -> Settings:
    return replace(settings, n_estimators=CHECKED_ROUNDS)
