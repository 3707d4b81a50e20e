from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict

from ensemble_core.data.datasets import customers
from ensemble_core.data.recipes import Rows
from ensemble_core.data.twelve import ON_A_PLANE
from pages.lessons.stacking.experiment import (
    DEFAULTS,
    FOLDS,
    boosted_scores,
    first_trees,
    folds_of,
    forest_scores,
    library_stacks,
    linear_scores,
    member_accuracies,
    neighbour_scores,
    shown_rows,
    stack,
    svm_scores,
)
from pages.lessons.stacking.story_experiment import (
    PLACES,
    SMALL_FOLDS,
    SMALL_TREE,
    nearest_others,
    small_tables,
    three_models,
)

DATA = customers()


@pytest.fixture(scope="module")
def pair():
    return linear_scores(DATA, 1.0), svm_scores(DATA)


@pytest.fixture(scope="module")
def forest():
    return forest_scores(DATA, DEFAULTS.num_leaves, DEFAULTS.seed)


def both_stacks(*members):
    return [stack(DATA, *members, leak=leak) for leak in (False, True)]


@pytest.mark.parametrize(("third", "trees"), [("neighbour", 120), ("forest", 1), ("forest", 7)])
def test_both_modes_equal_the_library(pair, forest, third, trees):
    member = first_trees(forest, trees) if third == "forest" else neighbour_scores(DATA)
    library = library_stacks(DATA, replace(DEFAULTS, n_estimators=trees), third)
    for leak, ours in zip((False, True), both_stacks(*pair, member), strict=True):
        weights, probabilities = library[leak]
        assert ours.weights == pytest.approx(weights, abs=1e-8)
        assert ours.test_probabilities == pytest.approx(probabilities, abs=1e-8)


def test_both_modes_equal_the_library_with_the_boosted_member(pair):
    chosen = replace(DEFAULTS, n_estimators=7, learning_rate=0.3, num_leaves=6)
    boosted = boosted_scores(DATA, 7, 0.3, 6, chosen.seed)
    library = library_stacks(DATA, chosen, "neighbour", has_boosted=True)
    for leak, ours in enumerate(both_stacks(*pair, neighbour_scores(DATA), boosted)):
        assert ours.weights == pytest.approx(library[leak][0], abs=1e-8)
        assert ours.test_probabilities == pytest.approx(library[leak][1], abs=1e-8)


def test_the_leak_makes_the_meta_model_trust_the_member_that_memorises(pair):
    honest, leaky = both_stacks(*pair, neighbour_scores(DATA))
    assert (honest.weights[-1], leaky.weights[-1]) == pytest.approx((1.0, 5.0), abs=0.05)
    assert leaky.errors["train"] == 0 < honest.errors["train"] < honest.errors["fresh"]
    # 5,000 fresh rows have a standard error of 0.004.
    assert 1 - honest.errors["fresh"] == pytest.approx(0.924, abs=0.006)
    assert 1 - leaky.errors["fresh"] == pytest.approx(0.897, abs=0.006)


def test_the_reference_members_hardly_show_the_leak(pair, forest):
    honest, leaky = both_stacks(*pair, first_trees(forest, 120))
    assert 1 - honest.errors["fresh"] == pytest.approx(0.921, abs=0.006)
    assert abs(leaky.errors["fresh"] - honest.errors["fresh"]) < 0.01


def test_out_of_fold_accuracy_exposes_the_memoriser(pair):
    alone = member_accuracies(DATA, *pair, neighbour_scores(DATA))
    assert alone["train"][-1] == 1
    assert alone["out_of_fold"] == pytest.approx(alone["fresh"], abs=0.04)


def test_two_different_rows_are_shown_from_each_fold():
    rows = shown_rows(DATA, neighbour_scores(DATA))
    assert rows.shape == (FOLDS, 2)
    assert all(
        np.isin(two, fold).all() for two, (_, fold) in zip(rows, folds_of(DATA), strict=True)
    )
    assert len(np.unique(rows)) == rows.size


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 2**16), st.integers(12, 40))
def test_an_out_of_fold_neighbour_is_the_nearest_row_of_another_fold(seed, n_rows):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(n_rows, 2)), rng.permutation(n_rows) % 2
    data = replace(DATA, train=Rows(X, y), fresh=None)
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    for _, fold in folds_of(data):
        distances[np.ix_(fold, fold)] = np.inf
    assert np.array_equal(neighbour_scores(data)["out_of_fold"], y[distances.argmin(axis=1)])


def test_the_twelves_out_of_fold_table_equals_the_librarys():
    columns = small_tables()["out_of_fold"].T
    for ours, model in zip(columns, three_models(SMALL_TREE).values(), strict=True):
        theirs = cross_val_predict(
            model, PLACES, ON_A_PLANE.y, cv=KFold(SMALL_FOLDS), method="predict_proba"
        )
        assert ours == pytest.approx(theirs[:, 1])


def test_the_neighbour_is_perfect_on_the_twelve_until_each_is_hidden():
    y = ON_A_PLANE.y
    hidden = cross_val_predict(three_models(SMALL_TREE)["neighbour"], PLACES, y, cv=LeaveOneOut())
    assert np.array_equal(small_tables()["train"][:, -1], y)
    assert np.array_equal(y[nearest_others()], hidden)
