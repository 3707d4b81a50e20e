from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.inspection import permutation_importance

from ensemble_core.algorithms.tree_correlation import measured_variances, spread_of
from ensemble_core.data.datasets import built_in, customers, split
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles import importance
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings
from pages.lessons.forest.experiment import (
    candidate_steps,
    drawn_forest,
    first_uses,
    importance_figures,
    likeness_figures,
    plain_forest,
    shuffled_forest,
    split_columns,
    with_random_id,
)
from pages.lessons.forest.shop import shop
from pages.lessons.forest.story import usual_candidates
from pages.lessons.forest.story_experiment import (
    features_used,
    impurity_drops,
    subspace_trees,
    wall_trees,
)

SMALL = Settings(n_estimators=7, num_leaves=8)


def test_fewer_candidates_spread_the_roots_and_give_weaker_less_alike_trees():
    wide, narrow = (plain_forest(built_in("breast_cancer"), Settings(), k) for k in (30, 1))
    assert np.count_nonzero(wide.root_counts(120)) < 10
    assert np.count_nonzero(narrow.root_counts(120)) > 25
    assert spread_of(narrow.mistakes).correlation < spread_of(wide.mistakes).correlation - 0.1
    assert narrow.tree_error(120, 2) > wide.tree_error(120, 2) + 0.02


def test_only_a_draw_at_every_split_lets_a_tree_pass_max_features():
    data, few = built_in("breast_cancer"), Settings(n_estimators=8)
    splits = split_columns(data, few, 2)
    assert splits["per_split"][:, 0].tolist() == plain_forest(data, few, 2).roots.tolist()
    used = {way: first_uses(cut).sum(axis=1) for way, cut in splits.items()}
    assert used["per_split"].tolist() == [len(set(tree) - {-1}) for tree in splits["per_split"]]
    assert used["per_tree"].max() == 2 < used["per_split"].min()
    assert len(set(splits["per_tree"].ravel())) > 3


def test_a_random_id_fools_impurity_and_not_permutation():
    data = with_random_id(built_in("diabetes"), 42)
    forest = shuffled_forest(data, Settings(n_estimators=30), 3)
    assert forest.importances(30)[-1] > 0.04
    assert abs(forest.rises[30][-1]) < 0.1 * forest.rises[30].max()

    library = RandomForestRegressor(30, max_features=3, random_state=42).fit(*data.train)
    theirs = permutation_importance(
        library, *data.test, scoring="neg_root_mean_squared_error", n_repeats=3, random_state=0
    )
    assert np.corrcoef(forest.rises[30], theirs.importances_mean)[0, 1] > 0.9  # other shuffles


@pytest.mark.parametrize("table_name", ["breast_cancer", "wine", "diabetes"])
def test_the_first_trees_equal_a_smaller_library_forest(table_name):
    data = built_in(table_name)
    forest, (X, y) = plain_forest(data, SMALL, 3), data.test
    kind = RandomForestClassifier if data.n_classes else RandomForestRegressor
    library = kind(5, max_depth=3, max_features=3, random_state=42).fit(*data.train)
    answers = library.predict_proba(X)[range(len(y)), y] if data.n_classes else library.predict(X)
    assert forest.answers.mean(axis=0) == pytest.approx(answers)
    assert forest.importances(5) == pytest.approx(library.feature_importances_)
    first = library.estimators_[0].predict(X)
    assert forest.mistakes[0] == pytest.approx(first != y if data.n_classes else first - y)


def test_the_out_of_bag_accuracy_is_the_librarys():
    data = customers()
    library = RandomForestClassifier(50, oob_score=True, random_state=42).fit(*data.train)
    forest = drawn_forest(data, Settings(n_estimators=50), 1)
    assert forest.out_of_bag[-1] == pytest.approx(library.oob_score_)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(arrays(int, st.tuples(st.integers(2, 8), st.integers(2, 12)), elements=st.integers(-9, 9)))
def test_the_formula_is_the_variance_of_the_mean(mistakes):
    spread = spread_of(mistakes)
    assume(spread)
    variance = mistakes.mean(axis=0).var()
    assert spread.of_mean(len(mistakes)) == pytest.approx(variance, abs=1e-9)
    assert measured_variances(mistakes)[-1] == pytest.approx(variance, abs=1e-9)


@pytest.mark.parametrize("n_classes", [0, 2, 5])
@pytest.mark.parametrize(("width", "varies"), [(1, 1), (300, 1), (2, 0)])
def test_any_table_works(n_classes, width, varies):
    X = varies * np.random.default_rng(0).normal(size=(60, width))
    rows = Rows(X, np.arange(60) % (n_classes or 60))
    data = split("own", tuple(map(str, range(width))), n_classes, rows, 0)
    steps, usual = candidate_steps(width)
    assert (steps[0], steps[-1]) == (1, width) and usual in steps
    figures = likeness_figures(data, plain_forest(data, SMALL, usual), 7)
    assert (figures["roots"] == f"0 / {width}") == (not varies)
    assert (split_columns(data, SMALL, usual)["per_tree"] < 0).all() == (not varies)
    data = with_random_id(data, 0)
    figures |= importance_figures(data, shuffled_forest(data, SMALL, usual), 7, planted=True)
    assert "nan" not in "".join(figures.values())


def test_shuffling_in_batches_changes_nothing(monkeypatch):
    data = built_in("diabetes")
    model = METHODS["forest"].fit(data, replace(SMALL, num_leaves=None))
    at_once = importance.shuffled_importances(model, data, [1, 7], 0)
    monkeypatch.setattr(importance, "CELLS_AT_ONCE", 3 * importance.SHUFFLES * data.test.X.size)
    assert importance.shuffled_importances(model, data, [1, 7], 0) == pytest.approx(at_once)


@pytest.mark.parametrize("width", [4, 30, 100])
def test_the_usual_candidates_are_the_librarys_defaults(width):
    X, y = np.random.default_rng(0).normal(size=(20, width)), np.arange(20) % 2
    usual = usual_candidates(width)
    assert RandomForestClassifier(1).fit(X, y)[0].max_features_ == usual["classes"]
    assert RandomForestRegressor(1).fit(X, y)[0].max_features_ == usual["library"]
    assert len(set(ExtraTreesClassifier(1).fit(X, y).estimators_samples_[0])) == len(y)


@pytest.mark.parametrize("seed", [42, 0, 1])
def test_nearly_all_the_shops_bagged_trees_begin_with_the_strongest_feature(seed):
    data = shop(seed)
    roots = [tree.column[0] for tree in wall_trees(data, 9)]
    assert roots.count(impurity_drops(data).argmax()) >= 10


def test_the_shops_trees_use_many_features_unless_they_are_drawn_once():
    data = shop(42)
    assert min(map(features_used, wall_trees(data, 2))) > 6
    trees = subspace_trees(data, 2)
    assert set(map(features_used, trees)) == {2}
    # On the whole table, the renumbered trees still predict.
    votes = sum(tree.predict(data.test.X) for tree in trees)
    assert np.mean((votes > 0) == data.test.y) > 0.7
