"""Normalised L1 margins of a weighted vote, and the weights that make the least one largest.

`agreement[t, i]` is y_i G_t(x_i): +1 where tree t gets row i right, and -1 where it is wrong.
"""

import numpy as np
from scipy.optimize import linprog


def staged_margins(agreement: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """y f(x) / Σ|α| for each row after each round, as [round, row]."""
    votes = np.cumsum(alphas[:, None] * agreement, axis=0)
    return votes / np.cumsum(np.abs(alphas))[:, None]


def widest_margin(agreement: np.ndarray, **solver_options: bool) -> tuple[float, np.ndarray]:
    """Maximise ρ, with every row's margin at least ρ, α ≥ 0 and Σα = 1. Returns ρ and α."""
    n_trees, n_rows = agreement.shape
    solved = linprog(
        c=np.append(np.zeros(n_trees), -1),  # the unknowns are α, then ρ; linprog minimises
        A_ub=np.column_stack([-agreement.T, np.ones(n_rows)]),  # ρ - y_i f(x_i) ≤ 0
        b_ub=np.zeros(n_rows),
        A_eq=[np.append(np.ones(n_trees), 0)],
        b_eq=[1],
        bounds=[(0, None)] * n_trees + [(None, None)],
        options=solver_options,
    )
    return float(solved.x[-1]), solved.x[:-1]
