from scipy.stats import binom
from sklearn.ensemble import VotingClassifier

from tests.problems.votes import X, Y, members_saying


def expected(m, d, bags, row, y, answers, more):
    is_out = [row not in bag for bag in bags]
    jury = VotingClassifier(members_saying(answers), voting="soft", weights=is_out).fit(X, Y)
    return {
        "share": binom.pmf(0, d, 1 / m),
        "never": binom.pmf(0, d * more, 1 / m),
        "jury": sum(is_out),
        "mean": jury.predict_proba(X)[0, 1],
        "outcome": "right" if jury.predict(X)[0] == y else "wrong",
    }
