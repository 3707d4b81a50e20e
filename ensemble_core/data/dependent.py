"""Two invented tables whose rows are not independent, so that a random split flatters."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ensemble_core.arrays import Ints, Targets
from ensemble_core.data.folds import Cases, held_back

PATIENTS = 80
VISITS = 6
DAYS = 360


def patients(noise: float, split: str) -> Cases:
    """Six visits of each patient. The marker is a weak sign of illness; the rest only tell who."""
    rng = np.random.default_rng(42)
    who = np.repeat(np.arange(PATIENTS), VISITS)
    is_ill = np.arange(PATIENTS) % 2
    usual = rng.normal(size=(PATIENTS, 5)) + np.outer(is_ill, [1, 0, 0, 0, 0])
    measured = usual[who] + rng.normal(0, noise, (len(who), 5))
    features = pd.DataFrame(measured, columns=["marker", "height", "pulse", "pitch", "stride"])
    return split_cases("patients", features, is_ill[who], ("0", "1"), split, who)


def prices(noise: float, split: str) -> Cases:
    """Five daily prices that wander on their own, so four say nothing about the fifth."""
    rng = np.random.default_rng(42)
    walks = 100 + rng.normal(size=(DAYS, 5)).cumsum(axis=0) + rng.normal(0, noise, (DAYS, 5))
    features = pd.DataFrame(walks[:, :4], columns=["oil", "wheat", "copper", "coffee"])
    return split_cases("prices", features, walks[:, 4], (), split, np.arange(DAYS))


def split_cases(
    name: str, features: pd.DataFrame, y: Targets, classes: tuple[str, ...], split: str, units: Ints
) -> Cases:
    if split == "random":
        units = np.arange(len(y))
    is_test = held_back(y, units, split, bool(classes))
    return Cases(name, features, y, classes, split, units, is_test, np.ones(len(y)))


class Dependent(NamedTuple):
    make: Callable[[float, str], Cases]
    n_classes: int
    right_split: str


DEPENDENT = {"patients": Dependent(patients, 2, "groups"), "prices": Dependent(prices, 0, "time")}
