"""Early stopping, by scikit-learn's rule."""

from collections.abc import Iterable


def early_stop(validation_losses: Iterable[float], patience: int) -> int | None:
    """The first round whose loss beats none of the `patience` rounds before it, if there is one.

    The losses may come from a generator that grows a tree for each: then no later tree is grown.
    """
    earlier: list[float] = []
    for k, loss in enumerate(validation_losses, start=1):
        if k > patience and loss >= max(earlier[-patience:]):
            return k
        earlier.append(loss)
    return None
