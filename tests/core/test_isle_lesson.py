from dataclasses import replace

import numpy as np
import pytest

from ensemble_core.data.datasets import built_in, split
from ensemble_core.data.recipes import Rows
from pages.lessons.isle.experiment import (
    DEFAULTS,
    TARGET_TREES,
    grow_stage,
    library_corners,
    prune_stage,
    target_error,
    validation_rows,
)

DATA = built_in("friedman")
SMALL = replace(DEFAULTS, n_estimators=20)


def both_stages(data, settings=SMALL, eta=0.2, columns="half"):
    return prune_stage(grow_stage(data, settings, eta, columns), settings.n_estimators)


def test_a_shallow_forest_improves_with_under_half_of_its_trees():
    pruned = both_stages(DATA, DEFAULTS)
    assert pruned.errors["fresh"][[0, pruned.chosen]] == pytest.approx([3.0, 2.0], abs=0.15)
    assert pruned.kept[pruned.chosen] < 100
    # The challenge asks for more than this forest can give.
    assert pruned.errors["fresh"][pruned.kept <= TARGET_TREES].min() > target_error(DEFAULTS.seed)


def test_validation_targets_choose_the_penalty_and_reach_no_tree_or_weight():
    aside, y = validation_rows(len(DATA.train.y), SMALL.seed), DATA.train.y.copy()
    y[aside] = 2 * y.mean() - y[aside]  # mirrored, so that on these rows every tree does harm
    honest, mirrored = both_stages(DATA), both_stages(replace(DATA, train=Rows(DATA.train.X, y)))
    np.testing.assert_array_equal(mirrored.weights, honest.weights)
    assert mirrored.kept[mirrored.chosen] == 0 < honest.kept[honest.chosen]


def test_the_rows_that_score_the_result_do_not_choose_the_penalty():
    spoiled = replace(DATA, fresh=Rows(DATA.fresh.X, 2 * DATA.fresh.y.mean() - DATA.fresh.y))
    assert both_stages(spoiled).chosen == both_stages(DATA).chosen


@pytest.mark.parametrize("table", ["friedman", "sales", "customers", "breast_cancer"])
def test_the_corners_equal_the_library(table):
    for ours, theirs in library_corners(built_in(table, 0.28, 42), 42).values():
        np.testing.assert_allclose(ours, theirs, atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_classes", [0, 2])
@pytest.mark.parametrize("shape", [(43, 1), (43, 300), (2857, 1)])
@pytest.mark.parametrize(("eta", "nu"), [(0.05, 1.0), (0.5, 0.0), (1.0, 0.1)])
def test_any_table_works(n_classes, shape, eta, nu):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape)
    y = X[:, 0] + rng.normal(size=len(X))
    rows = Rows(X, (y > 0).astype(int) if n_classes else y)
    data = split("own", tuple(map(str, range(shape[1]))), n_classes, rows, 0)
    pruned = both_stages(data, replace(SMALL, learning_rate=nu), eta)
    assert np.isfinite(pruned.errors["test"]).all()
    assert pruned.by_round["test"][-1] == pytest.approx(pruned.errors["test"][0])
