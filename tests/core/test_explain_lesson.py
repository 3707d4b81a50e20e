from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ensemble_core.algorithms.thresholds import confusion, found_in_top, rates
from ensemble_core.data.churn import churn, subscribers
from ensemble_core.data.dependent import split_cases
from ensemble_core.data.encoding import encoded
from pages.lessons.explain import experiment as explain

SEEDS = range(6)


def explained(cases, **settings):
    chosen = replace(explain.DEFAULTS, noise=0.0, **settings)
    return explain.explained(cases, explain.tuning_for(cases, chosen))


@pytest.fixture(scope="module")
def samples():
    tables = [churn(0.28, seed) for seed in SEEDS]
    return [(cases, explained(cases, seed=seed)) for seed, cases in enumerate(tables)]


def test_the_receipt_sums_to_the_librarys_raw_score(samples):
    for _, found in samples:
        assert found.receipts.sum(axis=1) == pytest.approx(found.scores, abs=1e-9)
        assert np.isin(expit(found.scores), found.out_of_fold.p).all()


def test_twins_share_the_credit_that_one_alone_would_get(samples):
    ratios = []
    for seed, (cases, found) in enumerate(samples):
        _, fee, bill, *_ = found.importances["contribution"]
        single = replace(cases, features=cases.features.drop(columns="last_bill"))
        alone = explained(single, seed=seed).importances["contribution"][1]
        assert bill > 0.03 and fee < alone
        ratios.append((fee + bill) / alone)
    assert np.mean(ratios) == pytest.approx(1, abs=0.25)


def test_on_a_rare_class_the_threshold_moves_the_result_more_than_the_method(samples):
    methods = (
        make_pipeline(StandardScaler(), LogisticRegression()),
        RandomForestClassifier(30, min_samples_leaf=10, random_state=0),
    )
    for seed, (cases, found) in enumerate(samples):
        scored = found.out_of_fold
        folds = [encoded(cases, fold)[0] for fold in explain.scored_folds(cases, seed)]
        chances = [scored.p] + [
            np.concatenate([m.fit(*data.train).predict_proba(data.test.X)[:, 1] for data in folds])
            for m in methods
        ]
        half, share = (
            np.array([balanced_accuracy_score(scored.actual, p >= at) for p in chances])
            for at in (0.5, scored.share)
        )
        assert (share - half).min() > 2 * max(np.ptp(half), np.ptp(share))
        shown = explain.by_method_and_threshold(scored, explain.logistic_chances(cases, seed))
        assert shown == pytest.approx(np.c_[half, share][:2], abs=1e-3)


def test_the_effect_curves_have_the_true_shape(samples):
    for _, found in samples:
        for column in (0, 3):  # a number and a category
            mean = found.effects[column].curves.mean(axis=0)
            assert np.corrcoef(mean, explain.true_curve(found, column))[0, 1] > 0.85
        assert found.effects[5].blank > found.effects[5].curves.mean()


def test_gain_credits_idle_columns_more_than_permutation_does(samples):
    idle = {
        measure: np.mean([found.importances[measure][6:].sum() for _, found in samples])
        for measure in ("gain", "permutation")
    }
    assert idle["gain"] > 2 * idle["permutation"]


@pytest.mark.parametrize("split", ["random", "groups", "time"])
@pytest.mark.parametrize("classes", [("0", "1"), ()])
def test_the_final_tests_rows_change_nothing(split, classes):
    features, y = subscribers(600, 0.28, 0)
    y = y if classes else y + features["fee"].to_numpy()
    cases = split_cases("made", features, y, classes, split, np.arange(600) // 5)
    other = features.copy()
    other.loc[cases.is_test] = subscribers(600, 0.28, 1)[0].assign(region="new", fee=1e6)
    changed = replace(cases, features=other, y=np.where(cases.is_test, 1 - y, y))
    first, second = (vars(explained(each, n_estimators=20)) for each in (cases, changed))
    assert not cases.is_test[first["rows"].index].any()
    pd.testing.assert_frame_equal(first.pop("rows"), second.pop("rows"))
    scored = (getattr(each.pop("out_of_fold"), "__dict__", None) for each in (first, second))
    np.testing.assert_equal(*scored)
    np.testing.assert_equal(first, second)


def test_the_rarer_class_is_found_without_the_final_tests_rows():
    features, _ = subscribers(100, 0.28, 0)
    y = np.repeat([0, 1, 0], [35, 45, 20])
    cases = split_cases("made", features, y, ("0", "1"), "time", np.arange(100))
    assert explain.rarest_class(cases) == 0


def test_weighted_counts_equal_scikit_learns():
    rng = np.random.default_rng(0)
    p, weights = rng.random(200).round(1), rng.integers(1, 5, 200)
    actual = rng.random(200) < p
    counts = confusion(p, actual, 0.3, weights)
    assert (
        list(counts) == list(confusion_matrix(actual, p >= 0.3, sample_weight=weights).flat)[::-1]
    )
    expected = balanced_accuracy_score(actual, p >= 0.3, sample_weight=weights)
    assert rates(counts)["balanced_accuracy"] == pytest.approx(expected)


def test_a_sorted_table_gains_nothing_from_ties_in_the_top_n():
    assert found_in_top(np.full(100, 0.2), np.arange(100) < 20, 20, np.ones(100)) == 4
