import numpy as np

from pages.lessons.gbdt_by_hand.experiment import six_targets
from tests.app.visiting import figures, words


def table(app):
    """The game's table, as an array of its columns."""
    source = next(part.value for part in app.markdown if part.value.startswith("| $x$"))
    lines = source.replace("−", "-").replace("*", "").splitlines()[2:]
    return np.array([line.strip("|").split("|") for line in lines], dtype=float).T


def predict_y(app):
    _, y, before, _, tree, after = table(app)
    assert list(tree) == [y[:3].mean()] * 3 + [y[3:].mean()] * 3
    assert all(after == before + tree) and all(after > y)
    assert "would raise the squared error" in words(app)


def backwards(app):
    _, y, before, residuals, tree, after = table(app)
    assert (tree[0], tree[-1]) == (-residuals[:3].mean(), -residuals[3:].mean())
    assert all(abs(y - after) > abs(y - before))


def memorise(app):
    assert any(table(app)[1] != six_targets(0, 0))
    assert figures(app)["GBDT's squared error"] == "0.00"
    assert "memorised the six rows" in words(app)


PLAY = "⑤ Play this round"
BREAKS = {"predict_y": predict_y, "backwards": backwards, "memorise": memorise}
WIN = [
    *({"learning_rate": 1.0, "start": 7.0, "cut": 3.5, "left": -4.0, "right": 3.0}, PLAY),
    *("Show me", PLAY),
]
MISSES = {
    "noise": {"noise": 0.1},
    "rounds": {"moves": "3.5L-4R4_4.5L-1.5R3_3.5L-1R1"},
    "error": {"start": 7, "moves": "3.5L-4R4_4.5L-1.5R3"},
}
STATES = [
    {"start": 7, "moves": "3.5L-4R4_4.5L-1.5R3", "cut": 3.5, "left": -1.5, "right": 1},
    {"start": 0, "moves": "_".join(["1.5L-12R12", "4.5L12R-0.5"] * 6), "cut": 5.5, "right": -12},
]
SCRIPTS = [
    {"seed": 3, "noise": 0.2, "n_estimators": 5, "left": -2, "right": 3},
    {"start": 7, "moves": "3.5L-4R4", "cut": 4.5, "left": -1.5, "right": 3},
]
EDITS = {"TARGETS": [[5.0, 1, 4, 8, 2, 9, 7]]}
