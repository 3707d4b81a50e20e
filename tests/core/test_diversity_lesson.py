from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from ensemble_core.algorithms.bias_variance import bias_and_variance
from ensemble_core.algorithms.jury import majority_accuracies
from ensemble_core.data.twelve import FEATURES, TWELVE
from pages.lessons.diversity.experiment import (
    CASES,
    CORRELATIONS,
    CROWD_LEAVES,
    CURVE_X,
    SKILLS,
    averaging,
    jury_answers,
    library_curves,
    library_majority,
    majority_is_right,
    odd_juries,
    three_rules,
    true_curve,
    typical_counts,
)

averaging = cache(averaging)  # several tests look at the same run


def test_independent_jurors_give_the_reference_values():
    accuracies = odd_juries(0.6, 0.0)
    assert [accuracies[3], accuracies[11]] == pytest.approx([0.648, 0.753], abs=5e-4)


@pytest.mark.parametrize("skill", SKILLS)
def test_size_amplifies_skill_and_correlation_holds_it_back(skill):
    table = np.array([list(odd_juries(skill, c).values()) for c in CORRELATIONS])
    assert table[-1] == pytest.approx(skill)
    if skill == 0.5:
        assert table == pytest.approx(0.5)
        return
    lean = np.sign(skill - 0.5) * (table - skill)
    assert (lean[:-1, 1:] > 0).all()
    assert (np.diff(lean, axis=1) > -1e-12).all()
    assert (np.diff(lean, axis=0) < 1e-12).all()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 101), st.floats(0.01, 0.99), st.integers(0, 100))
def test_the_majority_equals_scipys(size, skill, percent):
    ours = majority_accuracies(skill, percent / 100, size)[size]
    assert ours == pytest.approx(library_majority(size, skill, percent / 100), abs=1e-9)


@pytest.mark.parametrize("correlation", [0.0, 0.3, 1.0])
def test_the_drawn_jury_has_the_skill_and_correlation_asked_for(correlation):
    is_right = jury_answers(0.6, correlation, 0, 10_000)[:11]
    assert is_right.mean(axis=1) == pytest.approx(0.6, abs=0.02)
    assert np.corrcoef(is_right)[np.triu_indices(11, 1)] == pytest.approx(correlation, abs=0.04)
    exact = odd_juries(0.6, correlation)[11]
    assert majority_is_right(is_right).mean() == pytest.approx(exact, abs=0.02)


@pytest.mark.parametrize("num_leaves", CROWD_LEAVES)
@pytest.mark.parametrize(("noise", "n_seen"), [(0.28, 30), (0.0, 30), (0.5, 60)])
def test_the_trees_equal_scikit_learns(num_leaves, noise, n_seen):
    inputs = (noise, num_leaves, n_seen, 42)
    np.testing.assert_allclose(averaging(*inputs).members, library_curves(*inputs), atol=1e-9)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(1, 8))
def test_bias_and_variance_add_up_to_the_squared_error(seed, n_samples):
    curves = np.random.default_rng(seed).normal(size=(n_samples, len(CURVE_X)))
    truth = true_curve(CURVE_X)
    assert sum(bias_and_variance(curves, truth)) == pytest.approx(np.mean((curves - truth) ** 2))


@pytest.mark.parametrize("num_leaves", [2, 8, None])
@pytest.mark.parametrize("noise", [0.0, 0.28, 0.5])
def test_averaging_lowers_variance_to_a_floor_and_leaves_bias(num_leaves, noise):
    run = averaging(noise, num_leaves, 30, 42)
    fall = run.variance[0] - run.variance[-1]
    assert 0.1 < run.variance[-1] / run.variance[0] < 0.7
    assert abs(run.squared_bias[0] - run.squared_bias[-1]) < fall / 3


def test_identical_trees_gain_nothing_and_stumps_are_left_with_bias():
    clones, stumps = averaging(0.28, None, 60, 42), averaging(0.28, 2, 30, 42)
    assert clones.variance == pytest.approx(clones.variance[0])
    assert stumps.squared_bias[-1] > 3 * stumps.variance[-1]


@pytest.mark.parametrize("noise", [0.0, 0.5])
def test_bias_is_largest_with_few_leaves(noise):
    two, four, *more = (averaging(noise, n, 30, 42).squared_bias[-1] for n in CROWD_LEAVES)
    assert two > four > max(more)


@pytest.mark.parametrize("feature", FEATURES)
def test_each_of_the_three_jurors_is_as_good_as_scikit_learns_stump(feature):
    column = TWELVE.X[:, [FEATURES.index(feature)]]
    stump = DecisionTreeClassifier(max_depth=1).fit(column, TWELVE.y)
    assert three_rules()[feature].mean() == pytest.approx(stump.score(column, TWELVE.y))


@pytest.mark.parametrize("size", [1, 11, 101])
@pytest.mark.parametrize("skill", [0.4, 0.6])
def test_the_typical_cases_are_won_as_often_as_the_exact_accuracy_says(size, skill):
    for correlation in CORRELATIONS:
        won = np.sum(2 * typical_counts(size, skill, correlation) > size)
        assert won == pytest.approx(CASES * odd_juries(skill, correlation)[size], abs=0.5)


def test_the_gap_that_is_drawn_is_the_bias_that_is_printed():
    run = averaging(0.28, 2, 30, 42)
    gaps = run.typical - true_curve(CURVE_X)
    assert (gaps**2).mean(axis=1) == pytest.approx(run.squared_bias)
