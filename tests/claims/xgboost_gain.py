import re

from ensemble_core.data.datasets import customers
from tests.app.visiting import figures, words


def flood(app):
    assert "every first split is under water" in words(app)
    assert figures(app)["Splits in all"] == "0"


def unpenalised(app):
    shown = figures(app)
    assert float(shown["Training accuracy"]) > 0.95
    assert float(shown["Accuracy on fresh rows"]) < 1 - customers(0.5).best_error - 0.03


def squeeze(app):
    free, pulled = re.search(r"how far: (\S+)\. .* w\* = (\S+)\.", words(app)).groups()
    assert 0 < float(pulled) / float(free) < 0.2


BREAKS = {"flood": flood, "unpenalised": unpenalised, "squeeze": squeeze}
WIN = [{"gamma": 1.0, "learning_rate": 0.3}]
MISSES = {
    "noise": {"gamma": 1, "learning_rate": 0.3, "noise": 0},
    "trees": {"gamma": 3, "learning_rate": 0.5, "n_estimators": 50},
    "price": {},
    "splits": {"gamma": 1},
    "accuracy": {"gamma": 200},
}
STATES = [{"loss": "squared", "tree": 500}, {"threshold": -1, "column": 0, "tree": 500}]
SCRIPTS = [
    {"n_estimators": 7, "seed": 3, "tree": 5, "gamma": 1},
    {"n_estimators": 7, "seed": 3, "tree": 3, "loss": "squared", "sampling": 0},
]
EDITS = {"COLUMN": [0]}
