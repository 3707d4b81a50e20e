"""The playground's matrices of methods, data and sliders."""

from dataclasses import replace

import pytest

from ensemble_core.data.datasets import SOURCES, built_in
from ensemble_core.ensembles.trials import trial_figures, try_method
from ensemble_core.methods import METHODS
from ensemble_core.settings import STEPS


def small(name):
    data = built_in(name, SOURCES[name].usual_noise, 42)
    return replace(data, fresh=None, best_error=None)


TABLES = {name: small(name) for name in SOURCES}


@pytest.mark.parametrize("name", METHODS)
def test_every_pairing_gives_a_score(name):
    method = METHODS[name]
    for data in TABLES.values():
        trial = try_method(
            data, method.fit, replace(method.reference(data.n_classes), n_estimators=3)
        )
        assert all(float(figure) >= 0 for figure in trial_figures(data, trial, 3).values())


@pytest.mark.parametrize("table", ["customers", "sales"])
@pytest.mark.parametrize("name", METHODS)
def test_each_live_slider_reaches_each_method(name, table):
    method, data = METHODS[name], TABLES[table]
    usual = replace(method.reference(data.n_classes), n_estimators=7)
    ends = {slider: (steps[0], steps[-1]) for slider, steps in {**STEPS, **method.steps}.items()}
    ends |= {"n_estimators": (1, 7)}
    live = [slider for slider in ends if slider not in ("noise", *method.unused)]

    def answers(**values):
        model = method.fit(data, replace(usual, **values))
        if data.n_classes:
            return model.probabilities(data.test.X).tolist()
        return model.staged(data.test.X, [model.n_rounds]).tolist()

    for slider in live:
        low, high = (answers(**{slider: end}) for end in ends[slider])
        assert low != high, slider
    for side in (0, 1):
        assert answers(**{slider: ends[slider][side] for slider in live})
