from dataclasses import replace

import numpy as np

from ensemble_core.data.datasets import built_in
from pages.lessons.gbdt import experiment as gbdt
from tests.app.visiting import control, figures, words


def spike(app):
    assert float(figures(app)["Fit − truth at the gold point"]) > gbdt.FAR - 1


def timid(app):
    assert float(figures(app)["RMSE from the true curve"]) > 3 * gbdt.LEAST_TARGET
    settings = replace(gbdt.DEFAULTS["curve"], learning_rate=control(app, "learning_rate").value)
    rows = gbdt.wave_with_outlier(settings.noise, settings.seed, control(app, "outlier").value)
    sizes = np.abs(gbdt.descent(rows, "squared_error", settings).targets).mean(axis=1)
    assert sizes[-1] > 0.7 * sizes[0]


def beyond(app):
    data, settings = built_in("sales"), gbdt.DEFAULTS["sales"]
    assert round(control(app, "budget").value / data.train.X[:, 0].max(), 1) == 2
    probed = gbdt.boosted_forecast(data, settings).along_probe(settings.n_estimators)
    assert f"boosting predicts {probed[gbdt.PROBED_BUDGETS.index(120)]:.0f}," in words(app)


BREAKS = {"spike": spike, "timid": timid, "beyond": beyond}
WIN = [{"outlier": 6, "loss": "absolute_error"}]
MISSES = {
    "outlier": {"loss": "absolute_error", "outlier": 0},
    "noise": {"loss": "absolute_error", "outlier": 6, "noise": 0},
    "loss": {"outlier": 6},
    "distance": {"loss": "huber", "outlier": 6},
}
STATES = [
    {"loss": "absolute_error"},
    {"loss": "huber"},
    {"experiment": "classes"},
    {"experiment": "sales"},
]
SCRIPTS = [{"n_estimators": 7, "learning_rate": 0.5, "seed": 3} | state for state in [{}, *STATES]]
EDITS = {}
