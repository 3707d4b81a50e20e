"""From the comparison to a chosen model, its one test, and predictions for a second file."""

import io
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

from ensemble_core.data.datasets import built_in
from ensemble_core.data.encoding import cases_of
from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import Threshold
from ensemble_core.ensembles.standings import Standings
from ensemble_core.settings import Tuning
from pages.own_table.contenders import (
    BY_SIMPLICITY,
    CONTENDERS,
    DEFAULTS,
    QUICK,
    recipe_for,
    simplest,
    with_best_round,
)
from pages.own_table.final_model import Predicted, predicted
from pages.own_table.pipeline import NEW_FILE, offer_pipeline
from pages.own_table.workbook import csv_file
from pages.ui.text import Text
from tests.app.downloading import assert_is_written_to_be_read, downloads
from tests.app.own_tables import (
    NAMES,
    as_file,
    assert_stays_private,
    awkward_file,
    compared,
    literal,
    load_second,
    messy,
    predictions,
    private_state,
    sheets,
)
from tests.app.visiting import click, control, play, rerun, visit, words
from tests.core.made_tables import cases_from

TUNING = Tuning(0.0, 200, 0.1, 4, 1.0, 42, min_rows=5, row_share=0.8, column_share=0.7)


def joined(pieces):
    return Predicted(*map(np.concatenate, zip(*pieces, strict=True)))


def test_the_default_is_the_simplest_model_that_cannot_be_told_from_the_best():
    assert set(BY_SIMPLICITY) == {"linear", *CONTENDERS}
    order = ["stacking", "lightgbm", "forest", "linear", "trivial"]
    assert simplest(Standings(order, {}, ["lightgbm", "forest"], [])) == "forest"
    assert simplest(Standings(["forest", "trivial", "tree"], {}, ["tree"], [])) == "forest"
    assert simplest(Standings(["trivial", "forest", "tree"], {}, ["forest"], [])) == "trivial"


def test_the_quick_methods_come_first_and_the_rest_in_one_click():
    app = visit("compare")
    assert tuple(app.pills[0].value) == QUICK
    assert tuple(click(app, "Add all the other methods").pills[0].value) == CONTENDERS


def test_the_importances_and_the_test_are_the_chosen_models():
    app = visit("compare", run=1, data="sales", methods="tree_forest", n_estimators=11)
    assert control(app, "model").value == "linear" and "memorised" not in words(app)
    bars = []
    for model in ("linear", "tree"):
        _, offers = downloads(lambda model=model: play(app, {"model": model}))
        bars.append(sheets(offers)["Columns"])
    assert bars[0] != bars[1] and "your model, One decision tree," in words(app)
    app.button("final").click()
    assert "One decision tree reached" in words(rerun(app)) and "was tested" not in words(app)
    assert "differs from the one that was tested" in words(play(app, {"model": "forest"}))


def test_a_large_gap_gets_a_sentence_and_no_round_is_picked_on_the_test_rows():
    shown = words(visit("compare", run=1, data="diabetes", methods="forest", model="forest"))
    assert "memorised some noise" in shown
    forest, stump = (visit("home", data="diabetes", num_leaves=n) for n in ("none", 2))
    assert "memorised" in words(forest) and "memorised" not in words(stump)
    assert "Do not pick the number of trees from the test curve" in words(forest)


@pytest.mark.parametrize(
    ("model", "kind", "threshold"),
    [
        ("tuned", "rare", Threshold(1, 0.3)),
        ("tuned", "three", None),
        ("tuned", "time", None),
        ("tuned", "groups", None),
        ("lightgbm", "rare", None),
        ("xgboost", "number", None),
        ("voting", "even", Threshold(0, 0.6)),
        ("adaboost", "even", Threshold(1, 0.4)),
    ],
)
def test_the_script_repeats_the_final_test_and_the_predictions(model, kind, threshold, request):
    run, frame = request.getfixturevalue("run_script"), messy(kind)
    app = compared(as_file(frame), methods=model.replace("tuned", "none"), model=model)
    (decided,) = private_state(app)["decisions"].values()
    decided.keep_tuning(TUNING if model == "tuned" else None)
    decided.keep_threshold(threshold, private_state(app)["table"].in_use.choices.goal)
    assert control(rerun(app), "model").value == model
    app.button("final").click()
    new = frame.drop(columns="y").iloc[::3, ::-1].assign(extra=1)
    new.loc[new.index[0], "town"] = "elsewhere"
    app, offers = load_second(rerun(app), as_file(new))

    Path(NEW_FILE).write_bytes(offers["_new_rows.parquet"]())
    assert f"**{run(offers)['final_test']}**" in words(app)
    assert_is_written_to_be_read(offers[".py"]())
    shown, scripted = predictions(offers), pd.read_parquet("ensemble_lab_predictions.parquet")
    assert len(shown) == len(new) and "town" in shown["Unlike the training rows in"][0]
    assert list(shown["Predicted y"]) == pytest.approx(list(scripted.prediction), abs=1e-6)
    assert ("Reason 3" in shown) == (model in ("tuned", "lightgbm", "xgboost", "adaboost"))
    if threshold:
        sought = str(threshold.sought)
        is_over = shown[f"Probability of {sought}"] >= threshold.at
        assert list(is_over) == list(shown["Predicted y"] == sought)


@pytest.mark.parametrize("method", ["tuned", "lightgbm", "xgboost", "gbdt"])
@pytest.mark.parametrize("kind", ["number", "rare", "three"])
def test_the_reasons_add_up_to_the_prediction(method, kind):
    cases = cases_from(messy(kind))  # it has three columns, so the reasons are all of them
    cut = Threshold(0, 0.5) if kind == "rare" else None
    recipe = recipe_for(method, DEFAULTS, len(cases.class_names), TUNING, cut)
    found = joined(predicted(cases, with_best_round(cases, recipe), cases.features))
    assert (np.diff(np.abs(found.amounts)) <= 0).all()
    assert np.bincount(found.reasons[:, 0]).argmax() == 0, "only that column matters"
    if kind == "three":
        totals = pd.Series(found.amounts.sum(axis=1)).groupby(found.values).mean()
        assert (totals > 0).all(), "they speak for whichever class is predicted"
        return
    chances = found.chances
    score = np.log(chances / (1 - chances))[:, 0] if kind == "rare" else found.values
    assert np.ptp(score - found.amounts.sum(axis=1)) < 1e-3


def test_the_test_rows_reach_neither_the_rounds_nor_the_predictions():
    cases = cases_of(built_in("friedman"))
    features = cases.features.mask(np.tile(cases.is_test, (10, 1)).T, 9.0)
    changed = replace(cases, features=features, y=np.where(cases.is_test, -5.0, cases.y))
    recipe = recipe_for("tuned", DEFAULTS, 0, TUNING, None)
    one, other = (
        joined(predicted(c, with_best_round(c, recipe), cases.features)) for c in (cases, changed)
    )
    assert np.array_equal(one.values, other.values)


def test_the_second_file_stays_text_and_private_and_a_missing_column_is_named():
    frame = pd.read_csv(io.BytesIO(awkward_file()))
    frame.insert(0, "customer id", [f"=A{row}" for row in range(len(frame))])
    app = compared(as_file(frame), methods="lightgbm", model="lightgbm")
    load_second(app, as_file(frame.drop(columns="![a](b)")))
    assert "![a](b)" in app.text[-1].value and "![a](b)" not in words(app)

    got = []
    assert_stays_private(lambda: got.extend(load_second(app, as_file(frame[:9]))))
    shown = predictions(got[1])
    assert list(shown["customer id"]) == list(frame["customer id"][:9])
    assert set(shown["Predicted y"]) <= {"![a](b)", "=1+1"}
    assert not any(name in words(app) for name in NAMES[:-1])
    assert "Rows predicted: 9" in literal(app)
    as_csv = pd.read_csv(io.BytesIO(got[1]["_predictions.csv"]()))
    assert list(as_csv) == [*shown, "Your model"] and list(as_csv["customer id"]) == list(
        "'" + shown["customer id"]
    )
    assert list(as_csv["Predicted y"]) == list(shown["Predicted y"].replace("=1+1", "'=1+1"))


def test_a_csv_marks_only_what_a_spreadsheet_would_run():
    cells = ["=A1", "-2+3", "@x", "＝1", "-1", "+", "a=b", ""]
    written = csv_file(pd.DataFrame({"=name": cells, "number": -1.5})).decode("utf-8-sig")
    firsts = [line.split(",")[0] for line in written.splitlines()]
    assert firsts == ["'=name", "'=A1", "'-2+3", "'@x", "'＝1", "-1", "+", "a=b", ""]
    assert written.count(",-1.5") == len(cells)


def test_a_second_file_that_finds_no_room_leaves_the_earlier_predictions(monkeypatch):
    frame = pd.read_csv(io.BytesIO(awkward_file()))
    app = compared(as_file(frame), methods="lightgbm", model="lightgbm")
    load_second(app, as_file(frame[:9]))
    with monkeypatch.context() as patch:
        patch.setattr("pages.runtime.limits.ROOM", 10)
        app, offers = load_second(app, as_file(frame))
    assert "as many tables as its memory allows" in literal(app)
    assert "you chose before" in words(app) and len(predictions(offers)) == 9
    app, offers = load_second(app, as_file(frame[:5]))
    assert "you chose before" not in words(app) and len(predictions(offers)) == 5


@pytest.mark.parametrize("n_columns", [20, 100, 101])
@pytest.mark.parametrize("method", [*CONTENDERS, "tuned"])
def test_a_pipeline_with_many_columns_is_still_easy_to_read(method, n_columns):
    """Under groups, with a threshold, and with as many names as are ever listed."""
    names = [f"measurement{n:03}" for n in range(n_columns)]
    features = pd.DataFrame(0.0, rows := np.arange(200), names)
    cases = Cases(
        "yours", features, rows % 2, ("a", "b"), "groups", rows // 4, rows < 20, 1.0 + 0 * rows, "y"
    )
    page = SimpleNamespace(
        text=Text("en", "compare"),
        slug="compare",
        settings=DEFAULTS,
        drawing="",
        say=Mock(),
        row=nullcontext,
    )
    recipe = recipe_for(method, DEFAULTS, 2, TUNING, Threshold(1, 0.3))
    test = SimpleNamespace(look=None, was_of=lambda _: False)
    _, files = downloads(lambda: offer_pipeline(page, cases, recipe, test, None))
    assert_is_written_to_be_read(files[".py"]())
