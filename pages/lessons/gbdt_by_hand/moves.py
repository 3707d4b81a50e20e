"""The six-row game's moves as link text, such as `3.5L-4R4_4.5L-1.5R3`."""

import re
from collections.abc import Sequence

from pages.lessons.gbdt_by_hand.experiment import CUTS, LEAF_STEPS, Move
from pages.ui.link import nearest_step

MOST_MOVES = 12


def write_moves(moves: Sequence[Move]) -> str:
    return "_".join(f"{m.cut:g}L{m.left:g}R{m.right:g}" for m in moves)


def parse_moves(text: str) -> tuple[Move, ...]:
    moves = []
    for part in text.upper().split("_")[:MOST_MOVES] if text else []:
        cut, left, right = re.split("[LR]", part)
        leaves = (nearest_step(LEAF_STEPS, leaf) for leaf in (left, right))
        moves.append(Move(nearest_step(CUTS, cut), *leaves))
    return tuple(moves)
