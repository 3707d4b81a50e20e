import re
from dataclasses import replace

import numpy as np
import pytest

from ensemble_core.data.datasets import customers
from ensemble_core.data.twelve import ON_A_PLANE
from ensemble_core.methods import METHODS
from pages.lessons.boosting.experiment import (
    DEFAULTS,
    STOPPING_DEFAULTS,
    contender,
    held_out_losses,
)
from pages.lessons.boosting.pictures import schedule
from pages.lessons.boosting.story_experiment import (
    NOISY,
    RACE,
    attentive_stump,
    best_round,
    fresh_curve,
    held_out_curves,
    small_rounds,
    standings,
)
from tests.app.visiting import figures, words

SEEDS = (42, 0, 1, 2)  # the story's, and others to show that it is no lucky one


def deep(app):
    assert "AdaBoost ended at round 1." in words(app)
    one_round = replace(DEFAULTS, num_leaves=None, n_estimators=1)
    fits = {
        "Bagging": METHODS["bagging"].fit,
        "AdaBoost": METHODS["adaboost"].fit,
        "Gradient boosting": METHODS["gbdt"].fit,
    }
    bagged, *boosted = (
        float(figures(app)[name]) - contender(fit, customers(), one_round).accuracy(1)
        for name, fit in fits.items()
    )
    assert bagged > max(boosted) + 0.01


def timid(app):
    bagged, *boosted = map(float, figures(app).values())
    assert boosted == pytest.approx([bagged] * 2, abs=0.02)


def reckless(app):
    losses = held_out_losses(customers(0.4), replace(STOPPING_DEFAULTS, learning_rate=1.0))
    assert figures(app)["Fresh loss, all trees"] == f"{losses['fresh'][-1]:.3f}"
    assert losses["train"][-1] < 0.01
    assert losses["fresh"][-1] > 2 * losses["fresh"].min()


def stump(said):
    X, y = ON_A_PLANE
    wrong = [np.sum((column > cut) != y) for column in X.T for cut in column]
    assert min(*wrong, *(len(y) - each for each in wrong)) == 2
    assert "2 are still wrong: C and D." in said.pop((5.5,))
    assert all(int(re.search(r"gets (\d+) of", told)[1]) > 2 for told in said.values())


def second_stump(said):
    assert "It still misses C and D." in said.pop((1,))
    assert all("gets C and D right, but misses H, J and L." in told for told in said.values())
    for times in range(2, 6):
        regions = attentive_stump(times)[1].regions.reshape(120, 120)
        assert (regions == regions[:, :1]).all()  # it splits on days


def three_stumps(said):
    first, second, third = small_rounds()
    assert [len(each.stump.missed) for each in (first, second, third)] == [2, 3, 3]
    assert len({*first.stump.missed, *second.stump.missed, *third.stump.missed}) == 8
    assert not len(third.vote.missed)
    assert np.array_equal(second.vote.regions, second.stump.regions)
    assert set(np.argsort(third.counts)[-3:]) == set(second.stump.missed)
    counts, shown_before = attentive_stump(5)
    assert second.counts / second.counts.min() == pytest.approx(counts)
    assert np.array_equal(second.stump.regions, shown_before.regions)


def accuracies(method, seed, leaves):
    run = standings(method, customers(seed=seed), replace(RACE, seed=seed, num_leaves=leaves))
    return run[1].accuracy, run[120].accuracy


def race(said):
    for seed in SEEDS:
        one, boosted = accuracies("adaboost", seed, 2)
        assert accuracies("bagging", seed, 2)[1] == pytest.approx(one, abs=0.025)
        assert boosted > one + 0.07


def tree_size(said):
    for seed in SEEDS[:3]:
        bagged, boosted = (
            accuracies(method, seed, 32)[1] - accuracies(method, seed, 2)[1]
            for method in ("bagging", "adaboost")
        )
        assert bagged > 0.07 and abs(boosted) < 0.02


def parallel(said):
    assert "Each needs only its own sample" in said[4,]
    assert [np.count_nonzero(schedule(8, cores).any(axis=0)) for cores in (1, 2, 4)] == [8, 4, 2]


def curve(seed, rate):
    return fresh_curve(customers(NOISY.noise, seed), replace(NOISY, seed=seed, learning_rate=rate))


def small_steps(said):
    for seed in SEEDS:
        small, whole = curve(seed, 0.1), curve(seed, 1.0)
        assert whole.min() - 0.02 < small.min() < whole.min() < whole[-1] - 0.02
        assert best_round(small) > 5 * best_round(whole)


def distance(said):
    for seed in SEEDS[:3]:
        fast, middle, slow = (curve(seed, rate) for rate in (0.2, 0.1, 0.05))
        assert np.abs(fast[:60] - middle[1::2]).max() < 0.008
        assert np.abs(middle[:60] - slow[1::2]).max() < 0.008


def formula(said):
    assert customers().train.y.mean() == 0.5
    for told in said.values():
        rows = re.findall(r"\| \d \| (\S+) \| (\S+) \|", told)
        assert len(rows) == 3 and all(ours == theirs for ours, theirs in rows)
        assert all(0 < float(ours) < 1.4 for ours, _ in rows)  # within the chart's axis


def stop(said):
    assert "too soon" in said[3,] and "early stopping" in said[120,]
    for seed in SEEDS:
        errors = held_out_curves(customers(NOISY.noise, seed), replace(NOISY, seed=seed))
        assert errors["train"][-1] < 0.01
        assert errors["fresh"][best_round(errors["validation"]) - 1] < errors["fresh"][-1]


STEPS = {
    "stump": stump,
    "second_stump": second_stump,
    "three_stumps": three_stumps,
    "race": race,
    "tree_size": tree_size,
    "parallel": parallel,
    "small_steps": small_steps,
    "distance": distance,
    "formula": formula,
    "stop": stop,
}
BREAKS = {"deep": deep, "timid": timid, "reckless": reckless}
WIN = [{"num_leaves": 32}]
MISSES = {
    "leaves": {"num_leaves": "none"},
    "gap": {},
    "gain": {"noise": 0.5, "num_leaves": 4, "n_estimators": 1},
}
STATES = [{"experiment": "rate"}, {"experiment": "stop"}]
SCRIPTS = [
    {"n_estimators": 11, "seed": 3},
    {"experiment": "rate", "n_estimators": 7, "seed": 3},
    {"experiment": "stop", "n_estimators": 30, "learning_rate": 0.7, "seed": 3},
]
EDITS = {"NUM_LEAVES": [6]}
