import re

import pytest

from tests.app.visiting import computed_during, control, figures, rerun, script_output, visit, words


def test_the_boundary_shows_the_reference_values():
    shown = figures(visit("forest", experiment="boundary"))
    assert (shown["Test accuracy"], shown["Out-of-bag accuracy"]) == ("0.940", "0.929")
    assert shown["Importance: browsing / interest"] == "0.427 / 0.573"


@pytest.mark.parametrize("experiment", ["columns", "importance", "boundary"])
def test_a_move_fits_one_forest_and_fewer_trees_fit_none(experiment):
    app = visit("forest", experiment=experiment, seed=811, n_estimators=100)
    control(app, "num_leaves").set_value(4)
    missed = computed_during(lambda: rerun(app))
    assert len(missed) == 2  # the open forest, and the library's five trees
    control(app, "n_estimators").set_value(20)
    assert not computed_during(lambda: rerun(app))


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "link",
    [
        {"data": "wine", "num_leaves": 3, "max_features": 13},
        {"data": "sales", "n_estimators": 2, "max_features": 1},
        {"experiment": "importance", "id": 1, "num_leaves": 2, "n_estimators": 1},
        {"experiment": "boundary", "n_estimators": 1, "noise": 0},
    ],
)
def test_the_library_agrees_in_edge_states(link, language):
    pairs = re.findall(r"\| ([\d.]+) \| ([\d.]+) \|", words(visit("forest", language, **link)))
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


def test_the_splits_say_when_they_tell_the_two_draws_apart(tmp_path):
    (per_split, per_tree), printed = script_output("forest", tmp_path, experiment="splits")
    assert int(per_split) > 5 and per_tree == "1" and printed == [per_split, per_tree]
    assert "could not happen" in words(visit("forest", experiment="splits"))
    assert "cannot tell" in words(visit("forest", experiment="splits", num_leaves=2))


def test_the_script_prints_the_ids_importances(tmp_path):
    shown, printed = script_output("forest", tmp_path, experiment="importance", id=1)
    assert len(shown) == 4 and printed == shown
