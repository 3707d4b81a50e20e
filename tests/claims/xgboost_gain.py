import re

from ensemble_core.data.datasets import customers
from pages.lessons.xgboost_gain.story_experiment import first_split
from tests.app.visiting import figures, words


def flood(app):
    assert "no first split saves more than γ" in words(app)
    assert figures(app)["Splits in all"] == "0"


def unpenalised(app):
    shown = figures(app)
    assert float(shown["Training accuracy"]) > 0.95
    assert float(shown["Accuracy on fresh rows"]) < 1 - customers(0.5).best_error - 0.03


def squeeze(app):
    free, pulled = re.search(r"its bottom is at (\S+)\. .* w\* = (\S+)\.", words(app)).groups()
    assert 0 < float(pulled) / float(free) < 0.2


def numbers(pattern, words):
    return [float(each) for each in re.search(pattern, words).groups()]


def six(said):
    errors = [numbers(r"error is (?:down to )?(\d+(?:\.\d+)?)", each)[0] for each in said.values()]
    assert errors == [10, 4, 2, 0.5, 0]


def slope(said):
    assert "G = -2 - 4 - 6 = -12" in said[0,]
    assert [state for state, each in said.items() if "This is the bottom" in each] == [(4,)]


def curvature(said):
    assert "It needs 4, and the leaf of 12 only 1" in said[12,]
    assert "/ 3 = 4$" in said[3,] and "/ 12 = 1$" in said[12,]


def leaf(said):
    for each in said.values():
        ours, true = numbers(r"bottom is at \$\{w = (\S+)\}.* true one is at \$\{w = (\S+)\}", each)
        assert abs(ours - true) < 0.3


def penalty(said):
    assert "loses 50%. The left leaf has three, and loses 25%" in said[1,]
    assert "(3 + 1) = -3$" in said[1,] and "(1 + 1) = 3$" in said[1,]


def l1(said):
    for (alpha,), each in said.items():
        assert ("A leaf at 0" in each) == (alpha >= 6)
        ours, theirs = re.findall(r"leaves (?:are )?\$([-\d., ]+)\$", each)
        assert ours == theirs
    assert "(6 - 3) / 2 = 1.5$" in said[3,]


def saving(said):
    for seed in range(5):  # so that the story's sample is no lucky one
        _, savings = first_split(customers(seed=seed), 1).curve()
        assert savings[len(savings) // 2] > 3 * savings[-10]
    middle, edge = numbers(r"It saves ([\d.]+), against (\d+\.\d)", said[0.35,])
    assert middle > edge
    assert "No step of the slider saves more" in said[0.35,]
    assert "exactly half" in said[-0.45,] and customers().train.y.mean() == 0.5


def gain(said):
    kept = [numbers(r"keeps (\d) leaves", each)[0] for each in list(said.values())[:-1]]
    assert kept == [6, 5, 4, 3, 2, 2] and "single leaf" in said[50,]


def formula(said):
    assert "the split is made" in said[0,] and "the split is not made" in said[1,]


def objective(said):
    for gamma, leaves in ((0, 6), (0.5, 5), (0.8, 4), (2, 3), (5, 2)):  # as many as the gains keep
        assert f"lowest point has {leaves} leaves" in said[gamma,]


def algorithm(said):
    assert "single leaf" not in said[1,] and "single leaf" in said[30,]


def agreement(said):
    assert all("gain=72," in each and "leaf=-1.5,cover=3" in each for each in said.values())
    assert "gives a gain of 34" in said[2,]


STEPS = {
    "six": six,
    "slope": slope,
    "curvature": curvature,
    "leaf": leaf,
    "penalty": penalty,
    "l1": l1,
    "saving": saving,
    "gain": gain,
    "formula": formula,
    "objective": objective,
    "algorithm": algorithm,
    "agreement": agreement,
}
BREAKS = {"flood": flood, "unpenalised": unpenalised, "squeeze": squeeze}
WIN = [{"gamma": 1.0, "learning_rate": 0.3}]
MISSES = {
    "set_up": {"gamma": 3, "learning_rate": 0.5, "n_estimators": 50},
    "splits": {"gamma": 1},
    "accuracy": {"gamma": 200},
}
STATES = [{"loss": "squared", "tree": 500}, {"threshold": -1, "column": 0, "tree": 500}]
SCRIPTS = [
    {"n_estimators": 7, "seed": 3, "tree": 5, "gamma": 1},
    {"n_estimators": 7, "seed": 3, "tree": 3, "loss": "squared", "sampling": 0},
]
EDITS = {"COLUMN": [0]}
