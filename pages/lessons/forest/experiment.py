"""A random forest seen tree by tree: how alike the trees are, and which columns they lean on."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ensemble_core.algorithms.out_of_bag import out_of_bag_errors
from ensemble_core.algorithms.tree_correlation import spread_of
from ensemble_core.arrays import Bools, Floats, Ints
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.importance import as_shares, shuffled_importances
from ensemble_core.ensembles.scores import staged_errors, written_scores
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.readers import average_of
from ensemble_core.libraries.scikit_learn import bagging_model, forest_model
from ensemble_core.settings import STEPS, Settings

CANDIDATE_STEPS = (1, 2, 3, 5, 10, 20, 50, 100)
COMPARED_TREES = 5
SHOWN_TREES = 8
SHOWN_SPLITS = 10
FEW_ROWS = 5  # shuffling a useless column can change so many answers by luck


@dataclass(frozen=True)
class Forest:
    """Row k - 1 of each array belongs to tree k, or to the forest of the first k trees."""

    roots: Ints  # the column of each tree's first split; negative if it never split
    answers: Floats  # on each test row: the probability given to the true class, or the number
    mistakes: Floats  # on each test row: 1 for a wrong class, or prediction minus truth
    impurity: Floats
    errors: dict[str, Floats]

    def importances(self, n_trees: int) -> Floats:
        return as_shares(self.impurity[:n_trees].mean(axis=0))

    def root_counts(self, n_trees: int) -> Ints:
        roots = self.roots[:n_trees]
        return np.bincount(roots[roots >= 0], minlength=self.impurity.shape[1])

    def tree_error(self, n_trees: int, n_classes: int) -> float:
        """The test error of one tree, on average."""
        squared = np.mean(self.mistakes[:n_trees] ** 2, axis=1)
        return float(np.mean(squared if n_classes else np.sqrt(squared)))


@dataclass(frozen=True)
class ShuffledForest(Forest):
    rises: dict[int, Floats]  # permutation importances, by the number of trees


@dataclass(frozen=True)
class DrawnForest(Forest):
    surface: Surface
    out_of_bag: Floats  # accuracy, on the rows that some tree has left out


def candidate_steps(width: int) -> tuple[list[int], int]:
    """The choices of max_features for so many columns, and the usual one: the square root."""
    usual = math.isqrt(width)
    return sorted({usual, width, *(step for step in CANDIDATE_STEPS if step < width)}), usual


def random_ids(sizes: list[int], seed: int) -> list[np.ndarray]:
    """Serial numbers in random order, in parts of these sizes. They say nothing of the target."""
    return np.split(np.random.default_rng(seed).permutation(sum(sizes)), np.cumsum(sizes)[:-1])


def with_random_id(data: Dataset, seed: int) -> Dataset:
    """With one more column, at the end."""
    ids = random_ids([len(rows.y) for rows in data.splits.values()], seed)
    widened: dict[str, Any] = {
        name: Rows(np.column_stack([rows.X, column]), rows.y)
        for (name, rows), column in zip(data.splits.items(), ids, strict=True)
    }
    return replace(data, columns=(*data.columns, "random_id"), **widened)


def grown(data: Dataset, settings: Settings, max_features: int) -> tuple[Any, TreeSum, Forest]:
    library = settings.build(forest_model, data.n_classes, max_features=max_features).fit(
        *data.train
    )
    model = average_of(library.estimators_, data.n_classes)
    outputs = np.array(list(model.outputs(data.test.X)))
    y = data.test.y
    if data.n_classes > 2:
        answers = outputs[:, np.arange(len(y)), y]
        mistakes = outputs.argmax(axis=2) != y
    elif data.n_classes:
        answers = (1 + outputs * signed(y)) / 2
        mistakes = (outputs > 0) != y
    else:
        answers = outputs
        mistakes = outputs - y
    forest = Forest(
        roots=np.array([tree.column[0] for tree in model.trees]),
        answers=answers[:COMPARED_TREES],
        mistakes=mistakes,
        impurity=np.array([impurity_shares(tree) for tree in library.estimators_]),
        errors=staged_errors(model, data, range(1, settings.n_estimators + 1)),
    )
    return library, model, forest


def plain_forest(data: Dataset, settings: Settings, max_features: int) -> Forest:
    return grown(data, settings, max_features)[2]


def shuffled_forest(data: Dataset, settings: Settings, max_features: int) -> ShuffledForest:
    _, model, forest = grown(data, settings, max_features)
    sizes = sorted({min(step, model.n_rounds) for step in STEPS["n_estimators"]})
    rises = shuffled_importances(model, data, sizes, settings.seed)
    return ShuffledForest(**vars(forest), rises=dict(zip(sizes, rises, strict=True)))


def drawn_forest(data: Dataset, settings: Settings, max_features: int) -> DrawnForest:
    """For two classes on two columns."""
    library, model, forest = grown(data, settings, max_features)
    X, y = data.train
    counts = np.array([np.bincount(bag, minlength=len(y)) for bag in library.estimators_samples_])
    out_of_bag = 1 - out_of_bag_errors(counts, np.array(list(model.outputs(X))), y)
    return DrawnForest(**vars(forest), surface=surface_of(model, data), out_of_bag=out_of_bag)


def subspace_model(
    n_classes: int, n_estimators: int, num_leaves: int | None, seed: int, max_features: int
) -> Any:
    """Bagging in which the candidate columns are drawn once for each tree."""
    model = bagging_model(n_classes, n_estimators, num_leaves, seed, bag_size=1.0)
    return model.set_params(max_features=max_features)


def split_columns(data: Dataset, settings: Settings, max_features: int) -> dict[str, Ints]:
    """[tree, split]: the column that is cut, or -1, under each way of drawing the candidates."""
    forest = settings.build(forest_model, data.n_classes, max_features=max_features).fit(
        *data.train
    )
    bagging = settings.build(subspace_model, data.n_classes, max_features=max_features)
    bagging.fit(*data.train)

    def first_splits(tree: Any, own_columns: Ints) -> Ints:
        cut = own_columns[tree.tree_.feature[tree.tree_.feature >= 0]][:SHOWN_SPLITS]
        return np.pad(cut, (0, SHOWN_SPLITS - len(cut)), constant_values=-1)

    every = np.arange(len(data.columns))
    subspaces = zip(bagging.estimators_, bagging.estimators_features_, strict=True)
    return {
        "per_split": np.array([first_splits(tree, every) for tree in forest.estimators_]),
        "per_tree": np.array([first_splits(tree, own) for tree, own in subspaces]),
    }


def first_uses(splits: Ints) -> Bools:
    """[tree, split]: whether the split cuts a column that its tree has not cut before."""
    earlier = np.tril(splits[:, :, None] == splits[:, None, :], k=-1)
    return (splits >= 0) & ~earlier.any(axis=2)


def is_mostly_chance(data: Dataset, rises: Floats, planted: bool) -> bool:
    """Whether even the largest permutation importance is a few rows, or is close to the ID's."""
    is_a_few_rows = data.n_classes > 0 and rises.max() * len(data.test.y) < FEW_ROWS
    return bool(is_a_few_rows or (planted and rises[-1] >= rises.max() / 2))


def columns_beaten(importances: Floats) -> int:
    """How many columns rank below the last one, which is the planted ID."""
    return int(np.sum(importances[:-1] < importances[-1]))


def library_answers(
    data: Dataset, settings: Settings, max_features: int, n_trees: int
) -> tuple[Floats, Floats]:
    """A separate small forest's answers for the test rows, and its `feature_importances_`."""
    model = replace(settings, n_estimators=n_trees).build(
        forest_model, data.n_classes, max_features=max_features
    )
    X, y = data.test
    model.fit(*data.train)
    answers = model.predict_proba(X)[np.arange(len(y)), y] if data.n_classes else model.predict(X)
    return answers, model.feature_importances_


def likeness_figures(data: Dataset, forest: Forest, n_trees: int) -> dict[str, str]:
    spread = spread_of(forest.mistakes[:n_trees])
    errors = {
        "tree": forest.tree_error(n_trees, data.n_classes),
        "forest": forest.errors["test"][n_trees - 1],
    }
    return {
        "roots": f"{np.count_nonzero(forest.root_counts(n_trees))} / {len(data.columns)}",
        "correlation": f"{spread.correlation:z.2f}" if spread else "–",
    } | written_scores(errors, data.n_classes)


def importance_figures(
    data: Dataset, forest: ShuffledForest, n_trees: int, planted: bool
) -> dict[str, str]:
    errors = {name: forest.errors[name][n_trees - 1] for name in ("test", "train")}
    figures = written_scores(errors, data.n_classes)
    if planted:
        figures["id_impurity"] = f"{forest.importances(n_trees)[-1]:.3f}"
        figures["id_shuffled"] = format(
            forest.rises[n_trees][-1], "z.1%" if data.n_classes else "z.2f"
        )
    return figures


def split_figures(splits: dict[str, Ints]) -> dict[str, str]:
    return {way: str(first_uses(cut).sum(axis=1).max()) for way, cut in splits.items()}


def boundary_figures(data: Dataset, forest: DrawnForest, n_trees: int) -> dict[str, str]:
    errors = {name: forest.errors[name][n_trees - 1] for name in ("test", "fresh")}
    if data.best_error is not None:
        errors["best"] = data.best_error
    return written_scores(errors, 2) | {
        "out_of_bag": f"{forest.out_of_bag[n_trees - 1]:.3f}",
        "importances": " / ".join(f"{share:.3f}" for share in forest.importances(n_trees)),
    }


def impurity_shares(estimator: Any) -> Floats:
    """Each column's share of the impurity that one scikit-learn tree's splits removed."""
    nodes = estimator.tree_
    mass = nodes.weighted_n_node_samples * nodes.impurity
    splits = nodes.children_left >= 0
    removed = mass[splits] - mass[nodes.children_left[splits]] - mass[nodes.children_right[splits]]
    return as_shares(np.bincount(nodes.feature[splits], removed, minlength=nodes.n_features) * 1.0)
