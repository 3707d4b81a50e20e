"""The ten-point game's moves as link text, such as `2.5L0.42_5.5R0.75`."""

import re
from collections.abc import Sequence

from pages.lessons.adaboost_by_hand.experiment import ALPHA_STEPS, CUTS, Move
from pages.ui.link import nearest_step

MOST_MOVES = 30
SIDES = {"left": 1, "right": -1}  # the side that answers +1, as a move's `left`


def write_moves(moves: Sequence[Move]) -> str:
    """The letter is the side on which the stump answers +1."""
    return "_".join(f"{m.cut:g}{'L' if m.left > 0 else 'R'}{m.alpha:z.2f}" for m in moves)


def parse_moves(text: str) -> tuple[Move, ...]:
    moves = []
    for part in text.upper().split("_")[:MOST_MOVES] if text else []:
        cut, side, alpha = re.split("([LR])", part)
        left = 1 if side == "L" else -1
        moves.append(Move(nearest_step(CUTS, cut), left, nearest_step(ALPHA_STEPS, alpha)))
    return tuple(moves)
