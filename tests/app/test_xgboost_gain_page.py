import os
import re
import subprocess
import sys

import pytest

from ensemble_core.data.six import SIX_Y, first_stump
from pages.lessons.xgboost_gain.story_experiment import six_dump
from tests.app.calculator import worked
from tests.app.visiting import ROOT, computed_during, figures, live_sliders, play, visit, words

SLUG = "xgboost_gain"
WITHOUT_OPENMP = """
from tests.app.visiting import live_sliders, visit, words
app = visit("xgboost_gain")
assert "brew install libomp" in words(app) and len(live_sliders(app)) == 5 and not app.metric
for step in ("l1", "algorithm"):
    assert "brew install libomp" in words(visit("xgboost_gain", at=step))
assert "libomp" not in words(visit("xgboost_gain", at="gain"))
assert visit("gbdt_by_hand").metric
assert visit("home").metric and visit("adaboost").metric
"""


def test_the_reference_values_appear_with_all_five_sliders_live():
    app = visit(SLUG)
    assert len(live_sliders(app)) == 5
    assert figures(app)["Test accuracy"] == "0.927"
    # 5,000 fresh rows have a standard error of 0.004.
    assert float(figures(app)["Accuracy on fresh rows"]) == pytest.approx(0.909, abs=0.005)
    assert "| 78.674 | 157.348 | 157.348 |" in words(app) and "0.357372" in words(app)
    assert "the dump says 0.357576" in words(visit(SLUG, learning_rate=0.3, num_leaves=2))


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"gamma": 200}, "is a single leaf"),
        ({"reg_lambda": 0, "noise": 0, "threshold": 2, "side": "right"}, "No customer falls"),
        (
            {"reg_lambda": 0, "learning_rate": 1, "noise": 0, "num_leaves": "none", "tree": 20},
            "Some gaps pass",
        ),
        ({"reg_lambda": 0, "noise": 0, "threshold": 2}, "one side without customers"),
        ({"n_estimators": 5, "tree": 100}, "Round 5 grew"),
    ],
)
def test_edge_states_explain_themselves(link, said):
    shown = words(visit(SLUG, **link))
    assert said in shown and not re.search(r"\b(nan|inf)\b", shown)


@pytest.mark.parametrize("link", [{}, {"tree": 9}, {"tree": 9, "loss": "squared"}])
def test_the_listed_rows_follow_the_formula_and_add_up_to_the_sums(link):
    shown = words(visit(SLUG, **link)).replace("−", "-")
    tables = re.findall(r"\| No\. .*?\*\*Sum[^\n]*", shown, flags=re.S)
    assert len(tables) == 2
    for table in tables:
        *rows, others, total = (
            [float(number) for number in re.findall(r"-?[\d.]+", line.split("|", 2)[2])]
            for line in table.splitlines()
        )
        for y, p, g, h in rows:
            assert (g, h) == pytest.approx((p - y, 1 if "loss" in link else p * (1 - p)), abs=2e-3)
        parts = [*(row[2:] for row in rows), others]
        assert list(map(sum, zip(*parts, strict=True))) == pytest.approx(total, abs=3e-3)


def test_with_no_limit_on_leaves_no_caption_speaks_of_one():
    shown = words(visit(SLUG, num_leaves="none"))
    assert shown.count("There is no limit on leaves") == 2
    assert "num_leaves allows" not in shown and "depth limit" not in shown


@pytest.mark.parametrize("reg_lambda", [0, 1, 10])
def test_the_six_customers_stump_equals_the_dump(reg_lambda):
    stump = first_stump(SIX_Y, reg_lambda)
    theirs, _ = six_dump(0.3, reg_lambda, 0)
    ours = [stump.cut, *0.3 * stump.weights, 2 * stump.gain]
    assert [*theirs.tree.value, theirs.gain[0]] == pytest.approx(ours, abs=1e-3)


def test_the_sampling_switch_reaches_the_model_and_the_link():
    app = play(visit(SLUG, n_estimators=7), {"sampling": False})
    assert figures(app) == figures(visit(SLUG, n_estimators=7, sampling=0))
    assert figures(app) != figures(visit(SLUG, n_estimators=7))


def test_looking_around_fits_nothing():
    visit(SLUG)
    assert not computed_during(lambda: visit(SLUG, threshold=0, column=0, tree=9, n_estimators=50))


def test_tiny_sums_keep_their_digits_and_a_gap_to_the_dump_is_explained():
    app = visit(SLUG)
    assert "That is rounding" not in words(app)
    shown = words(play(app, "Remove every limit", "Last round"))
    assert len(list(worked(shown.partition("Here is your split")[2]))) >= 4
    assert "That is rounding" in shown and not re.search(r"says 0\.0+\.", shown)


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({}, "Splits cost nothing"),
        ({"gamma": 1, "learning_rate": 0.3, "noise": 0}, "Put the noise back"),
        ({"gamma": 200}, "Lower γ"),
        ({"gamma": 3, "learning_rate": 0.5, "n_estimators": 50}, "Raise `n_estimators`"),
        ({"gamma": 3}, "Raise the learning rate"),
    ],
)
def test_the_hint_names_the_obstacle(link, hint):
    assert hint in visit(SLUG, **link).info[-1].value


@pytest.mark.slow
def test_a_missing_openmp_costs_only_this_page(tmp_path):
    (tmp_path / "xgboost.py").write_text("raise ValueError('libomp could not be loaded')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-c", WITHOUT_OPENMP]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
