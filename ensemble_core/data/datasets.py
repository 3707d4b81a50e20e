"""The built-in data. Each function takes (noise, seed) and returns a split Dataset."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import (
    load_breast_cancer,
    load_diabetes,
    load_wine,
    make_circles,
    make_friedman1,
    make_moons,
)
from sklearn.model_selection import train_test_split

from ensemble_core.arrays import Floats, Targets

FRESH_ROWS = 5000
FRESH_SEED_OFFSET = 100_000  # beyond any seed that a page offers
USUAL_NOISE = 0.28  # the slider value that gives each recipe its usual noise


class Rows(NamedTuple):
    X: Floats
    y: Targets


@dataclass(frozen=True)
class Dataset:
    """A table split for training and testing. Classes are numbered from 0."""

    name: str
    columns: tuple[str, ...]
    n_classes: int  # 0 when the target is a number
    train: Rows
    test: Rows
    fresh: Rows | None = None  # many new rows from the same generator
    best_error: float | None = None  # on the fresh rows, for one who knows the generator
    class_names: tuple[str, ...] = ()  # of a learner's own table
    singled_out: int | None = None  # of many classes, the one that is now class 1
    categorical: tuple[int, ...] = ()  # columns whose numbers only name a category
    window: tuple[Floats, Floats] | None = None  # the corners to show, if not the rows' own

    @property
    def splits(self) -> dict[str, Rows]:
        splits = {"train": self.train, "test": self.test}
        return splits if self.fresh is None else {**splits, "fresh": self.fresh}


def signed(y: Targets, n_classes: int = 2) -> Floats:
    """Two classes as -1 and +1. A number stays as it is."""
    return 2.0 * y - 1 if n_classes else y.astype(float)


def split(name: str, columns: tuple[str, ...], n_classes: int, rows: Rows, seed: int) -> Dataset:
    """Hold out 30% of the rows, keeping the share of each class."""
    X_train, X_test, y_train, y_test = train_test_split(
        *rows, test_size=0.3, random_state=seed, stratify=rows.y if n_classes else None
    )
    return Dataset(name, columns, n_classes, Rows(X_train, y_train), Rows(X_test, y_test))


def blurred_shape(
    name: str,
    columns: tuple[str, str],
    draw: Callable[..., Any],
    noise: float,
    seed: int,
    clean: Rows | None = None,
) -> Dataset:
    """Two classes that lie on a clean shape, blurred by Gaussian noise."""
    data = split(name, columns, 2, Rows(*draw(500, noise=noise, random_state=seed)), seed)
    fresh = Rows(*draw(FRESH_ROWS, noise=noise, random_state=seed + FRESH_SEED_OFFSET))
    # With neighbours side by side, trees answer twice as fast: the processor guesses their turns.
    order = np.lexsort((fresh.X[:, 1], np.round(5 * fresh.X[:, 0])))
    fresh = Rows(fresh.X[order], fresh.y[order])

    # The best possible guess is the class whose clean shape makes the point more likely.
    clean = clean or Rows(*draw(200, noise=0.0, random_state=0))
    distances = cdist(fresh.X, clean.X, "sqeuclidean")
    distances -= distances.min(axis=1, keepdims=True)
    likelihood = np.exp(-distances / (2 * max(noise, 0.01) ** 2))
    best_guess = (
        likelihood @ (signed(clean.y) / np.bincount(clean.y)[clean.y] * len(clean.y) / 2) > 0
    )
    return replace(data, fresh=fresh, best_error=float(np.mean(best_guess != fresh.y)))


def customers(noise: float = 0.28, seed: int = 42) -> Dataset:
    """Invented customers in two interlocking arcs; class 1 answered a campaign."""
    return blurred_shape("customers", ("browsing", "interest"), make_moons, noise, seed)


def circles(noise: float = 0.15, seed: int = 42) -> Dataset:
    """One ring inside another."""

    def draw(n_rows: int, noise: float, random_state: int) -> Any:
        return make_circles(n_rows, noise=noise, factor=0.5, random_state=random_state)

    return blurred_shape("circles", ("x1", "x2"), draw, noise, seed)


def xor(noise: float = 0.28, seed: int = 42) -> Dataset:
    """Four clusters; opposite corners share a class, so neither column helps alone."""

    def draw(n_rows: int, noise: float, random_state: int) -> Rows:
        corners = np.resize([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]], (n_rows, 2))
        blur = np.random.default_rng(random_state).normal(0, noise, corners.shape)
        return Rows(corners + blur, (corners[:, 0] != corners[:, 1]).astype(int))

    return blurred_shape("xor", ("x1", "x2"), draw, noise, seed)


def noisy_formula(
    name: str,
    columns: tuple[str, ...],
    draw: Callable[[int, float, int], Rows],
    n_rows: int,
    noise: float,
    seed: int,
) -> Dataset:
    """A number that follows a formula, with noise in multiples of the usual amount."""
    data = split(name, columns, 0, draw(n_rows, noise / USUAL_NOISE, seed), seed)
    fresh = draw(FRESH_ROWS, noise / USUAL_NOISE, seed + FRESH_SEED_OFFSET)
    truth = draw(FRESH_ROWS, 0.0, seed + FRESH_SEED_OFFSET).y
    return replace(data, fresh=fresh, best_error=float(np.sqrt(np.mean((truth - fresh.y) ** 2))))


def sales(noise: float = 0.28, seed: int = 42) -> Dataset:
    """Invented monthly sales, in units of 10,000 yen."""

    def draw(n_rows: int, scale: float, seed: int) -> Rows:
        rng = np.random.default_rng(seed)
        ads = rng.uniform(20, 120, n_rows)
        price = rng.normal(100, 8, n_rows)
        season = np.sin(rng.uniform(0, 2 * np.pi, n_rows))
        before = 420 + 3.2 * ads - 2.4 * (price - 100) + 35 * season + rng.normal(0, 25, n_rows)
        expected = 90 + 0.68 * before + 2.1 * ads - 3.5 * (price - 100) + 48 * season
        X = np.column_stack([ads, price, season, before])
        return Rows(X, expected + rng.normal(0, 30 * scale, n_rows))

    columns = ("advertising", "price", "season", "last_month")
    return noisy_formula("sales", columns, draw, 240, noise, seed)


def friedman(noise: float = 0.28, seed: int = 42) -> Dataset:
    """Friedman's first test problem: five columns matter and five do not."""

    def draw(n_rows: int, scale: float, seed: int) -> Rows:
        return Rows(*make_friedman1(n_rows, n_features=10, noise=scale, random_state=seed))

    return noisy_formula("friedman", tuple(f"x{i}" for i in range(1, 11)), draw, 500, noise, seed)


def with_training_noise(data: Dataset, noise: float, seed: int) -> Dataset:
    """Spoil the training target: relabel a share of rows, or add so many standard deviations."""
    rng = np.random.default_rng(seed)
    y = data.train.y.copy()
    if data.n_classes:
        spoiled = rng.permutation(len(y))[: round(noise * len(y))]
        y[spoiled] = (y[spoiled] + rng.integers(1, data.n_classes, len(spoiled))) % data.n_classes
    else:
        y = y + rng.normal(0, noise * y.std(), len(y))
    return replace(data, train=Rows(data.train.X, y))


def real_table(name: str, table: Any, n_classes: int, noise: float, seed: int) -> Dataset:
    columns = tuple(str(column).replace(" ", "_") for column in table.feature_names)
    data = split(name, columns, n_classes, Rows(table.data, table.target), seed)
    return with_training_noise(data, noise, seed)


def breast_cancer(noise: float = 0.0, seed: int = 42) -> Dataset:
    """Wisconsin diagnostic breast cancer (Wolberg, Street and Mangasarian)."""
    return real_table("breast_cancer", load_breast_cancer(), 2, noise, seed)


def wine(noise: float = 0.0, seed: int = 42) -> Dataset:
    """Three Italian cultivars (Forina and others)."""
    return real_table("wine", load_wine(), 3, noise, seed)


def diabetes(noise: float = 0.0, seed: int = 42) -> Dataset:
    """Progress of diabetes after a year (Efron, Hastie, Johnstone and Tibshirani)."""
    return real_table("diabetes", load_diabetes(scaled=False), 0, noise, seed)


class Source(NamedTuple):
    load: Callable[[float, int], Dataset]
    n_classes: int
    usual_noise: float  # 0 for the real tables


SOURCES = {
    "customers": Source(customers, 2, 0.28),
    "circles": Source(circles, 2, 0.15),
    "xor": Source(xor, 2, 0.28),
    "sales": Source(sales, 0, 0.28),
    "friedman": Source(friedman, 0, 0.28),
    "breast_cancer": Source(breast_cancer, 2, 0.0),
    "wine": Source(wine, 3, 0.0),
    "diabetes": Source(diabetes, 0, 0.0),
}
