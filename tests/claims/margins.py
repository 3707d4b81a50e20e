from dataclasses import replace
from functools import cache

import numpy as np

from ensemble_core.data.datasets import customers
from pages.lessons.margins.experiment import DEFAULTS, margin_run, milestones
from pages.lessons.margins.story_experiment import SETTINGS, largest_moves, small_vote
from tests.app.visiting import figures, visit, words


def margin_and_error(app):
    shown = figures(app)
    return float(shown["Least margin"]), float(shown["Fresh error"].rstrip("%"))


def noisy(app):
    margin, error = margin_and_error(app)
    best = int(figures(app)["Best round"])
    then = margin_run(customers(0.5), replace(DEFAULTS, n_estimators=best))
    assert then.margins[-1].min() < 0 < margin
    assert error > 100 * then.errors["fresh"][-1] + 3


def stumps(app):
    usual_margin, usual_error = margin_and_error(visit("margins"))
    assert "never passes 0" in words(app) and usual_margin > 0
    assert margin_and_error(app)[1] <= usual_error


def large(app):
    (margin, error), (usual_margin, usual_error) = map(margin_and_error, (app, visit("margins")))
    assert margin > 2 * usual_margin and error > usual_error - 0.5


@cache
def runs(noise=SETTINGS.noise):
    """The story's sample and others, so that it is no lucky one."""
    seeds = (SETTINGS.seed, 0, 1, 2)
    made = [margin_run(customers(noise, seed), replace(SETTINGS, seed=seed)) for seed in seeds]
    return [(run, milestones(run, SETTINGS.n_estimators)) for run in made]


def spread(said):
    assert "wrong side" in said[2,] and "all twelve are right" in said[3,]
    least = small_vote().margins.min(axis=1)
    assert least[49] > 1.5 * least[2] > 0


def after_zero(said):
    for run, seen in runs():
        then, now = run.margins[[seen.all_right - 1, -1]]
        assert now.min() > then.min() + 0.05
        widest = then > np.quantile(then, 0.8)
        assert now[widest].mean() < then[widest].mean()


def slowly(said):
    for run, _ in runs():
        moves = largest_moves(run.margins)
        assert moves[-50:].max() < moves[:10].mean() / 5


def widest(said):
    for _, seen in runs():
        assert seen.falls > 50 and seen.least[-1] > seen.least[29] > seen.least[0]


def when_to_stop(said):
    for run, seen in runs(0.5):
        assert seen.peak > 150 and 4 * seen.best < seen.all_right
        assert run.errors["fresh"][-1] > run.errors["fresh"].min() + 0.02
    for _, seen in (runs()[0], runs(0.4)[0]):
        assert 2 * seen.best < seen.peak


STEPS = {each.__name__: each for each in (spread, after_zero, slowly, widest, when_to_stop)}
BREAKS = {"noisy": noisy, "stumps": stumps, "large": large}
WIN = [{"n_estimators": 30}]
MISSES = {
    "risk": {"num_leaves": 2, "n_estimators": 80},
    "early": {},
    "gap": {"seed": 43, "n_estimators": 30},
}
STATES = []
SCRIPTS = [{"seed": 3, "n_estimators": 20}]
EDITS = {}
