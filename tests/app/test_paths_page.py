import re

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


def test_the_hint_says_which_way_to_move_the_cursor():
    assert "too early" in words(visit("paths", experiment="trees"))
    assert "too late" in words(visit("paths", experiment="trees", reg_lambda=0.005))


@pytest.mark.parametrize("link", [{}, {"experiment": "sales", "reg_lambda": 0}])
def test_no_difference_in_the_table_passes_the_gap(link):
    app = visit("paths", **link)
    pairs = re.findall(r"^\| [^|]+ \| (-?[\d.]+) \| (-?[\d.]+) \|", words(app), flags=re.M)
    largest = max(abs(float(ours) - float(lasso)) for ours, lasso in pairs)
    assert round(largest, 3) <= float(figures(app)["Gap, stagewise to lasso"])


def test_the_wide_table_is_described_by_what_turns_back():
    shown = words(visit("paths", experiment="wide"))
    assert "grow, then turn back" in shown and "smooth" not in shown


def test_a_walk_that_ends_before_the_cursor_says_so():
    assert "ended before" in words(visit("paths", experiment="trees", reg_lambda=0.005))
    assert "ended before" not in words(visit("paths", experiment="trees"))
