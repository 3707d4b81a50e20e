import importlib

import pytest

from ensemble_core.data.datasets import SOURCES
from ensemble_core.methods import METHODS
from tests.app.test_course import ends, result
from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    live_sliders,
    play,
    rerun,
    script_output,
    visit,
    words,
)

REFERENCE = {
    "tree": "0.900",
    "voting": "0.927",
    "bagging": "0.933",
    "pasting": "0.920",
    "forest": "0.940",
    "adaboost": "0.913",
    "gbdt": "0.947",
    "xgboost": "0.927",
    "lightgbm": "0.933",
    "stacking": "0.940",
}


@pytest.mark.parametrize("method", REFERENCE)
def test_reference_accuracy(method):
    app = visit("home", method=method, data="customers")
    assert figures(app)["Test accuracy"] == REFERENCE[method]


def test_other_reference_figures():
    assert figures(visit("home", method="voting", vote="soft"))["Test accuracy"] == "0.900"
    assert figures(visit("home", method="gbdt", data="sales"))["Test RMSE"] == "38.48"
    assert figures(visit("home", method="tree", data="sales"))["Test RMSE"] == "49.29"


@pytest.mark.parametrize("data", SOURCES)
@pytest.mark.parametrize("method", METHODS)
def test_every_pairing_gives_a_score(method, data):
    app = visit("home", "ja", method=method, data=data, n_estimators=11)
    assert app.metric[0].label.startswith("テスト")


@pytest.mark.parametrize("data", ["customers", "sales"])
@pytest.mark.parametrize("method", METHODS)
def test_each_live_slider_reaches_each_method(method, data):
    base = {"method": method, "data": data, "n_estimators": 20}
    limits = {name: ends(s) for name, s in live_sliders(visit("home", **base)).items()}
    limits |= {"n_estimators": ["1", "20"]} if "n_estimators" in limits else {}
    for name, pair in limits.items():
        low, high = (result(visit("home", **base | {name: end})) for end in pair)
        assert low != high, name
    for side in (0, 1):
        assert visit("home", **base | {name: pair[side] for name, pair in limits.items()}).metric


@pytest.mark.parametrize(("method", "data"), list(zip(METHODS, [*SOURCES] * 2, strict=False)))
def test_each_methods_script_prints_its_figures(method, data, tmp_path):
    shown, printed = script_output("home", tmp_path, method=method, data=data, n_estimators=20)
    assert shown
    assert printed == shown


def test_a_number_off_the_steps_moves_to_the_nearest():
    app = rerun(visit("home", noise="0.27", n_estimators="1e30", num_leaves="-4", method="GBDT"))
    wanted = {"noise": "0.28", "n_estimators": "500", "num_leaves": "2", "method": "gbdt"}
    assert wanted.items() <= dict(app.query_params).items()


def test_choosing_a_method_loads_its_reference_settings():
    app = visit("home", method="tree", num_leaves=4)
    control(app, "method").set_value("gbdt")
    assert figures(rerun(app))["Test accuracy"] == REFERENCE["gbdt"]


def test_fewer_trees_need_no_fit():
    assert computed_during(lambda: visit("home", method="gbdt", seed=901))
    assert computed_during(lambda: visit("home", method="gbdt", seed=901, n_estimators=30)) == []


def test_a_pinned_result_stands_beside_the_next():
    app = click(visit("home", method="tree"), "Pin this result")
    control(app, "method").set_value("gbdt")
    assert "| Test accuracy | **0.900** | **0.947** |" in words(rerun(app))


@pytest.mark.parametrize(
    ("method", "move", "row"),
    [
        ("voting", {"vote": "soft"}, "| Vote | Hard | Soft |"),
        ("rules", {"budget": 3}, "| Most terms to keep | 30 | 3 |"),
        ("isle", {"eta": 0.2}, "| Share of rows (η) | 0.5 | 0.2 |"),
        ("isle", {"columns": "sqrt"}, "| Columns at each split | All | Square root |"),
        ("tree", {"data": "sales"}, "| Best possible accuracy | **0.926** | – |"),
    ],
)
def test_a_pin_shows_what_differs(method, move, row):
    assert row in words(play(visit("home", method=method), "Pin this result", move))


def test_the_figures_say_their_round_and_explain_a_score_above_the_best():
    note = visit("home").caption.values
    assert any("after round 200" in line and "by luck" in line for line in note)
    assert "pass the best" not in words(visit("home", method="tree"))


def test_an_early_stop_is_explained():
    assert "stopped by itself" in words(visit("home", method="adaboost", num_leaves="none"))


@pytest.mark.parametrize(("library", "failure"), [("lightgbm", OSError), ("xgboost", ValueError)])
def test_a_missing_openmp_costs_only_the_methods_that_need_it(monkeypatch, library, failure):
    import_module = importlib.import_module

    def without_openmp(name, *args):
        if name == library:
            raise failure("libgomp.so.1: cannot open shared object file")
        return import_module(name, *args)

    monkeypatch.setattr(importlib, "import_module", without_openmp)
    app = visit("home", method=library)
    assert "brew install libomp" in words(app) and len(app.get("page_link")) > 17
    assert "Show the whole page" in [b.label for b in visit("home", method=library, focus=1).button]
    assert figures(visit("home", method="gbdt"))["Test accuracy"] == REFERENCE["gbdt"]


def test_the_rule_budget_reaches_the_model():
    few, usual = (visit("home", method="rules", data="friedman", budget=n) for n in (3, 30))
    assert float(figures(usual)["RMSE on fresh rows"]) < float(figures(few)["RMSE on fresh rows"])
