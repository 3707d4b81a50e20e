from ensemble_core.data.datasets import customers
from tests.app.visiting import figures


def vote_and_tree(app):
    shown = figures(app)
    return float(shown["Accuracy on fresh rows"]), float(shown["One tree, on fresh rows"])


def clones(app):
    vote, tree = vote_and_tree(app)
    assert abs(vote - tree) < 0.005
    assert figures(app)["Out-of-bag accuracy"] == "–"


def stumps(app):
    vote, tree = vote_and_tree(app)
    assert abs(vote - tree) < 0.02
    assert vote < 1 - customers().best_error - 0.08


def few(app):
    assert float(figures(app)["Rows with an OOB tree"].rstrip("%")) < 75


BREAKS = {"clones": clones, "stumps": stumps, "few": few}
WIN = [{"bag": 0.2}, {"noise": 0.5}]
MISSES = {
    "leaves": {"num_leaves": 2, "bag": 0.05},
    "trees": {"n_estimators": 1, "bag": 0.2, "noise": 0.5},
    "bag": {"noise": 0.5},
    "lead": {"noise": 0, "bag": 0.2},
}
STATES = [{"sampling": "pasting", "bag": 0.05}, {"sampling": "pasting", "bag": 1}]
SCRIPTS = [{"n_estimators": 7, "seed": 3, "sampling": "pasting", "bag": 0.6}]
EDITS = {}
