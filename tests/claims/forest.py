import pytest

from ensemble_core.data.datasets import built_in
from ensemble_core.settings import Settings
from pages.lessons.forest.experiment import plain_forest, with_random_id
from tests.app.visiting import figures


def alike(app):
    shown = figures(app)
    assert shown["Features used as a root"].startswith("1 /")
    assert float(shown["Correlation of mistakes ρ"]) > 0.8
    # The axis starts at zero, so the ratio of the errors is the gap that one sees.
    assert float(shown["The forest's RMSE"]) > 0.9 * float(shown["One tree's RMSE"])


def blind(app):
    assert figures(app)["Features used as a root"] == "10 / 10"
    assert float(figures(app)["Correlation of mistakes ρ"]) > 0.8
    roots = plain_forest(built_in("friedman"), Settings(num_leaves=2), 1).root_counts(120)
    assert roots[5:].sum() > 40  # the last five columns are noise


def nonsense(app):
    assert float(figures(app)["Test accuracy"]) == pytest.approx(0.5, abs=0.1)
    forest = plain_forest(with_random_id(built_in("breast_cancer", 0.5), 42), Settings(), 5)
    assert forest.importances(120).sum() == pytest.approx(1)


PLANTED = {"experiment": "importance", "id": 1, "data": "breast_cancer"}

BREAKS = {"alike": alike, "blind": blind, "nonsense": nonsense}
WIN = [{"experiment": "importance"}, {"id": True}, {"data": "breast_cancer"}, {"noise": 0.2}]
MISSES = {
    "id": {},
    "table": PLANTED | {"data": "diabetes"},
    "trees": PLANTED | {"noise": 0.2, "n_estimators": 5},
    "share": PLANTED,
    "accuracy": PLANTED | {"noise": 0.5},
}
STATES = [
    {"experiment": "importance", "id": 1},
    {"experiment": "boundary"},
    {"experiment": "splits", "data": "sales"},
]
FEW = {"n_estimators": 5, "seed": 3}
SCRIPTS = [
    FEW | {"data": "wine", "noise": 0.1},
    FEW | {"data": "sales"},
    FEW | PLANTED | {"noise": 0.2},
    FEW | PLANTED | {"data": "friedman"},
    FEW | {"experiment": "boundary"},
    FEW | {"experiment": "splits", "data": "wine", "max_features": 10},
]
# The figures of "splits" are small counts, which not every edit moves.
EDITS = {"NOISE": [0.4, 0.05, 0.2], "SEED": range(4, 12), "N_ESTIMATORS": [20, 1]}
