from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from sklearn.linear_model import Lasso
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.by_hand.rules import (
    RULE_DEFAULTS,
    coded_target,
    fit_rules,
    held_out_rows,
    rule_path,
    rule_trees,
)
from ensemble_core.data.datasets import Dataset, built_in
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.rule_ensemble import PATH_PENALTIES
from ensemble_core.ensembles.scores import error_of
from ensemble_core.ensembles.terms import Line, Rule, candidate_terms, short_threshold, term_values
from ensemble_core.settings import BUDGETS
from pages.lessons.rules.experiment import boosting_error, error_on, errors_by_size, node_tour

FEW_TREES = replace(RULE_DEFAULTS, n_estimators=11)


def table(X, y, n_classes=0):
    return Dataset("own", tuple(map(str, range(X.shape[1]))), n_classes, Rows(X, y), Rows(X, y))


@pytest.mark.slow
@pytest.mark.parametrize(("table_name", "peer"), [("sales", 33.9), ("friedman", 2.38)])
def test_thirty_terms_beat_the_peer_on_seeds_that_shaped_no_choice(table_name, peer):
    errors = []
    for seed in range(1000, 1010):
        data = built_in(table_name, seed=seed)
        model = fit_rules(data, replace(RULE_DEFAULTS, seed=seed))
        assert len(model.terms) <= 30
        errors.append(error_of(model.predict(data.fresh.X), data.fresh.y, 0))
    assert np.mean(errors) < peer


def test_the_rows_that_judge_lambda_reach_neither_the_trees_nor_the_trial_lasso():
    data = built_in("friedman")
    held = held_out_rows(len(data.train.y), RULE_DEFAULTS.seed)

    moved = [table(data.train.X, data.train.y + shift * held) for shift in (-1, 0, 1)]
    paths = [rule_path(each, FEW_TREES) for each in moved]
    # (e - 1)² - 2e² + (e + 1)² = 2, but only if the trees and the trial lasso stood still.
    steps = min(len(path.sizes) for path in paths)
    down, plain, up = (path.held_out_losses[:steps] for path in paths)
    np.testing.assert_allclose(down - 2 * plain + up, np.full((steps, held.sum()), 2.0))


def test_pure_noise_earns_hardly_any_terms():
    rng = np.random.default_rng(0)
    tables = [table(rng.normal(size=(200, 5)), rng.normal(size=200)) for _ in range(5)]
    assert np.median([len(fit_rules(data, FEW_TREES).terms) for data in tables]) <= 1


@pytest.mark.parametrize("table_name", ["customers", "friedman"])
def test_the_receipt_sums_to_the_prediction_of_the_librarys_lasso(table_name):
    data, step = built_in(table_name), PATH_PENALTIES.index(0.05)
    X, y = data.train.X, 2.0 * data.train.y - 1 if data.n_classes else data.train.y
    path = rule_path(data, FEW_TREES)
    terms = candidate_terms(FEW_TREES.build(rule_trees, data.train.X, coded_target(data)), X)
    values = term_values(terms, X)
    values /= np.where([isinstance(term, Line) for term in terms], values.std(axis=0), 1)
    library = Lasso(0.05 * y.std(), tol=1e-8, max_iter=100_000).fit(values, y)
    model = path.model(step)
    total = model.intercept + model.receipt(X).sum(axis=1)
    np.testing.assert_allclose(total, model.score(X), atol=1e-10)
    np.testing.assert_allclose(total, library.predict(values), atol=0.02 * y.std())
    np.testing.assert_allclose(model.importances, model.receipt(X).std(axis=0))


@pytest.mark.parametrize("table_name", ["customers", "sales"])
def test_no_rule_repeats_or_mirrors_another_or_holds_a_needless_condition(table_name):
    data = built_in(table_name)
    X, trees = (
        data.train.X,
        replace(RULE_DEFAULTS, n_estimators=30, num_leaves=8).build(
            rule_trees, data.train.X, coded_target(data)
        ),
    )
    rules = [term for term in candidate_terms(trees, X) if isinstance(term, Rule)]
    partings = {mask.tobytes() for rule in rules for mask in (rule(X), ~rule(X))}
    assert len(partings) == 2 * len(rules) > 200
    for rule in rules:
        for dropped in rule.conditions:
            others = Rule(tuple(c for c in rule.conditions if c != dropped))
            assert not others.conditions or others(X).sum() > rule(X).sum()


@pytest.mark.parametrize("table_name", ["customers", "sales", "friedman"])
def test_every_node_but_the_root_is_a_rule_for_the_librarys_rows(table_name):
    tour = node_tour(built_in(table_name), 8, 42)
    assert sorted(tour.nodes) == list(range(1, len(tour.tree.left)))
    assert np.array_equal(tour.counts, tour.library_counts)


@hypothesis_settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.floats(-1e9, 1e9, width=32), min_size=2, unique=True))
def test_rounding_a_threshold_moves_no_row(values):
    values, threshold = np.array(values), (values[0] + values[1]) / 2
    assert np.array_equal(values <= short_threshold(threshold, values), values <= threshold)


def test_a_threshold_that_falls_on_an_unseen_value_is_still_short():
    for tenths in range(320, 600):
        values = np.arange(tenths, tenths + 3) / 10
        tree = DecisionTreeRegressor().fit(values[[0, 2], None], [0, 1])
        short = short_threshold(float(tree.tree_.threshold[0]), values)
        assert short == round(short, 2)
        assert np.array_equal(values > short, tree.predict(values[:, None]))


def test_a_short_list_costs_accuracy_on_friedman_and_none_on_sales():
    for table_name, is_dearer in (("friedman", True), ("sales", False)):
        data = built_in(table_name)
        path = rule_path(data, RULE_DEFAULTS)
        assert all(path.sizes[path.step_for(budget, 0.01)] <= budget for budget in BUDGETS)
        assert (
            error_on(data.fresh, path, path.step_for(5)) > boosting_error(data, 42)
        ) == is_dearer


def test_no_budget_lets_stumps_learn_xor():
    data = built_in("xor")
    path = rule_path(data, replace(RULE_DEFAULTS, num_leaves=2))
    assert min(errors_by_size(data, path).values()) > 0.35


@pytest.mark.parametrize("n_classes", [0, 2])
@pytest.mark.parametrize(("rows", "columns"), [(30, 1), (30, 300), (2000, 1), (500, 200)])
def test_tables_of_any_shape_are_learnt(rows, columns, n_classes):
    X = np.random.default_rng(0).normal(size=(rows, columns))
    X[:, 1::3], X[:, 2::3] = 7.0, X[:, 2::3] > 0
    y = (X[:, 0] > 0).astype(int) if n_classes else 1e6 + 3 * X[:, 0]
    model = fit_rules(table(X, y, n_classes), FEW_TREES)
    assert 0 in model.terms[0].columns
    assert error_of(model.predict(X), y, n_classes) < (0.15 if n_classes else 1)


@pytest.mark.parametrize(
    ("X", "y"), [(np.ones((30, 2)), np.arange(30.0)), (np.eye(30), np.ones(30))]
)
def test_with_nothing_to_learn_the_model_is_the_mean(X, y):
    model = fit_rules(table(X, y), FEW_TREES)
    assert model.terms == []
    np.testing.assert_allclose(model.predict(X), y.mean())


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="two classes"):
        fit_rules(built_in("wine"), RULE_DEFAULTS)
