from tests.app.visiting import figures, visit, words


def outvoted(app):
    shown = words(app)
    assert "best member (SVM)" in shown and "That member does better alone" in shown
    # At the picked point the SVM, in the middle, is right and alone.
    assert r"\operatorname{mode}(1, 0, 1) = 1" in shown and "Hard vote: **wrong**" in shown


def loud(app):
    shown = words(app)
    assert "best member (SVM)" in shown and "Soft vote: **wrong**" in shown
    alone = figures(visit("voting", members="neighbour"))
    assert figures(app)["Vote, fresh rows"] == alone["Vote, fresh rows"]


def tied(app):
    assert "The truth is “Responded”. Hard vote: **a tie**" in words(app)


BREAKS = {"outvoted": outvoted, "loud": loud, "tied": tied}
WIN = [{"members": ["linear", "tree", "neighbour"]}]
MISSES = {"team": {"members": "tree_neighbour", "num_leaves": 8}, "lead": {}}
STATES = [
    {"members": "linear_svm_tree_neighbour_boosted", "vote": "weighted", "w_svm": 5},
    {"members": "tree_neighbour", "point": 69, "w_tree": 0, "w_neighbour": 0},
    {"members": "svm"},
]
SCRIPTS = [
    {"seed": 3},
    {"seed": 3, "members": "tree_neighbour", "vote": "weighted", "w_tree": 3},
    {"seed": 3, "members": "linear", "vote": "weighted"},
]
EDITS = {"WEIGHTS": [[1, 3]], "REG_LAMBDA": [1000.0]}
