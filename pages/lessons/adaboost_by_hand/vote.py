"""The final vote, written out for one point and for all ten."""

from itertools import groupby, pairwise

from pages.lessons.adaboost_by_hand.experiment import Game, Move
from pages.ui.text import formatted


def condition(move: Move) -> str:
    """Where the tree answers +1."""
    cuts = [move.cut, *move.more_cuts]
    between = (f"{low:g} < x < {high:g}" for low, high in pairwise(cuts))
    leaves = [f"x < {cuts[0]:g}", *between, f"x > {cuts[-1]:g}"]
    return ", ".join(leaves[move.left < 0 :: 2])


def signed(value: float, decimals: int = 0) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "−")


def written_terms(game: Game, point: int) -> str:
    """LaTeX with a line for each round, so that any number of them fits a phone."""
    terms = (
        rf"{formatted(move.alpha, '.4fp')} \cdot ({move.answers()[point]:+.0f})"
        for move in game.moves
    )
    return r" \\ &\quad + ".join(terms)


def score_table(game: Game) -> dict[str, list[str]]:
    """Neighbours with the same label and score share a row."""
    scores = game.scores
    runs = [list(run) for _, run in groupby(range(len(scores)), lambda x: (game.y[x], scores[x]))]
    return {
        "points": [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs],
        "label": [signed(game.y[run[0]]) for run in runs],
        "score": [signed(scores[run[0]], 3) for run in runs],
    }
