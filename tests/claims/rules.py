import re
from dataclasses import replace

from ensemble_core.by_hand.rules import RULE_DEFAULTS, rule_path
from ensemble_core.data.datasets import built_in
from pages.lessons.rules.experiment import boosting_error, error_on, verdict
from pages.lessons.rules.story_experiment import first_tree, slope_fits, small_ensemble
from tests.app.visiting import figures, words

SEEDS = (42, 0, 1)  # the story's, and others, so that it is no lucky one


def terse(app):
    assert 0 < int(figures(app)["Terms kept"]) <= 3 and "price of this list" in words(app)


def stumps(app):
    assert float(figures(app)["Accuracy on fresh rows"]) < 0.65


def silent(app):
    assert figures(app)["Terms kept"] == "0"


def path(said):
    assert "5 responded to the campaign and 0 did not" in said[0,]
    assert sum("stop before a leaf" in shown for shown in said.values()) == 2


def candidates(said):
    run = small_ensemble()
    assert set(run.rules[: run.distinct[0]]) <= set(first_tree().rules)
    partings = {(column == column[0]).tobytes() for column in run.holds.T}
    assert len(partings) == len(run.rules) > run.distinct[0]


def budget(said):
    assert "It needs just 3" in said[0.1,]
    assert "keeps 3 of the 13 rules, and gets 12 of the 12" in said[0.1,]
    assert "no rule is left" in said[0.5,]


def receipt(said):
    assert any("No rule holds" in shown for shown in said.values())
    assert re.search(r"total is \$\S+ [-+] \S+ [-+] \S+ =", said[0,])  # A meets two rules


def lines(said):
    for seed in SEEDS:
        for (rules,) in said:
            errors = slope_fits(built_in("sales", seed=seed), rules).errors
            assert errors["line"] < errors["stairs"]


def agreement(said):
    assert all(re.search(r"agree at (\d+) of \1 nodes", shown) for shown in said.values())


def formula(said):
    importance = {n: float(re.search(r"approx ([\d.]+)", shown)[1]) for (n,), shown in said.items()}
    assert importance[6] == max(importance.values()) > importance[1] == importance[11]


def cost(said):
    assert "price of this list" in said[5, "friedman"] and "list wins" in said[5, "sales"]
    for seed in SEEDS:
        data = built_in("friedman", seed=seed)
        fitted = rule_path(data, replace(RULE_DEFAULTS, seed=seed))
        short, long = (error_on(data.fresh, fitted, fitted.last_step(most)) for most in (5, 50))
        assert verdict(short, yardstick := boosting_error(data, seed)) == "worse"
        assert long < yardstick


STEPS = {
    "path": path,
    "candidates": candidates,
    "budget": budget,
    "receipt": receipt,
    "lines": lines,
    "agreement": agreement,
    "formula": formula,
    "cost": cost,
}
BREAKS = {"terse": terse, "stumps": stumps, "silent": silent}
WIN = [{"data": "sales"}, {"budget": 5}]
MISSES = {
    "fair": {"data": "sales", "noise": 0.5, "budget": 5},
    "short": {"budget": 50},
    "better": {"budget": 5},
}
STATES = [{}, {"data": "diabetes", "row": 7}, {"data": "wine", "class": 1}]
SCRIPTS = [
    {"n_estimators": 11, "seed": 3, "data": "sales", "budget": 5},
    {"n_estimators": 11, "seed": 3, "data": "wine", "class": 1, "reg_lambda": 0.1, "budget": 15},
]
EDITS = {"CLASS": [0], "REG_LAMBDA": [0.5]}
