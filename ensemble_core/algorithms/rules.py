"""The terms of a rule ensemble: rules read from the nodes of trees, and straight lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ensemble_core.arrays import Bools, Floats
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.tree import Tree

CLIPPED_SHARE = 0.025  # at each end of a column, so that one wild value cannot tilt a line


class Condition(NamedTuple):
    column: int
    above: bool  # the comparison: x > value, or else x <= value
    value: float

    def holds(self, X: Floats) -> Bools:
        return X[:, self.column] > self.value if self.above else X[:, self.column] <= self.value


@dataclass(frozen=True)
class Rule:
    """R(x): true where all its conditions hold."""

    conditions: tuple[Condition, ...]

    @property
    def columns(self) -> list[int]:
        return list(dict.fromkeys(condition.column for condition in self.conditions))

    def __call__(self, X: Floats) -> Bools:
        holds = np.ones(len(X), dtype=bool)
        for condition in self.conditions:
            holds &= condition.holds(X)
        return holds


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


def node_rules(tree: Tree, X: Floats) -> dict[int, Rule]:
    """For every node but the root, the answers that lead to it."""
    paths: dict[int, tuple[Condition, ...]] = {0: ()}
    for node, _ in tree.walk():
        if tree.left[node] >= 0:
            column = int(tree.column[node])
            value = short_threshold(float(tree.threshold[node]), X[:, column])
            paths[int(tree.left[node])] = (*paths[node], Condition(column, False, value))
            paths[int(tree.right[node])] = (*paths[node], Condition(column, True, value))
    return {node: Rule(path) for node, path in paths.items() if node}


def short_threshold(threshold: float, values: Floats) -> float:
    """Round as far as no row changes sides. The number that is read is then the one that runs."""
    goes_left = values.astype(np.float32) <= np.float64(threshold)  # as scikit-learn compares
    low, high = values[goes_left].max(), values[~goes_left].min()
    for digits in range(2, 17):
        # A threshold can lie a hair below a value. Then only the gap's middle rounds well.
        for near in (threshold, (low + high) / 2):
            if low <= (rounded := float(f"{near:.{digits}g}")) < high:
                return rounded
    return float(low)


def short_line(column: int, low: float, high: float, values: Floats) -> Line:
    """Rounded for reading, like a threshold."""
    decimals, mean = decimals_for(high - low), values.clip(low, high).mean()
    return Line(column, *(round(float(number), decimals) for number in (low, high, mean)))


def simplified(rule: Rule, X: Floats) -> Rule:
    """Drop each condition that turns away no row which the others let in."""
    kept, support = list(rule.conditions), np.count_nonzero(rule(X))
    for condition in rule.conditions:
        others = kept.copy()
        others.remove(condition)
        if others and np.count_nonzero(Rule(tuple(others))(X)) == support:
            kept = others
    return Rule(tuple(kept))


def distinct_rules(rules: Iterable[Rule], X: Floats) -> list[Rule]:
    """One short rule for each way to part the rows. A complement, 1 - R, says nothing new."""
    shortest: dict[bytes, Rule] = {}
    for rule in dict.fromkeys(rules):
        holds = rule(X)
        if holds.any() and not holds.all():
            parting, short = np.packbits(holds ^ holds[0]).tobytes(), simplified(rule, X)
            if parting not in shortest or len(short.conditions) < len(shortest[parting].conditions):
                shortest[parting] = short
    return list(shortest.values())


def yes_no_columns(X: Floats) -> list[int]:
    return [int(column) for column in np.flatnonzero(((X == 0) | (X == 1)).all(axis=0))]


def candidate_terms(trees: Sequence[Tree], X: Floats) -> list[Term]:
    """A line for each column that varies, a rule for each 0/1 column, and the trees' rules."""
    X, yes_no = np.asfortranarray(X, dtype=float), yes_no_columns(X)
    low, high = np.quantile(X, [CLIPPED_SHARE, 1 - CLIPPED_SHARE], axis=0)
    lines = [
        short_line(column, low[column], high[column], X[:, column])
        for column in range(X.shape[1])
        if low[column] < high[column] and column not in yes_no
    ]
    rules = [Rule((Condition(column, True, 0.5),)) for column in yes_no]
    rules += [rule for tree in trees for rule in node_rules(tree, X).values()]
    return [*lines, *distinct_rules(rules, X)]
