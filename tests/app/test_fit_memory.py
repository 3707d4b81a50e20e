"""No slider lets one visitor's model take the whole server's memory."""

import time

import numpy as np
import pytest

from ensemble_core.data.datasets import breast_cancer, friedman
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import Settings
from ensemble_core.tables.limits import MEGABYTE
from pages.runtime import fit_memory
from tests.app.test_own_table import awkward_file, scores, upload
from tests.app.visiting import click, figures, go_to, play, visit, words

TOO_LARGE = "outgrew the memory"


@pytest.fixture
def hog(monkeypatch):
    monkeypatch.setattr(fit_memory, "FIT_ROOM", 100 * MEGABYTE)

    def grow(*_):
        held = []
        while len(held) < 400:
            held.append(np.ones(2 * MEGABYTE, np.uint8))
            time.sleep(0.01)
        raise AssertionError("It was never ended.")

    return grow


def with_table(**link):
    return upload(visit("your_data", **link), awkward_file())


def test_a_comparison_goes_on_without_the_method_that_grew_too_large(hog, monkeypatch):
    monkeypatch.setattr("ensemble_core.methods.gbdt_model", hog)
    app = click(with_table(methods="tree_gbdt_adaboost", n_estimators=5), "Compare")
    assert TOO_LARGE in words(app) and len(scores(app)) == 4  # with the two baselines


def test_the_playground_says_why_and_recovers_with_the_next_move(hog, monkeypatch):
    app = with_table()
    with monkeypatch.context() as patch:
        patch.setattr("ensemble_core.methods.gbdt_model", hog)
        go_to(app, "home", data="yours", method="gbdt", num_leaves=64)
    assert TOO_LARGE in words(app) and not figures(app)
    play(app, {"num_leaves": 4})
    assert TOO_LARGE not in words(app) and figures(app)


def test_a_job_says_why_and_is_not_tried_again_until_it_is_asked_for(hog, monkeypatch):
    app = with_table()
    with monkeypatch.context() as patch:
        patch.setattr("ensemble_core.experiments.tuning.fold_data", hog)
        go_to(app, "tuning", data="yours")
    assert TOO_LARGE in words(app) and TOO_LARGE in words(app.run())
    app.button("trial").click().run()
    assert TOO_LARGE not in words(app) and figures(app)


@pytest.mark.parametrize("data", [breast_cancer(0.3), friedman()], ids=["classes", "numbers"])
def test_lightgbm_with_no_limit_reserves_few_leaves_and_lacks_none(data):
    (X, y), settings = data.train, Settings(n_estimators=200, learning_rate=1.0)
    ours, unlimited = (
        lightgbm_model(settings, data.n_classes, len(y), **limit).fit(X, y)
        for limit in ({}, {"num_leaves": len(y)})
    )
    assert ours.num_leaves <= len(y) / 10
    assert np.array_equal(*(model.booster_.predict(data.test.X) for model in (ours, unlimited)))
