"""XGBoost and LightGBM: slider settings in, plain trees out.

Both are imported on first use. They need the system's OpenMP library, and without it the rest
of the course must still work.
"""

import importlib
import json
from typing import Any

import numpy as np

from ensemble_core.settings import Settings, depth_for
from ensemble_core.trees import Tree


def can_load(library: str) -> bool:
    try:
        importlib.import_module(library)
    except (OSError, ValueError):  # XGBoost reports a missing OpenMP as a ValueError
        return False
    return True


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


def least_leaf_rows(n_rows: int) -> int:
    """LightGBM's usual 20 rows a leaf would leave a small table with no split at all."""
    return int(np.clip(n_rows // 8, 2, 20))


def lightgbm_model(settings: Settings, n_classes: int, n_rows: int, **options: Any) -> Any:
    from lightgbm import LGBMClassifier, LGBMRegressor

    parameters: dict[str, Any] = {
        "n_estimators": settings.n_estimators,
        "learning_rate": settings.learning_rate,
        "num_leaves": settings.num_leaves or n_rows,
        "reg_lambda": settings.reg_lambda,
        "min_child_samples": least_leaf_rows(n_rows),
        "random_state": settings.seed,
        "n_jobs": 1,
        "verbose": -1,
    }
    return (LGBMClassifier if n_classes else LGBMRegressor)(**parameters | options)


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


def read_lightgbm_trees(model: Any) -> list[Tree]:
    """The splits come first, in the order of growth, and then the leaves."""
    return [read_lightgbm_tree(dumped) for dumped in model.booster_.dump_model()["tree_info"]]


def read_lightgbm_tree(dumped: dict[str, Any]) -> Tree:
    n_splits = dumped["num_leaves"] - 1
    column, left, right = np.full((3, 2 * n_splits + 1), -1)
    threshold, value = np.zeros((2, 2 * n_splits + 1))

    def visit(node: dict[str, Any]) -> int:
        if "split_index" not in node:
            at = n_splits + node.get("leaf_index", 0)
            value[at] = node["leaf_value"]
            return int(at)
        at = node["split_index"]
        column[at], threshold[at] = node["split_feature"], node["threshold"]
        left[at], right[at] = visit(node["left_child"]), visit(node["right_child"])
        return int(at)

    visit(dumped["tree_structure"])
    return Tree(column, threshold, left, right, value)
