"""What the stage has painted, and the libraries' models to compare it with."""

import numpy as np

from ensemble_core.data.datasets import customers
from ensemble_core.ensembles.surfaces import CELLS
from ensemble_core.libraries import lightgbm, scikit_learn, xgboost

DATA = customers()


PAINTED = """(canvas) => {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const isOrange = (_, at) => +(data[4 * at] > data[4 * at + 2]);
  return Array.from({ length: data.length / 4 }, isOrange).join('');
}"""


LIBRARY = {
    "bagging": lambda settings: settings.build(scikit_learn.bagging_model, 2),
    "forest": lambda settings: settings.build(scikit_learn.forest_model, 2),
    "adaboost": lambda settings: settings.build(scikit_learn.adaboost_model, 2),
    "gbdt": lambda settings: settings.build(scikit_learn.gbdt_model, 2),
    "xgboost": lambda settings: settings.build(xgboost.xgboost_model, 2),
    "lightgbm": lambda settings: settings.build(lightgbm.lightgbm_model, 2, 350),
}


def painted(tab):
    digits = tab.locator("canvas.surface").evaluate(PAINTED)
    return np.array(list(digits), dtype=int).reshape(CELLS, CELLS)[::-1]
