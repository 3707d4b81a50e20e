from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import balanced_accuracy_score

from ensemble_core.datasets import circles
from ensemble_core.experiments import compare
from ensemble_core.experiments.compare import DEFAULTS, Scored
from ensemble_core.problems import Question, encoded, fold_rows, own_dataset, pose, problem_of
from ensemble_core.tables import TableError, read_table


def shops(n_rows=120, seed=0):
    rng = np.random.default_rng(seed)
    size, town = rng.normal(size=n_rows), rng.choice(["a", "b", "c"], n_rows)
    sales = 3 * size + (town == "a") + rng.normal(0, 0.3, n_rows)
    return pd.DataFrame({"size": size, "luck": rng.normal(size=n_rows), "town": town, "y": sales})


def posed(frame, task="number", **options):
    table = read_table(frame.to_csv(index=False).encode(), "t.csv")
    return pose(table, Question("y", task, tuple(frame.columns[:-1]), **options))


def results(problem, names, settings=DEFAULTS):
    entries = {name: compare.entry(name, settings, len(problem.class_names)) for name in names}
    return {name: compare.cross_validation(problem, *entry) for name, entry in entries.items()}


def test_duplicates_share_a_fold_and_no_fold_holds_a_test_row():
    problem = posed(pd.concat([shops(40)] * 3))
    size = problem.features["size"]
    scored = []
    for fold in range(5):
        train, test = fold_rows(problem, fold, seed=1)
        assert not set(size[train]) & set(size[test])
        assert not set(size[[*train, *test]]) & set(size[problem.is_test])
        scored += list(test)
    assert sorted(scored) == list(np.flatnonzero(~problem.is_test))


def test_natural_repeats_are_not_duplicates():
    bits = np.random.default_rng(0).integers(0, 2, (100, 2))
    problem = posed(
        pd.DataFrame({"a": bits[:, 0], "b": bits[:, 1], "y": bits.sum(1) % 2}), "classes"
    )
    assert compare.mean_of(results(problem, ["tree"])["tree"]).score == 1


def test_medians_and_categories_come_from_the_training_rows_alone():
    frame = shops(30).assign(
        size=[1.0] * 10 + [1000.0] * 19 + [np.nan], town=["a", "b"] * 5 + ["z"] * 20
    )
    data, _ = encoded(posed(frame), np.arange(10), np.arange(10, 30))
    assert data.test.X[-1, 0] == 1
    assert not any("z" in name.split(" = ")[1:] for name in data.columns)


@pytest.mark.parametrize("task", ["number", "classes"])
def test_a_shuffled_target_gives_no_method_a_win(task):
    frame = shops(80)
    y = np.random.default_rng(0).permutation(frame.y if task == "number" else frame.y > 0)
    names = [*compare.BASELINES, *compare.CONTENDERS]
    found = results(posed(frame.assign(y=y), task), names, replace(DEFAULTS, n_estimators=7))
    assert compare.standings(found).verdict == "nothing"


def test_a_real_difference_is_called():
    ranking = compare.standings(results(problem_of(circles()), ["trivial", "linear", "lightgbm"]))
    assert (ranking.leader, ranking.verdict) == ("lightgbm", "clear")


def test_lightgbm_learns_from_47_rows():
    found = results(posed(shops(47)), ["trivial", "lightgbm"])
    assert compare.standings(found).beat_trivial == ["lightgbm"]


def test_the_interval_is_students_widened_for_shared_rows():
    a, b = np.random.default_rng(0).normal(size=(2, 10))
    ours = compare.paired_difference(*([Scored(x, 0, 0, 0) for x in each] for each in (a, b)))
    low, high = ttest_rel(a, b).confidence_interval()
    assert ours.high - ours.low == pytest.approx((high - low) * np.sqrt(1 + 10 / 4))


def test_unbalanced_classes_are_scored_by_balanced_accuracy():
    frame = shops()
    problem = posed(frame.assign(y=frame.y > 2.5), "classes")
    data = own_dataset(problem, 0.0, 0)
    predicted = (data.test.X[:, 0] > 0).astype(int)
    expected = balanced_accuracy_score(data.test.y, predicted)
    assert compare.score_of(problem, data, predicted) == pytest.approx(expected)


def test_importance_follows_the_tables_own_columns():
    problem = posed(shops(200))
    size, luck, town = compare.column_importances(problem, *compare.entry("linear", DEFAULTS, 0), 0)
    assert size > town > abs(luck)


def test_a_large_table_is_sampled_and_says_so():
    problem = posed(shops(6000))
    assert (len(problem.y), problem.remarks[0].code) == (5000, "sampled")
    assert len(own_dataset(problem, 0.0, 0).train.y) == 1500


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (shops(1), "too_few_rows"),
        (shops().assign(y="x"), "one_class"),
        (shops().assign(y=np.nan), "target_missing"),
        (shops().assign(y=["x", "z"] * 59 + ["rare"] * 2), "small_class"),
        (shops().assign(y=["x"] * 118 + ["rare"] * 2), "small_class_only"),
        (shops(), "too_many_classes"),
    ],
)
def test_a_question_that_cannot_be_answered_names_the_cause(frame, code):
    with pytest.raises(TableError) as refusal:
        posed(frame, "classes")
    assert refusal.value.code == code
