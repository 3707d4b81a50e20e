"""The LightGBM page, as a learner meets it."""

import re
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from ensemble_core.data.datasets import customers
from pages.lessons.lightgbm_leaves.goss_experiment import goss_draws, warm_probabilities
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS
from tests.app.visiting import ROOT, click, computed_during, figures, visit, words

lesson = partial(visit, "lightgbm_leaves")

WITHOUT_OPENMP = """
import sys

class NoOpenMP:
    def find_spec(self, name, *args):
        if name == "lightgbm":
            raise OSError("libgomp.so.1: cannot open shared object file")

sys.meta_path.insert(0, NoOpenMP())
from tests.app.visiting import figures, live_sliders, visit, words

app = visit("lightgbm_leaves")
assert "brew install libomp" in words(app)
assert len(live_sliders(app)) == 5
assert "brew install libomp" in words(visit("lightgbm_leaves", at="one_leaf"))
assert figures(visit("tree"))
"""


@pytest.mark.slow
def test_a_missing_openmp_costs_only_this_page():
    # A new process, so that an import at the top of any module would meet the failure.
    command = [sys.executable, "-c", WITHOUT_OPENMP]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def test_the_reference_values_appear():
    app = lesson(num_leaves=15)
    assert figures(app)["Test accuracy"] == "0.933"
    assert float(figures(app)["Accuracy on fresh rows"]) == pytest.approx(0.908, abs=0.005)
    for gain in ("161.03", "44.22", "13.13", "5.90", "8.79"):
        assert f"| {gain} | {gain} |" in words(app)


def test_looking_ahead_meets_the_challenge_with_no_refit():
    app = lesson()

    def play():
        for gain in ("161.03", "44.22", "5.90", "8.79", "18.37"):
            assert not app.success
            click(app, next(button.label for button in app.button if gain in button.label))

    assert computed_during(play) == []
    assert app.success
    assert "The tree has reached its limit" in words(app)
    assert figures(click(app, "Play leaf-wise"))["Your gain"] == figures(app)["Leaf-wise"]
    assert not app.success


def test_where_leaf_wise_is_best_the_hint_names_settings_at_which_it_is_not():
    hint = lesson(num_leaves=2).info[-1].value  # with one split, no order can be better
    leaves, least = re.findall(r"at (\d+)", hint)
    assert "within reach" in lesson(num_leaves=leaves, min_rows=least).info[-1].value


def test_fewer_trees_need_no_refit():
    lesson(experiment="goss")
    assert computed_during(lambda: lesson(experiment="goss", n_estimators=30)) == []


@pytest.mark.parametrize(
    ("parameters", "sentence"),
    [
        ({"min_rows": 200}, "Its tree is one leaf"),
        ({"num_leaves": 64, "shapes": 1}, "would change nothing"),
        ({"noise": 0, "learning_rate": 1, "splits": "0_1_2"}, "of one class"),
        ({"experiment": "bins", "max_bin": 2}, "of the 2 bars"),
        ({"experiment": "goss", "top_rate": 0.7, "other_rate": 0.5}, "add up to 1 or less"),
        ({"experiment": "goss", "top_rate": 0.7, "other_rate": 0.3}, "every row stays"),
        ({"reg_lambda": 1, "num_leaves": 8}, "so can a shortcut"),
        ({"splits": "0_1_2_4_5"}, "No way of going on"),
        ({"noise": 0, "reg_lambda": 100}, "Press Reset"),
        ({"experiment": "goss"}, "largest |g·h|"),
        ({"experiment": "goss", "n_estimators": 5}, "before GOSS starts"),
        ({"experiment": "goss", "min_rows": 200}, "found no split"),
        ({"experiment": "goss", "learning_rate": 1}, "Up to round 1 "),
        ({"experiment": "bundle", "clashes": 3, "shops": 2}, "Values lost: 3"),
    ],
)
def test_each_edge_explains_itself(parameters, sentence):
    shown = words(lesson(**parameters))
    assert sentence in shown and not re.search(r"<<|\bnan\b|\binf\b", shown)


def test_where_goss_keeps_every_responder_the_page_says_why_the_draws_agree():
    def keeps_them_all(seed):
        data = customers(DEFAULTS.noise, seed)
        p = warm_probabilities(data, replace(DEFAULTS, learning_rate=1.0, seed=seed), 2)
        return not data.train.y[~goss_draws(data, p, 0.7, 0.1, seed).top].any()

    link = {"experiment": "goss", "top_rate": 0.7, "learning_rate": 1, "min_rows": 2}
    seed = next(filter(keeps_them_all, range(100)))
    assert "Lower a to see the draws scatter" in words(lesson(**link, seed=seed))
