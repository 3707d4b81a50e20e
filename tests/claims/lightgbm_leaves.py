from ensemble_core.data.datasets import customers
from pages.lessons.lightgbm_leaves.goss_experiment import goss_draws, warm_probabilities
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS
from tests.app.visiting import figures, words


def idle(app):
    assert int(figures(app)["Most leaves grown"]) <= 32
    assert "a larger `num_leaves` would change nothing" in words(app)


def memorise(app):
    shown = figures(app)
    assert float(shown["Training accuracy"]) > 0.95
    assert float(shown["Accuracy on fresh rows"]) < 1 - customers(0.5).best_error - 0.03


def two_bins(app):
    assert figures(app)["Thresholds tried"].startswith("1 / ")


def few_rows(app):
    # The caption and the formula give the weight that is used, and say why it is not (1 - a)/b.
    assert "333 ÷ 17 = 19.59" in words(app) and r"\frac{350 - 17}{17} = 19.59" in words(app)
    data = customers()
    draws = goss_draws(data, warm_probabilities(data, DEFAULTS, 2), 0.05, 0.05, DEFAULTS.seed)
    assert figures(app)["Mean with weights"] == f"{draws.weighted_sums.mean():.2f}"
    misses = draws.weighted_sums / draws.true_sum - 1
    assert abs(misses.mean()) < 0.05 and abs(misses).max() > 0.4


def clash(app):
    assert int(figures(app)["Values lost"]) > 0


BREAKS = {each.__name__: each for each in (idle, memorise, two_bins, few_rows, clash)}
WIN = [
    "Split leaf 1: +161.03",
    "Split leaf 2: +44.22",
    "Split leaf 5: +5.90",
    "Split leaf 9: +8.79",
    "Split leaf 12: +18.37",
]
MISSES = {"room": {"num_leaves": 2}, "ahead": {}}
STATES = [
    {"splits": "0_1_2", "shapes": 1},
    {"experiment": "bins"},
    {"experiment": "goss", "top_rate": 0.05, "other_rate": 0.3},
    {"experiment": "bundle", "clashes": 3},
]
SCRIPTS = [
    {"seed": 3, "num_leaves": 8, "min_rows": 10, "reg_lambda": 1},
    {"seed": 3, "experiment": "bins", "column": 0},
    {"seed": 3, "experiment": "goss", "learning_rate": 0.2},
    {"seed": 3, "experiment": "bundle", "clashes": 2},
]
EDITS = {"COLUMN": [1], "CUSTOMERS": [["A", "AB"]]}
