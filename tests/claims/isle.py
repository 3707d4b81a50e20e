from tests.app.visiting import figures, words


def kept(app):
    return int(figures(app)["Trees kept"].split(" / ")[0])


def errors(app):
    return (float(figures(app)[f"Error {when}"]) for when in ("without the lasso", "at your λ"))


def alike(app):
    before, after = errors(app)
    assert kept(app) <= 3 and after >= 0.99 * before


def runaway(app):
    before, _ = errors(app)
    assert "blew up" in words(app) and before > 20


def blackout(app):
    assert kept(app) == 0 and "no tree is worth its price" in words(app)


BOOSTED = {"eta": 0.5, "learning_rate": 0.1}
BREAKS = {"alike": alike, "runaway": runaway, "blackout": blackout}
WIN = [BOOSTED, {"reg_lambda": 0.006}]
MISSES = {
    "data": {"data": "sales", "n_estimators": 20},
    "noise": BOOSTED | {"noise": 0, "reg_lambda": 0.006},
    "lasso": BOOSTED | {"n_estimators": 30},
    "few": {"reg_lambda": 0.001},
    "error": {"reg_lambda": 0.1},
}
STATES = [{"reg_lambda": 0.01}, {"data": "wine", "class": 2}]
SCRIPTS = [
    {"n_estimators": 20, "seed": 3, "learning_rate": 0.1, "reg_lambda": 0.01},
    {"n_estimators": 11, "seed": 3, "data": "wine", "class": 1, "reg_lambda": 0.03},
]
EDITS = {"CLASS": [0]}
