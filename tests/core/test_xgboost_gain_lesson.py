from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.xgboost_gain import row_losses, slopes_and_curvatures
from ensemble_core.data.datasets import customers
from ensemble_core.experiments.xgboost_gain import (
    DEFAULTS,
    LOSSES,
    exact_run,
    gaps_to_dump,
    read_dumped,
    root_curves,
    work_out,
)

DATA = customers()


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
    ours = work_out(read_dumped(run.dumps[0]).tree, DATA.train, run, 1)
    assert (list(ours.G), list(ours.H)) == ([0, -59, 59], [87.5, 48.5, 39])
    assert 0.3 * ours.weight[1:] == pytest.approx([0.357576, -0.4425], abs=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_curves_peak_is_the_librarys_split_until_gamma_covers_it(loss):
    stumps = replace(DEFAULTS, n_estimators=10, num_leaves=2)
    run = exact_run(DATA, stumps, 0.0, loss)
    peaks = [max(s.max() for _, s in root_curves(DATA, run, t)) for t in range(1, 11)]
    assert peaks == pytest.approx([read_dumped(d).gain[0] / 2 for d in run.dumps], abs=1e-4)
    for share, leaves in ((0.99, 2), (1.01, 1)):
        priced = exact_run(DATA, stumps, share * peaks[0], loss)
        assert read_dumped(priced.dumps[0]).n_leaves == leaves


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.sampled_from(LOSSES), st.integers(0, 1), st.floats(-8, 8))
def test_g_and_h_are_the_losses_derivatives(loss, y, f):
    step = 1e-3
    below, at, above = row_losses(loss, y, f + np.array([-step, 0, step]))
    g, h = slopes_and_curvatures(loss, y, np.array(f))
    assert g == pytest.approx((above - below) / (2 * step), abs=1e-5)
    assert h == pytest.approx((above - 2 * at + below) / step**2, abs=1e-5)
