"""Each step's figure travels with a handle, and equals what the page prints at that step."""

import json

import pytest

from tests.app.visiting import figures, visit


def first_handle(app):
    sent = (c.proto for c in app.get("bidi_component") if c.proto.component_name == "handle")
    return json.loads(next(sent).json)


@pytest.mark.parametrize(
    ("slug", "link", "name", "label"),
    [
        ("tree", {"noise": 0, "column": 1}, "threshold", "Your cut"),
        ("adaboost_by_hand", {"moves": "2.5L0.42", "side": "right"}, "cut", "Weighted error e"),
        ("xgboost_gain", {"tree": 7, "gamma": 2, "reg_lambda": 0}, "threshold", "Your gain"),
        ("gbdt", {"loss": "huber"}, "outlier", "Gold point's first negative gradient"),
    ],
)
def test_the_figures_at_the_ends_and_the_middle(slug, link, name, label):
    handle = first_handle(visit(slug, **link))
    for at in (0, len(handle["steps"]) // 2, len(handle["steps"]) - 1):
        app = visit(slug, **link, **{name: handle["steps"][at]})
        assert figures(app)[label] == handle["figures"][at]
        assert first_handle(app)["at"] == at
