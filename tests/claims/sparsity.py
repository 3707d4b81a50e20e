import re

import numpy as np

from pages.lessons.sparsity.experiment import MAP_COUNTS, boosted, wide_table
from pages.lessons.sparsity.story_experiment import repeated_scores, small_truth
from tests.app.visiting import figures, words

SEEDS = (42, 0, 1)  # the story's, and others to show that it is no lucky one


def share(app, method):
    return float(figures(app)[f"{method} recovers"].removesuffix("%")) / 100


def kept_and_found(app):
    return map(int, re.search(r"kept: (\d+). True ones among them: (\d+)", words(app)).groups())


def all_matter(app):
    kept, _ = kept_and_found(app)
    assert kept <= 50 and share(app, "Lasso") < share(app, "Ridge") < 0.25


def loud(app):
    _, found = kept_and_found(app)
    assert found <= 5 and share(app, "Lasso") < 0.25


def loose(app):
    kept, _ = kept_and_found(app)
    assert kept >= 45 and share(app, "Lasso") < 0


def numbers(pattern, said):
    """A row for each state of the step."""
    return np.array([re.search(pattern, each, re.S).groups() for each in said.values()], float)


def medians(n_true, seed, noise=0.1):
    return np.median(repeated_scores(n_true, noise, seed), axis=0)


BOTH_SHARES = r"features, and recovers (\d+)%.*all 300 features, and recovers (\d+)%"


def sparse(said):
    tallest = [np.abs(small_truth(count, SEEDS[0])).max() for (count,) in said]
    assert tallest == sorted(tallest, reverse=True)


def few_rows(said):
    useless = numbers(r"include (\d+) with no effect", said)[:, 0]
    assert useless[0] >= 4 and useless[-1] < useless[0] / 2


def first_bet(said):
    lasso, ridge = numbers(BOTH_SHARES, said).T
    assert (lasso > 2 * ridge).all()
    assert all(np.subtract(*medians(10, seed)) > 0.3 for seed in SEEDS)


def score(said):
    assert len(set(re.findall(r"\| (\d\.\d{4})", said[0.1,]))) == 2  # ours equal the library's


def dense(said):
    lasso, ridge = numbers(BOTH_SHARES, said).T
    assert (lasso < ridge).all() and (ridge < 25).all()
    assert all(repeated_scores(300, 0.1, seed).max() < 0.5 for seed in SEEDS)


def repeats(said):
    for seed in SEEDS:
        lasso, ridge = np.transpose([medians(count, seed) for count in (10, 30, 300)])
        assert lasso[0] > 0.5 and lasso[-1] < 0.05 and np.ptp(ridge) < 0.06 and ridge.max() < 0.2


def choosing(said):
    peeking, honest = numbers(r"lasso recovers (\d+)%, and ridge (\d+)%", said)
    assert (honest <= peeking).all() and (honest < peeking).any()


def safe_bet(said):
    gain, loss = numbers(r"lasso is (\d+) percentage.*it is (\d+) behind", said).T
    assert (gain > 2 * loss).all() and gain[-1] < gain[0]
    for seed in SEEDS:
        leads = [np.subtract(*medians(count, seed)) for count in MAP_COUNTS]
        assert leads[0] > -3 * min(leads) > 0


def shrinking(said):
    for penalty, dropped in ((0.1, 0), (0.2, 1), (0.6, 2), (1.2, 3)):
        assert f"has dropped: {dropped}." in said[penalty,]


def ensembles(said):
    kept, share = numbers(r"Boosting uses (\d+) of the features, and recovers (\d+)%", said).T
    assert kept.max() < 50 and share[-1] > 80
    shares = [boosted(wide_table(10, 0.1, seed), 0.01, 300, "hand").recovered for seed in range(5)]
    assert np.median(shares) > 0.5


STEPS = {
    claim.__name__: claim
    for claim in (
        sparse,
        few_rows,
        first_bet,
        score,
        dense,
        repeats,
        choosing,
        safe_bet,
        shrinking,
        ensembles,
    )
}
BY_HAND = {"bet": "lasso", "tuning": "hand"}
BREAKS = {"dense": all_matter, "loud": loud, "loose": loose}
WIN = [BY_HAND, {"reg_lambda": 0.16}]
MISSES = {
    "set_up": {"tuning": "hand", "reg_lambda": 0.16},
    "short": BY_HAND,
    "share": BY_HAND | {"reg_lambda": 0.5},
}
STATES = [{}, BY_HAND, {"bet": "ridge", "tuning": "cv"}]
SCRIPTS = [  # the repeats and the map are slow, so the page's own tests run smaller ones
    BY_HAND | {"seed": 3, "reg_lambda": 0.1},
    {"seed": 3, "reg_lambda": 0.1, "n_estimators": 100},  # before the bet
    {"seed": 3, "bet": "boosting"},
    {"seed": 3, "bet": "ridge", "tuning": "cv"},
]
EDITS = {"NOISE": [4.0], "TRUE_COUNTS": [[300]], "NOISES": [[4.0]], "REPEATS": [1]}
EDITS |= {"N_ESTIMATORS": [3], "LEARNING_RATE": [0.3]}
