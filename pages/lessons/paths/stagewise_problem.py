"""Two steps of forward stagewise regression."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.stagewise import forward_stagewise
from pages.course.problem import Steps

FEATURES = "ABC"
MOVES = [f"{feature}_{way}" for feature in FEATURES for way in ("up", "down")]
SIGNS = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])  # mean 0 and variance 1


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """The runner-up is close, so that the second step may or may not change feature."""
    largest = rng.integers(5, 9) / 2
    sizes = np.array([largest, largest - rng.choice([0.5, 0.5, 1]), rng.integers(1, 3) / 2])
    slopes = sizes * rng.choice([-1, 1], 3)
    X = rng.permutation(SIGNS) * rng.choice([-1, 1], 3)
    y = X @ rng.permutation(slopes)
    if (y % 1).any() or (slopes[:2] > 0).all():
        return None
    return {"X": X, "y": y.astype(int), "epsilon": rng.choice([0.4, 0.6, 0.8])}


def solve(step: Steps, X: np.ndarray, y: np.ndarray, epsilon: float) -> None:
    step.table = {"row": [1, 2, 3, 4], **dict(zip(FEATURES, X.T.tolist(), strict=True))}
    step.table["y"] = list(y)
    _, once, twice = forward_stagewise(X, y, epsilon)[:3]
    slopes = y @ X / len(y)
    slips = {"undivided": y @ X[:, 0]}
    step.number("slope", slopes[0], 1, slips, products=y * X[:, 0])
    first = choose(step, "first", once, y, X, {})

    k = np.abs(once).argmax()
    slips = {"full_step": slopes[k], "scaled": epsilon * slopes[k], "no_sign": -once[k]}
    alpha = step.number("alpha", once[k], 2, slips, feature=FEATURES[k], c=slopes[k])
    fitted = alpha * X[:, k]
    residuals = y - fitted
    slips = {"added": y[0] + fitted[0], "reversed": -residuals[0], "prediction": fitted[0]}
    step.number("residual", residuals[0], 2, slips, target=y[0], value=X[0, k], all=residuals)

    second = move_name(twice - once)
    choose(step, "second", twice - once, residuals, X, {"stale": first} if first != second else {})


def choose(
    step: Steps, name: str, move: np.ndarray, residuals: np.ndarray, X: np.ndarray, slips: Any
) -> str:
    slopes = residuals @ X / len(X)
    answer = move_name(move)
    slips = slips | {"backwards": move_name(-move)}
    if move.sum() < 0 < slopes.max():
        slips["signed"] = f"{FEATURES[slopes.argmax()]}_up"
    products = {f"products_{f}": residuals * x for f, x in zip(FEATURES, X.T, strict=True)}
    shown = {f"c_{feature}": slope for feature, slope in zip(FEATURES, slopes, strict=True)}
    step.choice(name, answer, MOVES, slips, **products, **shown)
    return answer


def move_name(move: np.ndarray) -> str:
    return f"{FEATURES[np.abs(move).argmax()]}_{'up' if move.sum() > 0 else 'down'}"
