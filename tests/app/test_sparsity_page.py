import re
from unittest.mock import patch

import pytest
from streamlit.delta_generator import DeltaGenerator

from tests.app.visiting import (
    computed_during,
    figures,
    live_sliders,
    rerun,
    script_output,
    visit,
    words,
)


def test_the_scores_wait_for_a_bet_and_the_bet_is_marked():
    assert "Lasso recovers" not in figures(visit("sparsity"))
    assert "reg_lambda" not in live_sliders(visit("sparsity", tuning="hand"))
    assert "Your bet wins" in words(visit("sparsity", bet="lasso"))
    assert "Your bet loses" in words(visit("sparsity", bet="ridge"))


def test_nothing_gives_the_result_away_before_the_bet():
    before, after = words(visit("sparsity")), words(visit("sparsity", bet="ridge"))
    for secret in (r"S_\text{lasso}", "ridge stuck"):
        assert secret in after and secret not in before
    assert not re.search(r"\d\.\d+%", before)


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


def test_a_sample_that_allows_no_win_says_so():
    link = {"bet": "lasso", "tuning": "hand"}
    assert "no λ of the slider" in words(visit("sparsity", seed=79, **link))
    assert "no λ of the slider" not in words(visit("sparsity", **link))
