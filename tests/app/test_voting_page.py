import re

import pytest

from tests.app.calculator import worked
from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    live_sliders,
    rerun,
    visit,
    words,
)

TRIO = "linear_svm_tree"


def members(app):
    return control(app, "members")


def test_the_reference_values_appear_and_the_library_agrees():
    shown = words(visit("voting", members=TRIO, point=0))
    for row in ("Logistic | 0.833", "SVM | 0.940", "Tree | 0.900"):
        assert row in shown
    assert "**Hard vote** | 0.927" in shown and "**Soft vote** | 0.900" in shown
    assert "Soft vote | 0.977 | 0.977" in shown
    assert shown.count("150 / 150") == 3


def test_the_first_point_divides_the_hard_and_the_soft_vote():
    assert "Hard vote: **right**" in words(visit("voting"))
    assert "Soft vote: **wrong**" in words(visit("voting", vote="soft"))


def test_points_members_and_weights_refit_nothing():
    app = visit("voting", members=TRIO, vote="weighted")

    def play():
        for move in (
            lambda: click(app, "Next point where they disagree"),
            lambda: members(app).set_value(["tree", "neighbour", "linear"]),
            lambda: control(app, "w_tree").set_value(5),
        ):
            before = words(app)
            move()
            assert words(rerun(app)) != before

    assert computed_during(play) == []


def test_a_slider_asks_again_only_the_members_that_it_changes():
    visit("voting", seed=811)
    missed = computed_during(lambda: visit("voting", seed=811, num_leaves=4))
    assert {key.split("(")[0] for key in missed if key.startswith("ask_")} == {
        "ask_tree",
        "ask_boosted",
    }


def test_no_voter_explains_itself_and_survives_in_the_link():
    app = visit("voting")
    members(app).set_value([])
    address = dict(rerun(app).query_params)
    assert address["members"] in ("none", ["none"])
    for seen in (app, visit("voting", **address), visit("voting", members="")):
        assert "Nobody is voting" in words(seen)


def test_no_weight_falls_back_to_the_soft_vote():
    app = visit("voting", vote="weighted", w_linear=0, w_svm=0, w_boosted=0)
    assert "Every weight is 0" in words(app)
    assert figures(app) == figures(visit("voting", vote="soft"))


def test_one_member_is_its_own_vote():
    app = visit("voting", members="svm")
    assert "rescued nothing" in words(app)
    assert app.button("voting.button.dispute").disabled


@pytest.mark.parametrize(
    "link", [{}, {"noise": 0.5}, {"members": "linear_svm_tree", "vote": "soft"}]
)
def test_a_score_above_the_best_possible_is_explained(link):
    assert "by luck" in words(visit("voting", **link))


def test_every_rule_can_be_worked_and_a_tie_has_no_mode():
    assert len(list(worked(words(visit("voting"))))) == 3
    tied = words(visit("voting", members="tree_neighbour", point=24))
    assert r"= \text{a tie} \to 0" in tied


def test_the_guess_names_its_team():
    shown = words(visit("voting", at="outvoted"))
    assert "Logistic regression, the SVM and a tree with 4 leaves take a hard vote" in shown


def test_a_narrow_vote_is_not_printed_as_a_tie():
    shown = words(visit("voting", noise=0.5, vote="weighted"))
    assert re.findall(r"\\approx ([\d.]+)", shown)[-1] == "0.501"


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"members": TRIO}, "adding **1-NN**"),
        ({"members": "linear_svm_tree_neighbour"}, "leaving out **SVM**"),
        ({"members": "linear_tree_neighbour", "num_leaves": 2, "seed": 45}, "Try **Soft**"),
        ({"seed": 43}, "move **Leaves** to the far right"),
        ({"noise": 0}, "Wins are rare"),
    ],
)
def test_the_hint_names_the_next_move_or_says_that_there_is_none(link, hint):
    assert hint in words(visit("voting", **link))


def test_two_members_cannot_win_by_the_way_that_ties_are_broken():
    app = visit("voting", members="tree_neighbour", num_leaves=8)
    assert "It beats every member" in words(app) and not app.success


def test_the_opening_has_five_live_sliders_and_agrees_with_the_library():
    app = visit("voting")
    assert len(live_sliders(app)) == 5 and not app.success
    assert "Logistic, SVM, Boosting" in words(app) and words(app).count("150 / 150") == 3


@pytest.mark.parametrize("link", [{"n_estimators": 3}, {"learning_rate": 0.5}, {"num_leaves": 2}])
def test_the_boosted_members_sliders_move_its_ballot(link):
    def soft_vote(app):
        return next(line for line in words(app).splitlines() if r"&= \frac" in line)

    assert soft_vote(visit("voting", **link)) != soft_vote(visit("voting"))


def test_a_link_from_before_the_boosted_member_opens_the_reference_trio():
    sliders = {"noise": 0.28, "num_leaves": 32, "reg_lambda": 1, "seed": 42}
    weights = {"w_linear": 1, "w_svm": 2, "w_tree": 1}
    app = visit("voting", members=TRIO, vote="hard", point=66, **sliders, **weights)
    assert figures(app)["Vote, test accuracy"] == "0.927"
    assert "That member does better alone" in words(app) and "Boosting |" not in words(app)
    assert set(live_sliders(app)) == {"noise", "num_leaves", "reg_lambda"}
