import re
from copy import deepcopy
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from xgboost import XGBClassifier

from pages.lessons.tuning import logbook, trial_log
from pages.lessons.tuning.experiment import DEFAULTS
from pages.own_table.sources import DataChoice
from pages.ui.downloads import TABLE_FILE
from pages.ui.text import Text
from tests.app.downloading import assert_is_written_to_be_read, downloads, printed_by
from tests.app.every_page import result
from tests.app.own_tables import (
    NAMES,
    assert_stays_private,
    awkward_file,
    messy,
    private_state,
    upload,
)
from tests.app.visiting import click, figures, go_to, play, visit, words
from tests.core.made_tables import drifting
from tests.core.tuning_tables import table, with_other_test_rows

JUDGE, FILL, BEST = "Judge the best trial", "Try every cell", "Go to the best trial"


def on_own_table(data, **link):
    data = data if isinstance(data, bytes) else data.to_csv(index=False).encode()
    return go_to(upload(visit("your_data"), data), "tuning", data="yours", lang="en", **link)


def test_a_pass_fills_the_log_and_its_address_reproduces_the_verdict():
    app = play(visit("tuning", n_estimators=30), FILL, BEST, {"map": "penalty"}, FILL, JUDGE)
    shown = figures(app)
    assert shown["Trials"] == "15" and shown["Validation loss"] == shown["Best in the log"]
    assert "Better than the defaults" in words(app) or "Too close to call" in words(app)
    assert result(visit("tuning", **app.query_params)) == result(app)
    assert figures(click(app, "Clear the log"))["Trials"] == "1"


def test_a_second_look_is_pointed_out_and_a_new_sample_starts_afresh():
    app = click(visit("tuning"), JUDGE)
    assert "different trials" not in words(app)
    assert "with 2 different trials" in words(play(app, {"num_leaves": 4}, JUDGE))
    shown = figures(click(app, "New sample"))
    assert shown["Trials"] == "1" and "Improvement" not in shown


def test_a_full_log_keeps_the_latest_trials():
    trials = [replace(DEFAULTS, seed=seed, num_leaves=None) for seed in range(50)]
    assert logbook.parsed(logbook.written(trials)) == trials[-logbook.MOST_LOGGED :]


def test_stopping_a_map_keeps_the_finished_trials_and_drops_the_rest():
    app, real = visit("tuning", n_estimators=5), trial_log.job

    def stopped_once(page, name, key, work, *options):
        if name == "log" and len(key) == 12:
            real(page, name, key, work, False)
            return None
        return real(page, name, key, work, *options)

    with patch.object(trial_log, "job", stopped_once):
        assert figures(click(app, FILL))["Trials"] == "1"
    assert figures(click(app, FILL))["Trials"] == "12"


@pytest.mark.parametrize("split", ["random", "groups", "time"])
def test_the_page_is_the_same_whatever_the_final_test_holds(split):
    def screen(cases, name):
        def given(source, *_):
            source.page.runs.take_private(cases, name)
            return cases

        with patch.object(DataChoice, "cases", given):
            app = click(visit("tuning", n_estimators=20), JUDGE)
        assert "Improvement" in figures(app)
        return result(app), words(app)

    assert screen(table(split), "one") == screen(with_other_test_rows(table(split)), "other")


@pytest.mark.parametrize(
    "data",
    [
        awkward_file(),
        awkward_file((), NAMES[3:4]),
        awkward_file([*"abcde"]),
        messy("groups"),
        drifting(1, "date", effect=1.0),
    ],
    ids=["classes", "one column", "five classes", "groups", "time"],
)
def test_a_learners_table_stays_private_and_its_script_agrees(data, tmp_path, monkeypatch):
    app = on_own_table(data, n_estimators=30, noise=0.05, row_share=0.8)
    assert_stays_private(lambda: click(app, FILL))
    if not app.button("tuning.button.best").disabled:
        click(app, BEST)
    if "too small for a verdict" not in words(app):
        click(app, JUDGE)
    shown = figures(app)
    assert not any(name in words(app) + str(app.query_params) for name in NAMES[:-1])
    app, offers = downloads(lambda: go_to(app, "tuning", **{**app.query_params, "at": "code"}))
    assert not any(name in words(app) + str(app.query_params) for name in NAMES[:-1])
    monkeypatch.chdir(tmp_path)
    (tmp_path / TABLE_FILE).write_bytes(offers[".parquet"]())
    assert_is_written_to_be_read(offers[".py"]())
    printed = printed_by(offers[".py"]())
    assert len(printed) == (4 if "Improvement" in shown else 2)
    assert set(printed.values()) <= set(shown.values())


def test_the_best_trial_is_kept_with_its_round_limit_and_can_be_taken_back():
    app = play(on_own_table(awkward_file(), noise=0.05), "Keep for my final model")
    (made,) = private_state(app)["decisions"].values()
    assert (made.tuning.n_estimators, made.tuning.noise) == (500, 0.0)
    assert "Kept for the final model" in words(app)
    assert "No settings are kept" in words(click(app, "Take it back")) and made.tuning is None


@pytest.mark.parametrize("target", [np.arange(20) % 2, np.arange(20) ** 1.5])
def test_twenty_rows_get_trials_and_plain_sentences(target):
    x = np.random.default_rng(0).normal(size=20).round(2)
    app = on_own_table(pd.DataFrame({"x": x, "y": np.random.default_rng(1).permutation(target)}))
    assert "too small for a verdict" in words(app)
    assert "The loss never moved" in words(play(app, {"min_rows": 160}))


def test_a_table_of_three_groups_gets_a_sentence():
    cases = table("groups")
    cases = replace(cases, units=cases.units % 3, is_test=cases.units % 3 == 0)

    def given(source, *_):
        source.page.runs.take_private(cases, "three groups")
        return cases

    with patch.object(DataChoice, "cases", given):
        assert "too few rows, groups or moments" in words(visit("tuning"))


def test_reset_keeps_the_log_and_the_looks():
    app = play(visit("tuning", num_leaves=2), "Judge the best trial")
    looks = app.query_params["looks"]
    play(app, "Reset")
    assert app.query_params["looks"] == looks and figures(app)["Trials"] == "2"


def test_the_best_round_is_hidden_until_it_has_been_guessed():
    app = visit("tuning", at="overfitting")
    (chart,) = app.get("vega_lite_chart")
    assert [data.name for data in chart.proto.datasets] == ["lines"]
    assert "lowest at round" not in words(app)


def test_the_story_leaves_a_learners_log_and_looks_alone():
    app = on_own_table(awkward_file(), n_estimators=20)
    (made,) = private_state(app)["decisions"].values()
    before = deepcopy(made)
    go_to(app, "tuning", at="verdict", opened=1)
    assert "Better than the defaults" in words(app) and made == before
    assert click(app, "Open the lab").query_params["data"] == "yours"


def test_another_table_cannot_win_the_challenge():
    assert "Choose the subscribers" in words(visit("tuning", data="friedman", n_estimators=20))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_scikit_learns_patience_comes_with_the_switch_that_it_needs(language):
    lines = Text(language, "tuning")("aside.names").splitlines()
    assert "`early_stopping=True`" in next(line for line in lines if "n_iter_no_change" in line)
    assert HistGradientBoostingClassifier().early_stopping == "auto"


def test_each_library_knows_the_settings_by_the_names_in_the_table():
    rows = [line.split("|")[2:5] for line in Text("en", "tuning")("aside.names").splitlines()]
    models = LGBMClassifier(), XGBClassifier(), HistGradientBoostingClassifier()
    for model, cells in zip(models, zip(*filter(None, rows), strict=True), strict=True):
        names = set(re.findall(r"`(\w+)`", "".join(cells)))
        assert len(names) >= 6 and names <= set(model.get_params())
