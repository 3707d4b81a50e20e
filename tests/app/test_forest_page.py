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


def test_the_challenge_takes_more_than_planting_the_id():
    assert not visit("forest", experiment="importance", id=1).success
    assert visit("forest", experiment="importance", id=1, noise=0.4).success


def test_the_script_prints_the_ids_importances(tmp_path):
    shown, printed = script_output("forest", tmp_path, experiment="importance", id=1)
    assert len(shown) == 4 and printed == shown
