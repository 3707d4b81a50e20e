from dataclasses import replace

import numpy as np

from ensemble_core.by_hand.adaboost import adaboost_rounds
from ensemble_core.data.datasets import customers
from pages.lessons.adaboost.experiment import DEFAULTS
from tests.app.visiting import figures, words


def is_overfitted(app, noise):
    _, train, fresh, _ = map(float, figures(app).values())
    return train == 1 and 1 - fresh > customers(noise).best_error + 0.02


def noisy(app):
    assert is_overfitted(app, 0.5)


def strong(app):
    assert "The tree in round 1 made no mistake" in words(app)
    assert is_overfitted(app, DEFAULTS.noise)


def timid(app):
    assert float(figures(app)["Heaviest point ÷ average"]) < 1.5
    data = customers()
    rounds = adaboost_rounds(data, replace(DEFAULTS, learning_rate=0.01, n_estimators=30))
    answers = np.array([r.tree.predict(data.train.X) for r in rounds])
    assert np.mean((answers == answers[0]).mean(axis=1) > 0.98) > 0.9


BREAKS = {"noisy": noisy, "strong": strong, "timid": timid}
WIN = [{"noise": 0.1, "learning_rate": 1.0}, "Flip a point deep in its class"]
MISSES = {
    "one": {"flipped": "1_2"},
    "stumps": {"flipped": 1, "num_leaves": 4},
    "weight": {"flipped": 1},
}
STATES = [{"flipped": "1_2"}]
SCRIPTS = [{"n_estimators": 20, "seed": 3, "flipped": "5"}]
EDITS = {"FLIPPED": [[1, 2, 3]]}
