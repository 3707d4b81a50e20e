import re
from unittest.mock import patch

import pytest
from streamlit.delta_generator import DeltaGenerator

from pages.lessons.sparsity import experiment as sparsity
from pages.lessons.sparsity import lab, lab_repeats
from tests.app.downloading import (
    assert_each_setting_changes_the_output,
    assert_is_written_to_be_read,
    assert_prints_the_pages_figures,
    downloads,
    printed_by,
)
from tests.app.every_page import result
from tests.app.visiting import computed_during, figures, live_sliders, rerun, visit, words
from tests.claims.sparsity import EDITS


@pytest.fixture
def few_repeats(monkeypatch):
    """The cache cannot see this change, so a test that uses it needs a seed of its own."""
    for module in (sparsity, lab, lab_repeats):
        monkeypatch.setattr(module, "BATCHES", 2)
    for module in (sparsity, lab):
        monkeypatch.setattr(module, "BATCH_SIZE", 1)


def test_the_scores_wait_for_a_bet_and_the_bet_is_marked():
    assert "Lasso recovers" not in figures(visit("sparsity"))
    assert "reg_lambda" not in live_sliders(visit("sparsity", bet="lasso"))
    assert "Your bet wins** against Ridge" in words(visit("sparsity", bet="boosting"))
    assert "Your bet wins" in words(visit("sparsity", bet="lasso"))
    assert "Your bet loses" in words(visit("sparsity", bet="ridge"))


def test_nothing_gives_the_result_away_before_the_bet():
    _, files = downloads(lambda: visit("sparsity", at="code"))
    assert all(name.endswith("_training") for name in printed_by(files[".py"]()))
    assert not re.search(r"\d\.\d+%", words(visit("sparsity")))


@pytest.mark.parametrize("experiment", ["bet", "repeats"])
def test_a_bet_is_asked_for_on_this_screen_only_where_it_can_be_placed(few_repeats, experiment):
    shown = words(visit("sparsity", experiment=experiment, seed=506))
    assert "Place a bet below" not in shown and ("Place your bet" in shown) == (experiment == "bet")


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ({"tuning": "test"}, "pick “Slider”"),
        ({"true": 3}, "not trivial"),
        ({"noise": 0}, "back to"),
    ],
)
def test_an_easier_set_up_does_not_win_the_challenge(change, hint):
    app = visit("sparsity", **{"bet": "lasso", "tuning": "hand", "reg_lambda": 0.16} | change)
    assert not app.success and any(hint in info.value for info in app.info)


def test_moving_lambda_solves_nothing_and_an_empty_fit_explains_itself():
    app = visit("sparsity", bet="lasso", tuning="hand", seed=501)
    live_sliders(app)["reg_lambda"].set_value(100.0)
    with patch.object(sparsity, "both_on_grid", side_effect=AssertionError):
        rerun(app)
    assert "sets every lasso weight to zero" in words(app)


def test_repeats_run_only_when_open_and_show_progress_only_when_computed(few_repeats):
    visit("sparsity", seed=502)  # had this played the repeats, they would show no progress below
    with patch.object(DeltaGenerator, "progress") as progress:
        app = visit("sparsity", experiment="repeats", seed=502)
        assert progress.called
        progress.reset_mock()
        assert not computed_during(lambda: rerun(app))
        assert not progress.called


@pytest.mark.parametrize("experiment", ["repeats", "map"])
def test_the_script_for_many_tables_prints_the_pages_figures(few_repeats, experiment):
    app = visit("sparsity", experiment=experiment, seed=503)
    _, files = downloads(lambda: visit("sparsity", at="code", experiment=experiment, seed=503))
    source = files[".py"]()
    assert_is_written_to_be_read(source)
    printed = assert_prints_the_pages_figures(app, "sparsity", source)
    if experiment == "map":  # wins out of two are too coarse to show every edit
        assert_each_setting_changes_the_output(source, printed, EDITS)


def test_a_sample_that_allows_no_win_says_so():
    link = {"bet": "lasso", "tuning": "hand"}
    with patch.object(lab, "short_lists", autospec=True, return_value=[]):
        assert "no λ of the slider" in words(visit("sparsity", seed=504, **link))
    assert "no λ of the slider" not in words(visit("sparsity", **link))


@pytest.mark.parametrize("move", [{"n_estimators": 30}, {"learning_rate": 0.3}, {"reg_lambda": 1}])
def test_before_the_bet_a_slider_moves_the_training_fit_and_shows_no_score(move):
    before, after = visit("sparsity", focus=1), visit("sparsity", focus=1, **move)
    assert result(before)[1] != result(after)[1] and figures(before) != figures(after)
    assert all("training" in label for label in figures(after))


def test_moving_boostings_sliders_refits_neither_the_lasso_nor_ridge(few_repeats):
    visit("sparsity", experiment="repeats", seed=505)
    with patch.object(sparsity, "both_on_grid", side_effect=AssertionError):
        visit("sparsity", experiment="repeats", seed=505, n_estimators=30, learning_rate=0.1)


def test_a_link_from_before_boosting_joined_opens_the_same_contest():
    link = {"experiment": "bet", "tuning": "hand", "true": 20, "bet": "ridge", "noise": 0.3}
    shown = figures(visit("sparsity", **link, reg_lambda=0.1, seed=7))
    assert (shown["Lasso recovers"], shown["Ridge recovers"]) == ("4.9%", "13.1%")
