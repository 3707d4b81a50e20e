"""One model belongs to a table. It is the one that is tuned, explained, tested and used."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ensemble_core.ensembles.fold_scores import Threshold
from pages.own_table.contenders import CONTENDERS
from pages.own_table.pipeline import NEW_FILE
from tests.app.downloading import downloads
from tests.app.own_tables import (
    as_file,
    compared,
    literal,
    load_second,
    messy,
    predictions,
    private_state,
    sheets,
    upload,
)
from tests.app.visiting import click, control, figures, go_to, play, rerun, visit, words

KEEP_THRESHOLD, KEEP_TUNING = "Use this threshold for my final model", "Keep for my final model"
JUDGE = "Judge the best trial"


def customers(kind="rare"):
    """With an ID, a date, blanks, and a category of many levels."""
    frame, rng = messy(kind), np.random.default_rng(1)
    frame.insert(0, "customer id", [f"C{number:03}" for number in range(len(frame))])
    born = pd.Timestamp("1980") + pd.to_timedelta(rng.integers(0, 9000, len(frame)), "D")
    return frame.assign(area=[f"A{n}" for n in rng.integers(0, 25, len(frame))], born=born)


def named_model(app):
    return re.search(r"Your model: \*\*(.*?)\*\*", words(app))[1]


def explain_row(app, value, file=None):
    if file:
        next(box for box in app.selectbox if box.label == "File").select_index(1)
        rerun(app)
    app.text_input[0].set_value(value)
    return literal(rerun(app))


@pytest.mark.parametrize(
    "kind", ["rare", *(pytest.param(k, marks=pytest.mark.slow) for k in ("three", "number"))]
)
@pytest.mark.parametrize("method", ["linear", *CONTENDERS])
def test_the_explanation_the_workbook_and_the_script_agree(method, kind, run_script):
    frame, methods = customers(kind), method.replace("linear", "none")
    app = compared(as_file(frame), methods=methods, model=method, n_estimators=5, noise=0.3)
    new = as_file(frame.drop(columns="y")[::4])
    app, offers = load_second(app, new)
    if kind == "rare":  # at a threshold on which a row lies exactly
        chances = predictions(offers)["Probability of 1"].sort_values().tolist()
        (decided,) = private_state(app)["decisions"].values()
        decided.keep_threshold(
            Threshold(1, chances[20]), private_state(app)["table"].in_use.choices.goal
        )
        app, offers = downloads(lambda: rerun(app))
    Path(NEW_FILE).write_bytes(offers["_new_rows.parquet"]())
    run_script(offers)
    shown, scripted = predictions(offers), pd.read_parquet("ensemble_lab_predictions.parquet")
    assert "NOISE" not in offers[".py"]()
    assert list(scripted["customer id"]) == list(shown["customer id"])
    assert list(scripted.prediction) == pytest.approx(list(shown["Predicted y"]), abs=1e-6)
    if kind == "rare":
        assert list(scripted["probability of 1"]) == pytest.approx(
            list(shown["Probability of 1"]), abs=1e-6
        )

    name, row = named_model(app), shown.iloc[3]
    said = explain_row(go_to(app, "explain", data="yours"), row["customer id"].lower(), "second")
    assert named_model(app) == name and "file of rows to predict" in said
    if kind == "number":
        value = re.search(r"predicts (-?[\d.]+)\.", said)[1]
        assert float(value) == round(row["Predicted y"], len(value.partition(".")[2]))
    else:
        chance = row["Probability of 1" if kind == "rare" else "Its probability"]
        assert f"predicts “{row['Predicted y']}”" in said and f"is {chance:.3f}" in said


def test_the_tuned_model_is_the_one_that_is_explained_thresholded_tested_and_named():
    app = compared(as_file(customers()), methods="tree")
    play(go_to(app, "tuning", data="yours", n_estimators=30), KEEP_TUNING)
    assert named_model(app).startswith("LightGBM, tuned")
    play(go_to(app, "explain", data="yours"), {"threshold": 0.3}, KEEP_THRESHOLD)
    name, said = named_model(app), explain_row(app, "C007")
    assert name.startswith("LightGBM, tuned") and name.endswith("threshold 0.3)")

    go_to(app, "your_data", methods="tree", n_estimators=11, model="tree")  # as Back would
    assert named_model(app) == name and "On two of the splits, it found" in literal(app)
    app.button("final").click()
    app, offers = load_second(rerun(app), as_file(customers()))
    assert f"is {predictions(offers)['Probability of 1'][7]:.3f}" in said
    for book in (offers[".xlsx"], offers["_predictions.xlsx"]):
        model = dict(sheets({".xlsx": book})["Model"])
        assert model["Method"] == "LightGBM, tuned" and "0.3 or more" in model["Decision"]
    assert sheets(offers)["Final test"][1][0] == name
    assert name in offers["_predictions.csv"]().decode() and "LightGBM, tuned" in offers[".py"]()


def test_a_threshold_stays_with_its_model_and_is_never_dropped_without_a_word():
    app = compared(as_file(customers()), methods="tree_forest", model="forest")
    play(go_to(app, "explain", data="yours"), {"threshold": 0.2}, KEEP_THRESHOLD)
    name = named_model(app)
    play(go_to(app, "your_data"), {"model": "tree"})
    assert "threshold" not in named_model(app) and "threshold of 0.2 is not in use" in words(app)
    assert named_model(play(app, {"model": "forest"})) == name
    assert named_model(go_to(app, "explain", data="yours")) == name
    assert "threshold" not in named_model(click(app, "Take it back"))


def test_another_answer_about_the_split_keeps_the_tuning_and_the_threshold():
    frame = messy("groups")
    app = upload(visit("your_data"), as_file(frame.assign(y=(frame.m0 > 0).astype(int))))
    play(go_to(app, "tuning", data="yours", n_estimators=20), KEEP_TUNING)
    play(go_to(app, "explain", data="yours"), {"threshold": 0.4}, KEEP_THRESHOLD)
    name = named_model(app)
    go_to(app, "your_data").radio[0].set_value("random")
    assert named_model(go_to(rerun(app), "explain", data="yours")) == name
    assert "other columns or another split" in words(app)


def test_the_log_and_the_looks_belong_to_the_table():
    def tuning(**link):
        return go_to(app, "tuning", data="yours", n_estimators=20, **link)

    first = as_file(
        messy("even")
        .sample(400, replace=True, random_state=0)
        .assign(m2=range(400))
        .assign(m2=lambda f: f.m2 * 7 % 400 / 3)
        .iloc[:, [0, 1, 4, 3, 2]]
    )
    app = upload(visit("your_data"), first)
    play(tuning(num_leaves=64, min_rows=160), JUDGE, "Cut it short", "Reset")
    go_to(app, "home")
    play(tuning(num_leaves=2), "Clear the log", JUDGE, {"num_leaves": 4})
    assert "with 2 different trials" in words(app) and figures(app)["Trials"] == "2"

    upload(go_to(app, "your_data"), as_file(customers()))
    assert figures(tuning())["Trials"] == "1" and "different trials" not in words(app)
    upload(go_to(app, "your_data"), first)
    assert figures(tuning(num_leaves=2))["Trials"] == "2" and "with 2 different" in words(app)


def test_a_preset_keeps_the_log_and_the_looks_of_a_built_in_table():
    app = play(visit("tuning", num_leaves=2), JUDGE)
    looks = app.query_params["looks"]
    assert (
        figures(click(app, "Cut it short"))["Trials"] == "2" and app.query_params["looks"] == looks
    )


def test_noise_never_reaches_the_predictions():
    def predicted_with(noise):
        app = compared(as_file(customers()), methods="tree", model="tree", noise=noise)
        return predictions(load_second(app, as_file(customers()))[1])

    pd.testing.assert_frame_equal(predicted_with(0.5), predicted_with(0))


def test_any_row_is_found_and_a_test_rows_target_stays_hidden():
    app = go_to(upload(visit("your_data"), as_file(customers())), "explain", data="yours")
    is_test = private_state(app)["table"].in_use.cases.is_test
    held, trained = (explain_row(app, f"C{at:03}") for at in (is_test.argmax(), is_test.argmin()))
    assert "kept for the final test" in held and "actual value is" not in held
    assert f"Row {is_test.argmin() + 2} is one that" in trained and "actual value is" in trained
    explain_row(app, "![a](b)")
    assert "No row has that value" in words(app) and "![a](b)" not in str(dict(app.query_params))


def test_no_model_is_offered_below_the_baseline_and_a_contradiction_is_explained(run_script):
    app, offers = downloads(lambda: visit("compare", data="prices", run=1))
    rows = re.findall(r"^\| ([^|]+) \| \*\*(\S+)\*\* \| ([\d.,]+) \|", words(app), flags=re.M)
    scores = {name: float(score) for name, score, _ in rows}
    chosen = control(app, "model")
    assert scores[chosen.format_func(chosen.value)] >= scores["Trivial baseline"]
    assert float(run_script(offers)["r2"]) == scores[chosen.format_func(chosen.value)]
    errors = [float(rmse) for *_, rmse in rows]
    assert errors != sorted(errors) and "RMSE puts some methods in another order" in words(app)
