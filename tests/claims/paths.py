import re

from pages.lessons.paths.experiment import STEP_SIZES, first_slope, four_columns
from tests.app.visiting import figures, words


def decoy(app):
    X, y = rows = four_columns(0.28, 42, float(app.query_params["correlation"]))
    assert first_slope(rows) == (y @ X / len(y))[3]
    assert float(figures(app)["Lasso's detour"]) > 1.2
    assert float(figures(app)["Gap, stagewise to lasso"]) > 20 * STEP_SIZES[0]


def strides(app):
    assert int(re.search(r"Now at step (\d+)", words(app))[1]) <= 3


def memorise(app):
    found = re.search(r"RMSE of (\S+) on fresh rows. .* whole path is (\S+)\.", words(app))
    assert float(found[1]) > 1.1 * float(found[2])


BREAKS = {"decoy": decoy, "strides": strides, "memorise": memorise}
WIN = [{"experiment": "trees"}, {"learning_rate": 0.03}, {"reg_lambda": 0.07}]
MISSES = {
    "trees": {},
    "noise": {"experiment": "trees", "noise": 0, "reg_lambda": 0.005},
    "step": {"experiment": "trees", "learning_rate": 0.1, "reg_lambda": 0.05},
    "stop": {"experiment": "trees"},
}
STATES = [{}, {"experiment": "sales"}, {"experiment": "wide"}, {"experiment": "trees"}]
SCRIPTS = [
    {"seed": 3, "correlation": 0.9, "learning_rate": 0.01},
    *({"seed": 3, "experiment": name} for name in ("sales", "wide", "trees")),
    {"seed": 3, "experiment": "trees", "num_leaves": 4, "n_estimators": 30},
]
EDITS = {"LEAST_LAMBDA": [0.1, 0.7], "N_ESTIMATORS": [1]}
