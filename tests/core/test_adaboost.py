from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ensemble_core.algorithms.adaboost import adaboost, best_alpha, reweight
from ensemble_core.by_hand.adaboost import adaboost_rounds, boost_trees, read_rounds
from ensemble_core.data.datasets import built_in, customers
from ensemble_core.libraries.scikit_learn import adaboost_model
from ensemble_core.settings import STEPS, Settings
from pages.lessons.adaboost import experiment as lesson
from pages.lessons.adaboost_by_hand.experiment import (
    TEN_X,
    Move,
    best_move,
    least_error_learner,
    machine_game,
    play,
    ten_labels,
)

SMALL_TREES = [(2, 0.5), (2, 1.0), (4, 1.0), (6, 0.3)]
TEN = ten_labels(0.0, 42)


def boost(X, y, leaves, rounds, rate=1.0):
    return boost_trees(X, y, rounds, rate, leaves, 42)


# On breast_cancer, larger trees are nearly perfect, and rounding decides among their many ties.
@pytest.mark.parametrize(
    ("table_name", "leaves", "rate"),
    [
        *(
            (table_name, *rest)
            for table_name in ("customers", "breast_cancer")
            for rest in SMALL_TREES
        ),
        *(("customers", leaves, 1.0) for leaves in (8, 16, 32)),
    ],
)
def test_equals_scikit_learn_round_for_round(table_name, leaves, rate):
    data = built_in(table_name)
    ours = boost(data.train.X, 2.0 * data.train.y - 1, leaves, 80, rate)
    settings = Settings(n_estimators=80, learning_rate=rate, num_leaves=leaves)
    theirs = settings.build(adaboost_model, 2).fit(*data.train)
    assert len(ours) == len(theirs.estimators_) == 80
    np.testing.assert_allclose([2 * r.alpha for r in ours], theirs.estimator_weights_, 1e-9)
    np.testing.assert_allclose([r.error for r in ours], theirs.estimator_errors_, 1e-9)
    assert np.array_equal(
        read_rounds(ours).staged(data.test.X, [80])[0], theirs.predict(data.test.X)
    )


def test_where_tied_cuts_differ_the_says_still_equal_scikit_learns():
    data, settings = (
        built_in("breast_cancer"),
        Settings(n_estimators=80, learning_rate=1.0, num_leaves=8),
    )
    ours, theirs = (
        adaboost_rounds(data, settings),
        settings.build(adaboost_model, 2).fit(*data.train),
    )
    np.testing.assert_allclose([2 * r.alpha for r in ours], theirs.estimator_weights_, 1e-9)
    np.testing.assert_allclose([r.error for r in ours], theirs.estimator_errors_, 1e-9)


def test_a_perfect_tree_stops_it():
    data = customers()
    boosted = boost(data.train.X, 2.0 * data.train.y - 1, None, 10)
    assert [r.error for r in boosted] == [0]


def test_stumps_on_balanced_xor_stop_at_chance():
    X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    boosted = boost(X, np.array([-1.0, 1, 1, -1]), 2, 10)
    assert boosted == []


@given(st.integers(0, 999), st.sampled_from([0.1, 0.5, 1.0]), st.sampled_from([2, 3]))
def test_the_product_of_the_normalisers_is_the_loss_and_bounds_the_error(seed, rate, leaves):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(40, 2)), rng.choice([-1.0, 1.0], 40)
    boosted = boost(X, y, leaves, 15, rate)
    margins, product = (
        y * sum(r.alpha * r.tree.predict(X) for r in boosted),
        np.prod([r.normaliser for r in boosted]),
    )
    assert np.mean(np.exp(-margins)) == pytest.approx(product)
    assert np.mean(margins <= 0) <= product


@given(st.lists(st.floats(0.01, 1), min_size=2, max_size=20), st.data())
def test_the_best_alpha_leaves_half_the_weight_on_the_mistakes(sizes, data):
    weights = np.array(sizes) / sum(sizes)
    is_wrong = np.arange(len(sizes)) < data.draw(st.integers(1, len(sizes) - 1))
    new, _ = reweight(weights, np.where(is_wrong, -1, 1), best_alpha(weights[is_wrong].sum()))
    assert new[is_wrong].sum() == pytest.approx(0.5)


def test_the_ten_point_example():
    turns = machine_game(TEN, Settings(n_estimators=4, learning_rate=1.0)).turns
    worked = [
        (2.5, 1, 0.3000, 0.4236, [0.07143, 0.07143, 0.16667, 0.07143], 3, -1),
        (8.5, 1, 0.2143, 0.6496, [0.04545, 0.16667, 0.10606, 0.04545], 3, -0.211),
        (5.5, -1, 0.1818, 0.7520, [0.12500, 0.10185, 0.06481, 0.12500], 0, 0.176),
    ]
    for turn, (cut, left, error, alpha, weights, mistakes, margin) in zip(
        turns, worked, strict=False
    ):
        assert (turn.move.cut, turn.move.left, turn.mistakes) == (cut, left, mistakes)
        assert (turn.error, turn.move.alpha) == pytest.approx((error, alpha), abs=5e-5)
        assert turn.new_weights[[0, 3, 6, 9]] == pytest.approx(weights, abs=5e-6)
        assert turn.least_margin == pytest.approx(margin, abs=5e-4)
    assert turns[3].least_margin == pytest.approx(0.105, abs=5e-4)


@given(st.lists(st.sampled_from([-1.0, 1.0]), min_size=10, max_size=10))
def test_any_ten_labels_have_a_first_stump_that_beats_a_coin(labels):
    y = np.array(labels)
    first = machine_game(y, Settings(n_estimators=3, learning_rate=1.0)).turns[0]
    assert first.error < 0.5
    assert best_move(play(y, []), 1.0).cut == first.move.cut


def test_the_step_nearest_the_best_alpha_means_the_best_alpha():
    game = play(TEN, [Move(2.5, 1, 0.42)])
    assert game.moves[0].alpha == pytest.approx(best_alpha(0.3))
    assert best_move(game, 1.0).cut == 8.5


def test_equal_says_reach_the_best_margin():
    moves = [Move(2.5, 1, 1.0), Move(8.5, 1, 1.0), Move(5.5, -1, 1.0)]
    assert play(TEN, moves).turns[-1].least_margin == pytest.approx(1 / 3)


def test_a_flipped_point_deep_in_its_class_becomes_the_heaviest():
    ranks = []
    for seed in (42, *range(9)):
        data = customers(seed=seed)
        row = lesson.deepest_rows(data, 1)[0]
        boosted = adaboost_rounds(lesson.with_flipped_labels(data, (row,)), lesson.DEFAULTS)
        ranks.append(lesson.weight_rank(boosted[-1].weights, row))
    assert ranks[0] == 1
    assert np.median(ranks) == 1


def test_heavy_noise_is_memorised():
    data = customers(0.5)
    run = lesson.reweighting(data, Settings(n_estimators=500, learning_rate=1.0, num_leaves=8))
    assert run.errors["train"][-1] == 0
    assert run.errors["fresh"][-1] > data.best_error + 0.03


@pytest.mark.parametrize("rate", STEPS["learning_rate"])
def test_adaboosts_own_three_moves_miss_the_challenges_margin(rate):
    game = machine_game(TEN, Settings(n_estimators=3, learning_rate=rate))
    assert game.turns[-1].least_margin < 0.3


def test_the_machines_small_says_are_not_moved_to_a_sliders_step():
    y = np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1, 1])  # no vote of stumps fits, so α fades
    boosted = adaboost(TEN_X[:, None], y, least_error_learner(TEN_X[:, None], y, 2), 50, 0.5)
    game = machine_game(y, Settings(n_estimators=50, learning_rate=0.5))
    assert [move.alpha for move in game.moves] == [r.alpha for r in boosted]


@pytest.mark.parametrize("seed", range(20))
def test_the_settings_that_the_hints_lead_to_win_on_any_sample(seed):
    data, chosen = customers(0.1, seed), replace(lesson.DEFAULTS, learning_rate=1.0, seed=seed)
    rows = tuple(lesson.deepest_rows(data, 1))
    run = lesson.reweighting(lesson.with_flipped_labels(data, rows), chosen)
    assert run.peak_weight(rows, chosen.n_estimators) >= 50
