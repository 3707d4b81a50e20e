"""Rows that are not independent are found, and split as the model will be used."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ensemble_core.data.encoding import lesson_dataset
from ensemble_core.data.folds import folds_of
from ensemble_core.ensembles.standings import standings
from ensemble_core.tables.dependence import Split
from pages.own_table.contenders import DEFAULTS, honest_and_random_scores
from tests.core.made_tables import (
    GROUP_SIGNS,
    TIME_SIGNS,
    cases_from,
    drifting,
    grouped,
    guessed,
    independent,
    results,
)


def has_winner(frame):
    found = results(cases_from(frame), ["tree", "lightgbm"], replace(DEFAULTS, n_estimators=20))
    return standings(found).verdict != "nothing"


@pytest.mark.slow
def test_independent_rows_seldom_get_the_question_sorted_or_not():
    assert np.mean([bool(guessed(independent(seed)).evidence) for seed in range(100)]) <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("make", [grouped, drifting])
def test_with_no_real_signal_a_winner_is_seldom_declared(make):
    assert np.mean([has_winner(make(seed)) for seed in range(35)]) <= 0.10


@pytest.mark.parametrize("make", [grouped, drifting])
def test_a_real_signal_is_still_found(make):
    assert np.mean([has_winner(make(seed, effect=3.0)) for seed in range(10)]) >= 0.7


@pytest.mark.parametrize(
    ("make", "sign"), [(grouped, s) for s in GROUP_SIGNS] + [(drifting, s) for s in TIME_SIGNS]
)
def test_each_kind_of_evidence_calls_for_its_split(make, sign):
    kinds = [guessed(make(seed, sign)).split.kind for seed in range(5)]
    assert kinds.count("groups" if make is grouped else "time") >= (4 if "order" in sign else 5)


def visits(n_people, n_visits):
    rng, who = np.random.default_rng(0), np.repeat(np.arange(n_people), n_visits)
    usual = rng.normal(size=(n_people, 2))
    measured = (usual[who] + rng.normal(0, 0.01, (len(who), 2))).round(4)
    frame = pd.DataFrame({"patient_id": 100 + who, "who": who + 0.5, "a": measured[:, 0]})
    return frame.assign(y=measured[:, 1]).sample(frac=1, random_state=0)


@pytest.mark.parametrize(("n_people", "n_visits"), [(4, 30), (30, 6), (2000, 4), (12, 600)])
def test_no_person_is_on_both_sides_of_any_split(n_people, n_visits):
    cases = cases_from(visits(n_people, n_visits))
    who, data = cases.features.who, lesson_dataset(cases, 0.0, 0)
    assert list(cases.features) == ["who", "a"]
    for train, test in [*folds_of(cases, 3), cases.final_fold]:
        assert len(test) and not set(who[train]) & set(who[test])
    assert not set(data.train.X[:, 0]) & {*data.test.X[:, 0], *who[cases.is_test]}
    if n_visits == 600:
        assert who.nunique() == n_people, "a few large groups are thinned"
    else:
        assert set(who.value_counts()) == {n_visits}, "small groups stay whole"


@pytest.mark.parametrize(("n_days", "n_shops"), [(5, 20), (100, 1), (3000, 3)])
def test_no_model_learns_from_the_day_that_it_is_scored_on_or_later(n_days, n_shops):
    rng, day = np.random.default_rng(0), np.repeat(np.arange(n_days), n_shops)
    frame = pd.DataFrame(
        {"date": pd.Timestamp("2020") + pd.to_timedelta(day, "D"), "at": day + 0.5}
    )
    frame = frame.assign(a=rng.normal(size=len(day)), y=rng.normal(size=len(day)))
    cases = cases_from(frame.sample(frac=1, random_state=0))
    at, data = cases.features["at"], lesson_dataset(cases, 0.0, 0)
    place = data.columns.index("at")
    for train, test in [*folds_of(cases, 3), cases.final_fold]:
        assert at[train].max() < at[test].min()
    assert data.train.X[:, place].max() < data.test.X[:, place].min() < at[cases.is_test].min()


def test_a_panel_offers_new_regions_first_and_then_later_years():
    rng, region = np.random.default_rng(0), np.repeat(np.arange(20), 8)
    usual = rng.normal(size=(20, 4))[region] + rng.normal(0, 0.03, (160, 4))
    frame = pd.DataFrame(usual.round(3), columns=["people", "shops", "schools", "y"])
    names = {"年度": np.tile(range(2014, 2022), 20), "地域コード": [f"R{r:02}" for r in region]}
    choices = guessed(frame.assign(**names, area=[f"県{chr(0x30A2 + r)}" for r in region]))
    assert choices.evidence == [Split("groups", "地域コード"), Split("time", "年度")]
    assert not {"地域コード", "area"} & set(choices.goal.columns)
    honest, random = honest_and_random_scores(choices.outcome[0])
    assert honest < 0.2 < 0.8 < random
    assert (
        honest_and_random_scores(replace(choices, chosen_split=choices.evidence[1]).outcome[0])[0]
        > 0.8
    )


def test_a_date_of_birth_is_no_evidence():
    frame = independent(0)
    assert not guessed(frame.assign(birth_date=pd.date_range("1980", periods=len(frame)))).evidence


def test_animals_that_are_weighed_as_they_grow_are_groups_under_any_name():
    rng, chick, days = np.random.default_rng(0), np.repeat(range(1, 31), 8), np.tile(range(8), 30)
    weight = 40 + days * rng.normal(20, 5, 31)[chick] + rng.normal(0, 3, 240)
    choices = guessed(pd.DataFrame({"days": days, "chick": chick, "y": weight.round()}))
    assert (choices.split, choices.goal.columns) == (Split("groups", "chick"), ("days",))


def test_a_lone_series_is_split_in_time():
    y = np.random.default_rng(0).normal(size=144).cumsum().round(2)
    by_number = guessed(pd.DataFrame({"time": (1990 + np.arange(144) / 12).round(3), "y": y}))
    by_date = guessed(pd.DataFrame({"when": pd.date_range("2020", periods=144), "y": y}))
    for choices in (by_number, replace(by_date, usage={"when": True})):
        assert choices.outcome[0].split == "time"


def test_an_identifier_is_not_taken_for_the_target():
    frame = grouped(0, "number")
    assert guessed(frame.rename(columns={"y": "score"}).iloc[:, [1, 2, -1, 0]]).target == "score"
