import re

import pytest

from tests.app.visiting import click, computed_during, control, figures, rerun, visit, words


def test_the_boundary_shows_the_reference_values():
    shown = figures(visit("forest", experiment="boundary"))
    assert (shown["Test accuracy"], shown["Out-of-bag accuracy"]) == ("0.940", "0.929")
    assert shown["Importance: browsing / interest"] == "0.427 / 0.573"


@pytest.mark.parametrize("experiment", ["columns", "importance", "boundary"])
def test_fewer_trees_refit_nothing(experiment):
    app = visit("forest", experiment=experiment, n_estimators=120)
    control(app, "n_estimators").set_value(20)
    assert not computed_during(lambda: rerun(app))


@pytest.mark.parametrize(
    "link",
    [
        {"data": "wine", "num_leaves": 3, "max_features": 13},
        {"data": "sales", "n_estimators": 2, "max_features": 1},
        {"experiment": "importance", "id": 1, "num_leaves": 2, "n_estimators": 1},
        {"experiment": "boundary", "n_estimators": 1, "noise": 0},
    ],
)
def test_the_library_agrees_in_edge_states(link):
    shown = words(visit("forest", **link))
    pairs = re.findall(r"(?:answers|importance) \| ([\d.]+) \| ([\d.]+) \|", shown)
    assert len(pairs) == 2
    assert all(ours == theirs for ours, theirs in pairs)


def test_one_tree_explains_why_it_has_no_correlation():
    assert "no correlation to measure" in words(visit("forest", n_estimators=1))


def test_another_experiment_starts_from_its_own_noise():
    app = visit("forest", experiment="boundary", noise=0.28)
    control(app, "experiment").set_value("columns")
    assert figures(rerun(app)) == figures(visit("forest"))


def test_each_ranking_counts_the_undrawn_columns_below_the_id():
    shown = words(visit("forest", experiment="importance", data="breast_cancer", noise=0.5, id=1))
    by_impurity, by_shuffling = re.findall(r"not drawn: 20\. .* is \*\*(\d+)", shown)
    assert 0 < int(by_impurity) + int(by_shuffling) <= 40
    assert "not drawn" not in words(visit("forest", experiment="importance", id=1))


@pytest.mark.parametrize("data", ["breast_cancer", "sales"])
def test_the_listed_answers_give_the_mean_in_the_table(data):
    shown = words(visit("forest", data=data, num_leaves=4))
    answers = re.search(r"(?:probabilities:|They predict) ([\d., ]+)\. ", shown)[1].split(", ")
    mean = re.search(r"answers \| ([\d.]+)", shown)[1]
    unit = 10.0 ** -len(mean.partition(".")[2])
    assert sum(map(float, answers)) / 5 == pytest.approx(float(mean), abs=unit)


def test_the_splits_say_when_they_tell_the_two_draws_apart():
    app = visit("forest", experiment="splits")
    per_split, per_tree = map(int, figures(app).values())
    assert per_split > 5 and per_tree == 1
    assert "could not happen" in words(app)
    assert "cannot tell" in words(visit("forest", experiment="splits", num_leaves=2))


def test_a_permutation_ranking_that_is_mostly_chance_says_so():
    won = visit("forest", experiment="importance", data="breast_cancer", noise=0.1, id=1)
    assert "mostly chance" in words(won) and "no safe check" in won.success[0].value
    assert "mostly chance" not in words(visit("forest", experiment="importance", id=1))


def test_a_score_above_the_best_possible_is_explained():
    app = visit("forest", experiment="boundary")
    assert float(figures(app)["Test accuracy"]) > float(figures(app)["Best possible accuracy"])
    assert "pass the best by luck" in words(app)


def test_the_weakness_of_permutation_waits_for_the_guess():
    app = visit("forest", at="planted_id")
    assert "covers for the other" not in words(app)
    assert "covers for the other" in words(click(app, "Both"))


def test_the_importance_step_warns_that_lightgbm_counts_splits():
    assert "LightGBM" in words(visit("forest", at="importance"))
