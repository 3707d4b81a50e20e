import re

import pytest

from pages.lessons.paths.experiment import LEAST_PENALTY
from tests.app.every_page import result
from tests.app.visiting import computed_during, figures, live_sliders, visit, words


def test_the_paths_meet_with_small_steps_and_part_with_correlation():
    assert "Lower the learning rate" in words(visit("paths"))
    assert "They meet" in words(visit("paths", learning_rate=0.003))
    assert "They part" in words(visit("paths", learning_rate=0.003, correlation=0.9))


@pytest.mark.parametrize("experiment", LEAST_PENALTY)
def test_the_largest_penalty_solves_nothing_and_leaves_no_column(experiment):
    link = {"experiment": experiment, "noise": 0.5, "learning_rate": 0.5}
    visit("paths", "ja", reg_lambda=0, **link)
    shown = []
    assert not computed_during(lambda: shown.append(words(visit("paths", reg_lambda=1, **link))))
    assert "Every weight is 0" in shown[0]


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


def test_all_five_are_live_and_the_trees_size_points_to_the_section_that_it_changes():
    app = visit("paths")
    assert len(live_sliders(app)) == 5 and 'href="#trees"' in words(app)
    assert "trees" in [header.proto.anchor for header in app.header]
    assert "up to 4 leaves" in words(visit("paths", num_leaves=4))
    assert 'href="#trees"' not in words(visit("paths", experiment="trees"))


def test_the_limit_cuts_the_walk_short_or_says_that_it_does_not():
    assert "Now at step 2." in words(visit("paths", n_estimators=2))
    assert "cuts nothing off" in words(visit("paths", n_estimators=500))
    assert result(visit("paths", n_estimators=500))[0] == result(visit("paths"))[0]
    early = words(visit("paths", n_estimators=5, learning_rate=0.003, correlation=0.9))
    assert "So far" in early and "They meet" not in early and "overshoot. The" not in early


def test_the_limit_wins_the_challenge_only_at_the_right_moment():
    link = {"experiment": "trees", "reg_lambda": 0.005}
    app = visit("paths", n_estimators=1, **link)
    assert not app.success and "n_estimators stops boosting too early" in words(app)
    assert visit("paths", n_estimators=50, **link).success


def test_a_link_from_before_the_steps_and_leaves_were_sliders_opens_the_same_walk():
    link = {"noise": 0.5, "learning_rate": 0.003, "reg_lambda": 0.005, "seed": 42}
    app = visit("paths", experiment="trees", **link)
    assert "49 stumps" in words(app) and "n_estimators stops" not in words(app)
    assert list(figures(app).values()) == ["0.017", "1.00", "1.00"]


def test_a_gap_of_nothing_is_not_blamed_on_coarse_steps():
    shown = words(visit("paths", n_estimators=1))
    assert "So far" in shown and "coarse" not in shown


@pytest.mark.parametrize("seed", [42, 0, 1])
@pytest.mark.parametrize("noise", [0.4, 0.5])
def test_noise_alone_does_not_win_the_challenge(noise, seed):
    assert not visit("paths", experiment="trees", noise=noise, seed=seed).success


def test_large_steps_stand_in_the_challenges_way():
    app = visit("paths", experiment="trees", learning_rate=0.1, reg_lambda=0.05)
    assert not app.success and "too few places to stop" in words(app)
