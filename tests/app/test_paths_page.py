import pytest

from ensemble_core.experiments.paths import LEAST_PENALTY
from tests.app.visiting import computed_during, figures, visit, words


def test_the_paths_meet_with_small_steps_and_part_with_correlation():
    assert "Shrink the step size" in words(visit("paths"))
    assert "They meet" in words(visit("paths", learning_rate=0.003))
    assert "They part" in words(visit("paths", learning_rate=0.003, correlation=0.9))


def test_sales_shows_the_reference_gap():
    app = visit("paths", experiment="sales", learning_rate=0.003)
    assert float(figures(app)["Gap, stagewise to lasso"]) == pytest.approx(0.19, abs=0.01)


@pytest.mark.parametrize("experiment", LEAST_PENALTY)
def test_moving_the_penalty_solves_nothing(experiment):
    visit("paths", experiment=experiment)
    assert not computed_during(lambda: visit("paths", experiment=experiment, reg_lambda=0.05))


@pytest.mark.parametrize("experiment", LEAST_PENALTY)
def test_the_extremes_work(experiment):
    visit("paths", "ja", experiment=experiment, noise=0, learning_rate=0.003, reg_lambda=0)
    app = visit("paths", experiment=experiment, noise=0.5, learning_rate=0.5, reg_lambda=1)
    assert "Every coefficient is 0" in words(app)


def test_the_challenge_needs_the_right_place_to_stop():
    assert not visit("paths", experiment="trees").success
    assert visit("paths", experiment="trees", reg_lambda=0.05).success


def test_a_walk_that_ends_before_the_cursor_says_so():
    assert "ended before" in words(visit("paths", experiment="trees", reg_lambda=0.005))
    assert "ended before" not in words(visit("paths", experiment="trees"))
