import html
import re
from types import SimpleNamespace

import numpy as np
import pytest

from ensemble_core.data.datasets import SOURCES, built_in, split
from ensemble_core.data.encoding import cases_of
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.terms import Condition, Rule
from pages.own_table.contenders import short_rules
from pages.ui.rule_words import RuleWords
from pages.ui.text import Text
from tests.app.visiting import computed_during, figures, visit, words

NAME = "![a](b) *島* = $x$"


def test_lambda_the_budget_the_node_and_the_row_cause_no_fit():
    visit("rules")
    moves = {"reg_lambda": 0.05, "budget": 20, "node": 5, "row": 9}
    assert computed_during(lambda: visit("rules", **moves)) == []


def listed_terms(app):
    return next(part.proto.body for part in app.get("html") if "<table" in part.proto.body)


@pytest.mark.parametrize("data", ["xor", "sales", "breast_cancer"])
def test_the_table_lists_the_terms_within_the_budget(data):
    app = visit("rules", data=data, budget=7, n_estimators=11)
    assert 0 < listed_terms(app).count("<tr>") - 1 == int(figures(app)["Terms kept"]) <= 7


def test_the_table_says_which_class_a_plus_favours():
    said = visit("rules", data="breast_cancer", n_estimators=5).text[0].value
    assert said == "A plus favours “Benign”, and a minus favours “Malignant”."
    assert not any("plus" in part.value for part in visit("rules", data="sales").text)


def test_nothing_claims_that_most_terms_are_dropped_when_few_are():
    app = visit("rules", n_estimators=1)
    assert 2 * int(figures(app)["Terms kept"]) > int(figures(app)["Candidate terms"])
    assert "most of them" not in words(app)


def test_each_way_of_setting_lambda_is_explained():
    assert "chosen for you.**" in words(visit("rules"))
    assert "λ was raised" in words(visit("rules", reg_lambda=0.01, budget=2))
    silent = words(visit("rules", reg_lambda=1))
    assert "comes from your slider" in silent and "No term is left" in silent


def test_no_advice_asks_for_more_than_the_largest_budget():
    shown = words(visit("rules", data="diabetes", reg_lambda=0.01, budget=50))
    assert "λ was raised" in shown and "aise the budget" not in shown


def test_a_real_table_cannot_win_the_challenge():
    assert "Choose a generated table" in words(visit("rules", data="diabetes", budget=5))


def test_the_hint_says_whether_the_list_or_the_table_must_change():
    assert "Which other table" in words(visit("rules", budget=5))
    assert "can win here" in words(visit("rules", data="sales", budget=1))


def number(written):
    return float(written.replace("−", "-"))


def by_hand(printed, row):
    """Work a printed list of (weight, sentence) for a row of values by name."""
    (start, _), *terms = printed
    total = number(start)
    for weight, sentence in terms:
        if line := re.fullmatch(r"Line: times \((.+) minus (\S+)\), .* (\S+) and (\S+)", sentence):
            mean, low, high = map(number, line.groups()[1:])
            total += number(weight) * (min(max(row[line[1]], low), high) - mean)
            continue
        clauses = r"(.+?) is (?:above (\S+?))?(?: but )?(?:at most (\S+?))?(?:, and |$)"
        total += number(weight) * all(
            number(low or "-inf") < row[name] <= number(high or "inf")
            for name, low, high in re.findall(clauses, sentence)
        )
    return total


@pytest.mark.parametrize(
    "link", [{"data": "diabetes", "row": 7}, {"data": "friedman", "budget": 30}, {"data": "wine"}]
)
def test_the_printed_table_and_the_printed_row_add_up_to_the_prediction(link):
    app = visit("rules", **link)
    cells = re.findall(r"<td>(.*?)</td>", html.unescape(listed_terms(app)))
    facts = (fact.split(" = ") for fact in app.text[-1].value.splitlines()[0].split(" / "))
    total = by_hand(zip(cells[1::5], cells[2::5], strict=True), {k: number(v) for k, v in facts})
    shown = re.search(r"&\\approx (\S+)", words(app))[1]
    assert f"{total:.{len(shown.partition('.')[2])}f}" == shown


def test_the_comparisons_list_adds_up_on_every_row():
    app = visit("compare", data="diabetes", methods="forest", run=1)
    listing = next(part.value for part in app.text if "To start with" in part.value)
    printed = [line.split("　") for line in listing.splitlines()]
    data, model, *_ = short_rules(cases_of(built_in("diabetes", 0.0, 42)), 1, 0.0, 42)
    labels = Text("en").passages
    names = [labels.get(f"column.{column}", column) for column in data.columns]
    totals = [by_hand(printed, dict(zip(names, x, strict=True))) for x in data.test.X]
    np.testing.assert_allclose(totals, model.score(data.test.X))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "Age is above −1.5 but at most 40, and “island = Dream” is false"),
        ("ja", "「Age」が −1.5 より大きく 40 以下で、かつ「island = Dream」に当てはまらない"),
    ],
)
def test_a_range_and_a_yes_no_column_read_as_words(language, expected):
    rule = Rule((Condition(0, False, 40.0), Condition(1, False, 0.5), Condition(0, True, -1.5)))
    speaker = RuleWords(Text(language, "rules"), ["Age", "island = Dream"], [1])
    assert speaker.sentence(rule) == expected


def visit_own(monkeypatch, seed, X, y, n_classes):
    own = SimpleNamespace(load=lambda *_: split("own", (NAME,), n_classes, Rows(X, y), seed))
    own.n_classes, own.usual_noise = n_classes, 0.0
    monkeypatch.setitem(SOURCES, "customers", own)
    return visit("rules", seed=seed)  # a seed for each table, since the cache goes by name


@pytest.mark.parametrize("n_classes", [0, 2])
def test_a_learners_column_name_is_shown_only_literally(monkeypatch, n_classes):
    y = np.arange(44) % 2
    app = visit_own(monkeypatch, 820 + n_classes, y[:, None] * 1.0, y, n_classes)
    assert f"“{NAME}” is true" in app.text[-2].value
    assert f"<td>“{html.escape(NAME, quote=False)}” is true</td>" in listed_terms(app)
    assert "島" not in words(app)


def test_a_table_that_cannot_be_split_says_so(monkeypatch):
    app = visit_own(monkeypatch, 825, np.ones((44, 1)), np.arange(44.0), 0)
    assert "no rule to read" in words(app)
