import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ensemble_core.data.datasets import built_in
from ensemble_core.ensembles.surfaces import CELLS, surface_of, window_of
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings


@given(
    st.sampled_from(["forest", "adaboost", "gbdt", "xgboost", "lightgbm", "isle"]),
    st.sampled_from([2, 6, 32]),
    st.integers(0, 99),
)
def test_the_boxes_add_up_to_the_models_score(name, leaves, seed):
    data = built_in("circles", 0.2, seed)
    model = METHODS[name].fit(data, Settings(n_estimators=4, num_leaves=leaves, seed=seed))
    surface = surface_of(model, data)
    total = np.zeros((CELLS, CELLS))
    for (left, bottom, right, top), value in zip(surface.boxes, surface.values, strict=True):
        total[bottom:top, left:right] += value
    drawn = surface.start + total.ravel() / (model.n_rounds if surface.averaged else 1)
    (score,) = model.staged_scores(window_of(data).points(CELLS), [model.n_rounds])
    np.testing.assert_allclose(drawn, score, atol=1e-5)
