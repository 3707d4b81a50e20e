"""What only the story shows: whole models side by side, a schedule, blanks, and a small GOSS."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.bins import edge_gains
from ensemble_core.algorithms.goss import goss_weights
from ensemble_core.arrays import Bools, Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.twelve import LETTERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import TILE_CELLS, window_of
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.libraries.xgboost import xgboost_model
from ensemble_core.settings import Settings
from pages.lessons.lightgbm_leaves.bins_experiment import dumped_root, first_gradients
from pages.lessons.lightgbm_leaves.growth_experiment import Offers

SHORT_RUN = Settings(n_estimators=30, learning_rate=0.2)  # quick enough to follow a slider
FEATURES = "ABCD"  # of the schedule
SCHEDULED_TREES = 3
VISITS = ON_A_PLANE.X[:, 0]
FEW_VISITS = 5
BLANKS = {"responders": "FJ", "others": "BG"}  # the customers whose visits are not known
GOSS_SHARE = 2 / len(LETTERS)  # both a and b
# With only twelve rows, LightGBM's usual least sizes would allow no split.
TINY_TABLE = {"min_child_samples": 1, "min_data_in_bin": 1}


def whole_gain(offers: Offers, splits: Sequence[int]) -> int:
    """Each gain is rounded first, so that the numbers in a picture add up to their total."""
    return int(offers.gains[list(splits)].round().sum())


class Mapped(NamedTuple):
    scores: Floats  # from -1 to 1, over the plane
    train: float  # accuracy
    fresh: float


def mapped(model: Any, data: Dataset) -> Mapped:
    model.fit(*data.train)
    chances = model.predict_proba(window_of(data).points(TILE_CELLS))[:, 1]
    scores = (2 * chances - 1).astype(np.float32)
    return Mapped(scores, model.score(*data.train), model.score(*data.splits["fresh"]))


def mapped_lightgbm(data: Dataset, num_leaves: int, min_rows: int) -> Mapped:
    options = {"num_leaves": num_leaves, "min_child_samples": min_rows}
    return mapped(SHORT_RUN.build(lightgbm_model, 2, len(data.train.y), **options), data)


def mapped_xgboost(data: Dataset, num_leaves: int) -> Mapped:
    """On all the rows and features, and with its own default λ."""
    options = {"num_leaves": num_leaves, "reg_lambda": 1, "subsample": 1, "colsample_bytree": 1}
    return mapped(SHORT_RUN.build(xgboost_model, 2, **options), data)


class Job(NamedTuple):
    """One unit of time on one core."""

    tree: int
    feature: str  # the one to search, or "" to make the split and update the gradients
    core: int
    start: int


def schedule(cores: int) -> list[Job]:
    """Stumps: the features are searched at the same time, and all else waits its turn."""
    jobs: list[Job] = []
    for tree in range(SCHEDULED_TREES):
        now = duration(jobs)
        jobs += [Job(tree, name, at % cores, now + at // cores) for at, name in enumerate(FEATURES)]
        jobs.append(Job(tree, "", 0, duration(jobs)))
    return jobs


def duration(jobs: Sequence[Job]) -> int:
    return max((job.start + 1 for job in jobs), default=0)


def is_blank(who: str) -> Bools:
    return np.isin(list(LETTERS), list(BLANKS[who]))


def goes_left(who: str, side: str) -> Bools:
    return np.where(is_blank(who), side == "left", VISITS <= FEW_VISITS)


def gain_with_blanks(who: str, side: str) -> float:
    left = goes_left(who, side)
    amounts = (*first_gradients(ON_A_PLANE.y), np.ones(len(left)))
    sums = np.array([[each[left].sum(), each[~left].sum()] for each in amounts])
    return float(edge_gains(sums, 0)[0])


def library_side(who: str) -> tuple[str, float]:
    """The side to which LightGBM's first split sends the blanks, and that split's gain."""
    X = np.where(is_blank(who), np.nan, VISITS)[:, None]
    model = Settings(n_estimators=1, num_leaves=2).build(lightgbm_model, 2, len(X), **TINY_TABLE)
    root = dumped_root(model.fit(X, ON_A_PLANE.y))
    return "left" if root["default_left"] else "right", float(root["split_gain"])


def twelve_gradients() -> Floats:
    """The size of each customer's gradient after a few rounds."""
    X, y = ON_A_PLANE
    settings = Settings(n_estimators=3, learning_rate=0.3, num_leaves=3)
    model = settings.build(lightgbm_model, 2, len(y), **TINY_TABLE).fit(X, y)
    return np.abs(model.predict_proba(X)[:, 1] - y)


def twelve_weights(sizes: Floats, draw: int) -> Floats:
    return goss_weights(sizes, GOSS_SHARE, GOSS_SHARE, np.random.default_rng(draw))
