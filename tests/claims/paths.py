import re

import numpy as np

from pages.lessons.paths.experiment import STEP_SIZES, columns_used, four_columns, residual_slopes
from pages.lessons.paths.story import FINEST_STEP, PENALTIES, ROUNDS
from pages.lessons.paths.story_experiment import four_features, one_day
from tests.app.visiting import figures, words

SEEDS = (42, 0, 1, 2, 3, 4)  # the story's, and others to show that it is no lucky one


def decoy(app):
    rows = four_columns(0.28, 42, float(app.query_params["correlation"]))
    assert np.abs(residual_slopes(rows, np.zeros(4))).argmax() == 3
    assert float(figures(app)["Lasso's detour"]) > 1.2
    assert float(figures(app)["Gap, stagewise to lasso"]) > 20 * STEP_SIZES[0]


def strides(app):
    assert int(re.search(r"Now at step (\d+)", words(app))[1]) <= 3


def memorise(app):
    found = re.search(r"RMSE of (\S+) on fresh rows. .* whole path is (\S+)\.", words(app))
    assert float(found[1]) > 1.1 * float(found[2])


def weights(said):
    day = one_day(SEEDS[0])
    assert np.allclose(day.predictions(day.lasso(0)), day.orders.y) and "every dot" in said[0,]
    heights = np.abs([day.jumps(day.lasso(penalty)) for penalty in PENALTIES])
    assert (np.diff(heights, axis=0) < 1e-9).all() and "Every weight is 0" in said[1,]


def other_days(said):
    for day in map(one_day, SEEDS):
        fits = [day.lasso(penalty) for penalty in PENALTIES]
        assert 0 < PENALTIES[np.argmin([day.fresh_error(fit) for fit in fits])] <= 0.2
        assert (np.diff([day.training_error(fit) for fit in fits]) >= 0).all()


def ridge(said):
    assert all("Ridge sets none of" in words for words in said.values())
    assert not any(np.isclose(one_day(SEEDS[0]).ridge(p), 0).any() for p in PENALTIES[1:])
    assert not any("The lasso sets 0 of" in words for words in said.values())
    for day in map(one_day, SEEDS):
        assert columns_used(day.lasso(0.2)) < 12 and columns_used(day.ridge(0.2)) == 23


def formula(said):
    sizes = [float(re.search(r"\\times ([\d.]+)", words)[1]) for words in said.values()]
    assert sizes == sorted(sizes, reverse=True)


def path(said):
    used = [int(re.search(r"in use: (\d)", words)[1]) for words in said.values()]
    assert used == sorted(used, reverse=True) and (used[0], used[-1]) == (4, 0)


def small_steps(said):
    assert any("belongs to B and points left" in words for words in said.values())
    rows, _, walk = four_features(0.28, SEEDS[0], 0.0, 0.1)
    for moves in range(len(said)):
        slopes = residual_slopes(rows, walk.after(moves))
        assert np.abs(slopes).argmax() == walk.columns[moves]


def gap_at(seed, correlation):
    return four_features(0.28, seed, correlation, FINEST_STEP).walk.gap


def same_path(said):
    assert all(gap_at(seed, 0.0) < 1.5 * FINEST_STEP for seed in SEEDS)


def parting(said):
    assert "stay together" in said[0,] and "differ by" in said[0.9,]
    assert all(gap_at(seed, 0.9) > 20 * FINEST_STEP for seed in SEEDS)
    _, paths, walk = four_features(0.28, SEEDS[0], 0.9, FINEST_STEP)
    lasso, stagewise = paths.lasso, walk.thinned(1000)
    assert np.flatnonzero(lasso.alphas[1]).tolist() == [3]
    turns = [
        each.sizes[np.flatnonzero(np.diff(each.alphas[:, 3]) < 0)[0]] for each in (lasso, stagewise)
    ]
    assert turns[0] < turns[1]


def dictionary(said):
    penalties = [float(re.search(r"lasso at λ = ([\d.]+\d)", words)[1]) for words in said.values()]
    assert penalties == sorted(penalties, reverse=True) and len(penalties) == len(ROUNDS)
    assert "in 20 of the first 20" in said[80,]
    for day in map(one_day, SEEDS):
        assert day.boosting.gap < 0.05 and columns_used(day.boosting.after(80)) < 12


STEPS = {
    claim.__name__: claim
    for claim in (
        weights,
        other_days,
        ridge,
        formula,
        path,
        small_steps,
        same_path,
        parting,
        dictionary,
    )
}
BREAKS = {"decoy": decoy, "strides": strides, "memorise": memorise}
WIN = [{"experiment": "trees"}, {"learning_rate": 0.03}, {"reg_lambda": 0.07}]
MISSES = {
    "trees": {},
    "noise": {"experiment": "trees", "noise": 0, "reg_lambda": 0.005},
    "stop": {"experiment": "trees"},
}
STATES = [{}, {"experiment": "sales"}, {"experiment": "wide"}, {"experiment": "trees"}]
SCRIPTS = [
    {"seed": 3, "correlation": 0.9, "learning_rate": 0.01},
    *({"seed": 3, "experiment": name} for name in ("sales", "wide", "trees")),
    {"seed": 3, "experiment": "trees", "num_leaves": 4, "n_estimators": 30},
]
EDITS = {"LEAST_LAMBDA": [0.1, 0.7], "N_ESTIMATORS": [1]}
