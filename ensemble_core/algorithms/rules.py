"""Rule ensembles (Friedman and Popescu, 2008): the lasso picks a few rules and straight lines.

ISLE grows the trees, and each of their nodes is a rule. A rule is a tuple of conditions
(column, above, value): x[column] > value if `above`, and x[column] <= value if not.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np


def pick_terms(
    values: np.ndarray, y: np.ndarray, held: np.ndarray, lasso: Callable[..., Any], budget: int
) -> tuple[list[tuple[float, np.ndarray]], np.ndarray]:
    """Lower λ until too many terms join. Gives each step's fit, and its losses on held-out rows."""
    fits = []
    losses = []
    for fit, (start, trial) in zip(lasso(values, y), lasso(values[~held], y[~held]), strict=True):
        if np.count_nonzero(fit[1]) > budget:
            break
        fits.append(fit)
        losses.append((start + values[held] @ trial - y[held]) ** 2)
    return fits, np.array(losses)


def simplest_good_step(losses: np.ndarray) -> int:
    """The largest λ within half a standard error of the best. A whole one drops useful terms."""
    excess = losses - losses[losses.mean(axis=1).argmin()]
    return int(np.argmax(excess.mean(axis=1) <= excess.std(axis=1) / np.sqrt(excess.shape[1]) / 2))


def node_rules(nodes: Any, node: int = 0, path: Any = ()) -> dict[int, Any]:
    """For every node of a scikit-learn `tree_` but the root, the answers that lead to it."""
    left = int(nodes.children_left[node])
    right = int(nodes.children_right[node])
    if left < 0:  # a leaf
        return {}
    column = int(nodes.feature[node])
    below = (*path, (column, False, nodes.threshold[node]))
    above = (*path, (column, True, nodes.threshold[node]))
    deeper = node_rules(nodes, left, below) | node_rules(nodes, right, above)
    return {left: below, right: above} | deeper


def holds(rule: Any, X: np.ndarray) -> np.ndarray:
    """R(x): true where all the rule's conditions hold."""
    return np.asarray(np.all([(X[:, j] > value) == above for j, above, value in rule], axis=0))


def distinct_rules(rules: Iterable[Any], X: np.ndarray) -> list[Any]:
    """One short rule for each way to part the rows. A complement, 1 - R, says nothing new."""
    shortest: dict[bytes, Any] = {}
    for rule in dict.fromkeys(rules):
        inside = holds(rule, X)
        if inside.any() and not inside.all():
            parting = (inside == inside[0]).tobytes()  # the same for a rule and its complement
            short = simplified(rule, X)
            shortest[parting] = min(shortest.get(parting, short), short, key=len)
    return list(shortest.values())


def simplified(rule: Any, X: np.ndarray) -> Any:
    """Drop each condition that turns away no row which the others let in."""
    kept = list(rule)
    support = np.count_nonzero(holds(rule, X))
    for condition in rule:
        others = kept.copy()
        others.remove(condition)
        if others and np.count_nonzero(holds(others, X)) == support:
            kept = others
    return tuple(kept)


def line_ranges(X: np.ndarray) -> dict[int, tuple[float, float]]:
    """A line is a column clipped by 2.5% at each end, so that one wild value cannot tilt it."""
    ends = np.quantile(X, [0.025, 0.975], axis=0).T
    yes_no = yes_no_columns(X)
    return {j: (low, high) for j, (low, high) in enumerate(ends) if low < high and j not in yes_no}


def yes_no_columns(X: np.ndarray) -> list[int]:
    """A column of 0 and 1 is a rule already."""
    return [int(column) for column in np.flatnonzero(((X == 0) | (X == 1)).all(axis=0))]
