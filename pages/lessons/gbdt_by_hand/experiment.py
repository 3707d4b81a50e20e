"""GBDT on six rows, with the learner choosing the start, each cut and each leaf."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor

from ensemble_core.algorithms.regression_tree import Node, cut_error, grow
from ensemble_core.algorithms.residual_boosting import boost_residuals
from ensemble_core.arrays import Floats
from ensemble_core.data.six import (
    SIX_X,
    FirstStump,
    sides,
    squared_misses,
)
from ensemble_core.settings import Settings, depth_for

DEFAULTS = Settings(noise=0.0, n_estimators=3, learning_rate=0.5, num_leaves=2, reg_lambda=1.0)
CUTS = tuple(float(x) + 0.5 for x in SIX_X[:-1])
START_STEPS = tuple(step / 2 for step in range(29))
LEAF_STEPS = tuple(step / 2 for step in range(-24, 25))


@dataclass(frozen=True)
class Move:
    cut: float
    left: float
    right: float

    def outputs(self) -> Floats:
        return np.where(self.cut > SIX_X, self.left, self.right)


@dataclass(frozen=True)
class Game:
    y: Floats
    moves: list[Move]
    scores: list[Floats]  # the start, and then f after each move

    @property
    def residuals(self) -> Floats:
        return self.y - self.scores[-1]

    @property
    def error(self) -> float:
        return squared_misses(self.y, self.scores[-1])


@dataclass(frozen=True)
class MachineRun:
    trees: list[Node]
    scores: Floats  # a row for the start, and one for each round
    errors: Floats


def mean_move(residuals: Floats, cut: float) -> Move:
    return Move(cut, *(float(side.mean()) for side in sides(residuals, cut)))


def cut_errors(residuals: Floats) -> dict[float, float]:
    return {cut: cut_error(SIX_X, residuals, cut) for cut in CUTS}


def best_move(residuals: Floats) -> Move:
    errors = cut_errors(residuals)
    return mean_move(residuals, min(errors, key=errors.__getitem__))


def on_slider(steps: Sequence[float], value: float) -> float:
    return min(steps, key=lambda step: abs(step - value))


def on_sliders(move: Move) -> Move:
    return Move(move.cut, on_slider(LEAF_STEPS, move.left), on_slider(LEAF_STEPS, move.right))


def mean_if_nearest(steps: Sequence[float], step: float, mean: float) -> float:
    """A slider is coarse, so its step nearest the mean stands for the mean."""
    return mean if step == on_slider(steps, mean) else step


def play(y: Floats, start: float, moves: Sequence[Move], rate: float) -> Game:
    game = Game(y, [], [np.full(len(y), mean_if_nearest(START_STEPS, start, float(y.mean())))])
    for move in moves:
        means = mean_move(game.residuals, move.cut)
        left = mean_if_nearest(LEAF_STEPS, move.left, means.left)
        right = mean_if_nearest(LEAF_STEPS, move.right, means.right)
        game.moves.append(Move(move.cut, left, right))
        game.scores.append(game.scores[-1] + rate * game.moves[-1].outputs())
    return game


def is_greedy(y: Floats, first: Move) -> bool:
    """Whether a first move is GBDT's own, which no learning rate changes."""
    return first == on_sliders(best_move(y - y.mean()))


def machine_run(y: Floats, n_rounds: int, rate: float, num_leaves: int | None) -> MachineRun:
    fit_tree = partial(grow, depth=depth_for(num_leaves) or len(y))
    rounds = list(boost_residuals(SIX_X[:, None], y, fit_tree, n_rounds, rate))
    scores = np.array([np.full(len(y), y.mean()), *(f for _, f in rounds)])
    return MachineRun([tree for tree, _ in rounds], scores, np.sum((y - scores) ** 2, axis=1))


def cuts_and_leaves(tree: Node) -> tuple[list[float], list[float]]:
    """Both from left to right."""
    if tree.split is None:
        return [], [tree.mean]
    _, cut, *children = tree.split
    left, right = map(cuts_and_leaves, children)
    return [*left[0], cut, *right[0]], left[1] + right[1]


def library_scores(y: Floats, n_rounds: int, rate: float, num_leaves: int | None) -> Floats:
    model = GradientBoostingRegressor(
        n_estimators=n_rounds, learning_rate=rate, max_depth=depth_for(num_leaves), random_state=0
    )
    return model.fit(SIX_X[:, None], y).predict(SIX_X[:, None])


def turn_figures(game: Game, trial: Game) -> dict[str, str]:
    return {"error_before": f"{game.error:.2f}", "error_after": f"{trial.error:.2f}"}


def machine_figures(run: MachineRun) -> dict[str, str]:
    return {"rounds": str(len(run.trees)), "machine_error": f"{run.errors[-1]:.2f}"}


def stump_figures(stump: FirstStump) -> dict[str, str]:
    left, right = stump.weights
    return {"w_left": f"{left:z.2f}", "w_right": f"{right:z.2f}", "gain": f"{stump.gain:.2f}"}
