"""Stacking (Wolpert, 1992): a meta-model learns how far to trust each member."""

from collections.abc import Callable
from typing import Any

import numpy as np

Scores = dict[str, np.ndarray]  # by the rows that they are for: "train", "out_of_fold", ...


def member_scores(
    fit: Callable[[np.ndarray, np.ndarray], Callable[[np.ndarray], np.ndarray]],
    X: np.ndarray,
    y: np.ndarray,
    folds: list[tuple[np.ndarray, np.ndarray]],
    new_rows: dict[str, np.ndarray],
) -> Scores:
    """Step 1, for each member. `fit(X, y)` returns T, the function that scores rows."""
    refitted = fit(X, y)
    scores = {name: refitted(rows) for name, rows in {"train": X, **new_rows}.items()}
    out_of_fold = np.empty_like(scores["train"])
    for others, held_out in folds:  # no row is scored by a model that has seen it
        out_of_fold[held_out] = fit(X[others], y[others])(X[held_out])
    return scores | {"out_of_fold": out_of_fold}


def fit_stack(
    members: list[Scores], y: np.ndarray, fit_meta: Callable[..., Any], leak: bool
) -> tuple[Any, Scores]:
    """Step 2. Returns the meta-model and its tables, which have a column for each member."""
    tables = {name: np.column_stack([member[name] for member in members]) for name in members[0]}
    # The leak changes one thing: the table that the meta-model learns from.
    return fit_meta(tables["train" if leak else "out_of_fold"], y), tables
