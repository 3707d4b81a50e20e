"""LightGBM: its models from plain arguments, and its trees as arrays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import LibraryModel, by_class
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum, boosted_sum

# By default a set of categories needs 100 rows, and each of them 10, which a small table lacks.
SMALL_CATEGORIES = {"min_data_per_group": 5, "cat_smooth": 1}


def least_leaf_rows(n_rows: int) -> int:
    """LightGBM's usual 20 rows a leaf would leave a small table with no split at all."""
    return int(np.clip(n_rows // 8, 2, 20))


def leaf_limit(num_leaves: int | None, n_rows: int, least_rows: int) -> int:
    """LightGBM reserves memory for each leaf allowed, so "no limit" is only as many as can form.

    That is doubled, because it only estimates how many rows a leaf would have.
    """
    return num_leaves or max(min(n_rows, 2 * n_rows // least_rows), 2)


def lightgbm_model(
    n_classes: int,
    n_rows: int,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
    **options: Any,
) -> Any:
    from lightgbm import LGBMClassifier, LGBMRegressor

    least_rows = options.pop("min_child_samples", least_leaf_rows(n_rows))
    return (LGBMClassifier if n_classes else LGBMRegressor)(
        n_estimators=n_estimators,
        learning_rate=learning_rate,
        num_leaves=leaf_limit(num_leaves, n_rows, least_rows),
        reg_lambda=reg_lambda,
        min_child_samples=least_rows,
        random_state=seed,
        n_jobs=1,
        verbose=-1,
        **options,
    )


def lightgbm_at_work(
    n_classes: int,
    n_rows: int,
    categorical: list[int],
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
) -> Any:
    """It takes blanks as they are. In the `categorical` columns, a number only names a category."""
    model = lightgbm_model(
        n_classes, n_rows, n_estimators, learning_rate, num_leaves, reg_lambda, seed
    )
    return model.set_params(categorical_column=categorical, **SMALL_CATEGORIES)


@dataclass(frozen=True)
class LightGBMModel(LibraryModel):
    def contributions(self, X: Floats) -> Floats:
        return by_class(self.estimator.predict(X, pred_contrib=True), X)


def explained_lightgbm(model: Any, data: Dataset) -> LightGBMModel:
    return LightGBMModel(model)


def read_lightgbm_trees(model: Any) -> list[Tree]:
    """The splits come first, in the order of growth, and then the leaves."""
    # Its model file has a paragraph of name=numbers for each tree, and is far quicker than JSON.
    paragraphs = re.findall(r"^Tree=.*?\n\n", model.booster_.model_to_string(), re.M | re.S)
    return [read_lightgbm_tree(dict(re.findall("(.+)=(.*)", each))) for each in paragraphs]


def read_lightgbm_tree(fields: dict[str, str]) -> Tree:
    def numbers(name: str, kind: type) -> np.ndarray:
        return np.array(fields[name].split(), kind)

    column = numbers("split_feature", int)
    value = numbers("leaf_value", float)
    threshold = numbers("threshold", float)
    none = np.full(len(value), -1)
    children = numbers("left_child", int), numbers("right_child", int)
    left, right = (np.where(at < 0, len(column) + ~at, at) for at in children)  # ~at is a leaf
    joined = (column, none), (threshold, 0 * value), (left, none), (right, none), (0 * left, value)
    return Tree(*map(np.concatenate, joined))


def read_lightgbm(model: Any, data: Dataset) -> TreeSum:
    trees = read_lightgbm_trees(model)

    def find_leaves(X: Floats) -> Iterator[Ints]:
        leaves = model.booster_.predict(X, pred_leaf=True, num_threads=1).reshape(len(X), -1).T
        return (leaf + len(tree.left) // 2 for tree, leaf in zip(trees, leaves, strict=True))

    def raw_score(X: Floats) -> Floats:
        return model.booster_.predict(X, raw_score=True, num_threads=1)

    return boosted_sum(trees, data.n_classes, find_leaves, raw_score, data.train.X)
