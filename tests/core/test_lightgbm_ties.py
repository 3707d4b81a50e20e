"""Where our order parts from LightGBM's, the page blames a tie or a shortcut. Both are held."""

import numpy as np
import pytest

from ensemble_core.algorithms.bins import best_cut, bin_sums, edge_gains
from ensemble_core.algorithms.leaf_wise import leaf_wise
from ensemble_core.data.datasets import customers
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import Settings
from pages.lessons.lightgbm_leaves.bins_experiment import dumped_root, first_gradients
from pages.lessons.lightgbm_leaves.growth_experiment import (
    library_order,
    offered_cuts,
    usual_edges,
)


@pytest.mark.parametrize("seed", [42, 0, 1])
def test_each_library_split_gains_as_much_as_our_best_on_the_same_rows(seed):
    data = customers(0.5, seed)
    X, y = data.train
    (g, h), edges = first_gradients(y), usual_edges(data)
    model = Settings(n_estimators=1, num_leaves=64).build(
        lightgbm_model, 2, len(y), min_child_samples=2
    )
    nodes = [(dumped_root(model.fit(X, y)), np.arange(len(y)))]
    for node, rows in nodes:
        if "split_index" in node:
            best, _, _ = best_cut(X[rows], g[rows], h[rows], edges, 0.0, 2)
            assert node["split_gain"] == pytest.approx(best, abs=1e-3)
            left = X[rows, node["split_feature"]] <= node["threshold"]
            nodes += [(node["left_child"], rows[left]), (node["right_child"], rows[~left])]
    assert len(nodes) > 60


def test_the_split_that_the_library_misses_is_on_a_column_that_gained_nothing_above_it():
    data = customers()
    X, y = data.train
    (g, h), edges = first_gradients(y), usual_edges(data)
    offers, theirs = offered_cuts(data, edges, 1.0, 20), library_order(data, 64, 1, 20)
    tree, splits = offers.tree, offers.order(leaf_wise, 64)
    (missed,) = [n for n in splits if not np.isclose(offers.gains[n], theirs, atol=1e-3).any()]
    (parent,) = [n for n in splits if missed in (tree.left[n], tree.right[n])]
    rows = offers.grown(splits[: splits.index(parent)]).leaf_of(X) == parent
    column = tree.column[missed]
    sums = bin_sums(X[rows, column], g[rows], h[rows], edges[column])
    assert edge_gains(sums, 1.0, 20).max() <= 0
