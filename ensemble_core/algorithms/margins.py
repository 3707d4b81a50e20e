"""Normalised L1 margins of a weighted vote, and the weights that make the least one largest.

`agreement[t, i]` is y_i G_t(x_i): +1 where tree t gets row i right, and -1 where it is wrong.
"""

import numpy as np
from scipy.optimize import linprog

from ensemble_core.arrays import Floats


def staged_margins(agreement: Floats, alphas: Floats) -> Floats:
    """y f(x) / Σ|α| for each row after each round, as [round, row]."""
    votes = np.cumsum(alphas[:, None] * agreement, axis=0)
    return votes / np.cumsum(np.abs(alphas))[:, None]


def widest_margin(agreement: Floats) -> tuple[float, Floats]:
    """Maximise ρ, with every row's margin at least ρ, α ≥ 0 and Σα = 1. Returns ρ and α."""
    # Rows on which all the trees agree alike make the same demand, and one of them is enough.
    rows = np.array(list({row.tobytes(): row for row in agreement.T}.values()))
    n_rows, n_trees = rows.shape
    solved = linprog(
        c=np.append(np.zeros(n_trees), -1),  # the unknowns are α, then ρ; linprog minimises
        A_ub=np.column_stack([-rows, np.ones(n_rows)]),
        b_ub=np.zeros(n_rows),
        A_eq=[np.append(np.ones(n_trees), 0)],
        b_eq=[1],
        bounds=[(0, None)] * n_trees + [(None, None)],
        options={"presolve": False},  # slower than the solving, on a dense table
    )
    return float(solved.x[-1]), solved.x[:-1]
