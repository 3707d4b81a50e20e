import re

from pages.lessons.adaboost_by_hand.story_experiment import textbook_game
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


def best_of(said, words):
    return [state for state, shown in said.items() if words in shown]


def first_stump(said):
    assert best_of(said, "miss 3 points, and no single cut does better") == [(2.5,), (8.5,)]


def reweight(said):
    assert best_of(said, "exactly half") == [(0.5,)] and "the one at 2.5" in said[0.5,]


def second_stump(said):
    assert best_of(said, "It also misses 3 points") == [(8.5,)] and "0.214" in said[8.5,]
    assert "0.500" in said[2.5,]  # the first stump is no better than a coin


def third_stump(said):
    assert best_of(said, "You found it. It misses 4") == [(5.5, "right")]
    assert "0.182" in said[5.5, "right"]
    assert not any(re.search(r"The [012] points marked", shown) for shown in said.values())
    assert "second stump cut at 8.5" in said[5.5, "right"]
    assert textbook_game().turns[1].is_wrong.nonzero()[0].tolist() == [3, 4, 5]  # the middle ●


def classifier_weight(said):
    assert "the classifier weight is 0." in said[0.5,]
    assert "weight of 0.69" in said[0.2,] and "gives -0.69" in said[0.8,]


def vote(said):
    assert "It misses 3 points" in said[1,] and "misses 3 of the ten" in said[2,]
    assert "misses 0 of the ten" in said[3,]
    assert sum(turn.is_wrong.astype(int) for turn in textbook_game().turns).max() == 1


def algorithm(said):
    assert all(alpha in said[n,] for n, alpha in ((1, "0.424"), (2, "0.650"), (3, "0.752")))
    assert all(abs(t.new_weights[t.is_wrong].sum() - 0.5) < 1e-9 for t in textbook_game().turns)


def update(said):
    assert "0.9165" in said["multiplied",] and "0.167" in said["divided",]


def small_steps(said):
    shares = [float(re.search(r"hold ([\d.]+)%", shown)[1]) for shown in said.values()]
    assert shares == sorted(set(shares)) and shares[-1] == 50


def formula(said):
    assert best_of(said, "Z is lowest when α is 0.4236") == [(0.42,)]
    totals = {
        alpha: sum(map(float, found.groups()))
        for (alpha,), shown in said.items()
        if (found := re.search(r"weigh (\d\.\d+) and the correct points (\d\.\d+)", shown))
    }
    assert totals[0] > totals[0.3] > 0.9165 < totals[0.5] < totals[1.2]
    assert "0.4236, 0.6496, 0.7520" in said[0,] and "0.8473, 1.2993, 1.5041" in said[0,]


STEPS = {
    "first_stump": first_stump,
    "reweight": reweight,
    "second_stump": second_stump,
    "third_stump": third_stump,
    "classifier_weight": classifier_weight,
    "vote": vote,
    "algorithm": algorithm,
    "update": update,
    "small_steps": small_steps,
    "formula": formula,
}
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
    "margin": {"moves": "2.5L0.42_8.5L0.65_5.5R0.75"},
}
STATES = [
    {"moves": "2.5L0.42_8.5L0.65_5.5R0.75", "cut": 5.5, "side": "right", "view": "sums"},
    {"moves": "2.5L0.42", "cut": 8.5, "alpha": -2, "view": "sums"},
    {"moves": "2.5R2_2.5R2", "cut": 2.5, "alpha": 2, "view": "sums"},
    {"view": "library"},
    {"moves": "2.5R-0.42_8.5L0.65", "voters": "mine", "point": 9},
]
SCRIPTS = [
    {"seed": 3, "noise": 0.2, "n_estimators": 5},
    {"n_estimators": 5, "num_leaves": 3, "cut": 2.5, "alpha": 0.3},
    {"moves": "2.5L0.42_8.5L0.65", "cut": 5.5, "side": "right", "alpha": 0.75},
]
EDITS = {"LABELS": [[1, -1, 1, 1, -1, -1, 1]], "LEFT": [1, -1]}
