"""Where our order parts from LightGBM's, the page blames a tie. This holds it to that."""

import numpy as np
import pytest

from ensemble_core.boosters import lightgbm_model
from ensemble_core.data.datasets import customers
from ensemble_core.experiments import lightgbm_growth as growth
from ensemble_core.settings import Settings


@pytest.mark.parametrize("seed", [42, 0, 1])
def test_each_library_split_gains_as_much_as_our_best_on_the_same_rows(seed):
    data = customers(0.5, seed)
    X, y = data.train
    (g, h), edges = growth.first_gradients(y), growth.usual_edges(data)
    model = lightgbm_model(Settings(n_estimators=1, num_leaves=64), 2, len(y), min_child_samples=2)
    nodes = [(growth.dumped_root(model.fit(X, y)), np.arange(len(y)))]
    for node, rows in nodes:
        if "split_index" in node:
            sums = [growth.bin_sums(X[rows, c], g[rows], h[rows], edges[c]) for c in (0, 1)]
            best = max(growth.edge_gains(each, 0.0, 2).max() for each in sums)
            assert node["split_gain"] == pytest.approx(best, abs=1e-3)
            left = X[rows, node["split_feature"]] <= node["threshold"]
            nodes += [(node["left_child"], rows[left]), (node["right_child"], rows[~left])]
    assert len(nodes) > 60
