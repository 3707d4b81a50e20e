import re
from unittest.mock import patch

import pytest

from tests.app.calculator import worked
from tests.app.visiting import figures, visit, words


def test_the_reference_jury_is_on_the_page():
    assert figures(visit("diversity"))["Majority's accuracy"] == "0.753"


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ({}, "Independent mistakes get outvoted"),
        ({"correlation": 0.3, "num_leaves": 4}, "Shared mistakes are hard to outvote"),
        ({"correlation": 1, "seen": "all"}, "worth exactly one"),
        ({"n_estimators": 1}, "only one staircase"),
        ({"skill": 0.5}, "as good as a coin"),
        ({"skill": 0.45, "correlation": 0.1}, "makes the majority worse"),
        ({"skill": 0.45, "correlation": 0.9}, "their number hardly matters"),
        ({"skill": 0.9, "correlation": 0.02}, "afford this much correlation"),
        ({"num_leaves": 2, "view": "samples"}, "Most of the error that remains is bias"),
    ],
)
def test_each_state_gets_its_own_sentence_and_the_libraries_agree(link, sentence):
    shown = words(visit("diversity", **link))
    assert sentence in shown
    pairs = re.findall(r"\| (\S+\d{6}) \| (\S+\d{6}) \|", shown)
    assert [ours == theirs for ours, theirs in pairs] == [True, True]


def test_the_jurys_controls_and_the_view_grow_no_tree():
    visit("diversity")
    link = {"n_estimators": 51, "skill": 0.7, "correlation": 0.2, "view": "samples"}
    with patch("pages.lessons.diversity.experiment.noisy_samples") as draw:
        assert visit("diversity", **link).metric
    draw.assert_not_called()


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"correlation": 0.02}, "Raise **Members**"),
        ({"correlation": 0.02, "skill": 0.55, "n_estimators": 101}, "raise the skill"),
        ({"correlation": 0.05, "n_estimators": 101}, "Lower the correlation"),
    ],
)
def test_the_hint_names_what_holds_the_majority_back(link, hint):
    assert hint in words(visit("diversity", **link))


def test_the_jury_the_average_and_the_parts_can_all_be_worked():
    shown = words(visit("diversity"))
    equations = " ".join(equation for equation, _ in worked(shown))
    assert "0.216 + 0.432" in equations and "= 0.648" in equations
    assert len(list(worked(shown))) == 6  # three for the jury, and one in the refresher
