from dataclasses import replace

import pytest

from ensemble_core.data.datasets import customers
from ensemble_core.methods import METHODS
from pages.lessons.boosting.experiment import (
    DEFAULTS,
    STOPPING_DEFAULTS,
    contender,
    held_out_losses,
)
from tests.app.visiting import figures, words


def deep(app):
    assert "AdaBoost ended at round 1." in words(app)
    one_round = replace(DEFAULTS, num_leaves=None, n_estimators=1)
    fits = {
        "Bagging": METHODS["bagging"].fit,
        "AdaBoost": METHODS["adaboost"].fit,
        "Gradient boosting": METHODS["gbdt"].fit,
    }
    bagged, *boosted = (
        float(figures(app)[name]) - contender(fit, customers(), one_round).accuracy(1)
        for name, fit in fits.items()
    )
    assert bagged > max(boosted) + 0.01


def timid(app):
    bagged, *boosted = map(float, figures(app).values())
    assert boosted == pytest.approx([bagged] * 2, abs=0.02)


def reckless(app):
    losses = held_out_losses(customers(0.4), replace(STOPPING_DEFAULTS, learning_rate=1.0))
    assert figures(app)["Fresh loss, all trees"] == f"{losses['fresh'][-1]:.3f}"
    assert losses["train"][-1] < 0.01
    assert losses["fresh"][-1] > 2 * losses["fresh"].min()


BREAKS = {"deep": deep, "timid": timid, "reckless": reckless}
WIN = [{"num_leaves": 32}]
MISSES = {
    "race": {"experiment": "rate"},
    "noise": {"noise": 0.1},
    "leaves": {"num_leaves": "none"},
    "gap": {},
    "gain": {"noise": 0.5, "num_leaves": 4, "n_estimators": 1},
}
STATES = [{"experiment": "rate"}, {"experiment": "stop"}]
SCRIPTS = [
    {"n_estimators": 11, "seed": 3},
    {"experiment": "rate", "n_estimators": 7, "seed": 3},
    {"experiment": "stop", "n_estimators": 30, "learning_rate": 0.7, "seed": 3},
]
EDITS = {"NUM_LEAVES": [6]}
