from tests.app.visiting import figures, words


def terse(app):
    assert 0 < int(figures(app)["Terms kept"]) <= 3 and "price of this list" in words(app)


def stumps(app):
    assert float(figures(app)["Accuracy on fresh rows"]) < 0.65


def silent(app):
    assert figures(app)["Terms kept"] == "0"


BREAKS = {"terse": terse, "stumps": stumps, "silent": silent}
WIN = [{"data": "sales"}, {"budget": 5}]
MISSES = {
    "fresh": {"data": "diabetes", "budget": 50},
    "noise": {"data": "sales", "noise": 0.5, "budget": 5},
    "short": {"budget": 50},
    "better": {"budget": 5},
}
STATES = [{}, {"data": "diabetes", "row": 7}, {"data": "wine", "class": 1}]
SCRIPTS = [
    {"n_estimators": 11, "seed": 3, "data": "sales", "budget": 5},
    {"n_estimators": 11, "seed": 3, "data": "wine", "class": 1, "reg_lambda": 0.1, "budget": 15},
]
EDITS = {"CLASS": [0], "REG_LAMBDA": [0.5]}
