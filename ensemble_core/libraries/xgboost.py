"""XGBoost: its models from plain arguments, and its trees as arrays."""

import json
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.preprocessing import StandardScaler

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import LibraryModel, by_class
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum, boosted_sum
from ensemble_core.settings import depth_for


def xgboost_model(
    n_classes: int,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
    **options: Any,
) -> Any:
    from xgboost import XGBClassifier, XGBRegressor

    parameters: dict[str, Any] = {
        "n_estimators": n_estimators,
        "learning_rate": learning_rate,
        "max_leaves": num_leaves or 0,  # 0 is XGBoost's "no limit"
        "max_depth": depth_for(num_leaves) or 0,
        "reg_lambda": reg_lambda,
        "subsample": 0.9,
        "colsample_bytree": 0.9,
        "random_state": seed,
        "n_jobs": 1,
    }
    return (XGBClassifier if n_classes else XGBRegressor)(**parameters | options)


def xgboost_for_any_units(
    n_classes: int,
    y: np.ndarray,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
) -> Any:
    """XGBoost drops any split that gains under 1e-6, so a target in small units is scaled up."""
    model = xgboost_model(n_classes, n_estimators, learning_rate, num_leaves, reg_lambda, seed)
    if n_classes or not 0 < y.std() < 1:
        return model
    return TransformedTargetRegressor(model, transformer=StandardScaler(with_mean=False))


def xgboost_at_work(
    n_classes: int,
    n_columns: int,
    categorical: list[int],
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
) -> Any:
    """It takes blanks as they are. In the `categorical` columns, a number only names a category."""
    model = xgboost_model(n_classes, n_estimators, learning_rate, num_leaves, reg_lambda, seed)
    kinds = ["c" if column in categorical else "q" for column in range(n_columns)]
    return model.set_params(feature_types=kinds, enable_categorical=True)


@dataclass(frozen=True)
class XGBoostModel(LibraryModel):
    def contributions(self, X: Floats) -> Floats:
        from xgboost import DMatrix

        booster = self.estimator.get_booster()
        rows = DMatrix(X, feature_types=booster.feature_types, enable_categorical=True, nthread=1)
        return by_class(booster.predict(rows, pred_contribs=True), X)


def explained_xgboost(model: Any, data: Dataset) -> XGBoostModel:
    return XGBoostModel(model)


@dataclass(frozen=True)
class Dumped:
    """One tree, with what XGBoost's dump says of it. Leaf values include the learning rate."""

    tree: Tree
    cover: Floats
    gain: Floats  # 0 at a leaf

    @property
    def n_leaves(self) -> int:
        return int(self.tree.is_leaf.sum())


def read_xgboost_trees(model: Any) -> list[Dumped]:
    """Nodes keep XGBoost's order, and its numbers too unless the exact method has pruned some."""
    saved = json.loads(model.get_booster().save_raw("json"))
    trees = []
    for nodes in saved["learner"]["gradient_booster"]["model"]["trees"]:
        children = np.array([nodes["left_children"], nodes["right_children"]])
        kept = np.union1d(0, children[children > 0])  # pruned nodes are saved, but nobody's child
        left, right = np.where(children > 0, kept.searchsorted(children), -1)[:, kept]
        # The first field holds a split's threshold, and a leaf's value.
        fields = [nodes[name] for name in ("split_conditions", "sum_hessian", "loss_changes")]
        numbers, cover, gain = np.array(fields, dtype=np.float32)[:, kept]
        tree = Tree(
            column=np.array(nodes["split_indices"])[kept],
            threshold=np.nextafter(numbers, -np.inf).astype(float),  # its test is <, ours <=
            left=left,
            right=right,
            value=numbers.astype(float),
        )
        trees.append(Dumped(tree, cover.astype(float), np.where(left < 0, 0, gain.astype(float))))
    return trees


def read_xgboost(model: Any, data: Dataset) -> TreeSum:
    if isinstance(model, TransformedTargetRegressor):
        scaled = read_xgboost(model.regressor_, data)
        (unit,) = model.transformer_.scale_
        trees = [tree.scaled(unit) for tree in scaled.trees]
        return replace(scaled, trees=trees, start=scaled.start * unit)

    def find_leaves(X: Floats) -> Ints:
        return np.asarray(model.apply(X).reshape(len(X), -1).T, dtype=np.intp, order="C")

    def raw_score(X: Floats) -> Floats:
        return model.predict(X, output_margin=True)

    trees = [dumped.tree for dumped in read_xgboost_trees(model)]
    return boosted_sum(trees, data.n_classes, find_leaves, raw_score, data.train.X)
