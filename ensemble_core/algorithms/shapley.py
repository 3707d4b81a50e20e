"""Each column's share in one prediction, for any model, estimated from random orders."""

from collections.abc import Callable

import numpy as np


def sampled_shapley(
    predict: Callable[[np.ndarray], np.ndarray],
    row: np.ndarray,
    others: np.ndarray,
    groups: np.ndarray,
    rng: np.random.Generator,
) -> tuple[float, np.ndarray]:
    """The mean prediction for `others`, and what each group of columns adds to it for `row`.

    Each of the other rows is turned into `row`, one group at a time, in a random order. A group's
    share is the mean of the changes that it makes, so the shares add up to the whole difference.
    """
    n_groups = groups.max() + 1
    turns = np.array([rng.permutation(n_groups) for _ in others])  # [other row, group]
    steps = np.arange(n_groups + 1)
    is_replaced = turns[:, None, groups] < steps[None, :, None]  # [other row, step, column]
    mixed = np.where(is_replaced, row, others[:, None, :])
    predictions = predict(mixed.reshape(-1, len(row))).reshape(len(others), -1)
    changes = np.take_along_axis(np.diff(predictions), turns, axis=1)
    return float(predictions[:, 0].mean()), changes.mean(axis=0)
