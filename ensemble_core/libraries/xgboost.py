"""XGBoost: slider settings in, plain trees out."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import LibraryModel, by_class
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum, boosted_sum
from ensemble_core.settings import Settings, depth_for


def xgboost_model(settings: Settings, n_classes: int, **options: Any) -> Any:
    from xgboost import XGBClassifier, XGBRegressor

    parameters: dict[str, Any] = {
        "n_estimators": settings.n_estimators,
        "learning_rate": settings.learning_rate,
        "max_leaves": settings.num_leaves or 0,  # 0 is XGBoost's "no limit"
        "max_depth": depth_for(settings.num_leaves) or 0,
        "reg_lambda": settings.reg_lambda,
        "subsample": 0.9,
        "colsample_bytree": 0.9,
        "random_state": settings.seed,
        "n_jobs": 1,
    }
    return (XGBClassifier if n_classes else XGBRegressor)(**parameters | options)


@dataclass(frozen=True)
class XGBoostModel(LibraryModel):
    def contributions(self, X: Floats) -> Floats:
        from xgboost import DMatrix

        booster = self.estimator.get_booster()
        rows = DMatrix(X, feature_types=booster.feature_types, enable_categorical=True, nthread=1)
        return by_class(booster.predict(rows, pred_contribs=True), X)


def fit_native_xgboost(data: Dataset, settings: Settings) -> XGBoostModel:
    """On categories and blanks as they are."""
    kinds = ["c" if at in data.categorical else "q" for at in range(len(data.columns))]
    model = xgboost_model(settings, data.n_classes, feature_types=kinds, enable_categorical=True)
    return XGBoostModel(model.fit(*data.train))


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


def read_xgboost(model: Any, n_classes: int, X: Floats) -> TreeSum:
    def find_leaves(X: Floats) -> Ints:
        return np.asarray(model.apply(X).reshape(len(X), -1).T, dtype=np.intp, order="C")

    def raw_score(X: Floats) -> Floats:
        return model.predict(X, output_margin=True)

    trees = [dumped.tree for dumped in read_xgboost_trees(model)]
    return boosted_sum(trees, n_classes, find_leaves, raw_score, X)
