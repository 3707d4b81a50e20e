import re

import pytest

from ensemble_core.experiments.paths import LEAST_PENALTY
from tests.app.visiting import computed_during, figures, visit, words


def test_the_paths_meet_with_small_steps_and_part_with_correlation():
    assert "Shrink the step size" in words(visit("paths"))
    assert "They meet" in words(visit("paths", learning_rate=0.003))
    assert "They part" in words(visit("paths", learning_rate=0.003, correlation=0.9))


@pytest.mark.parametrize("experiment", LEAST_PENALTY)
def test_the_largest_penalty_solves_nothing_and_leaves_no_column(experiment):
    link = {"experiment": experiment, "noise": 0.5, "learning_rate": 0.5}
    visit("paths", "ja", reg_lambda=0, **link)
    shown = []
    assert not computed_during(lambda: shown.append(words(visit("paths", reg_lambda=1, **link))))
    assert "Every coefficient is 0" in shown[0]


def test_the_hint_says_which_way_to_move_and_a_walk_that_ended_says_so():
    early, late = (words(visit("paths", experiment="trees", reg_lambda=p)) for p in (0.3, 0.005))
    assert "too early" in early and "ended before" not in early
    assert "too late" in late and "ended before" in late


@pytest.mark.parametrize("link", [{}, {"experiment": "sales", "reg_lambda": 0}])
def test_no_difference_in_the_table_passes_the_gap(link):
    app = visit("paths", **link)
    pairs = re.findall(r"^\| [^|]+ \| (-?\d\.\d{3}) \| (-?\d\.\d{3}) \|", words(app), flags=re.M)
    largest = max(abs(float(ours) - float(lasso)) for ours, lasso in pairs)
    assert round(largest, 3) <= float(figures(app)["Gap, stagewise to lasso"])


def test_the_wide_table_is_described_by_what_turns_back():
    shown = words(visit("paths", experiment="wide"))
    assert "grow, then turn back" in shown and "smooth" not in shown
