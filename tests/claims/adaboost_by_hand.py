from tests.app.visiting import figures, words


def overshoot(app):
    shown = figures(app)
    assert "No stump does better" in words(app)
    assert float(shown["Total weight Z"]) > 1
    assert float(shown["Next weight of the × points"].rstrip("%")) > 95


def backwards(app):
    shown = figures(app)
    assert (shown["Weighted error e"], shown["Classifier weight α"]) == ("0.7000", "-0.4236")
    assert "Z is at its lowest" in words(app)


def repeat(app):
    shown = figures(app)
    assert (shown["Weighted error e"], shown["Classifier weight α"]) == ("0.5000", "0.0000")
    assert "only matches a coin" in words(app)


PLAY = "③ Play this round"
BREAKS = {"overshoot": overshoot, "backwards": backwards, "repeat": repeat}
WIN = [
    *({"cut": 2.5, "alpha": 1.0}, PLAY),
    *({"cut": 8.5, "alpha": 1.0}, PLAY),
    *({"cut": 5.5, "side": "right", "alpha": 1.0}, PLAY),
]
MISSES = {
    "noise": {"noise": 0.1},
    "rounds": {"moves": "2.5L1_8.5L1_5.5R1_0.5L0"},
    "right": {"moves": "2.5L1_8.5L1_4.5R1"},
    "margin": {"moves": "2.5L0.42_8.5L0.65_5.5R0.75"},
}
STATES = [
    {"moves": "2.5L0.42_8.5L0.65_5.5R0.75", "cut": 5.5, "side": "right"},
    {"moves": "2.5L0.42", "cut": 8.5, "alpha": -2},
    {"moves": "2.5R2_2.5R2", "cut": 2.5, "alpha": 2},
    {"moves": "2.5R-0.42_8.5L0.65", "voters": "mine", "point": 9},
]
SCRIPTS = [
    {"seed": 3, "noise": 0.2, "n_estimators": 5},
    {"n_estimators": 5, "num_leaves": 3, "cut": 2.5, "alpha": 0.3},
    {"moves": "2.5L0.42_8.5L0.65", "cut": 5.5, "side": "right", "alpha": 0.75},
]
EDITS = {"LABELS": [[1, -1, 1, 1, -1, -1, 1]], "LEFT": [1, -1]}
