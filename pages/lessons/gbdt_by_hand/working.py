"""The game's numbers as they would stand on paper: its tables, and the values in its formulas."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from pages.lessons.gbdt_by_hand.experiment import (
    SIX_X,
    FirstStump,
    Game,
    mean_move,
    sides,
)
from pages.ui.text import formatted, markdown_table

DECIMALS = 3


def as_printed(value: ArrayLike) -> Any:
    """Rounded twice, so that floating-point dust cannot tip a half."""
    return np.asarray(value).round(9).round(DECIMALS).tolist()


def cells(values: Iterable[float]) -> list[str]:
    return [formatted(as_printed(value), "").replace("-", "−") for value in values]


def rounded(**values: ArrayLike) -> dict[str, Any]:
    """The values as printed, and `equals`: the sign that is true of an equation among them."""
    printed = {name: as_printed(value) for name, value in values.items()}
    is_exact = all(np.allclose(printed[n], values[n], rtol=0, atol=1e-9) for n in values)
    return printed | {"equals": "=" if is_exact else r"\approx"}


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
    G_L, G_R = stump.G
    H_L, H_R = stump.H
    w_L, w_R = stump.weights
    values = rounded(G_L=G_L, G_R=G_R, H_L=H_L, H_R=H_R, w_L=w_L, w_R=w_R)
    return values | {"cut": stump.cut, "reg_lambda": reg_lambda}
