"""One row's receipt, one feature's effect, and the importances. Names go only into charts."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ensemble_core.arrays import Floats
from ensemble_core.data.churn import CHURN
from ensemble_core.data.coders import BLANK
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import DASH_DOT, DASHED, DOTTED, Series, styled
from pages.charts.waterfall import waterfall
from pages.charts.xy import long_form
from pages.lessons.explain.effects import Effect
from pages.lessons.explain.experiment import Explanation
from pages.ui.text import Text

RECEIPT_LINES = 5
HEIGHT = 340
MEASURES = {"gain": GOLD, "permutation": VIOLET, "contribution": TEAL}


def written_cell(text: Text, table: str, cell: Any) -> str:
    if pd.isna(cell) or cell == BLANK:
        return text("blank")
    if isinstance(cell, str):
        return text(f"level.{cell}") if table == CHURN else cell
    return f"{cell:z.7g}"


def receipt_chart(
    text: Text,
    table: str,
    names: Sequence[str],
    cells: pd.Series,
    receipt: Floats,
    axis: Axis,
    decimals: int,
    n_named: int = RECEIPT_LINES,
    n_added: int | None = None,
) -> Picture:
    """`receipt` holds each feature's contribution, and last the base value.

    Lines after the first `n_added` keep their place, and show no amount yet.
    """
    amounts = receipt[:-1]
    base = receipt[-1]
    order = np.argsort(-np.abs(amounts), kind="stable")
    items = [
        (f"{names[at]} = {written_cell(text, table, cells.iloc[at])}", amounts[at])
        for at in order[:n_named]
    ]
    if len(rest := order[n_named:]):
        items.append((text("receipt.rest", count=len(rest)), amounts[rest].sum()))
    n_added = len(items) if n_added is None else n_added
    added = [base, *(amount * (at < n_added) for at, (_, amount) in enumerate(items))]
    # The running total is rounded, and not each line, so that the printed lines add up.
    totals = np.cumsum(added).round(decimals)
    changes = [f"{change:+z.{decimals}f}" for change in np.diff(totals)[:n_added]]
    lines = zip_longest(changes, items, fillvalue="?")
    labels = [
        text("receipt.base", amount=f"{totals[0]:z.{decimals}f}"),
        *(f"{change}  {item[0]}" for change, item in lines),
        text("receipt.total", amount=f"{totals[-1]:z.{decimals}f}"),
    ]
    return waterfall(labels, added, axis)


def sum_in_print(receipt: Floats, decimals: int) -> dict[str, float]:
    """The base value, all that raises it, all that lowers it, and their exact sum as printed."""
    running = [receipt[-1], receipt[-1] + receipt[:-1].clip(min=0).sum(), receipt.sum()]
    base, peak, score = np.round(running, decimals)
    return {"base": base, "up": peak - base, "down": peak - score, "score": score}


def effect_chart(
    text: Text,
    table: str,
    name: str,
    effect: Effect,
    row: int,
    axis: Axis,
    truth: Floats | None = None,
) -> Picture:
    values, curves, blank = effect
    lines: dict[Series, ArrayLike] = {
        Series(text("curve.mean"), VIOLET): curves.mean(axis=0),
        Series(text("curve.picked"), GOLD, DASHED): curves[row],
    }
    if blank is not None:
        lines[Series(text("curve.blank"), TEAL, DASH_DOT)] = blank
    if truth is not None:
        lines[Series(text("curve.truth"), INK, DOTTED)] = truth
    is_category = isinstance(values[0], str)
    places = np.arange(len(values)) if is_category else np.array(values)
    frames = {
        "rows": long_form({Series("", GREY): (places, curves)}),
        "lines": long_form({series: (places, y) for series, y in lines.items()}),
    }
    if is_category:
        levels = np.array([written_cell(text, table, value) for value in values])
        for frame in frames.values():
            frame["level"] = levels[frame["x"].astype(int)]
    return Picture(effect_drawing(name, is_category, axis, tuple(lines)), frames)


@drawing
def effect_drawing(name: str, is_category: bool, axis: Axis, lines: tuple[Series, ...]) -> Any:
    x = Axis(name).x()
    if is_category:
        labels = alt.Axis(labelAngle=-30, labelLimit=90, labelOverlap=False)
        x = alt.X("level:N", sort=alt.EncodingSortField("x", op="min"), title=name, axis=labels)
    rows = named("rows").mark_line(color=GREY, opacity=0.3, strokeWidth=1)
    main = named("lines").mark_line(strokeWidth=3, strokeCap="round")
    return alt.layer(
        rows.encode(x, axis.y(), detail="curve:N"),
        main.encode(x, axis.y(), **styled(lines, "strokeDash")),
    ).properties(height=HEIGHT)


def importance_charts(
    text: Text, names: Sequence[str], found: Explanation
) -> Mapping[str, Picture]:
    """The same features in the same order, so that the eye can go across."""
    pictures = {}
    shown = [names[column] for column in found.leading]
    for measure, colour in MEASURES.items():
        axis = Axis(text(f"measure.{measure}"), ".0%", zero=True)
        shares = {Series(axis.title, colour): found.importances[measure][found.leading]}
        pictures[measure] = bar_chart(shown, shares, axis, ".0%")
    return pictures
