from dataclasses import replace

from ensemble_core.data.datasets import customers
from pages.lessons.margins.experiment import DEFAULTS, margin_run
from tests.app.visiting import figures, visit, words


def margin_and_error(app):
    shown = figures(app)
    return float(shown["Least margin"]), float(shown["Fresh error"].rstrip("%"))


def noisy(app):
    margin, error = margin_and_error(app)
    best = int(figures(app)["Best round"])
    then = margin_run(customers(0.5), replace(DEFAULTS, n_estimators=best))
    assert then.margins[-1].min() < 0 < margin
    assert error > 100 * then.errors["fresh"][-1] + 3


def stumps(app):
    usual_margin, usual_error = margin_and_error(visit("margins"))
    assert "never passes 0" in words(app) and usual_margin > 0
    assert margin_and_error(app)[1] <= usual_error


def large(app):
    (margin, error), (usual_margin, usual_error) = map(margin_and_error, (app, visit("margins")))
    assert margin > 2 * usual_margin and error > usual_error - 0.5


BREAKS = {"noisy": noisy, "stumps": stumps, "large": large}
WIN = [{"n_estimators": 80, "learning_rate": 0.1}]
MISSES = {
    "noise": {"noise": 0, "n_estimators": 50},
    "leaves": {"num_leaves": 2, "n_estimators": 80},
    "early": {},
    "gap": {"learning_rate": 0.1, "n_estimators": 1},
}
STATES = []
SCRIPTS = [{"seed": 3, "n_estimators": 20}]
EDITS = {}
