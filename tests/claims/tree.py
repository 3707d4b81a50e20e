from tests.app.visiting import figures, words


def memorise(app):
    shown = figures(app)
    assert shown["Training accuracy"] == "1.000"
    assert float(shown["Accuracy on fresh rows"]) < 0.8
    assert int(shown["Leaves"]) > 50


def one_question(app):
    shown = figures(app)
    assert shown["Leaves"] == "2" and "You found it" in words(app)
    assert max(float(shown["Training accuracy"]), float(shown["Accuracy on fresh rows"])) < 0.85


def sliver(app):
    shown = figures(app)
    assert r"I_R &= 2 \cdot 1.000" in words(app)  # that side is pure
    assert 0 < float(shown["Impurity before cutting"]) - float(shown["Your cut"]) < 0.02


BREAKS = {"memorise": memorise, "one_question": one_question, "sliver": sliver}
WIN = [{"num_leaves": 8}]
MISSES = {"noise": {"noise": 0, "num_leaves": 8}, "size": {"num_leaves": "none"}}
STATES = [{"reveal": 1}, {"column": 1, "threshold": 1.5}]
SCRIPTS = [{"seed": 3, "num_leaves": 6, "column": 1, "threshold": 0.35}]
EDITS = {"COLUMN": [0]}
