import json
import re
from dataclasses import replace

import numpy as np

from ensemble_core.data.datasets import customers
from ensemble_core.libraries.lightgbm import lightgbm_model
from pages.lessons.lightgbm_leaves import story
from pages.lessons.lightgbm_leaves.bins_experiment import dumped_root, search_edges
from pages.lessons.lightgbm_leaves.goss_experiment import goss_draws, warm_probabilities
from pages.lessons.lightgbm_leaves.growth_experiment import offered_cuts, usual_edges
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS
from pages.lessons.lightgbm_leaves.story_experiment import (
    SHORT_RUN,
    mapped_lightgbm,
    mapped_xgboost,
    twelve_gradients,
)
from tests.app.visiting import figures, words

SEEDS = range(5)  # so that the story's sample is no lucky one


def idle(app):
    assert int(figures(app)["Most leaves grown"]) <= 32
    assert "a larger `num_leaves` would change nothing" in words(app)


def memorise(app):
    shown = figures(app)
    assert float(shown["Training accuracy"]) > 0.95
    assert float(shown["Accuracy on fresh rows"]) < 1 - customers(0.5).best_error - 0.03


def two_bins(app):
    assert figures(app)["Thresholds tried"].startswith("1 / ")


def few_rows(app):
    # The caption and the formula give the weight that is used, and say why it is not (1 - a)/b.
    assert "333 ÷ 17 = 19.59" in words(app) and r"\frac{350 - 17}{17} = 19.59" in words(app)
    data = customers()
    draws = goss_draws(data, warm_probabilities(data, DEFAULTS, 2), 0.05, 0.05, DEFAULTS.seed)
    assert figures(app)["Mean with weights"] == f"{draws.weighted_sums.mean():.2f}"
    misses = draws.weighted_sums / draws.true_sum - 1
    assert abs(misses.mean()) < 0.05 and abs(misses).max() > 0.4


def clash(app):
    assert int(figures(app)["Values lost"]) > 0


def first_trees():
    for seed in (DEFAULTS.seed, *SEEDS):
        data = customers(DEFAULTS.noise, seed)
        yield offered_cuts(data, usual_edges(data), 0, 20)


def one_leaf(said):
    left, right = (int(re.search(r"= (\d+)", said[side,])[1]) for side in story.SIDES)
    assert left > right


def leaf_wise(said):
    for offers in first_trees():
        gains = story.gains_at(offers, story.RACE_LEAVES)
        assert gains["leaf_wise"] > gains["level_wise"]
    offers = next(first_trees())
    depths = dict(offers.tree.walk())
    for (leaves,), shown in said.items():
        by_level, by_leaf = (offers.order(grow, leaves) for grow in story.ORDERS.values())
        assert ("same splits" in shown) == (set(by_level) == set(by_leaf))
        if "is ahead by" in shown:
            assert offers.total(by_leaf) > offers.total(by_level)
            assert max(map(depths.get, by_leaf)) > max(map(depths.get, by_level))


def formula(said):
    theirs = re.search(r"first tree are (.*)\.", said[1,])[1].split(", ")
    assert [re.search(r"approx ([\d.]+)", shown)[1] for shown in said.values()] == theirs


def stopping(said):
    for offers in first_trees():
        by_level, by_leaf = (offers.order(grow, 64) for grow in story.ORDERS.values())
        assert set(by_level) == set(by_leaf) and len(by_leaf) < 32
    assert "end with the same tree" in said[64,] and "stops both trees" in said[8,]


def too_many(said):
    for seed in (DEFAULTS.seed, *SEEDS):
        data = customers(story.SHOP_NOISE, seed)
        few, many = (mapped_lightgbm(data, leaves, story.TINY_LEAF) for leaves in (4, 64))
        assert many.train > few.train and many.fresh < few.fresh - 0.01


def bins(said):
    for seed in (DEFAULTS.seed, *SEEDS):
        data = customers(DEFAULTS.noise, seed)
        binned, exact = (search_edges(data, 1, most, 0) for most in (story.GUESSED_BINS, None))
        assert binned.gain > 0.9 * exact.gain
    assert float(re.search(r"and get ([\d.]+)%", said[2,])[1]) < 80


def histogram(said):
    for shown in said.values():
        assert len(set(re.findall(r"\d+\.\d{3}\b", shown))) == 1  # ours, and the library's


def parallel(said):
    data = customers()

    def gains(settings, cores):
        model = settings.build(lightgbm_model, 2, 350, num_leaves=2, force_col_wise=True)
        model.set_params(n_jobs=cores).fit(*data.train)
        return [dumped_root(model, tree)["split_gain"] for tree in (0, 1)]

    two = replace(SHORT_RUN, n_estimators=2)
    first, second = gains(two, 1)
    assert np.allclose(gains(two, 2), [first, second])  # sharing out the features changes nothing
    same, other = gains(replace(two, learning_rate=1), 1)
    assert np.isclose(same, first) and not np.isclose(other, second)  # a tree needs the last one
    assert "from 15 units to 6" in said[4,] and "stays at 6" in said[6,]


def missing(said):
    for blank, side in (("responders", "right"), ("others", "left")):
        shown = said[side, blank]
        assert f"picks the {side}," in shown and f"“{side.title()}”" in shown
        wrong = "left" if side == "right" else "right"
        assert f"do better on the {side}." in said[wrong, blank]
        gain = re.search(r"the gain was (\d+\.\d+)", shown)[1]
        assert shown.count(gain) == 2
    data = customers()
    model = SHORT_RUN.build(lightgbm_model, 2, 350).fit(*data.train)
    blank, zero = model.predict_proba(np.array([[np.nan, 0.3], [0, 0.3]]))
    assert np.array_equal(blank, zero)  # a blank that training never saw


def versus(said):
    from lightgbm import LGBMClassifier
    from xgboost import XGBClassifier

    gaps = []
    for seed in (DEFAULTS.seed, *SEEDS):
        data = customers(DEFAULTS.noise, seed)
        gaps.append(mapped_xgboost(data, 8).fresh - mapped_lightgbm(data, 8, 20).fresh)
    assert np.abs(gaps).max() < 0.02
    booster = XGBClassifier(n_estimators=1, n_jobs=1).fit(*data.train).get_booster()
    theirs = json.loads(booster.save_config())["learner"]["gradient_booster"]["tree_train_param"]
    names = ("max_depth", "min_child_weight", "eta", "lambda", "max_bin")
    assert np.allclose([float(theirs[name]) for name in names], [6, 1, 0.3, 1, 256])
    assert theirs["grow_policy"] == "depthwise"
    usual = LGBMClassifier(n_estimators=1, n_jobs=1, verbose=-1).fit(*data.train)
    assert (usual.num_leaves, usual.min_child_samples) == (31, 20)
    assert (usual.learning_rate, usual.reg_lambda) == (0.1, 0)
    assert "[max_bin: 255]" in usual.booster_.model_to_string()


def goss(said):
    assert "We drew 2 to stand for 10, so each counts 5 times" in said[1,]
    sizes = np.sort(twelve_gradients().round(2))
    assert sizes[-2] > sizes[-3]  # no card that is kept ties with one that is not


def unbiased(said):
    data = customers()
    p = warm_probabilities(data, DEFAULTS, 20)
    for seed in SEEDS:
        few, many = (goss_draws(data, p, 0.2, b, seed) for b in (0.05, 0.5))
        assert many.weighted_sums.std() < few.weighted_sums.std()
        for draws in (few, many):
            assert abs(draws.weighted_sums.mean() / draws.true_sum - 1) < 0.05
            assert (abs(draws.plain_sums) < abs(draws.true_sum)).all()
    assert "used 350 of the 350" in said[0.1,]


def bundles(said):
    assert "nothing is lost" in said[0,] and "loses the values" in said[1,]
    for shown in said.values():
        assert float(re.search(r"predictions is (\S+)\.", shown)[1]) < 1e-9


STEPS = {
    each.__name__: each
    for each in (
        *(one_leaf, leaf_wise, formula, stopping, too_many, bins, histogram),
        *(parallel, missing, versus, goss, unbiased, bundles),
    )
}
BREAKS = {each.__name__: each for each in (idle, memorise, two_bins, few_rows, clash)}
WIN = [
    "Split leaf 1: +161.03",
    "Split leaf 2: +44.22",
    "Split leaf 5: +5.90",
    "Split leaf 9: +8.79",
    "Split leaf 12: +18.37",
]
MISSES = {"room": {"num_leaves": 2}, "ahead": {}}
STATES = [
    {"splits": "0_1_2", "shapes": 1},
    {"experiment": "bins"},
    {"experiment": "goss", "top_rate": 0.05, "other_rate": 0.3},
    {"experiment": "bundle", "clashes": 3},
]
SCRIPTS = [
    {"seed": 3, "num_leaves": 8, "min_rows": 10, "reg_lambda": 1},
    {"seed": 3, "experiment": "bins", "column": 0},
    {"seed": 3, "experiment": "goss", "learning_rate": 0.2},
    {"seed": 3, "experiment": "bundle", "clashes": 2},
]
EDITS = {"COLUMN": [1], "CUSTOMERS": [["A", "AB"]]}
