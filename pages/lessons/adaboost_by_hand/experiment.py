"""AdaBoost on ten points, with the learner choosing each stump and its α."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

from ensemble_core.algorithms.adaboost import adaboost, best_alpha, reweight
from ensemble_core.arrays import Bools, Floats
from ensemble_core.settings import Settings

DEFAULTS = Settings(noise=0.0, n_estimators=3, learning_rate=1.0, num_leaves=2)
TEN_X = np.arange(10.0)
CUTS = tuple(float(x) + 0.5 for x in TEN_X[:-1])
LEAF_STEPS = (2, 3, 4, 6)
ALPHA_LIMIT = 2.0
ALPHA_STEPS = tuple(step / 100 for step in range(-200, 201))
PRINTED_ALPHA = 5e-5  # a smaller difference in α does not show
ROUNDING = 1e-12  # anything smaller counts as zero


@dataclass(frozen=True)
class Move:
    cut: float
    left: int  # the stump's answer left of the cut, +1 or -1
    alpha: float
    more_cuts: tuple[float, ...] = ()  # of a larger tree, whose answer changes at each

    def predict(self, X: Floats) -> Floats:
        return self.left * (-1.0) ** np.searchsorted([self.cut, *self.more_cuts], X[:, 0])

    def answers(self) -> Floats:
        return self.predict(TEN_X[:, None])


@dataclass(frozen=True)
class Turn:
    """One move and what came of it."""

    move: Move
    weights: Floats  # before the move
    is_wrong: Bools
    error: float
    normaliser: float
    new_weights: Floats
    mistakes: int  # of the vote of all moves so far; a tie counts as a mistake
    ties: int
    least_margin: float

    @property
    def why_no_lowest_point(self) -> str | None:
        """Why the slider cannot reach the bottom of Z, if it cannot."""
        if abs(lowest_point(self.error)) < ALPHA_LIMIT:
            return None
        return "beyond" if 0 < self.is_wrong.sum() < len(self.is_wrong) else "endless"


@dataclass(frozen=True)
class Game:
    y: Floats
    turns: list[Turn]

    @property
    def weights(self) -> Floats:
        return self.turns[-1].new_weights if self.turns else np.full(len(self.y), 1 / len(self.y))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(turn.move for turn in self.turns)

    @property
    def scores(self) -> Floats:
        """f(x) at each of the ten points."""
        votes = np.sum([move.alpha * move.answers() for move in self.moves], axis=0)
        return np.where(np.abs(votes) > ROUNDING, votes, 0.0)


def ten_labels(noise: float, seed: int) -> Floats:
    """The textbook's labels, with a share of them flipped."""
    y = np.array([1.0, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    y[np.random.default_rng(seed).permutation(10)[: round(10 * noise)]] *= -1
    return y


def lowest_point(error: float) -> float:
    """The α that makes Z least, or the slider's end if that lies beyond it."""
    return float(np.clip(best_alpha(np.clip(error, 1e-9, 1 - 1e-9)), -ALPHA_LIMIT, ALPHA_LIMIT))


def normaliser_parts(alpha: Floats, error: float) -> tuple[Floats, Floats]:
    """What the right points and the missed points weigh, once multiplied."""
    return (1 - error) * np.exp(-alpha), error * np.exp(alpha)


def normaliser_at(alpha: Floats, error: float) -> Floats:
    return np.add(*normaliser_parts(alpha, error))


def meant_alpha(step: float, error: float, rate: float) -> float:
    """The slider moves in hundredths. Its step nearest the formula's value means that value."""
    exact = (share * lowest_point(error) for share in (1, rate))
    return next((alpha for alpha in exact if abs(alpha - step) <= 0.005), step)


def play(y: Floats, moves: Sequence[Move], rate: float = 1.0, on_slider: bool = True) -> Game:
    game = Game(y, [])
    votes = np.zeros(len(y))
    total_alpha = 0.0
    for move in moves:
        weights = game.weights
        agreement = y * move.answers()
        error = float(weights[agreement < 0].sum())
        alpha = meant_alpha(move.alpha, error, rate) if on_slider else move.alpha
        new_weights, normaliser = reweight(weights, agreement, alpha)
        votes = votes + alpha * agreement
        total_alpha = total_alpha + abs(alpha)
        # An α that is only rounding error must not decide the vote.
        margins = np.where(np.abs(votes) > ROUNDING, votes, 0) / (total_alpha or 1)
        game.turns.append(
            Turn(
                replace(move, alpha=alpha),
                weights,
                agreement < 0,
                error,
                normaliser,
                new_weights,
                int(np.sum(margins <= 0)),
                int(np.sum(margins == 0)),
                float(margins.min()),
            )
        )
    return game


def least_error_learner(X: Floats, y: Floats, num_leaves: int | None) -> Callable[[Floats], Move]:
    """From weights to the best tree on one column. Of equals, the smallest and then the first."""
    trees = [
        Move(float(cuts[0]), left, 0.0, tuple(map(float, cuts[1:])))
        for n_cuts in range(1, num_leaves or 2)
        for cuts in combinations(X[:-1, 0] + 0.5, n_cuts)
        for left in (1, -1)
    ]
    is_wrong = np.array([tree.predict(X) != y for tree in trees])
    return lambda weights: trees[int(np.argmin((is_wrong @ weights).round(12)))]


def best_move(game: Game, rate: float) -> Move:
    stump = least_error_learner(TEN_X[:, None], game.y, 2)(game.weights)
    error = float(game.weights[stump.answers() != game.y].sum())
    return replace(stump, alpha=rate * lowest_point(error))


def machine_game(y: Floats, settings: Settings) -> Game:
    """The same game as AdaBoost plays it."""
    learner = least_error_learner(TEN_X[:, None], y, settings.num_leaves)
    rounds = adaboost(TEN_X[:, None], y, learner, settings.n_estimators, settings.learning_rate)
    return play(y, [replace(r.tree, alpha=r.alpha) for r in rounds], on_slider=False)


def library_rounds(y: Floats, n_rounds: int, rate: float) -> Floats:
    """scikit-learn's `estimator_weights_`. It picks its stumps by Gini impurity, not by error."""
    model = AdaBoostClassifier(n_estimators=n_rounds, learning_rate=rate, random_state=0)
    return model.fit(TEN_X[:, None], y).estimator_weights_[: len(model.estimators_)]


def turn_figures(game: Game) -> dict[str, str]:
    turn = game.turns[-1]
    return {
        "error": f"{turn.error:.4f}",
        "alpha": f"{turn.move.alpha:z.4f}",
        "normaliser": f"{turn.normaliser:.4f}",
        "wrong_share": f"{turn.new_weights[turn.is_wrong].sum():.1%}",
    }


def errors_by_cut(game: Game, left: int, number_format: str = ".4f") -> dict[float, str]:
    """The next stump's weighted error, as the page prints it."""
    misses = {cut: Move(cut, left, 0.0).answers() != game.y for cut in CUTS}
    return {cut: f"{game.weights[at].sum():{number_format}}" for cut, at in misses.items()}


def game_figures(game: Game) -> dict[str, str]:
    turn = game.turns[-1]
    return {
        "rounds": str(len(game.turns)),
        "mistakes": str(turn.mistakes),
        "least_margin": f"{turn.least_margin:z.3f}",
    }
