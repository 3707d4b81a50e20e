import re

import numpy as np

from ensemble_core.data.six import six_targets
from pages.lessons.gbdt_by_hand.experiment import machine_run
from tests.app.visiting import figures, words


def table(app):
    """The game's table, as an array of its columns."""
    source = next(part.value for part in app.markdown if part.value.startswith("| $x$"))
    lines = source.replace("−", "-").replace("*", "").splitlines()[2:]
    return np.array([line.strip("|").split("|") for line in lines], dtype=float).T


def predict_y(app):
    _, y, before, _, tree, after = table(app)
    assert list(tree) == [y[:3].mean()] * 3 + [y[3:].mean()] * 3
    assert all(after == before + tree) and all(after > y)
    assert "would raise the squared error" in words(app)


def backwards(app):
    _, y, before, residuals, tree, after = table(app)
    assert (tree[0], tree[-1]) == (-residuals[:3].mean(), -residuals[3:].mean())
    assert all(abs(y - after) > abs(y - before))


def memorise(app):
    assert any(table(app)[1] != six_targets(0, 0))
    assert figures(app)["GBDT's squared error"] == "0.00"
    assert "memorised the six customers" in words(app)


def errors(said):
    """The squared error that each state's caption gives."""
    found = r"squared error (?:of|is|was \S+ and is now|has fallen from \S+ to|has grown to) \**"
    return {
        state: float(re.search(found + r"(\d+(?:\.\d+)?)", words)[1])
        for state, words in said.items()
    }


def praised_at_the_least(best, praise="You found it"):
    def claim(said):
        error = errors(said)
        assert min(error, key=error.get) == best
        assert [state for state, words in said.items() if praise in words] == [best]

    return claim


def residual(said):
    assert "$2 - 7 = -5$" in said["residual",] and "The ideal output is $-5$" in said["residual",]


def add(said):
    error = list(errors(said).values())
    assert error == sorted(error, reverse=True)  # so all of the tree fits these six best
    # "Usually predicts new customers better": the same shop, with chance in the spending.
    truth = six_targets(0, 0)
    wins = 0
    for seed in range(40):
        runs = (machine_run(six_targets(0.5, seed), 50, rate, 2) for rate in (0.5, 1.0))
        part, whole = (np.sum((run.scores - truth) ** 2, axis=1).min() for run in runs)
        wins += part < whole
    assert wins > 20


def round_two(said):
    praised_at_the_least((4.5,), "That is the best")(said)
    assert "It is 4.5" in said[3.5,]
    assert "which gives 13.75" in said[4.5,]  # where the next step begins


def many_rounds(said):
    error = list(errors(said).values())
    assert error == sorted(error, reverse=True) and "memorised" in said[50,]
    assert errors(said)[2,] == 13.75
    assert float(re.search(r"largest miss is (\d+\.\d+)", said[50,])[1]) < 0.1


def trees_of_y(said):
    error = list(errors(said).values())
    assert error == sorted(error)


def formula(said):
    assert said[6,].count("4.25, 4.25, 4.25, 8.25, 10.5, 10.5") == 2  # ours, and the library's


STEPS = {
    "one_number": praised_at_the_least((7,)),
    "residual": residual,
    "leaves": praised_at_the_least((-4, 2)),
    "split": praised_at_the_least((3.5,)),
    "add": add,
    "round_two": round_two,
    "many_rounds": many_rounds,
    "predict_y": trees_of_y,
    "formula": formula,
}
PLAY = "⑤ Play this round"
BREAKS = {"predict_y": predict_y, "backwards": backwards, "memorise": memorise}
WIN = [
    *({"learning_rate": 1.0, "start": 7.0, "cut": 3.5, "left": -4.0, "right": 3.0}, PLAY),
    *("Show me", PLAY),
]
MISSES = {
    "rounds": {"moves": "3.5L-4R4_4.5L-1.5R3_3.5L-1R1"},
    "own": {"start": 7, "moves": "3.5L-4R4_4.5L-1.5R3", "learning_rate": 0.7},
    "error": {"start": 7, "moves": "3.5L-4R3_4.5L-1.5R3"},
}
STATES = [
    {"start": 7, "moves": "3.5L-4R4_4.5L-1.5R3", "cut": 3.5, "left": -1.5, "right": 1},
    {"start": 0, "moves": "_".join(["1.5L-12R12", "4.5L12R-0.5"] * 6), "cut": 5.5, "right": -12},
]
SCRIPTS = [
    {"seed": 3, "noise": 0.2, "n_estimators": 5, "left": -2, "right": 3},
    {"start": 7, "moves": "3.5L-4R4", "cut": 4.5, "left": -1.5, "right": 3},
]
EDITS = {"TARGETS": [[5.0, 1, 4, 8, 2, 9, 7]]}
