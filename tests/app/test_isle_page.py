import re
from unittest.mock import patch

import pyarrow as pa
import pytest

from pages.ui.text import Text
from tests.app.own_tables import awkward_file, upload
from tests.app.visiting import (
    click,
    computed_during,
    figures,
    go_to,
    live_sliders,
    rerun,
    visit,
    words,
)


def test_the_chosen_penalty_improves_the_forest_and_computes_nothing():
    app = visit("isle", n_estimators=50)
    assert computed_during(lambda: click(app, "Use the λ that validation chooses")) == []
    shown = figures(app)
    assert float(shown["Error at your λ"]) < float(shown["Error without the lasso"])


def test_fewer_trees_grow_no_new_tree():
    app = visit("isle", n_estimators=20)
    live_sliders(app)["n_estimators"].set_value(11)
    with patch("pages.lessons.isle.experiment.grow_trees", side_effect=AssertionError):
        assert figures(rerun(app))["Trees kept"] == "11 / 11"


def test_each_landmark_button_lands_on_its_method():
    app = visit("isle", data="diabetes", n_estimators=20)
    for label, name in {
        "Bagging": "bagging",
        "Copies": "copies of one tree",
        "Stochastic boosting": "stochastic gradient boosting",
        "Gradient boosting": "gradient boosting",
        "Forest": "random forest",
    }.items():
        assert f"**{name}**" in words(click(app, label))


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ({"n_estimators": 50}, "Not every tree was needed"),
        ({"n_estimators": 1, "eta": 1, "learning_rate": 0.1}, "No tree was dropped"),
        (
            {"eta": 0.05, "learning_rate": 1, "n_estimators": 100},
            "worse than giving every row the same answer",
        ),
        ({"data": "wine", "class": 1, "n_estimators": 20}, "can be luck"),
    ],
)
def test_the_lassos_effect_is_explained_from_the_run(link, reason):
    assert reason in words(visit("isle", **link))


@pytest.mark.parametrize(
    ("eta", "columns", "name"),
    [(1, "half", "forest"), (0.5, "half", "forest"), (0.2, "all", "bagging"), (1, "all", "copies")],
)
def test_the_framed_cell_names_the_method_that_the_caption_does(eta, columns, name):
    app = visit("isle", eta=eta, columns=columns, n_estimators=5)
    (sent,) = app.get("vega_lite_chart")[0].proto.datasets
    cells = pa.ipc.open_stream(sent.data.data).read_pandas()
    text = Text("en", "isle")
    assert cells.label[cells.here].item() == text(f"cell.{name}")
    assert text(f"spot.{name}") in words(app)


@pytest.mark.parametrize("seed", range(8))
def test_the_first_round_comes_out_from_its_printed_numbers(seed):
    said = words(visit("isle", learning_rate=0.3, n_estimators=1, seed=seed))
    found = re.search(r"= (\S+) \+ 0.3 \\times \((\S+)\).*?approx (\S+)", said, re.S)
    start, tree, moved = found.groups()
    assert f"{float(start) + 0.3 * float(tree):.2f}" == moved


def test_every_row_of_a_learners_table_is_accounted_for():
    app = upload(visit("your_data"), awkward_file())
    said = words(go_to(app, "isle", data="yours", n_estimators=5))
    parts = (r"(\d+) are set aside", r"the other (\d+)", r"scores (\d+)", r"Another (\d+) rows")
    assert sum(int(re.search(part, said)[1]) for part in parts) == 150


def test_growing_few_trees_does_not_win_the_challenge():
    app = visit("isle", eta=0.5, learning_rate=0.3, n_estimators=30, reg_lambda=0.001)
    assert not app.success and "Too many trees are still kept" in words(app)


def test_the_hint_names_the_trees_or_the_penalty():
    boosted = {"eta": 0.5, "learning_rate": 0.1, "reg_lambda": 0.3}
    assert "Try boosted trees" in words(visit("isle", n_estimators=50, reg_lambda=0.3))
    assert "with another λ" in words(visit("isle", **boosted))
    assert "One set that can" in words(visit("isle", **boosted, n_estimators=5))
