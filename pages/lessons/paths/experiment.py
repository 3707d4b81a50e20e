"""Ridge, the lasso and forward stagewise regression, lined up by the size of their coefficients."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.stagewise import forward_stagewise
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import FRESH_ROWS, built_in
from ensemble_core.data.recipes import USUAL_NOISE, Rows
from ensemble_core.libraries.scikit_learn import lasso_corners
from ensemble_core.settings import depth_for

STEP_SIZES = (0.003, 0.01, 0.03, 0.1, 0.3, 0.5)
# No walk is as long as the last of these.
STEP_LIMITS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 10_000)
TREE_SIZES = (2, 3, 4, 6, 8)
PATH_PENALTIES = (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
CORRELATIONS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95)
# With as many columns as rows, the far end of a path only memorises them, and is slow to reach.
LEAST_PENALTY = {"four": 0.0, "sales": 0.0, "wide": 0.02, "trees": 0.005}
STUMP_ROWS = 50
GROWN_TREES = 40
GROWING_RATE = 0.3
COMPARED_STEPS = 20
DRAWN_STEPS = 120
CLOSE_STEPS = 1.5  # paths this many steps apart differ only by the coarseness of the steps


class Wave(NamedTuple):
    """Noisy points on a curve of one column."""

    x: Floats
    y: Floats
    fresh_x: Floats
    fresh_y: Floats

    @property
    def thresholds(self) -> Floats:
        return (self.x[1:] + self.x[:-1]) / 2


@dataclass(frozen=True)
class Path:
    """A row of coefficients for each model on the way, starting from all zeros."""

    alphas: Floats

    @property
    def sizes(self) -> Floats:
        return np.abs(self.alphas).sum(axis=1)

    @property
    def detour(self) -> float:
        """Distance travelled over final size: 1 if no coefficient ever turns back."""
        travelled = np.abs(np.diff(self.alphas, axis=0)).sum()
        return float(travelled / self.sizes[-1]) if travelled else 1.0

    def at(self, sizes: Floats | float) -> Floats:
        """The coefficients on first reaching each size, or the last ones if it never does."""
        own = self.sizes
        after = np.searchsorted(np.maximum.accumulate(own), sizes)
        before = np.maximum(after - 1, 0)
        after = np.minimum(after, len(own) - 1)
        share = (sizes - own[before]) / np.maximum(own[after] - own[before], 1e-12)
        return self.alphas[before] + share[..., None] * (self.alphas[after] - self.alphas[before])


@dataclass(frozen=True)
class Penalised:
    ridge: Path
    lasso: Path
    penalties: Floats  # λ at each corner of the lasso's path, falling

    def size_at(self, penalty: float) -> float:
        return float(np.interp(penalty, self.penalties[::-1], self.lasso.sizes[::-1]))


@dataclass(frozen=True)
class Walk:
    """A stagewise path, kept as its moves: a wide table's path is nearly all repetition."""

    columns: Ints
    moves: Floats
    sizes: Floats  # at the start, and after each move
    n_columns: int
    gap: float  # the largest, over all steps and columns, from the lasso of the same size

    def steps_to(self, size: float) -> int:
        """The whole number of steps that first comes nearest to this size."""
        return int(np.abs(self.sizes - size).round(9).argmin())

    def after(self, steps: int) -> Floats:
        return np.bincount(self.columns[:steps], self.moves[:steps], self.n_columns).astype(float)

    def thinned(self, most: int) -> Path:
        steps = np.unique(np.linspace(0, len(self.moves), most).round().astype(int))
        return Path(np.array([self.after(count) for count in steps]))

    @property
    def detour(self) -> float:
        return float(np.abs(self.moves).sum() / self.sizes[-1]) if len(self.moves) else 1.0


def standardised(X: Floats, y: Floats) -> Rows:
    return Rows((X - X.mean(axis=0)) / X.std(axis=0), (y - y.mean()) / y.std())


def four_columns(noise: float, seed: int, correlation: float) -> Rows:
    """Three causes and a decoy, which has no effect but is so correlated with their total."""
    rng = np.random.default_rng(seed)
    causes = rng.normal(size=(100, 3))
    effects = np.array([3.0, -2.0, 1.2])
    total = causes @ effects
    decoy = correlation * total / total.std() + np.sqrt(1 - correlation**2) * rng.normal(size=100)
    y = total + rng.normal(0, 1.5 * noise / USUAL_NOISE, 100)
    return standardised(np.column_stack([causes, decoy]), y)


def sales_columns(noise: float, seed: int) -> Rows:
    return standardised(*built_in("sales", noise, seed).train)


def wide_columns(noise: float, seed: int) -> Rows:
    """60 rows, and 50 groups of 20 columns with correlation 0.95. One in each group matters."""
    rng = np.random.default_rng(seed)
    own = rng.normal(size=(60, 1000))
    shared = rng.normal(size=(60, 50)).repeat(20, axis=1)
    X = np.sqrt(0.05) * own + np.sqrt(0.95) * shared
    y = X[:, ::20] @ rng.normal(size=50) + rng.normal(0, 6 * noise / USUAL_NOISE, 60)
    return standardised(X, y)


def noisy_wave(noise: float, seed: int) -> Wave:
    rng = np.random.default_rng(seed)
    x = (np.arange(STUMP_ROWS) + rng.uniform(0.1, 0.9, STUMP_ROWS)) / STUMP_ROWS
    x = np.concatenate([x, rng.uniform(size=FRESH_ROWS)])
    y = np.sin(2 * np.pi * x) + rng.normal(0, 2 * noise, len(x))
    return Wave(x[:STUMP_ROWS], y[:STUMP_ROWS], x[STUMP_ROWS:], y[STUMP_ROWS:])


def tree_columns(wave: Wave, num_leaves: int | None) -> Rows:
    """The dictionary: every stump that these rows allow, or the larger trees that boosting grew."""
    x = wave.x[:, None]
    if num_leaves == 2:
        return standardised(1.0 * (x > wave.thresholds), wave.y)
    grower = GradientBoostingRegressor(
        n_estimators=GROWN_TREES,
        learning_rate=GROWING_RATE,
        max_leaf_nodes=num_leaves,
        max_depth=depth_for(num_leaves),
    )
    grown = grower.fit(x, wave.y).estimators_[:, 0]
    X, y = standardised(np.column_stack([tree.predict(x) for tree in grown]), wave.y)
    # A tree that is a mix of earlier ones would leave the lasso with no single answer.
    return Rows(X.compress(np.abs(np.linalg.qr(X).R.diagonal()) > 1e-3, axis=1), y)


def tree_predictions(wave: Wave, trees: Rows, alphas: Floats, x: Floats) -> Floats:
    """A weighted sum of the dictionary's trees at any x, in the wave's own units."""
    levels = alphas @ trees.X.T * wave.y.std() + wave.y.mean()
    return levels[..., np.searchsorted(wave.thresholds, x)]


def fresh_rmse(wave: Wave, trees: Rows, alphas: Floats) -> Floats:
    errors = tree_predictions(wave, trees, alphas, wave.fresh_x) - wave.fresh_y
    return np.sqrt(np.mean(errors**2, axis=-1))


def penalised_paths(rows: Rows, least_penalty: float) -> Penalised:
    """Both whole paths, from scikit-learn. Every λ is then a look-up."""
    X, y = rows
    penalties, lasso = lasso_corners(X, y, least_penalty)
    strengths = len(y) * np.geomspace(1e4, 1e-5, 120)
    model = Ridge(strengths, fit_intercept=False, solver="svd")
    ridge = model.fit(X, np.tile(y[:, None], len(strengths))).coef_
    return Penalised(Path(np.vstack([np.zeros(X.shape[1]), ridge])), Path(lasso), penalties)


def stagewise_walk(rows: Rows, paths: Penalised, step: float, limit: int = STEP_LIMITS[-1]) -> Walk:
    """It goes as far as the lasso did, or to its own end where the lasso reached λ = 0."""
    end = paths.lasso.sizes[-1]
    alphas = forward_stagewise(*rows, step, end if paths.penalties[-1] > 1e-6 else np.inf)
    alphas = alphas[: limit + 1]
    used = np.flatnonzero(alphas.any(axis=0) | paths.lasso.alphas.any(axis=0))
    ours = Path(alphas[:, used])
    lasso = Path(paths.lasso.alphas[:, used])
    gap = np.abs(ours.alphas - lasso.at(ours.sizes)).max()
    changes = np.diff(ours.alphas, axis=0)
    columns = used[np.abs(changes).argmax(axis=1)]
    return Walk(columns, changes.sum(axis=1), ours.sizes, alphas.shape[1], float(gap))


def models_at(paths: Penalised, walk: Walk, penalty: float) -> dict[str, Floats]:
    """The lasso at this λ, and the other two where their coefficients have the same size."""
    size = paths.size_at(penalty)
    return {
        "ridge": paths.ridge.at(size),
        "lasso": paths.lasso.at(size),
        "stagewise": walk.after(walk.steps_to(size)),
    }


def level_with_stagewise(paths: Penalised, walk: Walk, steps: int) -> dict[str, Floats]:
    """Stagewise after so many steps, and the other two at its size, which is how `gap` compares."""
    size = walk.sizes[steps]
    return {
        "stagewise": walk.after(steps),
        "lasso": paths.lasso.at(size),
        "ridge": paths.ridge.at(size),
    }


def errors_by_penalty(wave: Wave, trees: Rows, paths: Penalised, walk: Walk) -> dict[float, float]:
    """The fresh error of boosting that stops at each λ of the slider."""
    stops = {p: walk.steps_to(paths.size_at(p)) for p in PATH_PENALTIES if p}
    return {p: float(fresh_rmse(wave, trees, walk.after(steps))) for p, steps in stops.items()}


def errors_by_size(
    wave: Wave, trees: Rows, paths: Penalised, walk: Walk
) -> dict[str, tuple[Floats, Floats]]:
    """The sizes along each drawn path, and the fresh error at each."""
    drawn = drawn_paths(paths, walk).items()
    return {method: (path.sizes, fresh_rmse(wave, trees, path.alphas)) for method, path in drawn}


def lowest_error(wave: Wave, trees: Rows, walk: Walk) -> float:
    return float(fresh_rmse(wave, trees, walk.thinned(DRAWN_STEPS).alphas).min())


def drawn_paths(paths: Penalised, walk: Walk) -> dict[str, Path]:
    """Each path in few enough points to draw, and no further than the lasso goes."""
    ridge = Path(paths.ridge.at(np.linspace(0, paths.lasso.sizes[-1], 30)))
    return {"ridge": ridge, "lasso": paths.lasso, "stagewise": walk.thinned(DRAWN_STEPS)}


def leading_columns(paths: Penalised, count: int) -> Ints:
    """Those to which the lasso ever gives its largest coefficients, in the table's order."""
    return np.sort(np.argsort(-np.abs(paths.lasso.alphas).max(axis=0), kind="stable")[:count])


def columns_used(alphas: Floats) -> int:
    return int(np.sum(np.abs(alphas) > 1e-9))


def half_mean_square(rows: Rows, alphas: Floats) -> float:
    return float(np.mean((rows.y - rows.X @ alphas) ** 2) / 2)


def residual_slopes(rows: Rows, alphas: Floats) -> Floats:
    """For each column, the slope on it of what these coefficients leave unexplained."""
    return np.asarray((rows.y - rows.X @ alphas) @ rows.X / len(rows.y))


def same_stumps(wave: Wave, walk: Walk) -> tuple[int, int]:
    """In how many of the first steps, and of how many, scikit-learn grows the stump we picked."""
    X, y = tree_columns(wave, 2)
    picked = walk.columns[:COMPARED_STEPS]
    same = 0
    for steps, column in enumerate(picked):
        stump = DecisionTreeRegressor(max_depth=1).fit(wave.x[:, None], y - X @ walk.after(steps))
        same += int(np.isclose(stump.tree_.threshold[0], wave.thresholds[column]))
    return same, len(picked)


def path_figures(paths: Penalised, walk: Walk) -> dict[str, str]:
    return {
        "gap": f"{walk.gap:.3f}",
        "lasso_detour": f"{paths.lasso.detour:.2f}",
        "stagewise_detour": f"{walk.detour:.2f}",
    }
