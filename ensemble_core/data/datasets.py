"""The built-in tables, split for training and testing. docs/extending.md says how to add one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ensemble_core.arrays import Floats, Targets
from ensemble_core.data import recipes
from ensemble_core.data.recipes import USUAL_NOISE, Rows, add_noise, hold_out

FRESH_ROWS = 5000
FRESH_SEED_OFFSET = 100_000  # beyond any seed that a page offers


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


class Generated(NamedTuple):
    """A table from a recipe, so there are as many fresh rows as we like.

    Classes must lie on a clean shape, blurred by Gaussian noise. A number is a formula plus noise.
    """

    recipe: Callable[[int, float, int], Rows]
    columns: tuple[str, ...]
    n_classes: int  # 2, or 0 for a number
    n_rows: int = 500
    usual_noise: float = USUAL_NOISE

    def load(self, name: str, noise: float, seed: int, shape: Rows | None = None) -> Dataset:
        """`shape` is the clean shape, where the recipe without noise would not give all of it."""
        rows = self.recipe(self.n_rows, noise, seed)
        data = split(name, self.columns, self.n_classes, rows, seed)
        fresh = self.recipe(FRESH_ROWS, noise, seed + FRESH_SEED_OFFSET)
        if self.n_classes:
            fresh = neighbours_together(fresh)
            best_guess = likelier_class(fresh.X, shape or self.recipe(200, 0.0, 0), noise)
            best_error = np.mean(best_guess != fresh.y)
        else:
            truth = self.recipe(FRESH_ROWS, 0.0, seed + FRESH_SEED_OFFSET).y
            best_error = np.sqrt(np.mean((truth - fresh.y) ** 2))
        return replace(data, fresh=fresh, best_error=float(best_error))


class Published(NamedTuple):
    """A real table, with `data`, `target` and `feature_names`. Noise spoils its training target."""

    recipe: Callable[[], Any]
    n_classes: int
    usual_noise: float = 0.0

    def load(self, name: str, noise: float, seed: int) -> Dataset:
        table = self.recipe()
        columns = tuple(str(column).replace(" ", "_") for column in table.feature_names)
        data = split(name, columns, self.n_classes, Rows(table.data, table.target), seed)
        return with_training_noise(data, noise, seed)


SOURCES: dict[str, Generated | Published] = {
    "customers": Generated(recipes.customer_rows, ("browsing", "interest"), 2),
    "circles": Generated(recipes.circle_rows, ("x1", "x2"), 2, usual_noise=0.15),
    "xor": Generated(recipes.xor_rows, ("x1", "x2"), 2),
    "sales": Generated(
        recipes.sales_rows, ("advertising", "price", "season", "last_month"), 0, n_rows=240
    ),
    "friedman": Generated(recipes.friedman_rows, tuple(f"x{j}" for j in range(1, 11)), 0),
    "breast_cancer": Published(recipes.breast_cancer_table, 2),
    "wine": Published(recipes.wine_table, 3),
    "diabetes": Published(recipes.diabetes_table, 0),
}


def built_in(name: str, noise: float | None = None, seed: int = 42) -> Dataset:
    """Without `noise`, it has its usual amount."""
    source = SOURCES[name]
    return source.load(name, source.usual_noise if noise is None else noise, seed)


def customers(noise: float = USUAL_NOISE, seed: int = 42) -> Dataset:
    """The table that most lessons use."""
    return built_in("customers", noise, seed)


def split(name: str, columns: tuple[str, ...], n_classes: int, rows: Rows, seed: int) -> Dataset:
    X_train, X_test, y_train, y_test = hold_out(*rows, n_classes, seed)
    return Dataset(name, columns, n_classes, Rows(X_train, y_train), Rows(X_test, y_test))


def with_training_noise(data: Dataset, noise: float, seed: int) -> Dataset:
    X, y = data.train
    return replace(data, train=Rows(X, add_noise(y, data.n_classes, noise, seed)))


def neighbours_together(rows: Rows) -> Rows:
    """Sorted by place. A tree answers twice as fast when row after row goes the same way."""
    order = np.lexsort((rows.X[:, 1], np.round(5 * rows.X[:, 0])))
    return Rows(rows.X[order], rows.y[order])


def likelier_class(X: Floats, shape: Rows, noise: float) -> Targets:
    """The best possible guess: the class whose clean shape makes the point more likely."""
    distances = cdist(X, shape.X, "sqeuclidean")
    distances -= distances.min(axis=1, keepdims=True)
    likelihood = np.exp(-distances / (2 * max(noise, 0.01) ** 2))
    return likelihood @ (signed(shape.y) / np.bincount(shape.y)[shape.y] * len(shape.y) / 2) > 0


def signed(y: Targets, n_classes: int = 2) -> Floats:
    """Two classes as -1 and +1. A number stays as it is."""
    return 2.0 * y - 1 if n_classes else y.astype(float)
