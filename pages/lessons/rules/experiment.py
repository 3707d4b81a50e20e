"""Rule ensembles: one tree's nodes as rules, and what a short list of rules costs."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.rules import simplified
from ensemble_core.arrays import Ints
from ensemble_core.by_hand.rules import coded_target
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.rule_ensemble import RulePath
from ensemble_core.ensembles.scores import error_of, written_scores
from ensemble_core.ensembles.terms import Rule, short_node_rules
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.readers import read_tree
from ensemble_core.methods import METHODS
from ensemble_core.settings import RULE_STEPS, tree_size

FEW_TERMS = 5
CLOSE = 1.1  # errors within this factor count as much the same


@dataclass(frozen=True)
class NodeTour:
    """One tree. The lists and arrays hold its nodes but the root, level by level."""

    tree: Tree
    nodes: list[int]
    paths: list[Rule]  # every answer on the way
    rules: list[Rule]  # without those that change nothing
    counts: Ints  # training rows for which the rule holds
    library_counts: Ints  # training rows that scikit-learn sends through the node

    def way_to(self, position: int) -> list[int]:
        """The nodes from the root down to this one."""
        steps = self.paths[position].conditions
        pairs = zip(self.nodes, self.paths, strict=True)
        return [0, *(n for n, path in pairs if path.conditions == steps[: len(path.conditions)])]


def node_tour(data: Dataset, num_leaves: int | None, seed: int) -> NodeTour:
    X = data.train.X
    estimator = DecisionTreeRegressor(**tree_size(num_leaves), random_state=seed)
    tree = read_tree(estimator.fit(X, coded_target(data)))
    by_node = short_node_rules(estimator, X)
    nodes = [node for node, _ in sorted(tree.walk(), key=lambda pair: pair[1])][1:]
    paths = [Rule(by_node[node]) for node in nodes]
    rules = [Rule(simplified(path.conditions, X)) for path in paths]
    counts = np.array([rule(X).sum() for rule in rules], dtype=int)
    library_counts = estimator.decision_path(X).toarray().sum(axis=0)[nodes]
    return NodeTour(tree, nodes, paths, rules, counts, library_counts)


def judging_split(data: Dataset) -> str:
    return "test" if data.fresh is None else "fresh"


def error_on(rows: Rows, path: RulePath, step: int) -> float:
    return float(error_of(path.model(step).predict(rows.X), rows.y, path.n_classes))


def errors_by_size(data: Dataset, path: RulePath) -> dict[int, float]:
    """For each number of terms, the error at the smallest λ before the list grows longer."""
    rows = data.splits[judging_split(data)]
    steps = sorted({path.last_step(size) for size in path.sizes})
    return dict(sorted({path.sizes[step]: error_on(rows, path, step) for step in steps}.items()))


def boosting_error(data: Dataset, seed: int) -> float:
    """The yardstick: gradient boosting at its reference settings."""
    method = METHODS["gbdt"]
    rows = data.splits[judging_split(data)]
    model = method.fit(data, replace(method.reference(data.n_classes), seed=seed))
    return float(error_of(model.staged(rows.X, [model.n_rounds])[0], rows.y, data.n_classes))


def verdict(error: float, yardstick: float) -> str:
    return (
        "worse" if error > CLOSE * yardstick else "better" if CLOSE * error < yardstick else "same"
    )


def best_short_list(data: Dataset, path: RulePath) -> tuple[float, float]:
    """The least error that the controls reach with a budget of FEW_TERMS, and its λ."""
    rows = data.splits[judging_split(data)]
    penalties = RULE_STEPS["reg_lambda"]
    return min((error_on(rows, path, path.step_for(FEW_TERMS, p)), p) for p in penalties)


def rule_figures(data: Dataset, path: RulePath, budget: int, penalty: float) -> dict[str, str]:
    step = path.step_for(budget, penalty)
    errors = {name: error_on(rows, path, step) for name, rows in data.splits.items()}
    del errors["train"]
    sizes = {"candidates": str(path.n_candidates), "terms": str(path.sizes[step])}
    return sizes | written_scores(errors, data.n_classes)
