"""XGBoost: slider settings in, plain trees out."""

import json
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats, Ints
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


def read_xgboost_trees(model: Any) -> list[Tree]:
    """Nodes keep XGBoost's own numbers."""
    saved = json.loads(model.get_booster().save_raw("json"))
    trees = []
    for nodes in saved["learner"]["gradient_booster"]["model"]["trees"]:
        # This field holds a split's threshold, and a leaf's value.
        numbers = np.array(nodes["split_conditions"], dtype=np.float32)
        trees.append(
            Tree(
                column=np.array(nodes["split_indices"]),
                threshold=np.nextafter(numbers, -np.inf).astype(float),  # its test is <, ours <=
                left=np.array(nodes["left_children"]),
                right=np.array(nodes["right_children"]),
                value=numbers.astype(float),
            )
        )
    return trees


def read_xgboost(model: Any, n_classes: int, X: Floats) -> TreeSum:
    def find_leaves(X: Floats) -> Ints:
        return np.asarray(model.apply(X).reshape(len(X), -1).T, dtype=np.intp, order="C")

    def raw_score(X: Floats) -> Floats:
        return model.predict(X, output_margin=True)

    return boosted_sum(read_xgboost_trees(model), n_classes, find_leaves, raw_score, X)
