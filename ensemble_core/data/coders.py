"""scikit-learn's transformers that turn a table's cells into numbers. The downloads quote them."""

from typing import Any

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, TargetEncoder

BLANK = "∅"  # a blank cell as a category or a class


def blank_filler() -> Any:
    """A blank number becomes the median, and a 0/1 column says that it was blank."""
    return SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)


def one_hot_coder() -> Any:
    """A 0/1 column for each category. A blank is a category too."""
    return OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)


def mean_target_coder(n_classes: int) -> Any:
    """Each category becomes its mean target. A training row's own target is left out."""
    kind = {0: "continuous", 2: "binary"}.get(n_classes, "multiclass")
    folds = KFold(5, shuffle=True, random_state=0)  # scikit-learn takes this from version 1.9 on
    return TargetEncoder(target_type=kind, cv=folds)


def category_numberer() -> Any:
    """Each category becomes a number, for a library that splits on categories itself.

    A new category counts as the commonest. As a blank, XGBoost would send it the same way at every
    split, and so to an extreme prediction.
    """
    return make_pipeline(
        SimpleImputer(strategy="constant", fill_value=BLANK, keep_empty_features=True),
        OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan),
        SimpleImputer(strategy="most_frequent"),
    )
