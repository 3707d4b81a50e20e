"""A column is left out only on evidence that it cannot help, and odd ones are pointed out."""

import numpy as np
import pandas as pd
import pytest

from ensemble_core.ensembles.standings import mean_of, standings
from ensemble_core.tables import read_table
from ensemble_core.tables.choices import Choices
from pages.lessons.your_data.example import example_file
from pages.own_table.contenders import QUICK
from tests.core.made_tables import as_target, cases_from, guessed, measures, results


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def scores(frame, *methods):
    return {n: mean_of(splits).score for n, splits in results(cases_from(frame), methods).items()}


def with_category(seed):
    """An ordinary category of 10 to 200 levels, under any name and spelling, sorted or not."""
    rng = np.random.default_rng(seed)
    n_levels, n_rows = rng.integers(10, 201), rng.choice([400, 1000, 3000])
    odds = rng.dirichlet(np.full(n_levels, rng.choice([1, 100])))
    level = rng.choice(n_levels, n_rows, p=odds)
    frame = measures(rng.normal(size=(n_rows, rng.integers(1, 6))))
    name = rng.choice(["area", "city", "store_id", "product code", "地域コード", "brand name"])
    spelling = rng.choice(["A{:02}", "{}", "kind {}x"])
    frame.insert(0, name, [spelling.format(100 + each) for each in level])
    effects = rng.normal(0, rng.choice([0.3, 1, 3]), n_levels)
    frame["y"] = as_target(rng, frame.m0 + effects[level] + rng.normal(0, 0.5, n_rows))
    return frame.sort_values(name) if rng.random() < 0.3 else frame, name


def with_cyclic_count(seed):
    rng = np.random.default_rng(seed)
    name, period = [("hr", 24), ("day", 31), ("week", 52), ("slot no", 48), ("step", 12)][seed % 5]
    count = (np.arange(rng.choice([200, 700, 2000])) + rng.integers(period)) % period
    frame = measures(rng.normal(size=(len(count), 2)))
    frame.insert(rng.integers(3), name, count + rng.integers(2))
    y = 3 * np.sin(2 * np.pi * count / period) + frame.m0 + rng.normal(size=len(count))
    return frame.assign(y=as_target(rng, y)), name


@pytest.mark.slow
@pytest.mark.parametrize("make", [with_category, with_cyclic_count])
def test_an_ordinary_category_or_a_cyclic_count_is_seldom_lost(make):
    tables = (make(seed) for seed in range(100))
    assert np.mean([name not in guessed(frame).goal.columns for frame, name in tables]) <= 0.05


def test_the_hour_of_the_day_is_no_index(rng):
    hour = np.arange(480) % 24
    frame = pd.DataFrame({"hr": hour, "y": (9 * np.sin(hour / 4) + rng.normal(size=480)).round(2)})
    assert scores(frame, "lightgbm")["lightgbm"] > 0.9


@pytest.mark.parametrize("has_others", [True, False])
def test_a_date_gives_its_weekday(rng, has_others):
    days = pd.date_range("2023-01-01", periods=400)
    frame = pd.DataFrame({"date": days, "temp": rng.normal(size=400).round(1)})
    frame = frame.iloc[:, : 1 + has_others].assign(
        y=70 * (days.day_of_week > 4) + rng.normal(0, 8, 400)
    )
    found = scores(frame, "lightgbm", "xgboost")
    assert cases_from(frame).split == "time"
    assert min(found[name] for name in ("linear", "lightgbm", "xgboost")) > 0.85


@pytest.mark.parametrize(
    ("step", "periods", "parts"),
    [("h", 200, ["hour"]), ("D", 30, ["weekday"]), ("MS", 60, ["month"]), ("7D", 40, ["day"])],
)
def test_a_date_gives_only_the_parts_that_come_round_again(rng, step, periods, parts):
    when = pd.date_range("2020-01-01", periods=periods, freq=step)
    cases = cases_from(pd.DataFrame({"when": when, "y": rng.normal(size=periods)}))
    assert list(cases.features) == ["when", *(f"when ({part})" for part in parts)]


@pytest.mark.parametrize(("name", "spelling"), [("area", "A{}"), ("shop_id", "{}")])
def test_every_method_uses_a_category_of_many_levels(rng, name, spelling):
    level, size = rng.integers(0, 47, 900), rng.normal(size=900).round(2)
    y = (2 * rng.normal(size=47)[level] + size + rng.normal(0, 0.5, 900)).round(2)
    frame = pd.DataFrame({name: [spelling.format(n) for n in level], "size": size, "y": y})
    found = scores(frame, "lightgbm", "xgboost", "forest")
    assert not guessed(frame).evidence
    assert min(found[method] for method in ("linear", "lightgbm", "xgboost", "forest")) > 0.85


def test_a_category_that_says_nothing_does_not_look_useful(rng):
    frame = pd.DataFrame({"area": [f"A{n}" for n in rng.integers(0, 150, 500)]})
    found = results(cases_from(frame.assign(y=rng.normal(size=500))), ["forest", "lightgbm"])
    assert standings(found).verdict == "nothing"


def test_a_name_alone_is_no_evidence(rng):
    firm = rng.choice(["yes", "no", ""], 154, p=[0.45, 0.45, 0.1])
    frame = measures(rng.normal(size=(154, 2))).assign(**{"LIVER FIRM": firm})
    frame = frame.assign(notes=rng.choice(["new", "old"], 154), user=rng.integers(0, 30, 154))
    choices = guessed(frame.assign(y=np.where(firm == "yes", 3, 0) + rng.normal(size=154)))
    assert not choices.evidence and list(choices.goal.columns) == list(frame)


def test_shops_that_are_seen_on_each_day_are_a_feature_of_later_days(rng):
    shop, day = np.tile(range(12), 60), np.repeat(pd.date_range("2024", periods=60), 12)
    frame = pd.DataFrame({"date": day, "store": [f"S{n}" for n in shop]})
    choices = guessed(frame.assign(y=3 * rng.normal(size=12)[shop] + rng.normal(size=720)))
    assert choices.split.kind == "time" and "store" in choices.goal.columns


@pytest.mark.parametrize(("column", "factor"), [("height", 100), ("height", 0.01), ("y", 10)])
def test_a_wild_value_is_named_with_its_row(rng, column, factor):
    height = rng.normal(170, 7, 150).round(1)
    frame = pd.DataFrame({"height": height, "y": (height - 100 + rng.normal(0, 5, 150)).round(1)})
    assert not guessed(frame).warnings
    frame.loc[40, column] *= factor
    ((code, values),) = guessed(frame).warnings
    assert (code, values["column"], values["row"]) == ("wild_value", column, 42)


def test_a_long_tail_is_seldom_called_wild():
    draws = (np.random.default_rng(seed).lognormal(size=(300, 2)) for seed in range(40))
    assert np.mean([bool(guessed(measures(each)).warnings) for each in draws]) <= 0.1


def test_flags_that_spell_the_class_are_named(rng):
    kind = pd.Series(rng.choice([*"abcd"], 200))
    frame = measures(rng.normal(size=(200, 2))).assign(other=rng.integers(0, 2, 200))
    frame = frame.join(pd.get_dummies(kind, prefix="is", dtype=int))
    ((code, values),) = guessed(frame.assign(y=kind)).warnings
    assert (code, values["columns"]) == ("spell_the_class", "is_a, is_b, is_c, is_d")
    assert not guessed(frame.assign(y=kind.mask(rng.random(200) < 0.2, "a"))).warnings


def test_a_date_that_only_one_class_has_is_named(rng):
    has_left = rng.random(200) < 0.4
    left_on = pd.Series(pd.date_range("2024", periods=200)).where(has_left)
    frame = measures(rng.normal(size=(200, 2))).assign(left_on=left_on, y=has_left.astype(int))
    assert [each.values["columns"] for each in guessed(frame).warnings] == ["left_on"]


def test_an_ensemble_wins_on_the_example():
    file = example_file("Title", ["ID", *"abcde", "Sales"], ["x", "y", "z"])
    ranking = standings(results(Choices.guessed(read_table(file, "a.csv")).outcome[0], QUICK))
    assert {"linear", "tree"}.isdisjoint([ranking.leader, *ranking.close])


def test_a_time_on_the_rows_own_day_adds_only_its_hour(rng):
    day = pd.date_range("2024", periods=100)
    peak = day + pd.to_timedelta(rng.integers(0, 24, 100), "h")
    cases = cases_from(pd.DataFrame({"day": day, "peak": peak, "y": rng.normal(size=100)}))
    assert [name for name in cases.features if name.startswith("peak ")] == ["peak (hour)"]
