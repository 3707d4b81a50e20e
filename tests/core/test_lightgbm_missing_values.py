"""What the LightGBM lesson says of missing values."""

import numpy as np
import pytest
from lightgbm import LGBMRegressor

X = np.linspace(-3, 3, 200)


def stump(x, y):
    model = LGBMRegressor(n_estimators=1, learning_rate=1, num_leaves=2, n_jobs=1, verbose=-1)
    return model.fit(x[:, None], y).booster_


@pytest.mark.parametrize("label", [0, 1])
def test_missing_values_go_to_the_side_that_gains_more(label):
    model = stump(np.r_[X, np.full(30, np.nan)], np.r_[X > 1, np.full(30, label)])
    left, right, missing = model.predict([[-3], [3], [np.nan]])
    assert left < right and missing == (right if label else left)


@pytest.mark.parametrize("cut", [-1, 1])
def test_a_value_that_was_never_missing_in_training_counts_as_zero(cut):
    left, right, zero, missing = stump(X, 1.0 * (cut < X)).predict([[-3], [3], [0], [np.nan]])
    assert left < right and missing == zero
