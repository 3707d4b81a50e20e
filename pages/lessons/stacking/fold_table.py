"""A table of predictions that fills fold by fold, under a slider that runs in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Bools, Floats, Ints
from pages.charts.palette import CLASS_COLORS, GREY, INK
from pages.charts.picture import Picture, drawing, named, scrubber

ROW_HEIGHT = 24
LETTERS_IN_A_CELL = 5.8  # full-width ones
HEADER_ROWS = 2.4  # the step's title, and the columns' names


@dataclass(frozen=True)
class Step:
    title: str
    roles: Sequence[str]  # what each fold is used for
    filled: int  # how many folds have their predictions
    outlined: int | None = None


class Cell(NamedTuple):
    step: int
    x: int
    y: float
    note: str = ""
    color: str = GREY
    depth: float = 0.0
    wide: int = 1
    tall: int = 1
    outlined: bool = False


def fold_table(
    scores: Floats,
    answers: Bools,
    labels: Ints,
    header: Sequence[str],
    steps: Sequence[Step],
    slider_label: str,
    signed_member: int,
) -> Picture:
    """`scores[fold, row, member]`, the class that each score stands for, and `labels[fold, row]`.

    The header names the members and then the label. A single step gets no slider.
    One member's scores are distances, and carry their sign so as not to look like probabilities.
    """
    n_folds, fold_rows, n_members = scores.shape
    n_columns = n_members + 2
    cells: list[Cell] = []
    for at, step in enumerate(steps, 1):
        cells.append(Cell(at, 0, -HEADER_ROWS, step.title, wide=n_columns))
        cells += [Cell(at, x, -1, name) for x, name in enumerate(header, 1)]
        for fold, role in enumerate(step.roles):
            is_outlined = fold == step.outlined
            top = fold * fold_rows
            cells.append(Cell(at, 0, top, role, depth=0 if is_outlined else 0.25, tall=fold_rows))
            if is_outlined:
                cells.append(Cell(at, 0, top, wide=n_columns, tall=fold_rows, outlined=True))
        for fold, row in np.ndindex(labels.shape):
            y = fold * fold_rows + row
            label = labels[fold, row]
            cells.append(Cell(at, n_columns - 1, y, str(label), CLASS_COLORS[label], 0.4))
            for member, answer in enumerate(answers[fold, row].astype(int)):
                score = scores[fold, row, member]
                note = f"{score:+.2f}" if member == signed_member else f"{score:.2f}"
                note += " ×" * int(answer != label)
                look = (note.replace("-", "−"), CLASS_COLORS[answer], 0.4)
                look = look if fold < step.filled else ("", GREY, 0.08)
                cells.append(Cell(at, member + 1, y, *look))
    spec = fold_table_drawing(n_columns, n_folds * fold_rows, len(steps), slider_label)
    return Picture(spec, {"cells": pd.DataFrame(cells)})


@drawing
def fold_table_drawing(n_columns: int, n_rows: int, n_steps: int, slider_label: str) -> Any:
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, n_columns], nice=False))
    down = alt.Scale(domain=[-HEADER_ROWS, n_rows], nice=False, reverse=True)
    y = alt.Y("y:Q", axis=None, scale=down)
    cells = named("cells").transform_filter(f"datum.step == {'at' if n_steps > 1 else 1}")
    boxes = cells.transform_calculate(
        x2="datum.x + datum.wide - 0.03", y2="datum.y + datum.tall - 0.08"
    ).encode(x, y, x2="x2:Q", y2="y2:Q")
    fills = boxes.mark_rect().encode(
        color=alt.Color("color:N", scale=None), opacity=alt.Opacity("depth:Q", scale=None)
    )
    outline = boxes.transform_filter("datum.outlined").mark_rect(
        filled=False, stroke=INK, strokeWidth=2
    )
    notes = (
        cells.transform_calculate(x="datum.x + datum.wide / 2", y="datum.y + datum.tall / 2")
        .mark_text(
            color=INK,
            fontSize=alt.expr(f"min(13, width / {LETTERS_IN_A_CELL * n_columns:g})"),
            fontWeight=alt.expr("datum.y < 0 ? 600 : 400"),
        )
        .encode(x, y, text="note:N")
    )
    chart = alt.layer(fills, outline, notes).properties(
        height=round(ROW_HEIGHT * (n_rows + HEADER_ROWS))
    )
    return chart.add_params(scrubber(slider_label, 1, n_steps, start=1)) if n_steps > 1 else chart
