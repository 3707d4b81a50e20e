from unittest.mock import patch

import pytest
from streamlit.delta_generator import DeltaGenerator

from tests.app.visiting import (
    click,
    computed_during,
    figures,
    live_sliders,
    rerun,
    script_output,
    visit,
    words,
)


def share(app, method):
    return float(figures(app)[f"{method} recovers"].removesuffix("%")) / 100


def test_the_scores_wait_for_a_bet_and_the_bet_is_marked():
    assert "Lasso recovers" not in figures(visit("sparsity"))
    assert "reg_lambda" not in live_sliders(visit("sparsity", tuning="hand"))
    assert "Your bet wins" in words(visit("sparsity", bet="lasso"))
    assert "Your bet loses" in words(visit("sparsity", bet="ridge"))


def test_ridge_wins_the_dense_case_but_both_fail():
    app = click(visit("sparsity"), "Make everything matter")
    assert share(app, "Lasso") < share(app, "Ridge") < 0.25


def test_the_noisy_presets_break_the_lasso():
    assert share(click(visit("sparsity"), "Drown the signal"), "Lasso") < 0.25
    assert share(click(visit("sparsity"), "Drop the penalty"), "Lasso") < 0


def test_moving_lambda_solves_nothing_and_an_empty_fit_explains_itself():
    app = visit("sparsity", bet="lasso", tuning="hand", seed=501)
    live_sliders(app)["reg_lambda"].set_value(100.0)
    assert [key.split("(")[0] for key in computed_during(lambda: rerun(app))] == ["set_by_hand"]
    assert "sets every lasso coefficient to zero" in words(app)


def test_repeats_run_only_when_open_and_show_progress_only_when_computed():
    closed = computed_during(lambda: visit("sparsity", seed=502))
    assert closed and not any("batch_scores" in key for key in closed)
    with patch.object(DeltaGenerator, "progress") as progress:
        app = visit("sparsity", experiment="repeats", seed=502)
        assert progress.called
        progress.reset_mock()
        assert not computed_during(lambda: rerun(app))
        assert not progress.called


def test_the_map_shows_uneven_stakes():
    lasso, ridge = map(float, figures(visit("sparsity", experiment="map")).values())
    assert lasso > 3 * ridge > 0


@pytest.mark.parametrize("state", [{"bet": "ridge", "tuning": "cv"}, {"experiment": "repeats"}])
def test_the_script_follows_the_experiment(state, tmp_path):
    shown, printed = script_output("sparsity", tmp_path, **state)
    assert shown == printed != []


def test_the_challenge_can_be_met_but_not_on_an_easier_table():
    chosen = {"bet": "lasso", "tuning": "hand", "reg_lambda": 0.2}
    assert visit("sparsity", **chosen).success
    assert not visit("sparsity", true=3, **chosen).success
    assert not visit("sparsity", bet="lasso", tuning="hand").success
