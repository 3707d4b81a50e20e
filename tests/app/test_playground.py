import importlib

import pytest

from ensemble_core.data.datasets import SOURCES
from ensemble_core.methods import METHODS
from tests.app.downloading import (
    assert_each_setting_changes_the_output,
    assert_is_written_to_be_read,
    assert_prints_the_pages_figures,
    downloads,
)
from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    play,
    rerun,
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


def script_of(**link):
    app, files = downloads(lambda: visit("home", n_estimators=7, **link))
    source = files[".py"]()
    assert_is_written_to_be_read(source)
    return source, assert_prints_the_pages_figures(app, "home", source)


@pytest.mark.parametrize("method", METHODS)
def test_each_methods_script_prints_its_figures_and_follows_its_settings(method):
    for data in ("diabetes", "wine"):
        script_of(method=method, data=data, noise=0.1)
    edits = {name.upper(): option.values for name, option in METHODS[method].options.items()}
    edits |= {"REG_LAMBDA": [0.3, 1e6], "NUM_LEAVES": [2, 4], "N_ESTIMATORS": [1, 2, 60]}
    source, printed = script_of(method=method, data="customers")
    assert_each_setting_changes_the_output(source, printed, edits | {"LEARNING_RATE": [1.0]})


@pytest.mark.parametrize("data", SOURCES)
def test_each_tables_script_prints_its_figures_and_follows_its_settings(data):
    source, printed = script_of(method="forest", data=data, noise=0.2)
    assert_each_setting_changes_the_output(source, printed, {"NUM_LEAVES": [2]})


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
        ("tree", {"data": "sales"}, "| Data | Customers (2 classes) | Sales (a number) |"),
    ],
)
def test_a_pin_shows_what_differs(method, move, row):
    assert row in words(play(visit("home", method=method), "Pin this result", move))


def test_the_figures_say_their_round_and_explain_a_score_above_the_best():
    assert "after round 120" in words(visit("home"))
    seeds = (
        visit("home", method="stacking", n_estimators=3, data="sales", seed=seed)
        for seed in range(20)
    )
    lucky = next(app for app in seeds if "pass the best" in words(app))
    assert float(figures(lucky)["Test RMSE"]) < float(figures(lucky)["Best possible RMSE"])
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
