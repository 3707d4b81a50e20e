"""Cross-validation: a row for each turn, in which one fold is held out."""

from collections.abc import Sequence
from html import escape

from pages.ui.text import Text


def folds(text: Text, results: Sequence[str], n_folds: int) -> str:
    """Each turn that has been taken ends in its result. Later turns are faint."""
    cells = []
    for turn in range(n_folds):
        is_taken = turn < len(results)
        for fold in range(n_folds):
            role = "held" if fold == turn else "learning"
            words = text(f"folds_picture.{role}") if is_taken else "&nbsp;"
            cells.append(f'<div class="{role} {"" if is_taken else "later"}">{words}</div>')
        cells.append(f'<p class="title">{escape(results[turn]) if is_taken else ""}</p>')
    return f'<div class="turns" style="--folds: {n_folds}">{"".join(cells)}</div>'
