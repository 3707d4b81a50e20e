import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier

from ensemble_core.ensembles.fold_scores import Threshold
from pages.charts.picture import Axis
from pages.lessons.explain.story_experiment import story_cases, story_explanation
from pages.lessons.explain.views import receipt_chart
from pages.ui.text import Text
from tests.app.own_tables import (
    NAMES,
    as_file,
    assert_stays_private,
    awkward_file,
    literal,
    messy,
    private_state,
    upload,
)
from tests.app.visiting import click, computed_during, figures, go_to, play, rerun, visit, words

KEEP = "Use this threshold for my final model"


@pytest.mark.parametrize("link", [{}, {"num_leaves": 15}], ids=["at once", "as a job"])
def test_a_threshold_a_row_or_a_feature_refits_nothing(link):
    app = visit("explain", row=1, **link)
    before = figures(app)

    def move():
        app.number_input[0].set_value(2)
        play(rerun(app), {"threshold": 0.2, "top": 50, "feature": 3, "truth": True})

    assert computed_during(move) == []
    assert all(figures(app)[name] != before[name] for name in ("Recall", "This row's score"))


def made(n_rows, n_columns, n_classes):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(n_rows, n_columns)).round(2))
    classes = pd.qcut(frame[0].rank(method="first"), n_classes, labels=False)
    return as_file(frame.add_prefix("m").assign(y=[f"c{each}" for each in classes]))


TABLES = {
    "classes": awkward_file(),
    "one column": awkward_file((), NAMES[3:4]),
    "categories": as_file(pd.DataFrame({"a": NAMES[:4] * 15, "y": ["p", "q", "q"] * 20})),
    "20 rows": made(20, 2, 2),
    "20 classes": made(300, 3, 20),
    "wide": made(300, 300, 2),
}


@pytest.mark.parametrize("table", TABLES)
def test_any_table_works_and_stays_private_text(table):
    app = upload(visit("your_data"), TABLES[table])
    assert_stays_private(lambda: go_to(app, "explain", data="yours"))
    assert "The model predicts" in literal(app) and "not in this page's link" in words(app)
    assert not any(name in words(app) + str(dict(app.query_params)) for name in NAMES[:-1])


def test_the_rarer_class_is_the_one_that_is_sought():
    frame = messy("rare")
    app = upload(visit("your_data"), as_file(frame.assign(y=frame.y.map({1: "a", 0: "b"}))))
    go_to(app, "explain", data="yours", threshold=0.2)
    assert "we seek: a" in literal(app) and "No threshold is stored" in words(app)
    (kept,) = private_state(click(app, KEEP))["decisions"].values()
    assert kept.recipe.threshold == Threshold(sought=0, at=0.2)


def test_a_built_in_table_offers_nothing_to_store():
    assert KEEP not in [button.label for button in visit("explain").button]


def test_every_rows_printed_contributions_add_up_to_its_printed_total():
    found, text = story_explanation(story_cases()), Text("en", "explain")
    for (_, cells), receipt in zip(found.rows.iterrows(), found.receipts, strict=True):
        picture = receipt_chart(text, "churn", list(found.rows), cells, receipt, Axis(""), 2)
        *parts, total = (float(label.split()[0]) for label in picture.data["steps"]["label"])
        assert sum(parts) == pytest.approx(total)


def test_lightgbms_default_importance_is_named_in_the_story_and_the_lab():
    default = f'importance_type="{LGBMClassifier().importance_type}"'
    assert default in words(visit("explain", at="importance", num_leaves=4))
    assert "by default, it counts splits" in words(visit("explain"))


def test_with_a_learners_table_the_story_and_the_code_use_the_subscribers():
    app = go_to(upload(visit("your_data"), TABLES["classes"]), "explain", data="yours")
    assert "Why" in go_to(app, "explain", at="contributions").header[0].value
    assert "The model predicts" in literal(click(app, "Open the lab"))
    assert "uses the built-in subscribers" in words(go_to(app, "explain", at="code"))


def test_another_table_cannot_win_the_challenge():
    assert "Choose the subscribers at the top." in words(visit("explain", data="diabetes"))


def test_stopped_work_can_go_on():
    app = visit("explain", num_leaves=15)
    finished, job = figures(app), app.session_state["job.explain.explain"]
    job.result, job.is_wanted = None, False  # as Stop leaves it
    assert "Stopped" in words(rerun(app)) and not figures(app)
    assert figures(click(app, "Go on")) == finished
