"""XGBoost's splits and leaves by hand, beside the library's dump. `gamma` is the paper's γ."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.algorithms.losses import (
    LogLoss,
    SquaredLoss,
    log_derivatives,
    squared_derivatives,
)
from ensemble_core.algorithms.xgboost_gain import (
    best_weight,
    loss_saved,
    saving_curve,
    split_saving,
)
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.digits import significant
from ensemble_core.ensembles.scores import staged_errors, written_scores
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.xgboost import Dumped, read_xgboost, read_xgboost_trees, xgboost_model
from ensemble_core.settings import Settings, depth_for

DEFAULTS = Settings(learning_rate=0.08, num_leaves=8, reg_lambda=1.0)
LOSSES = ("log", "squared")
GAMMAS = (0.0, 0.1, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 40.0, 60.0, 100.0, 200.0)
LEAF_STEPS = (2, 4, 8, 16, 32, 64, None)  # the exact method limits only the depth
THRESHOLDS = tuple(step / 20 for step in range(-20, 41))
LISTED_ROWS = 3
COMPARED_TREES = 20
TOLERANCE = 1e-4
LEAST_CURVATURE = 1e-16  # XGBoost's own floor under h
# The challenge's hints lead towards these settings.
THRIFTY = replace(DEFAULTS, learning_rate=0.3)
THRIFTY_GAMMA = 1.0
HARDLY_ANY_SPLITS = 10


@dataclass(frozen=True)
class ExactRun:
    """Entry t - 1 belongs to round t."""

    loss: str
    settings: Settings
    dumps: list[Dumped]
    scores: Floats  # of the training rows, before the round

    def derivatives(self, y: Floats, round_: int) -> tuple[Floats, Floats]:
        """Each training row's g and h, as the library has them in this round."""
        derivatives = log_derivatives if self.loss == "log" else squared_derivatives
        g, h = derivatives(y, self.scores[round_ - 1])
        return g, np.maximum(h, LEAST_CURVATURE)


def exact_model(data: Dataset, settings: Settings, gamma: float, loss: str) -> Any:
    """XGBoost as in the paper's first algorithm: every row, every column, every threshold."""
    return settings.build(
        xgboost_model,
        2 if loss == "log" else 0,
        tree_method="exact",
        max_leaves=0,
        max_depth=depth_for(settings.num_leaves) or len(data.train.y),
        gamma=2 * gamma,
        base_score=0.5,
        min_child_weight=0,
        subsample=1,
        colsample_bytree=1,
    ).fit(*data.train)


def starting_scores(n_rows: int, loss: str) -> Floats:
    """A probability of ½, which under log-loss is a score of 0."""
    return np.full(n_rows, 0.0 if loss == "log" else 0.5)


def exact_run(data: Dataset, settings: Settings, gamma: float, loss: str) -> ExactRun:
    X, y = data.train
    dumps = read_xgboost_trees(exact_model(data, settings, gamma, loss))
    steps = [dumped.tree.predict(X) for dumped in dumps]
    start = starting_scores(len(y), loss)
    return ExactRun(loss, settings, dumps, np.cumsum([start, *steps[:-1]], axis=0))


@dataclass(frozen=True)
class Worked:
    """Our own sums for each node of a tree."""

    rows: Ints
    G: Floats
    H: Floats
    weight: Floats
    saving: Floats  # 0 at a leaf


def work_out(tree: Tree, train: Rows, run: ExactRun, round_: int) -> Worked:
    g, h = run.derivatives(train.y, round_)
    leaves = tree.leaf_of(train.X)
    reg_lambda = run.settings.reg_lambda
    sums = np.array([np.bincount(leaves, v, len(tree.left)) for v in (np.ones_like(g), g, h)])
    for node in np.flatnonzero(~tree.is_leaf)[::-1]:  # children come after their parent
        sums[:, node] = sums[:, tree.left[node]] + sums[:, tree.right[node]]
    rows, G, H = sums
    saving = split_saving(G[tree.left], H[tree.left], G[tree.right], H[tree.right], reg_lambda)
    weight = best_weight(G, H, reg_lambda)
    return Worked(rows.astype(int), G, H, weight, np.where(tree.is_leaf, 0, saving))


def one_split(column: int, threshold: float) -> Tree:
    """Node 0 is the root, 1 the left leaf and 2 the right."""
    left = np.array([1, -1, -1])
    right = np.array([2, -1, -1])
    return Tree(np.full(3, column), np.full(3, threshold), left, right, np.zeros(3))


def root_curves(data: Dataset, run: ExactRun, round_: int) -> list[tuple[Floats, Floats]]:
    """For each column, the thresholds of this round's first split and what each saves."""
    g, h = run.derivatives(data.train.y, round_)
    return [saving_curve(x, g, h, run.settings.reg_lambda) for x in data.train.X.T]


@dataclass(frozen=True)
class LeafRows:
    """A few of a leaf's rows, and what the others add."""

    listed: Ints
    predictions: Floats  # p under log-loss, and otherwise f
    n_others: int
    g: Floats  # of each listed row, then of the others together, then of the whole leaf
    h: Floats


def leaf_rows(data: Dataset, run: ExactRun, round_: int, tree: Tree, leaf: int) -> LeafRows:
    X, y = data.train
    inside = np.flatnonzero(tree.leaf_of(X) == leaf)
    # Each class's first row comes first, so that g is seen with both signs.
    firsts = inside[np.unique(y[inside], return_index=True)[1]]
    listed = np.sort(np.r_[firsts, np.setdiff1d(inside, firsts)][:LISTED_ROWS])
    others = np.setdiff1d(inside, listed)
    f = run.scores[round_ - 1][listed]
    g, h = (np.r_[v[listed], v[others].sum(), v[inside].sum()] for v in run.derivatives(y, round_))
    return LeafRows(listed, expit(f) if run.loss == "log" else f, len(others), g, h)


def split_figures(
    data: Dataset, run: ExactRun, round_: int, column: int, threshold: float, gamma: float
) -> dict[str, str]:
    saving = work_out(one_split(column, threshold), data.train, run, round_).saving[0]
    best = max(savings.max() for _, savings in root_curves(data, run, round_))
    return {"my_gain": significant(saving - gamma, 5), "best_gain": significant(best - gamma, 5)}


def gains_on_slider(
    data: Dataset, run: ExactRun, round_: int, column: int, gamma: float
) -> dict[float, str]:
    """As the page prints them."""
    splits = {t: work_out(one_split(column, t), data.train, run, round_) for t in THRESHOLDS}
    return {t: significant(split.saving[0] - gamma, 5) for t, split in splits.items()}


def decimal_places(largest: float) -> int:
    """The terms of a sum share their decimal places: enough for five digits of the largest."""
    return len(significant(largest, 5).partition(".")[2])


def split_numbers(stump: Worked, reg_lambda: float, gamma: float) -> dict[str, str]:
    """One split's numbers, with enough digits for a calculator however small or large they are."""
    numbers = {}
    for side, node in (("left", 1), ("right", 2)):
        digits = 1 + max(len(f"{abs(stump.weight[node]):.0f}"), 4)  # one more than w* shows
        numbers[f"G_{side}"] = significant(stump.G[node], digits)
        numbers[f"H_{side}"] = significant(stump.H[node], digits)
        numbers[f"w_{side}"] = significant(stump.weight[node], 4)
    parent, left, right = 2 * loss_saved(stump.G, stump.H, reg_lambda)
    before = gamma - parent / 2
    after = 2 * gamma - (left + right) / 2
    terms = {"left": left, "right": right, "parent": parent, "before": before, "after": after}
    terms["gain"] = before - after
    places = decimal_places(max(parent, left, right) / 2)
    return numbers | {name: f"{value:z.{places}f}" for name, value in terms.items()}


def leaf_curves(
    data: Dataset, run: ExactRun, round_: int, tree: Tree, leaf: int
) -> dict[str, tuple[Floats, Floats]]:
    """The change in a leaf's loss against its weight w, and three stand-ins for it."""
    inside = tree.leaf_of(data.train.X) == leaf
    y = data.train.y[inside]
    f = run.scores[round_ - 1][inside]
    G, H = (values[inside].sum() for values in run.derivatives(data.train.y, round_))
    reg_lambda = run.settings.reg_lambda
    span = np.linspace(-0.3, 1.9, 45)
    # Each parabola is drawn around its own bottom, so λ moves one curve and not the axes.
    w, pulled = (span * (best_weight(G, H, penalty) or 1) for penalty in (0, reg_lambda))
    value = LogLoss().value if run.loss == "log" else SquaredLoss().value
    change = value(y, f + w[:, None]) - value(y, f)
    return {
        "true": (w, change.sum(axis=1)),
        "tangent": (w[:27], G * w[:27]),  # cut short, or it would dwarf the others
        "parabola": (w, G * w + H * w**2 / 2),
        "penalised": (pulled, G * pulled + (H + reg_lambda) * pulled**2 / 2),
    }


@dataclass(frozen=True)
class DumpGaps:
    """The largest differences between our values and the dump's."""

    nodes: int
    cover: float
    leaf: float
    gain: float

    @property
    def largest(self) -> float:
        return max(self.cover, self.leaf, self.gain)


def shows_rounding(ours: Worked, theirs: Dumped, learning_rate: float) -> bool:
    """Whether the library's 32-bit numbers have moved a leaf or a gain in its first digits."""
    is_leaf = theirs.tree.is_leaf
    mine = np.where(is_leaf, learning_rate * ours.weight, 2 * ours.saving)
    return not np.allclose(mine, np.where(is_leaf, theirs.tree.value, theirs.gain), 1e-3, 0)


def gaps_to_dump(data: Dataset, settings: Settings, gamma: float, loss: str) -> DumpGaps:
    run = exact_run(data, replace(settings, n_estimators=COMPARED_TREES), gamma, loss)
    gaps = []
    for round_, theirs in enumerate(run.dumps, start=1):
        ours = work_out(theirs.tree, data.train, run, round_)
        leaf = (settings.learning_rate * ours.weight - theirs.tree.value) * theirs.tree.is_leaf
        gaps.append([ours.H - theirs.cover, leaf, 2 * ours.saving - theirs.gain])
    sizes = np.abs(np.hstack(gaps))
    return DumpGaps(sizes.shape[1], *map(float, sizes.max(axis=1)))


@dataclass(frozen=True)
class FullModel:
    surface: Surface
    errors: dict[str, Floats]
    leaves: Ints  # really grown, by round


def as_it_is_used(model: Any, gamma: float, sampling: bool) -> Any:
    """With log-loss and binned thresholds. The library's gamma is twice the paper's γ."""
    shares = {} if sampling else {"subsample": 1, "colsample_bytree": 1}
    return model.set_params(gamma=2 * gamma, **shares)


def full_model(data: Dataset, settings: Settings, gamma: float, sampling: bool) -> FullModel:
    fitted = as_it_is_used(settings.build(xgboost_model, 2), gamma, sampling).fit(*data.train)
    model = read_xgboost(fitted, data)
    return FullModel(
        surface_of(model, data),
        staged_errors(model, data, range(1, settings.n_estimators + 1)),
        np.array([tree.is_leaf.sum() for tree in model.trees]),
    )


def full_model_figures(model: FullModel, n_estimators: int) -> dict[str, str]:
    errors = {name: model.errors[name][n_estimators - 1] for name in ("test", "train", "fresh")}
    return written_scores(errors, 2) | {"splits": str((model.leaves[:n_estimators] - 1).sum())}


def way_to_accuracy(settings: Settings, gamma: float, splits: int) -> str:
    """What holds back a model that has few splits, the gravest cause first."""
    causes = {
        "price": splits < HARDLY_ANY_SPLITS and gamma > THRIFTY_GAMMA,
        "penalty": settings.reg_lambda > THRIFTY.reg_lambda,
        "faster": settings.learning_rate < THRIFTY.learning_rate,
        "leaves": (settings.num_leaves or np.inf) < (THRIFTY.num_leaves or 0),
        "slower": settings.learning_rate > THRIFTY.learning_rate and gamma <= THRIFTY_GAMMA,
    }
    last = "price" if gamma > THRIFTY_GAMMA else "near"
    return next((name for name, holds in causes.items() if holds), last)
