"""The game's numbers as they would stand on paper: its tables, and the values in its formulas."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import streamlit as st

from ensemble_core.arrays import Floats
from ensemble_core.data.six import SIX_X, FirstStump, sides
from ensemble_core.digits import DECIMALS, as_printed, rounded
from pages.lessons.gbdt_by_hand.experiment import Game, Move, cut_errors, mean_move
from pages.ui.text import formatted, markdown_table

PRINTED = 5e-4  # a smaller difference does not show


def cells(values: Iterable[float]) -> list[str]:
    return [formatted(as_printed(value), "").replace("-", "−") for value in values]


def game_table(trial: Game) -> None:
    """A column for each round played, and then the round that is being tried."""
    *played, after = trial.scores
    columns = {"$x$": cells(SIX_X), "$y$": cells(trial.y)}
    columns |= {f"$f_{{{k}}}$": cells(f) for k, f in enumerate(played)}
    columns["$r$"] = cells(trial.y - played[-1])
    columns[f"$T_{{{len(played)}}}$"] = cells(trial.moves[-1].outputs())
    columns[f"$f_{{{len(played)}}}$"] = [f"**{cell}**" for cell in cells(after)]
    st.markdown(markdown_table([list(columns), *zip(*columns.values(), strict=True)]))


def leaf_values(game: Game, cut: float) -> dict[str, Any]:
    left, right = sides(game.residuals, cut)
    means = mean_move(game.residuals, cut)
    values = rounded(left=left, right=right, w_left=means.left, w_right=means.right)
    return values | {"cut": cut, "m_left": len(left), "m_right": len(right)}


def cut_values(game: Game, cut: float) -> dict[str, Any]:
    """Squaring magnifies rounding, so the sum is that of the gaps as they are printed."""
    exact = game.residuals - mean_move(game.residuals, cut).outputs()
    gaps = exact.round(DECIMALS)
    squares = [f"{formatted(gap, 'p')}^2" for gap in gaps]
    values = rounded(gaps=exact, error=np.sum(exact**2))
    values["error"] = round(float(np.sum(gaps**2)), DECIMALS)
    return values | {"first": " + ".join(squares[:3]), "last": " + ".join(squares[3:])}


def stump_values(stump: FirstStump, reg_lambda: float) -> dict[str, Any]:
    """Under squared error, -G is a leaf's sum of residuals and H is its size."""
    sum_left, sum_right = -stump.G
    m_left, m_right = stump.H
    w_left, w_right = stump.weights
    values = rounded(sum_left=sum_left, sum_right=sum_right, w_left=w_left, w_right=w_right)
    return values | {"m_left": m_left, "m_right": m_right, "reg_lambda": reg_lambda}


def way_to(goal: float, value: float) -> str:
    return "there" if abs(goal - value) < PRINTED else "raise" if value < goal else "lower"


def leaf_advice(tried: Move, means: Move) -> str:
    """The text key that says which leaf to move next, and which way."""
    ways = {"left": way_to(means.left, tried.left), "right": way_to(means.right, tried.right)}
    wrong = (f"advice.{leaf}.{way}" for leaf, way in ways.items() if way != "there")
    return next(wrong, "advice.done")


def is_best_cut(residuals: Floats, cut: float) -> bool:
    errors = cut_errors(residuals)
    return bool(errors[cut] < min(errors.values()) + 1e-9)


def written_errors(residuals: Floats) -> dict[float, str]:
    """The squared error that each cut leaves, as printed."""
    errors = cut_errors(residuals)
    return dict(zip(errors, cells(errors.values()), strict=True))
