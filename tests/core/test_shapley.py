import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ensemble_core.algorithms.shapley import sampled_shapley


@given(st.integers(0, 999))
def test_a_linear_models_shares_are_its_weights_times_the_distances_from_the_mean(seed):
    rng, groups = np.random.default_rng(seed), np.array([0, 1, 1, 2])
    row, weights, *others = rng.normal(size=(12, 4))
    others = np.array(others)
    base, shares = sampled_shapley(lambda X: X @ weights, row, others, groups, rng)
    assert shares == pytest.approx(np.bincount(groups, weights * (row - others.mean(axis=0))))
    assert base + shares.sum() == pytest.approx(row @ weights)


def test_a_product_is_shared_equally():
    row, others, rng = np.ones(2), np.zeros((2000, 2)), np.random.default_rng(0)
    _, shares = sampled_shapley(lambda X: X.prod(axis=1), row, others, np.arange(2), rng)
    assert shares == pytest.approx([0.5, 0.5], abs=0.05) and shares.sum() == pytest.approx(1)
