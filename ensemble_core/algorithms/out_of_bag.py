"""Bagging and pasting (Breiman, 1996 and 1999), and the out-of-bag error. Labels are 0 and 1."""

from collections.abc import Callable
from typing import Any

import numpy as np


def bagging(
    fit_tree: Callable[[np.ndarray, int], Any],
    n_rows: int,
    draws: int,
    replace: bool,
    seeds: np.ndarray,
) -> tuple[list[Any], np.ndarray]:
    """One bag and one tree for each seed. counts[k, i] is how often tree k drew row i."""
    trees, counts = [], []
    for seed in seeds:
        bag = np.random.RandomState(seed).choice(n_rows, draws, replace)
        counts.append(np.bincount(bag, minlength=n_rows))
        trees.append(fit_tree(counts[-1], seed))  # a row drawn twice weighs twice
    return trees, np.array(counts)


def answers_of(trees: list[Any], X: np.ndarray) -> np.ndarray:
    """[tree, row]: P(class 1) - P(class 0). The vote says 1 where their mean is above 0."""
    return np.array([tree.predict_proba(X) @ [-1, 1] for tree in trees])


def out_of_bag_errors(counts: np.ndarray, answers: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The error after each tree, when a row is judged only by the trees that left it out."""
    left_out = counts == 0
    verdicts = np.cumsum(answers * left_out, axis=0) > 0
    has_jury = np.cumsum(left_out, axis=0) > 0
    wrong = np.sum((verdicts != y) & has_jury, axis=1)
    judged = has_jury.sum(axis=1)
    return np.divide(wrong, judged, out=np.full(len(counts), np.nan), where=judged > 0)


def left_out_chance(n_rows: int, draws: np.ndarray | int, replace: bool) -> np.ndarray:
    """p, the chance that a given row is missing from one bag."""
    return np.asarray((1 - 1 / n_rows) ** draws if replace else 1 - draws / n_rows)
