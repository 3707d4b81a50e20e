import re

from tests.app.visiting import figures, words


def noisy(app):
    assert figures(app)["Training accuracy"] == "1.000"
    assert "trails its best member (SVM)" in words(app)


def hidden(app):
    before, after = re.search(r"weight from (\S+) to (\d+\.\d+)", words(app)).groups()
    assert float(after) > float(before) + 1
    assert float(figures(app)["Training accuracy"]) < 0.97
    assert "Here the leak hardly shows" in words(app)


BREAKS = {"noisy": noisy, "hidden": hidden}
TRIO = {"third": "forest", "boosted": 0, "n_estimators": 120}
WIN = [{"third": "forest"}, {"leak": True}, {"num_leaves": 64}, {"noise": 0.5}, {"n_estimators": 1}]
MISSES = {
    "forest": {"leak": 1, "noise": 0.5},
    "leak": TRIO | {"num_leaves": "none", "noise": 0.5},
    "memory": TRIO | {"leak": 1},
    "cost": TRIO | {"leak": 1, "num_leaves": "none", "noise": 0.4},
}
STATES = [
    {"leak": 1},
    {"third": "forest", "boosted": 1, "n_estimators": 3, "check": 1},
    TRIO | {"leak": 1},
]
SCRIPTS = [{"seed": 3}, TRIO | {"leak": 1, "n_estimators": 3, "seed": 3}]
EDITS = {"REG_LAMBDA": [100.0]}
