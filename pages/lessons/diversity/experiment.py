"""Why a crowd wins: a jury that votes, and rough curves that are averaged."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import betabinom, binom

from ensemble_core.algorithms.bias_variance import bias_and_variance
from ensemble_core.algorithms.jury import majority_accuracies, next_juror_chance
from ensemble_core.arrays import Bools, Floats, Ints
from ensemble_core.data.twelve import TWELVE
from ensemble_core.libraries.scikit_learn import tree_model
from ensemble_core.settings import Settings, depth_for

DEFAULTS = Settings(n_estimators=11, num_leaves=8)
CROWD_SIZES = (1, 3, 5, 7, 11, 15, 21, 31, 51, 75, 101)  # odd, so that no vote is tied
LARGEST_CROWD = CROWD_SIZES[-1]
CROWD_LEAVES = (2, 4, 8, 16, None)  # each is a whole number of levels
SKILLS = (0.3, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9)
SKILL = 0.6
POOR_SKILL = 0.4
CORRELATIONS = (0.0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0)
CASES = 30
SHOWN_MEMBERS = 15

SAMPLES = 40
SAMPLE_ROWS = 60
ROWS_SEEN = {"half": SAMPLE_ROWS // 2, "all": SAMPLE_ROWS}
KEPT_SAMPLES = 10
CURVE_X = np.linspace(0, 1, 101)
PROBE = 25  # the place in CURVE_X at which the formula is worked out


def three_rules() -> dict[str, Bools]:
    """Whether a tree of one question, on each feature, is right about each of the twelve."""
    visits, days, app = TWELVE.X.T
    responds = {"visits": visits >= 6, "days": days <= 35, "app": app == 1}
    return {feature: answers == TWELVE.y for feature, answers in responds.items()}


def odd_juries(skill: float, correlation: float) -> dict[int, float]:
    """The majority's accuracy for each size of jury that cannot tie."""
    accuracies = majority_accuracies(skill, correlation, LARGEST_CROWD)
    return {size: accuracy for size, accuracy in accuracies.items() if size % 2}


def jury_answers(skill: float, correlation: float, seed: int, n_cases: int = CASES) -> Bools:
    """Whether each juror (row) is right in each case (column)."""
    draws = np.random.default_rng(seed).random((LARGEST_CROWD, n_cases))
    is_right = np.zeros(draws.shape, dtype=bool)
    for juror in range(LARGEST_CROWD):
        n_right = is_right[:juror].sum(axis=0)
        is_right[juror] = draws[juror] < next_juror_chance(n_right, juror, skill, correlation)
    return is_right


def majority_is_right(is_right: Bools) -> Bools:
    return np.asarray(2 * is_right.sum(axis=0) > len(is_right))


def typical_counts(size: int, skill: float, correlation: float) -> Ints:
    """How many jurors are right in each of CASES cases.

    They are evenly spaced quantiles, shuffled. So few random cases could belie the accuracy.
    """
    levels = (np.random.default_rng(DEFAULTS.seed).permutation(CASES) + 0.5) / CASES
    if correlation == 0:
        counts = binom.ppf(levels, size, skill)
    elif correlation == 1:
        counts = size * binom.ppf(levels, 1, skill)
    else:
        total = 1 / correlation - 1
        counts = betabinom.ppf(levels, size, skill * total, (1 - skill) * total)
    return np.asarray(counts, dtype=int)


def library_majority(size: int, skill: float, correlation: float) -> float:
    """SciPy's value. The urn's count is beta-binomial, with a binomial at either end."""
    if correlation == 0:
        return float(binom.sf(size // 2, size, skill))
    if correlation == 1:
        return float(binom.sf(0, 1, skill))  # in effect there is one juror
    total = 1 / correlation - 1
    return float(betabinom.sf(size // 2, size, skill * total, (1 - skill) * total))


def jury_figures(accuracies: dict[int, float], size: int) -> dict[str, str]:
    return {
        "juror": f"{accuracies[1]:.3f}",
        "majority": f"{accuracies[size]:.3f}",
        "gain": f"{100 * (accuracies[size] - accuracies[1]):+z.1f}",
    }


def true_curve(x: Floats) -> Floats:
    return np.sin(2 * np.pi * x)


def noisy_samples(noise: float, seed: int) -> tuple[Floats, Floats]:
    """x and y, with one sample to a row, sorted by x."""
    rng = np.random.default_rng([seed, 0])
    x = np.sort(rng.random((SAMPLES, SAMPLE_ROWS)))
    return x, true_curve(x) + noise * rng.standard_normal(x.shape)


def rows_seen(n_seen: int, seed: int, n_trees: int = LARGEST_CROWD) -> Ints:
    """For each sample and each tree, the sorted numbers of the rows that the tree sees."""
    draws = np.random.default_rng([seed, 1]).random((SAMPLES, n_trees, SAMPLE_ROWS))
    return np.sort(draws.argsort()[..., :n_seen])


def leaf_means(y: Floats, depth: int | None) -> Floats:
    """Grow a regression tree on each row of y, which is in order of x. Return its fitted values.

    On one column a leaf is a run of neighbours, so thousands of trees can grow at once.
    """
    if depth is None:
        return y  # every point ends in a leaf of its own
    values = y.ravel()
    places = np.arange(y.size)
    running = np.append(0, values.cumsum())
    edges = np.arange(0, y.size + 1, y.shape[1])
    for _ in range(depth):
        sizes = np.diff(edges)
        start = edges[:-1].repeat(sizes)
        end = edges[1:].repeat(sizes)
        left = running[places] - running[start]
        right = running[end] - running[places]
        # Highest where the squared error is least. A cut at a leaf's own start is no cut.
        score = left**2 / np.maximum(places - start, 1) + right**2 / (end - places)
        is_best = score == np.maximum.reduceat(score, edges[:-1]).repeat(sizes)
        edges = np.append(np.flatnonzero(is_best | (places == start)), y.size)
    sizes = np.diff(edges)
    return (np.add.reduceat(values, edges[:-1]) / sizes).repeat(sizes).reshape(y.shape)


def tree_curves(x: Floats, y: Floats, depth: int | None) -> Floats:
    """Each row's tree along CURVE_X. Its cuts lie halfway between neighbouring points."""
    halfway = (x[:, :-1] + x[:, 1:]) / 2
    nearest = np.array([cuts.searchsorted(CURVE_X) for cuts in halfway])
    return np.take_along_axis(leaf_means(y, depth), nearest, axis=1)


@dataclass(frozen=True)
class Averaging:
    """Entry K - 1 along an axis of trees belongs to tree K, or to the average of K trees."""

    x: Floats  # the first sample
    y: Floats
    members: Floats  # its trees: tree, place
    averages: Floats  # for the first few samples: sample, tree, place
    typical: Floats  # the mean over all the samples: tree, place
    squared_bias: Floats
    variance: Floats


def averaging(noise: float, num_leaves: int | None, n_seen: int, seed: int) -> Averaging:
    xs, ys = noisy_samples(noise, seed)
    samples = zip(xs, ys, rows_seen(n_seen, seed), strict=True)
    depth = depth_for(num_leaves)
    members = np.array([tree_curves(x[rows], y[rows], depth) for x, y, rows in samples])
    averages = members.cumsum(axis=1) / np.arange(1, LARGEST_CROWD + 1)[:, None]
    kept = averages[:KEPT_SAMPLES].astype(np.float32)
    parts = bias_and_variance(averages, true_curve(CURVE_X))
    return Averaging(xs[0], ys[0], members[0].copy(), kept, averages.mean(axis=0), *parts)


def library_curves(noise: float, num_leaves: int | None, n_seen: int, seed: int) -> Floats:
    """scikit-learn's trees for the first sample, on the same rows."""
    x, y = (part[0] for part in noisy_samples(noise, seed))
    tree = tree_model(0, num_leaves, seed)
    seen = rows_seen(n_seen, seed)[0]
    return np.array([tree.fit(x[rows, None], y[rows]).predict(CURVE_X[:, None]) for rows in seen])


def averaging_figures(run: Averaging, size: int) -> dict[str, str]:
    errors = run.squared_bias + run.variance
    return {
        "squared_bias": f"{run.squared_bias[size - 1]:.4f}",
        "variance": f"{run.variance[size - 1]:.4f}",
        "crowd_error": f"{errors[size - 1]:.4f}",
        "tree_error": f"{errors[0]:.4f}",
    }
