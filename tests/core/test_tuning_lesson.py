from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from ensemble_core.algorithms.paired_gain import paired_gain
from ensemble_core.data.churn import churn
from ensemble_core.libraries.tuned_lightgbm import loss_by_round
from pages.lessons.tuning.experiment import (
    DEFAULTS,
    TIME_BLOCKS,
    blocks_of,
    gain_over,
    inner_cases,
    inner_test_losses,
    library_defaults,
    optimism,
    run_trial,
)
from tests.core.tuning_tables import table, with_other_test_rows

QUICK = replace(DEFAULTS, noise=0.0, learning_rate=0.2, num_leaves=4, row_share=0.8)
every_split = pytest.mark.parametrize("split", ["random", "groups", "time"])
some_seeds = pytest.mark.parametrize("seed", range(5))


@some_seeds
def test_the_best_of_many_validation_scores_flatters_and_more_so_with_more_trials(seed):
    picked = optimism(0.28, seed)
    gaps = picked.fresh - picked.validation
    assert gaps[0] == pytest.approx(0, abs=1e-12)
    assert (np.diff(gaps) > 0).all() and gaps[-1] > 2 * gaps[1]


def test_small_trees_win_on_the_subscribers_and_half_the_rate_takes_about_twice_the_rounds():
    ratios = []
    for seed in range(5):
        cases, start = inner_cases(churn(0.28, seed), seed), replace(DEFAULTS, noise=0.0, seed=seed)
        opening = run_trial(cases, start)
        assert run_trial(cases, replace(start, num_leaves=2)).loss < opening.loss
        ratios.append(run_trial(cases, replace(start, learning_rate=0.03)).rounds / opening.rounds)
    assert min(ratios) > 1.5 and np.median(ratios) == pytest.approx(2, abs=0.4)


@every_split
@pytest.mark.parametrize("classes", [("0", "1"), ()])
@pytest.mark.parametrize("limit", [5, 500])
def test_a_trial_equals_the_librarys_early_stopping(split, classes, limit):
    cases, tuning = inner_cases(table(split, classes), 42), replace(QUICK, n_estimators=limit)
    trial = run_trial(cases, tuning)
    assert trial.curve[: trial.rounds] == pytest.approx(loss_by_round(cases, tuning), abs=1e-12)


@every_split
@pytest.mark.parametrize("classes", [("0", "1"), ()])
def test_nothing_sees_the_final_test_and_no_trial_sees_the_inner_test(split, classes):
    def results(cases):
        models = library_defaults(QUICK), replace(QUICK, n_estimators=20)
        gain = gain_over(cases, *(inner_test_losses(cases, model) for model in models))
        return run_trial(cases, QUICK).curve.tolist(), gain

    whole = table(split, classes)
    inner = inner_cases(whole, 42)
    curve, gain = results(inner)
    assert results(inner_cases(with_other_test_rows(whole), 42)) == (curve, gain)
    same_curve, other_gain = results(with_other_test_rows(inner))
    assert same_curve == curve and other_gain != gain


def test_the_interval_of_independent_rows_is_the_paired_t_tests():
    gains = np.random.default_rng(0).normal(0.1, 1, 40)
    mean, error, t = paired_gain(gains, np.arange(40))
    assert (mean - t * error, mean + t * error) == pytest.approx(
        tuple(ttest_1samp(gains, 0).confidence_interval())
    )


@pytest.mark.parametrize("split", ["groups", "time"])
def test_shared_luck_is_seldom_called_a_gain_though_it_fools_an_interval_over_rows(split):
    cases, rng = inner_cases(table(split), 42), np.random.default_rng(0)
    units = cases.units[cases.is_test]
    assert len(set(blocks_of(cases))) == (TIME_BLOCKS if split == "time" else len(set(units)))
    alarms = []
    for _ in range(400):
        luck = rng.normal(size=units.max() + 2)
        if split == "time":
            luck = luck[1:] + luck[:-1]  # it carries over to the next moment
        gains = luck[units] + rng.normal(0, 0.5, len(units))
        is_called = gain_over(cases, gains, 0 * gains).verdict != "close"
        alarms.append([is_called, ttest_1samp(gains, 0).pvalue < 0.05])
    ours, over_rows = np.mean(alarms, axis=0)
    assert ours < 0.1 and over_rows > 0.3


def test_four_groups_of_unequal_size_are_enough_for_an_honest_interval():
    rng, blocks = np.random.default_rng(0), np.repeat(range(4), [10, 20, 70, 200])
    draws = (rng.normal(size=4)[blocks] + rng.normal(size=300) for _ in range(1000))
    intervals = [paired_gain(gains, blocks) for gains in draws]
    assert np.mean([abs(mean) > t * error for mean, error, t in intervals]) < 0.05
