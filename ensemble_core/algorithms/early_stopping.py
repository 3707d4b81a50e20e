"""Early stopping: end when `patience` rounds in a row have failed to beat the lowest loss."""

from collections.abc import Iterable

import numpy as np


def until_stopped(rounds: Iterable[np.ndarray], patience: int) -> tuple[np.ndarray, int]:
    """Each round brings the folds' losses. Returns those that were seen, and the round to keep.

    The rounds may come from a generator that grows the trees: then no later tree is grown.
    """
    seen = []
    best = 0
    lowest = np.inf
    for k, losses in enumerate(rounds, start=1):
        seen.append(losses)
        if losses.mean() < lowest:
            best = k
            lowest = losses.mean()
        elif k - best >= patience:
            break
    return np.array(seen), best
