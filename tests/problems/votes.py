from sklearn.dummy import DummyClassifier
from sklearn.ensemble import VotingClassifier
from sklearn.frozen import FrozenEstimator

X, Y = [[0], [0]], [0, 1]


def members_saying(p):
    return [
        (str(k), FrozenEstimator(DummyClassifier().fit(X, Y, sample_weight=[1 - own, own])))
        for k, own in enumerate(p)
    ]


def expected(p, w):
    hard, soft, weighted = (
        VotingClassifier(members_saying(p), voting=voting, weights=weights).fit(X, Y)
        for voting, weights in (("hard", None), ("soft", None), ("soft", w))
    )
    outcomes = {(0, 0): "neither", (1, 0): "soft", (0, 1): "weighted", (1, 1): "both"}
    return {
        "hard": hard.predict(X)[0],
        "soft": soft.predict_proba(X)[0, 1],
        "weighted": weighted.predict_proba(X)[0, 1],
        "classes": outcomes[soft.predict(X)[0], weighted.predict(X)[0]],
    }
