"""The way from a table to predictions, a stage at a time."""

import pytest

from pages.ui.text import Text
from tests.app.downloading import downloads
from tests.app.own_tables import awkward_file, predictions, scores, sheets, upload
from tests.app.visiting import click, go_to, live_sliders, play, rerun, sent_to, visit, words

TEXT = Text("en", "compare", "your_data")
QUICK = {"methods": "tree_forest", "n_estimators": 11}


def stage_of(app):
    return sent_to(app, "strip")[0]["at"]


def headings(app):
    return [header.proto.anchor for header in app.header]


def test_a_table_goes_to_its_predictions_one_stage_at_a_time():
    app = visit("your_data", at=None, **QUICK)
    assert headings(app) == ["load"] and not live_sliders(app)
    assert headings(upload(app, awkward_file())) == ["preview"] and app.dataframe
    assert headings(click(app, "Next")) == ["compare"] and len(live_sliders(app)) == 5
    assert headings(click(app, "Compare")) == ["compare", "verdict"]
    assert headings(click(app, "Next")) == ["choose", "columns"] and not scores(app)
    play(app, {"model": "forest"}, "Next", "Score Random forest on the test rows, once")
    assert headings(app) == ["final"] and "Random forest reached" in words(app)
    click(app, "Next")
    _, offers = downloads(lambda: upload(app, awkward_file()))
    assert len(predictions(offers)) == 150
    assert {"model": "forest", "n_estimators": "11"}.items() <= dict(app.query_params).items()
    _, on_one_page = downloads(lambda: go_to(app, "your_data", at="all"))
    assert sheets(offers) == sheets(on_one_page)


def test_the_workbook_is_whole_though_stages_were_passed_over():
    _, offers = downloads(lambda: visit("compare", at="predict", run=1, model="tree", **QUICK))
    assert set(sheets(offers)) == {"Methods", "Model", "Columns", "Rules"}


def test_a_stage_that_comes_too_early_leads_back_to_what_is_missing():
    app = play(visit("your_data", at=None), "Next", "Next")
    assert TEXT("needs.load") in words(app)
    upload(click(app, "Load a table"), b"a,b\n1,2\n3,4\n5,7\n")
    assert TEXT("needs.preview") in words(click(app, "Next"))
    app = visit("compare", at="final")
    assert TEXT("needs.compare") in words(app)
    assert stage_of(click(app, "Go to the comparison")) == "compare"


def test_removing_the_table_returns_to_the_first_stage():
    app = upload(visit("your_data", at=None), awkward_file())
    assert stage_of(click(app, TEXT("button.remove"))) == "load" and app.success


@pytest.mark.parametrize(
    ("slug", "link", "stage"),
    [
        ("compare", {}, "cross_validation"),
        ("compare", {"data": "wine"}, "compare"),
        ("compare", {"at": "verdict"}, "compare"),
        ("compare", {"at": "<b>?"}, "compare"),
        ("compare", {"at": "columns"}, "choose"),
        ("compare", {"at": "guide"}, "guide"),
        ("your_data", {"at": "choose", "run": 1}, "load"),
    ],
)
def test_a_link_opens_its_stage(slug, link, stage):
    assert stage_of(visit(slug, **{"at": None} | link)) == stage


def test_an_example_of_a_flattering_split_opens_in_the_comparison():
    app = click(visit("compare", at="splitting"), "Daily prices")
    assert stage_of(app) == "compare" and "A random split would claim" in words(app)


def test_each_fold_takes_its_turn_and_their_scores_differ():
    app = play(visit("compare", at=None), *["Hold out the next fold"] * 4)
    (picture,) = sent_to(rerun(app), "picture")
    found = [float(part[:5]) for part in picture["markup"].split('class="title">')[1:]]
    assert len(found) == 5 and max(found) - min(found) > 0.02
    assert f"The mean, {sum(found) / 5:.3f}," in words(app)
