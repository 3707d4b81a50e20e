"""What the story shows: the textbook's ten points, and AdaBoost's rounds on them."""

from dataclasses import replace

import numpy as np

from ensemble_core.arrays import Bools, Floats
from pages.lessons.adaboost_by_hand.experiment import (
    DEFAULTS,
    Game,
    library_rounds,
    machine_game,
    ten_labels,
)


def textbook_game(n_rounds: int = DEFAULTS.n_estimators, rate: float = 1.0) -> Game:
    settings = replace(DEFAULTS, n_estimators=n_rounds, learning_rate=rate)
    return machine_game(ten_labels(DEFAULTS.noise, DEFAULTS.seed), settings)


def library_on_the_textbook() -> Floats:
    return library_rounds(textbook_game().y, DEFAULTS.n_estimators, DEFAULTS.learning_rate)


def shared_out(is_missed: Bools, share: float) -> Floats:
    """Weights that give the missed points this share between them, and the others the rest."""
    return np.where(is_missed, share / is_missed.sum(), (1 - share) / (~is_missed).sum())
