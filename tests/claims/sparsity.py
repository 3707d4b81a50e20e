import re

from tests.app.visiting import figures, words


def share(app, method):
    return float(figures(app)[f"{method} recovers"].removesuffix("%")) / 100


def kept_and_found(app):
    return map(int, re.search(r"kept: (\d+). True ones among them: (\d+)", words(app)).groups())


def dense(app):
    kept, _ = kept_and_found(app)
    assert kept <= 50 and share(app, "Lasso") < share(app, "Ridge") < 0.25


def loud(app):
    _, found = kept_and_found(app)
    assert found <= 5 and share(app, "Lasso") < 0.25


def loose(app):
    kept, _ = kept_and_found(app)
    assert kept >= 45 and share(app, "Lasso") < 0


BY_HAND = {"bet": "lasso", "tuning": "hand"}
BREAKS = {"dense": dense, "loud": loud, "loose": loose}
WIN = [BY_HAND, {"reg_lambda": 0.16}]
MISSES = {
    "bet": {"tuning": "hand", "reg_lambda": 0.16},
    "hand": {"bet": "ridge"},
    "true": BY_HAND | {"true": 3, "reg_lambda": 0.16},
    "noise": BY_HAND | {"noise": 0, "reg_lambda": 0.16},
    "short": BY_HAND,
    "share": BY_HAND | {"reg_lambda": 0.5},
}
STATES = [{}, BY_HAND, {"bet": "ridge", "tuning": "cv"}]
SCRIPTS = [  # the repeats and the map are slow, so the page's own tests run smaller ones
    BY_HAND | {"seed": 3, "reg_lambda": 0.1},
    {"seed": 3, "bet": "boosting"},
    {"seed": 3, "bet": "ridge", "tuning": "cv"},
]
EDITS = {"NOISE": [4.0], "TRUE_COUNTS": [[300]], "NOISES": [[4.0]], "REPEATS": [1]}
EDITS |= {"N_ESTIMATORS": [3], "LEARNING_RATE": [0.3]}
