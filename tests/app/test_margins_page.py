"""The page on margins."""

from tests.app.visiting import computed_during, figures, visit, words


def test_the_reference_values_are_shown():
    app = visit("margins")
    assert figures(app)["Least margin"] == "0.191"
    assert "first reaches zero in round 23" in words(app)
    assert "| Optimum | 0.265 |" in words(app)


def test_fewer_rounds_refit_nothing():
    visit("margins", seed=11, num_leaves=2)
    missed = computed_during(lambda: visit("margins", seed=11, num_leaves=2, n_estimators=300))
    assert len(missed) == 1  # the linear programme over the first trees


def test_trees_that_cannot_separate_the_classes_are_explained():
    shown = words(visit("margins", num_leaves=2, n_estimators=5))
    assert "never passes 0" in shown and "Even the best says" in shown


def test_a_perfect_tree_is_explained():
    assert "round 1 made no mistake" in words(visit("margins", num_leaves="none"))


def test_the_challenge_is_met_by_stopping_in_time_and_not_by_removing_noise():
    assert visit("margins", learning_rate=0.1, n_estimators=50).success
    assert not visit("margins", noise=0, n_estimators=50).success
