"""The terms of a rule ensemble, rounded so that the number that is read is the one that runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.rules import (
    distinct_rules,
    holds,
    line_ranges,
    node_rules,
    yes_no_columns,
)
from ensemble_core.arrays import Bools, Floats
from ensemble_core.digits import decimals_for


class Condition(NamedTuple):
    column: int
    above: bool  # the comparison: x > value, or else x <= value
    value: float


@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]

    @property
    def columns(self) -> list[int]:
        return list(dict.fromkeys(condition.column for condition in self.conditions))

    def __call__(self, X: Floats) -> Bools:
        return holds(self.conditions, X)


@dataclass(frozen=True)
class Line:
    """One column in its own units: clipped, then measured from its mean."""

    column: int
    low: float
    high: float
    mean: float

    @property
    def columns(self) -> list[int]:
        return [self.column]

    def __call__(self, X: Floats) -> Floats:
        return X[:, self.column].clip(self.low, self.high) - self.mean


Term = Rule | Line


def term_values(terms: Sequence[Term], X: Floats) -> Floats:
    """A row for each x and a column for each term."""
    X = np.asfortranarray(X, dtype=float)
    return np.array([term(X) for term in terms], dtype=float).reshape(len(terms), len(X)).T


def candidate_terms(trees: Iterable[Any], X: Floats) -> list[Term]:
    """A line for each column that varies, a rule for each 0/1 column, and the trees' rules."""
    X = np.asfortranarray(X, dtype=float)
    lines = [short_line(j, low, high, X[:, j]) for j, (low, high) in line_ranges(X).items()]
    rules: list[tuple[Condition, ...]] = [(Condition(j, True, 0.5),) for j in yes_no_columns(X)]
    rules += [rule for tree in trees for rule in short_node_rules(tree, X).values()]
    return [*lines, *map(Rule, distinct_rules(rules, X))]


def short_node_rules(tree: Any, X: Floats) -> dict[int, tuple[Condition, ...]]:
    """The rule of each of a scikit-learn tree's nodes, with thresholds that are easy to read."""
    rules = node_rules(tree.tree_)
    cuts = {(column, value) for rule in rules.values() for column, _, value in rule}
    short = {(column, value): short_threshold(value, X[:, column]) for column, value in cuts}
    return {
        node: tuple(Condition(j, above, short[j, value]) for j, above, value in rule)
        for node, rule in rules.items()
    }


def short_threshold(threshold: float, x: Floats) -> float:
    """The number with the fewest digits that leaves every row on its own side."""
    goes_left = x.astype(np.float32) <= np.float64(threshold)  # as scikit-learn compares
    low = x[goes_left].max()
    high = x[~goes_left].min()
    for digits in range(2, 17):
        for value in (threshold, (low + high) / 2):
            if low <= (rounded := float(f"{value:.{digits}g}")) < high:
                return rounded
    return float(low)


def short_line(column: int, low: float, high: float, values: Floats) -> Line:
    """Rounded for reading, like a threshold."""
    decimals = decimals_for(high - low)
    mean = values.clip(low, high).mean()
    return Line(column, *(round(float(number), decimals) for number in (low, high, mean)))
