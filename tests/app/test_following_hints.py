"""On any sample, a learner who does as the hints say wins, or is told to draw another."""

import re

import pytest

from tests.app.visiting import control, visit

MEMBERS = {"Logistic": "linear", "SVM": "svm", "Tree": "tree", "1-NN": "neighbour"}
MEMBERS["Boosting"] = "boosted"


def step(name, by):
    def move(app, _):
        slider = control(app, name)
        at = slider.at + by
        assert 0 <= at < len(slider.options), f"{name} is at its end"
        return {name: slider.options[at].replace("no limit", "none")}

    return move


def to(**values):
    return lambda *_: values


def toggle(app, found):
    return {"members": "_".join({*control(app, "members").value} ^ {MEMBERS[found[1]]})}


# Each lesson's starting link, and the move that each hint asks for.
WALKS = {
    "tree": (
        {"num_leaves": 32},
        {"and lower": step("num_leaves", -1), "and raise": step("num_leaves", 1)},
    ),
    "voting": (
        {"members": "linear_tree_neighbour", "num_leaves": 2},
        {
            r"(?:adding|leaving out) \*\*(.+)\*\*": toggle,
            r"Try \*\*(Soft|Hard)\*\*": lambda _, found: {"vote": found[1].lower()},
            "to the far right": to(num_leaves="none"),
        },
    ),
    "bagging": (
        {"noise": 0, "bag": 0.05, "n_estimators": 30},
        {"Raise the noise": to(noise=0.5), "Add trees": step("n_estimators", 2)},
    ),
    "stacking": (
        {"third": "forest", "leak": 1, "n_estimators": 30},
        {
            "Loosen it": to(num_leaves="none"),
            "Raise the noise": to(noise=0.5),
            "much smaller forest": to(n_estimators=1),
        },
    ),
    "margins": (
        {"n_estimators": 30},
        {
            "Lower `n_estimators`": step("n_estimators", -1),
            "Raise `n_estimators`": step("n_estimators", 1),
            "try a rate of 0.1": to(learning_rate=0.1),
        },
    ),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("slug", WALKS)
def test_the_hints_lead_to_a_win_or_to_a_new_sample(slug, seed):
    link, moves = WALKS[slug]
    for _ in range(20):
        app = visit(slug, seed=seed, **link)
        if app.success:
            return
        (hint,) = (info.value for info in app.info if info.icon == ":material/flag:")
        if "new sample" in hint.lower():
            return
        asked = [
            move(app, found) for words, move in moves.items() if (found := re.search(words, hint))
        ]
        assert len(asked) == 1, hint
        link = link | asked[0]
    pytest.fail(f"The hints go round in a circle: {hint}")
