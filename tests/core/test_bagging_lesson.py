from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.out_of_bag import left_out_chance, out_of_bag_errors
from ensemble_core.data.datasets import customers
from ensemble_core.libraries.scikit_learn import bagging_model
from ensemble_core.settings import Settings
from pages.lessons.bagging.experiment import BAG_SIZES, bagged, library_oob_score, one_tree_error

DATA = customers()


@cache
def run(replace=True, bag_size=0.8, **sliders):
    return bagged(DATA, Settings(**sliders), replace, bag_size)


@pytest.mark.parametrize("replace", [True, False])
@pytest.mark.parametrize("bag_size", BAG_SIZES)
def test_the_bags_and_the_trees_are_the_librarys(replace, bag_size):
    few = {"n_estimators": 3, "seed": 5}
    ours = run(replace, bag_size, **few)
    theirs = (
        Settings(**few)
        .build(bagging_model, 2, bag_size=bag_size)
        .set_params(bootstrap=replace)
        .fit(*DATA.train)
    )
    bags = [np.bincount(bag, minlength=350) for bag in theirs.estimators_samples_]
    assert np.array_equal(ours.counts, bags)
    assert ours.answers.mean(axis=0) == pytest.approx(theirs.predict_proba(DATA.train.X) @ [-1, 1])


@pytest.mark.parametrize(
    ("replace", "bag_size", "share"), [(True, 1.0, 0.368), (True, 0.8, 0.449), (False, 0.8, 0.2)]
)
def test_the_share_left_out_follows_the_formula_and_is_per_tree(replace, bag_size, share):
    bags = run(replace, bag_size)
    assert left_out_chance(350, bags.draws, replace) == pytest.approx(share, abs=0.001)
    assert bags.left_out_shares(120).mean() == pytest.approx(share, abs=0.005)
    assert bags.unused_rows(1) == round(350 * bags.left_out_shares(1)[0])
    assert bags.unused_rows(120) == 0


@pytest.mark.parametrize(("bag_size", "leaves"), [(0.8, None), (1.0, 6), (0.05, 2)])
def test_the_score_is_the_librarys_once_every_row_is_covered(bag_size, leaves):
    bags = run(True, bag_size, num_leaves=leaves, n_estimators=30)
    enough = bags.trees_to_cover()
    assert bags.coverage(enough - 1) < bags.coverage(enough) == 1
    for size in (enough, 30):
        theirs = library_oob_score(DATA, Settings(n_estimators=size, num_leaves=leaves), bag_size)
        assert 1 - bags.oob_errors[size - 1] == pytest.approx(theirs)


def test_the_library_counts_a_row_without_a_jury_as_class_zero():
    bags = run()
    with pytest.warns((UserWarning, RuntimeWarning)):
        theirs = library_oob_score(DATA, Settings(n_estimators=1), 0.8)
    verdicts = (bags.counts[0] == 0) & (bags.answers[0] > 0)
    assert theirs == pytest.approx(np.mean(verdicts == bags.labels))


def test_bags_beat_one_tree_but_pasting_everything_does_not():
    one_tree, clones = one_tree_error(DATA, Settings()), run(False, 1.0, n_estimators=15)
    assert run().errors["fresh"][-1] < one_tree - 0.01
    assert clones.errors["fresh"][-1] == pytest.approx(one_tree, abs=0.004)
    assert not clones.has_juries and clones.trees_to_cover() is None


def test_a_jury_beats_its_members_and_tracks_the_fresh_error():
    assert run().oob_errors[-1] < run().lone_juror_error(120)
    assert run().oob_errors[-1] == pytest.approx(run().errors["fresh"][-1], abs=0.03)


def test_the_juries_on_show_add_up_to_the_error():
    wrong = [run().jury_probabilities(row, 120).mean() < 0.5 for row in range(350)]
    assert np.mean(wrong) == pytest.approx(run().oob_errors[-1], abs=1 / 350)


def test_bagging_cannot_mend_stumps():
    assert run(num_leaves=2).errors["fresh"][-1] > 2 * DATA.best_error


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 10_000))
def test_the_error_equals_a_count_made_row_by_row(n_trees, n_rows, seed):
    rng = np.random.default_rng(seed)
    counts = rng.integers(0, 3, (n_trees, n_rows))
    answers, labels = rng.choice([-1, -0.5, 0.5, 1], counts.shape), rng.integers(0, 2, n_rows)
    for k, error in enumerate(out_of_bag_errors(counts, answers, labels), start=1):
        juries = [[answers[t, i] for t in range(k) if not counts[t, i]] for i in range(n_rows)]
        wrong = [(sum(jury) > 0) != y for jury, y in zip(juries, labels, strict=True) if jury]
        assert error == pytest.approx(np.mean(wrong) if wrong else np.nan, nan_ok=True)
