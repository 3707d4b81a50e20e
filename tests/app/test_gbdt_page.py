import re

import pytest

from tests.app.visiting import click, computed_during, figures, script_output, visit, words


def test_the_reference_values_appear():
    app = visit("gbdt", experiment="sales")
    assert list(figures(app).values()) == ["49.29", "38.48", "29.51"]
    assert "fresh rows: **Straight line**" in words(app)
    shown = figures(visit("gbdt", experiment="classes"))
    assert shown["Test accuracy"] == "0.947"
    # One standard error of 5,000 fresh rows.
    assert float(shown["Accuracy on fresh rows"]) == pytest.approx(0.912, abs=0.004)


def test_the_challenge_needs_a_robust_loss():
    assert not visit("gbdt", outlier=6).success
    assert visit("gbdt", outlier=6, loss="absolute_error").success


def test_the_spike_reaches_the_outlier():
    app = click(visit("gbdt"), "Chase the outlier")
    assert float(figures(app)["Fit − truth at the outlier"]) > 5


def test_rounds_and_the_probe_refit_nothing():
    visit("gbdt"), visit("gbdt", experiment="sales")
    assert not computed_during(lambda: visit("gbdt", n_estimators=80))
    assert not computed_during(lambda: visit("gbdt", experiment="sales", budget=200))


@pytest.mark.parametrize(
    "state",
    [
        {"loss": "huber"},
        {"loss": "absolute_error"},
        {"experiment": "classes"},
        {"experiment": "sales"},
    ],
)
def test_extreme_settings_work(state):
    app = visit("gbdt", "ja", noise=0, learning_rate=1, num_leaves="none", n_estimators=1, **state)
    assert figures(app)
    assert not re.search(r"<<|\bnan\b|\binf\b", words(app))


def test_the_sales_script_prints_the_pages_figures(tmp_path):
    shown, printed = script_output("gbdt", tmp_path, experiment="sales")
    assert printed == shown
