import re
from functools import cache

import numpy as np

from ensemble_core.data.datasets import built_in, customers
from pages.lessons.isle.experiment import PENALTIES, prune_stage
from pages.lessons.isle.story_experiment import few_trees, lit_wall, many_trees, running_errors
from tests.app.visiting import figures, words

SEEDS = (42, 0, 1, 2)  # the story's, and others, so that it is no lucky one


def kept(app):
    return int(figures(app)["Trees kept"].split(" / ")[0])


def errors(app):
    return (float(figures(app)[f"Error {when}"]) for when in ("without the lasso", "at your λ"))


def alike(app):
    before, after = errors(app)
    assert kept(app) <= 3 and after >= 0.99 * before


def runaway(app):
    before, _ = errors(app)
    assert "blew up" in words(app) and before > 20


def blackout(app):
    assert kept(app) == 0 and "every weight is 0" in words(app)


@cache
def both_stages(seed, nu):
    grown = many_trees(built_in("friedman", seed=seed), nu, seed)
    return grown, prune_stage(grown, 200)


def switch_off(said):
    for seed in SEEDS:
        run = lit_wall(customers(seed=seed), seed)
        assert np.count_nonzero(run.weights[-1]) <= 5
        assert run.accuracies.min() > run.accuracies[0] - 0.02
    counts = [int(re.search(r"Now (\d+) of", said[stage,])[1]) for stage in (1, 2, 3)]
    assert 20 > counts[0] > counts[1] > counts[2] > 0


def share(said):
    for seed in SEEDS:
        little, half, whole = (few_trees(customers(seed=seed), e, 0.0, seed) for e in (0.1, 0.5, 1))
        assert little.disputed > half.disputed > whole.disputed == 0
    assert not np.ptp(few_trees(customers(), 1.0, 0.0).regions, axis=0).any()


def residuals(said):
    assert not np.ptp(few_trees(customers(), 1.0, 0.0).residuals, axis=0).any()
    for nu in (0.1, 0.3, 0.5, 1.0):
        sizes = np.abs(few_trees(customers(), 1.0, nu).residuals).mean(axis=1)
        assert sizes[-1] < 0.8 * sizes[0]


def average(said):
    for seed in SEEDS:
        grown, pruned = both_stages(seed, 0.0)
        running = running_errors(grown)
        assert not np.ptp(running) and pruned.by_round["fresh"][-1] < 0.7 * running[0]
    for nu in (0.01, 0.03, 0.1):
        first, last = re.search(r"falls from ([\d.]+) to (\d+\.\d+)", said[nu,]).groups()
        assert float(last) < float(first)


def methods(said):
    assert "This is **bagging**" in said[0.5, 0.0, "all"]
    assert "This is a **random forest**" in said[0.5, 0.0, "half"]
    assert "This is **gradient boosting**" in said[1.0, 0.1, "all"]


def agreement(said):
    for shown in said.values():
        assert re.search(r"we predict (\S+) and scikit-learn predicts \1\.", shown)


def lasso(said):
    at = PENALTIES.index(0.01)
    for seed in SEEDS:
        _, pruned = both_stages(seed, 0.0)
        assert pruned.errors["fresh"][at] < 0.75 * pruned.errors["fresh"][0]
        assert pruned.kept[at] < 100
    _, pruned = both_stages(SEEDS[0], 0.0)
    assert pruned.errors["fresh"][pruned.kept > 0].max() > pruned.errors["fresh"][0]


def choosing(said):
    for seed in SEEDS:
        _, pruned = both_stages(seed, 0.0)
        assert (np.diff(pruned.errors["train"][1:]) > 0).all()
        assert 1 < pruned.errors["fresh"].argmin() < len(PENALTIES) - 2
        assert pruned.errors["fresh"][pruned.chosen] < pruned.errors["fresh"][1]


def boosted(said):
    for seed in SEEDS:
        runs = [both_stages(seed, nu)[1] for nu in (0.0, 0.1)]
        forest, boosting = (run.errors["fresh"] for run in runs)
        assert boosting[0] - boosting.min() < (forest[0] - forest.min()) / 3
        assert boosting[runs[1].kept <= 70].min() < 1.1 * boosting[0]


STEPS = {
    "switch_off": switch_off,
    "share": share,
    "residuals": residuals,
    "average": average,
    "methods": methods,
    "agreement": agreement,
    "lasso": lasso,
    "choosing": choosing,
    "boosted": boosted,
}
BOOSTED = {"eta": 0.5, "learning_rate": 0.1}
BREAKS = {"alike": alike, "runaway": runaway, "blackout": blackout}
WIN = [BOOSTED, {"reg_lambda": 0.006}]
MISSES = {
    "data": BOOSTED | {"noise": 0, "reg_lambda": 0.006},
    "few": {"reg_lambda": 0.001},
    "error": {"reg_lambda": 0.1},
}
STATES = [{"reg_lambda": 0.01}, {"data": "wine", "class": 2}]
SCRIPTS = [
    {"n_estimators": 20, "seed": 3, "learning_rate": 0.1, "reg_lambda": 0.01},
    {"n_estimators": 11, "seed": 3, "data": "wine", "class": 1, "reg_lambda": 0.03},
]
EDITS = {"CLASS": [0]}
