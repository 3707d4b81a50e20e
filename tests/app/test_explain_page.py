import numpy as np
import pandas as pd
import pytest

from ensemble_core.ensembles.fold_scores import Threshold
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


def test_stopped_work_can_go_on():
    app = visit("explain", num_leaves=15)
    finished, job = figures(app), app.session_state["job.explain.explain"]
    job.result, job.is_wanted = None, False  # as Stop leaves it
    assert "Stopped" in words(rerun(app)) and not figures(app)
    assert figures(click(app, "Go on")) == finished
