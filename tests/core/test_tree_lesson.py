from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from ensemble_core.algorithms.splits import gini
from ensemble_core.data.datasets import customers
from ensemble_core.data.recipes import Rows
from ensemble_core.data.twelve import FEATURES, TWELVE
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.palette import GREY
from pages.charts.series import Series
from pages.charts.tree_diagram import PHONE, tree_diagram
from pages.lessons.tree.experiment import (
    cut_by_hand,
    disagreement,
    disputed_regions,
    errors_by_size,
    full_tree,
    searched_cut,
)
from pages.lessons.tree.story_experiment import (
    QUESTIONS,
    SHOP_NOISE,
    entropy_of,
    error_on,
    pile_counts,
    pruned_trees,
    straight_border,
)

DATA = customers()
FULL = full_tree(DATA, 42)


def inside(rectangles, X):
    return ((rectangles[:, 0] < X[:, None]) & (X[:, None] <= rectangles[:, 1])).all(axis=-1)


def test_the_best_cut_is_scikit_learns():
    nodes, best = DecisionTreeClassifier(max_depth=1).fit(*DATA.train).tree_, searched_cut(DATA)
    assert (best.column, best.threshold) == (nodes.feature[0], pytest.approx(nodes.threshold[0]))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 1)), min_size=2))
def test_the_least_impurity_is_scikit_learns_with_repeated_values(table):
    X, y = np.array(table)[:, :2].astype(float), np.array(table)[:, 2]
    assume(np.ptp(X, axis=0).any() and np.ptp(y))
    data = replace(DATA, train=Rows(X, y))
    nodes, best = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_, searched_cut(data)
    theirs = nodes.impurity[1:] @ nodes.n_node_samples[1:] / len(y)
    assert best.impurity == pytest.approx(theirs)
    assert cut_by_hand(data, best.column, best.threshold).first_cut == best


@pytest.mark.parametrize("leaves", [2, 3, 8, 16, 32, None])
def test_a_smaller_tree_is_the_one_that_the_library_grows(leaves):
    model = DecisionTreeClassifier(max_leaf_nodes=leaves or 999, random_state=42).fit(*DATA.train)
    grown, errors = FULL.at_size(leaves), errors_by_size(DATA, FULL)
    assert grown.n_leaves == model.get_n_leaves()
    for name, rows in DATA.splits.items():
        assert np.array_equal(grown.predict(rows.X), model.predict(rows.X))
        assert errors[name][grown.n_leaves - 1] == pytest.approx(1 - model.score(*rows))


@pytest.mark.parametrize("seed", range(42, 46))
def test_training_error_falls_while_fresh_error_turns_up(seed):
    data = customers(seed=seed)
    errors = errors_by_size(data, full_tree(data, seed))
    assert (np.diff(errors["train"]) <= 0).all() and errors["train"][-1] == 0
    assert errors["fresh"][-1] > errors["fresh"].min() + 0.01


def test_the_rectangles_hold_the_trees_answers_and_disputes():
    other, window = full_tree(customers(seed=43), 43), window_of(DATA)
    X = window.points(30)
    regions, answers = FULL.regions(window)
    assert (inside(regions, X).sum(axis=1) == 1).all()
    assert np.array_equal(inside(regions, X) @ answers, FULL.predict(X))
    disputed = inside(disputed_regions(FULL, other, window), X).any(axis=1)
    assert np.array_equal(disputed, FULL.predict(X) != other.predict(X))
    assert disagreement(DATA, FULL, other) > 0.03


@pytest.mark.parametrize("max_depth", [0, 2, 4, None])
def test_a_diagram_accounts_for_every_leaf_and_no_boxes_overlap(max_depth):
    count = len(FULL.counts)
    lines = [["購買関心スコア"[: 1 + node % 7], "G = −59.0, H = 48.5"] for node in range(count)]
    picture = tree_diagram(
        FULL.tree, lines, [Series("", GREY)] * count, [0], max_depth, folded=lambda n: f"#{n}"
    )
    nodes = picture.data["nodes"]
    hidden = [int(text.split("#")[1]) for text in nodes.text[nodes.folded]]
    assert (len(nodes) + 1) // 2 - len(hidden) + sum(hidden) == FULL.n_leaves
    assert nodes.highlighted.sum() == 1
    assert (nodes.row_broad <= PHONE).all()
    for _, level in nodes.groupby("depth"):
        edges = np.column_stack([level.centre - level.broad / 2, level.centre + level.broad / 2])
        assert (np.diff(edges.ravel()) > 0).all()
        assert np.abs(edges).max() < level.span.iloc[0] / 2


@pytest.mark.parametrize("seed", range(42, 48))
def test_with_heavy_noise_the_full_tree_falls_behind_a_small_one(seed):
    data = customers(0.5, seed)
    fresh = errors_by_size(data, full_tree(data, seed))["fresh"]
    assert fresh[-1] > fresh[7] + 0.02


@pytest.mark.parametrize("question", QUESTIONS)
def test_each_question_and_its_entropies_are_the_librarys_for_that_feature(question):
    X = TWELVE.X[:, [FEATURES.index(question)]]
    nodes = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, TWELVE.y).tree_
    counts = pile_counts(question)
    ours = entropy_of(counts[:, 1] / counts.sum(axis=1))
    assert sorted(ours) == pytest.approx(sorted(nodes.impurity[1:]))
    assert entropy_of(0.5) == nodes.impurity[0]


def test_pruning_keeps_the_tree_whose_impurity_and_penalty_are_least():
    pruned = pruned_trees(customers(SHOP_NOISE))

    def cost(shown, price):
        counts = shown.counts[shown.tree.is_leaf]
        return counts.sum(axis=1) @ gini(counts) / counts.sum() + price * shown.n_leaves

    for price, kept in pruned.items():
        assert cost(kept.tree, price) == min(cost(each.tree, price) for each in pruned.values())


def test_a_slanted_border_needs_many_leaves_and_an_upright_one_two():
    assert straight_border("upright")[1].n_leaves == 2
    rows, full = straight_border("slanted")
    assert error_on(rows, full.at_size(2)) > error_on(rows, full.at_size(8)) > 0
