"""The scripts' fit_scorer against the model that the pages fit."""

from dataclasses import asdict

import numpy as np
import pytest

from ensemble_core.data.datasets import customers, diabetes, signed
from ensemble_core.ensembles.rule_ensemble import fit_rules
from ensemble_core.methods import fit_isle
from ensemble_core.settings import Settings
from pages.ui.downloads.writing import TEMPLATES, with_definitions


def scripts_scores(part, data, settings, **constants):
    code = TEMPLATES.get_template(f"{part}.py.jinja").module.fitter()
    code = with_definitions(code)
    names = {name.upper(): value for name, value in asdict(settings).items()} | constants
    exec(code, names)
    return names["fit_scorer"](data.train.X, signed(data.train.y, data.n_classes))(data.test.X)


@pytest.mark.parametrize(
    ("nu", "leaves", "penalty", "columns"),
    [(0.0, None, 0.0, "sqrt"), (0.1, 4, 0.0, "all"), (0.1, 6, 0.01, "sqrt")],
)
def test_isle_is_the_same_model(nu, leaves, penalty, columns):
    data, settings = diabetes(), Settings(0.0, 11, nu, leaves, penalty)
    (scores,) = fit_isle(data, settings, 0.3, columns).staged_scores(data.test.X, [11])
    ours = scripts_scores("isle", data, settings, ETA=0.3, COLUMNS=columns)
    np.testing.assert_allclose(ours, scores)


@pytest.mark.parametrize(("load", "penalty"), [(customers, 0.0), (diabetes, 0.05)])
def test_rules_differ_only_by_the_pages_rounding(load, penalty):
    data, settings = load(), Settings(0.0, 11, 0.1, 4, penalty)
    scores = fit_rules(data, settings, 10).score(data.test.X)
    gaps = np.abs(scripts_scores("rules", data, settings, BUDGET=10) - scores)
    assert np.quantile(gaps, 0.9) < 0.01 * scores.std()
