from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ensemble_core.data.datasets import built_in
from ensemble_core.data.encoding import cases_of, encoded, lesson_dataset
from ensemble_core.data.folds import Fold, folds_of
from ensemble_core.ensembles.standings import Scored, interval, mean_of, standings
from ensemble_core.methods import METHODS
from pages.own_table import contenders as compare
from pages.own_table.contenders import DEFAULTS
from tests.core.made_tables import cases_from, guessed, results

FEW_TREES = replace(DEFAULTS, n_estimators=7)


def shops(n_rows=120, seed=0):
    rng = np.random.default_rng(seed)
    size, town = rng.normal(size=n_rows), rng.choice(["a", "b", "c"], n_rows)
    sales = 3 * size + (town == "a") + rng.normal(0, 0.3, n_rows)
    return pd.DataFrame({"size": size, "luck": rng.normal(size=n_rows), "town": town, "y": sales})


def test_duplicates_share_a_fold_and_no_fold_holds_a_test_row():
    cases = cases_from(pd.concat([shops(40)] * 3))
    size, folds = cases.features["size"], folds_of(cases, seed=1)
    for train, test in folds:
        assert not set(size[train]) & set(size[test])
        assert not set(size[[*train, *test]]) & set(size[cases.is_test])
    scored = np.concatenate([fold.test for fold in folds[:5]])
    assert sorted(scored) == list(np.flatnonzero(~cases.is_test))


def test_natural_repeats_are_not_duplicates():
    bits = np.random.default_rng(0).integers(0, 2, (100, 2))
    cases = cases_from(pd.DataFrame({"a": bits[:, 0], "b": bits[:, 1], "y": bits.sum(1) % 2}))
    assert mean_of(results(cases, ["tree"])["tree"]).score == 1


def test_medians_and_categories_come_from_the_training_rows_alone():
    frame = shops(30).assign(
        size=[1.0] * 10 + [1000.0] * 19 + [np.nan], town=["a", "b"] * 5 + ["z"] * 20
    )
    data, _ = encoded(cases_from(frame), Fold(np.arange(10), np.arange(10, 30)))
    assert data.test.X[-1, 0] == 1
    assert not any("z" in name.split(" = ")[1:] for name in data.columns)


@pytest.mark.parametrize("task", ["number", "classes"])
def test_a_shuffled_target_gives_no_method_a_win(task):
    frame = shops(80)
    y = np.random.default_rng(0).permutation(frame.y if task == "number" else frame.y > 0)
    found = results(cases_from(frame.assign(y=y)), compare.CONTENDERS, FEW_TREES)
    assert standings(found).verdict == "nothing"


def test_a_real_difference_is_called():
    ranking = standings(results(cases_of(built_in("circles")), ["lightgbm"]))
    assert (ranking.leader, ranking.verdict) == ("lightgbm", "clear")


def test_lightgbm_learns_from_47_rows():
    assert "lightgbm" in standings(results(cases_from(shops(47)), ["lightgbm"])).beat_naive


def test_the_interval_is_students_widened_for_shared_rows():
    a, b = np.random.default_rng(0).normal(size=(2, 10))
    ours, (low, high) = interval(a - b, 1 / 4, 0.025), ttest_rel(a, b).confidence_interval()
    assert ours.high - ours.low == pytest.approx((high - low) * np.sqrt(1 + 10 / 4))


@pytest.mark.parametrize(("n_folds", "overlap"), [(10, 0.25), (8, 0.15)], ids=["dealt", "forward"])
def test_of_13_equal_methods_one_is_seldom_marked_clearly_behind(n_folds, overlap):
    """A method's luck with this table is shared by its folds, as Nadeau and Bengio assume."""
    rng, marked = np.random.default_rng(0), []
    for _ in range(400):
        luck = rng.normal(0, np.sqrt(overlap), (13, 1)) + rng.normal(size=(13, n_folds))
        found = {
            str(method): [Scored(score, 0, 0, 0, overlap=overlap) for score in 0.8 + 0.02 * scores]
            for method, scores in enumerate(luck)
        }
        marked.append(len(standings(found).close) < 12)
    assert np.mean(marked) <= 0.10


def rare(n_rows, share):
    rng = np.random.default_rng(0)
    y = (rng.random(n_rows) < share).astype(int)
    return pd.DataFrame({"a": rng.normal(y * 1.2), "b": rng.normal(size=n_rows), "y": y}).round(3)


def test_a_rare_class_is_thresholded_inside_the_folds_as_class_weights_would_do():
    cases = cases_from(rare(1500, 0.05))
    X, y, theirs = cases.features.to_numpy(), cases.y, []
    for train, test in folds_of(cases, DEFAULTS.seed):
        model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
        chances = model.fit(X[train], y[train]).predict_proba(X[test])[:, 1]
        theirs += [
            (balanced_accuracy_score(y[test], chances > 0.5), roc_auc_score(y[test], chances))
        ]
    found = results(cases, compare.CONTENDERS, FEW_TREES)
    linear = mean_of(found["linear"])
    assert (linear.score, linear.auc) == pytest.approx(np.mean(theirs, axis=0), abs=0.015)
    assert "linear" in standings(found).beat_naive
    assert mean_of(found.pop("trivial")).score == 0.5
    assert min(mean_of(splits).score for splits in found.values()) > 0.52


@pytest.mark.parametrize("data", [built_in("circles"), built_in("wine")], ids=["two", "three"])
@pytest.mark.parametrize("name", [name for name in METHODS if name != "voting"])
def test_the_most_probable_class_is_the_predicted_one(name, data):
    fit, settings = compare.entry(name, FEW_TREES, data.n_classes)
    model = fit(data, settings)
    chances, predicted = (
        model.probabilities(data.test.X),
        model.staged(data.test.X, [model.n_rounds]),
    )
    assert chances[np.arange(len(chances)), predicted[0]] == pytest.approx(chances.max(axis=1))


def test_a_sample_keeps_a_rare_class_and_still_reports_the_tables_accuracy():
    frame = rare(25_000, 0.0017)
    cases = cases_from(frame)
    assert (len(cases.y), cases.y.sum()) == (5000, frame.y.sum())
    assert np.average(cases.y, weights=cases.weights) == pytest.approx(frame.y.mean())
    data = lesson_dataset(cases, 0.0, 0)
    assert len(data.train.y) == 1500
    assert data.train.y.sum() + data.test.y.sum() == cases.y[~cases.is_test].sum()


def test_no_score_depends_on_the_targets_units():
    cases = cases_from(shops(60))
    usual, *others = (
        results(replace(cases, y=(cases.y + shift) * scale), compare.CONTENDERS, FEW_TREES)
        for scale, shift in ((1, 0), (1e-9, 0), (1e9, 1e4))
    )
    for other in others:
        for name in usual:
            assert mean_of(other[name]).score == pytest.approx(
                mean_of(usual[name]).score, abs=0.005
            )


def test_xgboost_learns_a_tiny_target_in_the_playground_too():
    data, method = built_in("sales"), METHODS["xgboost"]
    tiny = replace(data, train=data.train._replace(y=data.train.y * 1e-8))
    usual, small = (
        method.fit(each, method.for_numbers).staged(data.test.X, [120])[0] for each in (data, tiny)
    )
    assert small * 1e8 == pytest.approx(usual, rel=0.02)


def test_importance_follows_the_tables_own_columns():
    cases = cases_from(shops(200))
    recipe = compare.recipe_for("linear", DEFAULTS, 0, None, None)
    size, luck, town = compare.diagnose(cases, recipe, folds_of(cases, 0), 0).importances
    assert size > town > abs(luck)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (shops(1), "too_few_rows"),
        (shops().assign(y="x"), "one_class"),
        (shops().assign(y=np.nan), "target_missing"),
        (shops().assign(y=["x", "z"] * 59 + ["rare"] * 2), "small_class"),
        (shops().assign(y=["x"] * 118 + ["rare"] * 2), "small_class_only"),
        (shops(), "too_many_classes"),
        (shops().assign(patient=np.arange(120) // 12, y=["x"] * 96 + ["z"] * 24), "few_groups"),
        (
            shops().assign(day=pd.date_range("2024", periods=120), y=["x"] * 100 + ["z"] * 20),
            "cannot_split",
        ),
    ],
)
def test_a_goal_that_cannot_be_served_names_the_cause(frame, code):
    cases, (error,) = replace(guessed(frame), task="classes").outcome
    assert (cases, error.code) == (None, code)


def test_the_caps_count_a_categorys_columns_and_keep_the_one_that_matters():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.choice([*"abcdefghijklmnopqrst"], (2000, 30))).add_prefix("c")
    cases = cases_from(frame.assign(y=5 * (frame.c29 == "t") + rng.normal(size=2000)))
    assert len(cases.y) == 500_000 // (30 * 20)
    columns = lesson_dataset(cases, 0.0, 0).columns
    assert len(columns) == 100 and "c29 = t" in columns


def test_many_classes_get_fewer_rows_and_columns_and_keep_the_one_that_matters():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(2000, 30))).add_prefix("c")
    labels = pd.qcut(frame.c29, 20, labels=[*"abcdefghijklmnopqrst"])
    data = lesson_dataset(cases_from(frame.assign(y=labels)), 0.0, 0)
    assert data.train.X.shape == (500, 10) and "c29" in data.columns
