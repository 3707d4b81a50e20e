from tests.app.visiting import figures, visit, words


def logged(*leaves):
    return "_".join(f"0.28-500-0.06-{count}-0-42-20-1-1" for count in leaves)


def is_worse_than_the_opening(app):
    return float(figures(app)["Validation loss"]) > float(
        figures(visit("tuning"))["Validation loss"]
    )


def cut_short(app):
    assert figures(app)["Rounds kept"] == "20" and "The limit ended this trial" in words(app)


def hasty(app):
    assert figures(app)["Rounds kept"] == "1" and is_worse_than_the_opening(app)


BREAKS = {"cut_short": cut_short, "hasty": hasty}
WIN = [{"num_leaves": 4}, "Judge the best trial"]
MISSES = {
    "data": {"data": "friedman", "n_estimators": 20},
    "loss": {},
    "few": {"trials": logged(2, 3, 4, 6, 8, 15, 16, 32, 64)},
    "look": {"num_leaves": 2, "looks": logged(4, 2)},
}
STATES = [{"data": "friedman"}, {"looks": "0-1-0.01-2-0-42-20-1-1_0.5-20-1-2-0-42-20-1-1"}]
SCRIPTS = [
    {"n_estimators": 15, "num_leaves": 8, "seed": 3, "looks": "0.28-15-0.06-8-0-3-20-1-1"},
    {"n_estimators": 15, "num_leaves": 8, "data": "friedman", "row_share": 0.8},
]
EDITS = {}
