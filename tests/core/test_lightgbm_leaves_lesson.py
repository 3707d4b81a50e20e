"""The LightGBM lesson's claims, held against the library."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.bundles import bundle, unbundle
from ensemble_core.algorithms.goss import goss_weights
from ensemble_core.algorithms.leaf_wise import leaf_wise, level_wise
from ensemble_core.data.datasets import customers
from pages.lessons.lightgbm_leaves.bins_experiment import (
    BIN_STEPS,
    library_binned_gain,
    search_edges,
)
from pages.lessons.lightgbm_leaves.bundles_experiment import (
    library_bundle_gap,
    lost_cells,
    shop_table,
)
from pages.lessons.lightgbm_leaves.goss_experiment import (
    goss_draws,
    library_goss,
    warm_probabilities,
)
from pages.lessons.lightgbm_leaves.growth_experiment import (
    beatable_setting,
    best_gains,
    can_beat_leaf_wise,
    legal_splits,
    library_order,
    offered_cuts,
    usual_edges,
)
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS, MIN_ROW_STEPS, grow_model

DATA = customers()
quick = settings(max_examples=25, deadline=None, derandomize=True)


def offers_for(reg_lambda=0.0, min_rows=20, data=DATA):
    return offered_cuts(data, usual_edges(data), reg_lambda, min_rows)


@pytest.mark.parametrize("noise", [0.0, 0.28, 0.5])
@pytest.mark.parametrize(("reg_lambda", "min_rows"), [(0, 20), (0, 5), (1, 10), (30, 2), (0, 200)])
def test_our_leaf_wise_order_is_the_librarys_split_index(noise, reg_lambda, min_rows):
    data = customers(noise)
    offers = offers_for(reg_lambda, min_rows, data)
    theirs = library_order(data, 32, reg_lambda, min_rows)
    assert offers.gains[offers.order(leaf_wise, 32)] == pytest.approx(theirs, abs=1e-3)


def test_the_orders_differ_under_a_budget_and_meet_without_one():
    offers = offers_for()
    by_leaf = offers.order(leaf_wise, 6)
    assert offers.gains[by_leaf] == pytest.approx([161.03, 44.22, 13.13, 5.90, 8.79], abs=0.005)
    assert offers.totals(by_leaf)[-1] > offers.totals(offers.order(level_wise, 6))[-1]
    assert sorted(offers.order(leaf_wise, 64)) == offers.order(level_wise, 64)
    depths = dict(offers.tree.walk())
    levels = [depths[node] for node in offers.order(level_wise, 64)]
    assert levels == sorted(levels)


@pytest.mark.parametrize("seed", [42, 44])
def test_the_best_gains_are_those_of_trying_every_tree(seed):
    offers, trees = offers_for(min_rows=10, data=customers(seed=seed)), {frozenset()}
    for best in best_gains(offers, [0])[:8]:
        assert best == pytest.approx(max(offers.gains[list(tree)].sum() for tree in trees))
        trees = {tree | {leaf} for tree in trees for leaf in offers.open_leaves(list(tree))}


@pytest.mark.parametrize("seed", range(43, 49))
def test_the_suggested_setting_lets_leaf_wise_be_beaten(seed):
    data = customers(seed=seed)
    min_rows, budget = beatable_setting(data, usual_edges(data), 0.0, MIN_ROW_STEPS[::-1])
    assert can_beat_leaf_wise(offers_for(0.0, min_rows, data), [], budget)


def test_each_stopped_leaf_gives_a_true_reason():
    offers = offers_for(reg_lambda=1, min_rows=10)
    assert set(offers.stops) == {"", "pure", "small", "no_gain"}
    for stop, (G, _, rows) in zip(offers.stops, offers.sums, strict=True):
        assert (stop == "pure") == (abs(G) == rows / 2)
        assert stop != "no_gain" or rows >= 40


def test_impossible_moves_are_dropped():
    assert legal_splits(offers_for(), (5, 0, 600, 1, 2), budget=3) == [0, 1]


@pytest.mark.parametrize("max_bin", BIN_STEPS)
@pytest.mark.parametrize("column", [0, 1])
def test_the_binned_gain_is_the_librarys_and_never_beats_the_exact_one(column, max_bin):
    binned = search_edges(DATA, column, max_bin, 1.0)
    assert len(binned.edges) < max_bin
    assert binned.gain == pytest.approx(library_binned_gain(DATA, column, max_bin, 1.0), abs=1e-3)
    assert binned.gain <= search_edges(DATA, column, None, 1.0).gain


@pytest.mark.parametrize(("a", "b"), [(0.2, 0.1), (0.05, 0.05), (0.5, 0.3)])
def test_the_goss_sum_is_unbiased_only_with_its_weights(a, b):
    draws = goss_draws(DATA, warm_probabilities(DATA, DEFAULTS, 20), a, b, seed=42)
    margin = 3 * draws.weighted_sums.std() / np.sqrt(len(draws.weighted_sums))
    assert abs(draws.weighted_sums.mean() - draws.true_sum) < margin
    assert draws.plain_sums.mean() > draws.true_sum + margin


@quick
@given(st.integers(40, 400), st.floats(0.05, 0.5), st.floats(0.05, 0.5), st.integers(0, 99))
def test_goss_keeps_the_top_rows_and_its_weights_stand_for_all(n_rows, a, b, seed):
    rng = np.random.default_rng(seed)
    size = rng.random(n_rows)
    weights = goss_weights(size, a, b, rng)
    assert weights.sum() == pytest.approx(n_rows)
    assert (weights[np.argsort(size)[-int(a * n_rows) :]] == 1).all()


def test_the_library_samples_only_after_its_warm_up():
    sampled = library_goss(DATA, DEFAULTS, 20, 0.2, 0.1)
    plain = grow_model(DATA, DEFAULTS, 20).trial.errors["fresh"]
    assert sampled.sampled_rows == pytest.approx(105, abs=10)
    assert sampled.fresh_errors[11] == plain[10]
    assert sampled.fresh_errors[120] != plain[119]


@quick
@given(st.integers(2, 6), st.integers(0, 3), st.integers(0, 99))
def test_a_bundle_loses_one_value_for_each_clash_and_no_other(n_shops, clashes, seed):
    table = shop_table(n_shops, clashes, seed)
    assert lost_cells(table).sum() == clashes
    exclusive = table.sum(axis=1) == 1
    assert (unbundle(bundle(table), n_shops) == table)[exclusive].all()


@pytest.mark.parametrize("clashes", [0, 3])
def test_bundling_leaves_the_librarys_predictions_alone(clashes):
    assert library_bundle_gap(4, clashes, 42, 350) < 1e-9


def test_a_budget_that_no_tree_reaches_has_no_effect():
    some, more = (grow_model(DATA, replace(DEFAULTS, num_leaves=k), 20) for k in (32, 64))
    assert some.leaves.max() == 25
    assert (some.trial.errors["fresh"] == more.trial.errors["fresh"]).all()
