"""The out-of-bag error: judge each row by the trees that never saw it. Labels are 0 and 1."""

import numpy as np


def out_of_bag_errors(counts: np.ndarray, answers: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The error after each tree, when a row is judged only by the trees that left it out."""
    left_out = counts == 0
    verdicts = np.cumsum(answers * left_out, axis=0) > 0
    has_jury = np.cumsum(left_out, axis=0) > 0
    wrong = np.sum((verdicts != y) & has_jury, axis=1)
    judged = has_jury.sum(axis=1)
    return np.divide(wrong, judged, out=np.full(len(counts), np.nan), where=judged > 0)


def left_out_chance(n_rows: int, draws: np.ndarray | int, replace: bool) -> np.ndarray:
    """p, the chance that a given row is missing from one bag."""
    return np.asarray((1 - 1 / n_rows) ** draws if replace else 1 - draws / n_rows)
