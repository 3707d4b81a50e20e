import re

import pytest

from tests.app.calculator import worked
from tests.app.visiting import computed_during, figures, visit, words


def test_the_reference_values_appear():
    app = visit("gbdt", experiment="sales")
    assert list(figures(app).values()) == ["49.29", "38.48", "29.51"]
    assert "fresh rows: **Straight line**" in words(app)
    shown = figures(visit("gbdt", experiment="classes"))
    assert shown["Test accuracy"] == "0.947"
    # One standard error of 5,000 fresh rows.
    assert float(shown["Accuracy on fresh rows"]) == pytest.approx(0.912, abs=0.004)


def test_the_probe_stays_flat_below_the_data_and_both_ends_are_marked():
    apps = [visit("gbdt", experiment="sales", budget=budget) for budget in (20, 0)]
    assert all("stay flat" in words(app) for app in apps)
    assert len({re.search(r"boosting predicts (\d+)", words(app))[1] for app in apps}) == 1
    sent = b"".join(part.data.data for part in apps[0].get("vega_lite_chart")[0].proto.datasets)
    assert b"Training data starts" in sent and b"Training data ends" in sent


@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "huber"])
def test_each_worked_step_can_be_checked(loss):
    assert len(list(worked(words(visit("gbdt", loss=loss))))) >= 2 + (loss == "huber")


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


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"experiment": "sales"}, "Choose the experiment"),
        ({"loss": "absolute_error"}, "to either end"),
        ({"loss": "absolute_error", "outlier": -6, "noise": 0}, "Raise the noise"),
    ],
)
def test_the_hint_names_what_the_challenges_data_lacks(link, hint):
    app = visit("gbdt", **link)
    assert not app.success and any(hint in info.value for info in app.info)
