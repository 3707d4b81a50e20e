import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.losses import (
    LogLoss,
    SquaredLoss,
    log_derivatives,
    squared_derivatives,
)
from ensemble_core.algorithms.xgboost_gain import boost, grow
from ensemble_core.data.datasets import customers
from ensemble_core.libraries.xgboost import read_xgboost_trees
from pages.lessons.xgboost_gain.experiment import (
    DEFAULTS,
    LOSSES,
    exact_model,
    exact_run,
    gaps_to_dump,
    root_curves,
    work_out,
)

DATA = customers()
DERIVATIVES = {"log": log_derivatives, "squared": squared_derivatives}


def count_leaves(node):
    return sum(map(count_leaves, node.split[2:])) if node.split else 1


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("depth", "reg_lambda", "gamma"), [(1, 0.0, 0.0), (3, 1.0, 0.0), (3, 10.0, 0.3), (5, 1.0, 1.0)]
)
def test_hand_grown_trees_equal_the_librarys_exact_method(loss, depth, reg_lambda, gamma):
    chosen = replace(DEFAULTS, n_estimators=20, num_leaves=2**depth, reg_lambda=reg_lambda)
    run, rate = exact_run(DATA, chosen, gamma, loss), chosen.learning_rate
    limits = {"depth": depth, "reg_lambda": reg_lambda, "gamma": gamma}
    rounds = boost(*DATA.train, DERIVATIVES[loss], run.scores[0], 20, rate, **limits)
    for (ours, _, _), theirs in zip(rounds, run.dumps, strict=True):
        assert count_leaves(ours) == theirs.n_leaves
        for X, _ in (DATA.train, DATA.test):
            assert rate * ours.predict(X) == pytest.approx(theirs.tree.predict(X), abs=1e-5)


def test_a_split_that_does_not_pay_stays_only_above_one_that_does():
    X, g = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([1.1, -1, -1, 1])
    assert [count_leaves(grow(X, g, np.ones(4), depth, 0, 0.5)) for depth in (1, 2)] == [1, 4]


def test_equal_rows_stay_one_leaf():
    assert grow(np.ones((2, 1)), np.array([1.0, 3.0]), np.ones(2), 3, 2, 0) == (-1, None)


def test_pruned_trees_are_read_as_the_dump_prints_them():
    model = exact_model(DATA, replace(DEFAULTS, n_estimators=5, num_leaves=32), 1.0, "log")
    dumps = model.get_booster().get_dump(with_stats=True)
    for read, dump in zip(read_xgboost_trees(model), dumps, strict=True):
        leaf = read.tree.is_leaf
        fields = {"leaf": read.tree.value[leaf], "gain": read.gain[~leaf], "cover": read.cover}
        for name, values in fields.items():
            printed = map(float, re.findall(rf"{name}=([^,\s]+)", dump))
            assert sorted(values) == pytest.approx(sorted(printed))


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("reg_lambda", [0.0, 1.0, 10.0])
@pytest.mark.parametrize("gamma", [0.0, 0.3, 2.0])
def test_twenty_trees_equal_the_dump(loss, reg_lambda, gamma):
    gaps = gaps_to_dump(
        DATA, replace(DEFAULTS, reg_lambda=reg_lambda, learning_rate=0.3), gamma, loss
    )
    assert gaps.nodes > 20
    assert gaps.largest < 1e-4


def test_the_first_split_has_the_reference_values():
    run = exact_run(DATA, replace(DEFAULTS, n_estimators=1, num_leaves=2), 0.0, "log")
    ours = work_out(run.dumps[0].tree, DATA.train, run, 1)
    assert (list(ours.G), list(ours.H)) == ([0, -59, 59], [87.5, 48.5, 39])
    assert 0.3 * ours.weight[1:] == pytest.approx([0.357576, -0.4425], abs=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_curves_peak_is_the_librarys_split_until_gamma_covers_it(loss):
    stumps = replace(DEFAULTS, n_estimators=10, num_leaves=2)
    run = exact_run(DATA, stumps, 0.0, loss)
    peaks = [max(s.max() for _, s in root_curves(DATA, run, t)) for t in range(1, 11)]
    assert peaks == pytest.approx([d.gain[0] / 2 for d in run.dumps], abs=1e-4)
    for share, leaves in ((0.99, 2), (1.01, 1)):
        priced = exact_run(DATA, stumps, share * peaks[0], loss)
        assert priced.dumps[0].n_leaves == leaves


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sampled_from(LOSSES), st.integers(0, 1), st.floats(-8, 8))
def test_g_and_h_are_the_losses_derivatives(loss, y, f):
    step = 1e-3
    value = LogLoss().value if loss == "log" else SquaredLoss().value
    below, at, above = value(y, f + np.array([-step, 0, step]))
    g, h = DERIVATIVES[loss](y, np.array(f))
    assert g == pytest.approx((above - below) / (2 * step), abs=1e-5)
    assert h == pytest.approx((above - 2 * at + below) / step**2, abs=1e-5)
