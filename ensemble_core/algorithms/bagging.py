"""What a bagged ensemble predicts (Breiman, 1996). `out_of_bag.py` grows its trees."""

import numpy as np


def bagged_vote(answers: np.ndarray) -> np.ndarray:
    """1 where the mean of answers[tree, row] over the trees is above 0, and otherwise 0."""
    return (answers.mean(axis=0) > 0).astype(int)
