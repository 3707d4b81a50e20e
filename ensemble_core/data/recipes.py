"""How the rows of each built-in table are made. The downloads quote these functions."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.datasets import (
    load_breast_cancer,
    load_diabetes,
    load_wine,
    make_circles,
    make_friedman1,
    make_moons,
)
from sklearn.model_selection import train_test_split

USUAL_NOISE = 0.28  # the slider's value that gives a recipe its usual amount of noise


class Rows(NamedTuple):
    X: np.ndarray
    y: np.ndarray


def customer_rows(n_rows: int, noise: float, seed: int) -> Rows:
    """Invented customers in two interlocking arcs. Class 1 answered a campaign."""
    return Rows(*make_moons(n_rows, noise=noise, random_state=seed))


def circle_rows(n_rows: int, noise: float, seed: int) -> Rows:
    """One ring inside another."""
    return Rows(*make_circles(n_rows, noise=noise, factor=0.5, random_state=seed))


def xor_rows(n_rows: int, noise: float, seed: int) -> Rows:
    """Four clusters. Opposite corners share a class, so neither column helps alone."""
    corners = np.resize([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]], (n_rows, 2))
    blur = np.random.default_rng(seed).normal(0, noise, corners.shape)
    return Rows(corners + blur, (corners[:, 0] != corners[:, 1]).astype(int))


def sales_rows(n_rows: int, noise: float, seed: int) -> Rows:
    """Invented monthly sales, in units of 10,000 yen."""
    rng = np.random.default_rng(seed)
    ads = rng.uniform(20, 120, n_rows)
    price = rng.normal(100, 8, n_rows)
    season = np.sin(rng.uniform(0, 2 * np.pi, n_rows))
    before = 420 + 3.2 * ads - 2.4 * (price - 100) + 35 * season + rng.normal(0, 25, n_rows)
    expected = 90 + 0.68 * before + 2.1 * ads - 3.5 * (price - 100) + 48 * season
    X = np.column_stack([ads, price, season, before])
    return Rows(X, expected + rng.normal(0, 30 * (noise / USUAL_NOISE), n_rows))


def friedman_rows(n_rows: int, noise: float, seed: int) -> Rows:
    """Friedman's first test problem: five columns matter and five do not."""
    return Rows(*make_friedman1(n_rows, 10, noise=noise / USUAL_NOISE, random_state=seed))


def breast_cancer_table() -> Any:
    """Wisconsin diagnostic breast cancer (Wolberg, Street and Mangasarian)."""
    return load_breast_cancer()


def wine_table() -> Any:
    """Three Italian cultivars (Forina and others)."""
    return load_wine()


def diabetes_table() -> Any:
    """Progress of diabetes after a year (Efron, Hastie, Johnstone and Tibshirani)."""
    return load_diabetes(scaled=False)


def hold_out(X: np.ndarray, y: np.ndarray, n_classes: int, seed: int) -> Any:
    """Keep 30% of the rows for the test, with the same share of each class."""
    return train_test_split(
        X, y, test_size=0.3, stratify=y if n_classes else None, random_state=seed
    )


def add_noise(y: np.ndarray, n_classes: int, noise: float, seed: int) -> np.ndarray:
    """Give a share of the rows a wrong class, or blur a number by so many standard deviations."""
    rng = np.random.default_rng(seed)
    if not n_classes:
        return y + rng.normal(0, noise * y.std(), len(y))
    wrong = rng.permutation(len(y))[: round(noise * len(y))]
    noisy = y.copy()
    noisy[wrong] = (y[wrong] + rng.integers(1, n_classes, len(wrong))) % n_classes
    return noisy
