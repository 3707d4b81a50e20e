import re

import pytest

from ensemble_core.data.datasets import customers
from pages.lessons.tree.experiment import full_tree
from tests.app.calculator import worked
from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    pictures,
    sent_to,
    visit,
    words,
)


def test_the_reference_trees_scores_are_on_the_page():
    test, fresh = re.findall(r"(\S+) on the test rows and (\S+) on fresh", words(visit("tree")))[0]
    assert test == "0.900"
    assert float(fresh) == pytest.approx(0.880, abs=0.009)  # two standard errors of 5,000 rows


def test_the_learner_can_be_led_to_the_best_cut():
    app = visit("tree", reveal=1)
    assert "You found it" not in words(app)
    assert "You found it" in words(click(app, "Move my cut to the slider's best"))
    assert "choose the same first cut" in words(app)


def test_a_cut_beyond_all_points_explains_itself():
    app = visit("tree", noise=0, threshold=2.5)
    assert "sorts nobody" in words(app)
    assert figures(app)["Your cut"] == figures(app)["Impurity before cutting"]


def test_the_button_goes_to_the_cut_that_is_named_for_it():
    app = click(visit("tree", noise=0, reveal=1), "Move my cut to the slider's best")
    best, reachable = re.findall(r'≤ (\S+)"', words(app))
    assert best == "0.479"
    assert float(reachable) == control(app, "threshold").value == 0


def sample_where(is_wanted):
    """The first seed whose full tree, with no noise, is as wanted."""
    return next(seed for seed in range(1000) if is_wanted(full_tree(customers(0.0, seed), seed)))


def test_the_lab_says_when_the_best_cut_needs_the_other_feature():
    assert "Switch to “Purchase interest”" in words(visit("tree"))
    app = visit("tree", column=1)
    assert "Switch to" not in words(app)
    goal = re.search(r"impurity down to (0\.\d+)", words(app))[1]
    assert goal in sent_to(app, "handle")[0]["figures"]


def test_dragging_alone_reaches_the_goal_that_the_story_sets():
    app = visit("tree", at="drag")
    (handle,) = sent_to(app, "handle")
    goal = re.search(r"get down to (0\.\d+)", words(app))[1]
    height = handle["steps"][handle["figures"].index(goal)]
    assert "You found it" in words(visit("tree", at="drag", threshold=height))


def test_the_small_trees_boxes_stay_inside_its_picture():
    (markup,) = pictures(visit("tree", at="grow", num_leaves=4))
    width, height = map(float, re.search(r'viewBox="0 0 (\d+) (\d+)"', markup).groups())
    boxes = re.findall(r'<rect x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)"', markup)
    assert len(boxes) == 7
    for x, y, across, down in (map(float, box) for box in boxes):
        assert 0 < x < x + across < width and 0 < y < y + down < height


def test_a_threshold_just_below_zero_has_no_minus_sign():
    def has_one(full):
        first = [node for node, _ in full.tree.walk(max_depth=1)]
        return any(-0.005 < threshold < 0 for threshold in full.tree.threshold[first])

    charts = visit("tree", noise=0, seed=sample_where(has_one)).get("vega_lite_chart")
    assert charts
    assert not any("≤ -0.00".encode() in chart.proto.SerializeToString() for chart in charts)


@pytest.mark.parametrize("threshold", [-1.5, 0.15, 2.2])
def test_all_three_impurities_can_be_worked(threshold):
    shown = words(visit("tree", threshold=threshold))
    assert len(list(worked(shown.partition("**regression tree**")[0]))) == 3


@pytest.mark.parametrize(
    ("cut", "left", "right", "error"),
    [(1.5, 2, 8, 76), (2.5, 3, 9, 58), (3.5, 3, 11, 10), (4.5, 4.5, 12, 31), (5.5, 5.8, 13, 62.8)],
)
def test_each_regression_cut_is_worked_beside_the_best_and_the_librarys(cut, left, right, error):
    shown = words(visit("tree", cut=cut))
    assert re.findall(r"\\bar y_[LR] &= .* = ([\d.]+)", shown) == [str(left), str(right)]
    assert f"| Your cut | {cut} | {error} |" in shown
    assert "| The best cut | 3.5 | 10 |\n| scikit-learn | 3.5 | 10 |" in shown
    assert ("You found it" in shown) == (cut == 3.5)
    assert len(list(worked(shown.partition("**regression tree**")[2]))) >= 5


def test_growing_fits_nothing():
    visit("tree")
    assert computed_during(lambda: visit("tree", num_leaves=24)) == []


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"noise": 0.5, "num_leaves": 8}, "Set Noise back"),
        ({"num_leaves": 2}, "raise **Leaves**"),
        ({"num_leaves": "none"}, "lower **Leaves**"),
    ],
)
def test_the_hint_names_the_way_to_a_win(link, hint):
    assert hint in words(visit("tree", **link))


def test_a_sample_far_from_the_best_possible_can_still_be_won():
    assert visit("tree", seed=51, num_leaves=8).success


def test_a_link_from_before_n_estimators_was_live_compares_two_trees():
    old = {"noise": 0.28, "num_leaves": 8, "seed": 42, "column": 0, "threshold": 0, "cut": 2.5}
    assert "The two trees disagree in the shaded patches" in words(visit("tree", **old))
    assert "Each of 7 trees from other samples" in words(visit("tree", **old, n_estimators=7))
