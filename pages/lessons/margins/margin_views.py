"""Charts of margins: their histogram, alone or over curves of error, and the least by round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import GOLD, GREY, INK, VIOLET
from pages.charts.picture import Axis, Picture, drawing, named, scrubber
from pages.charts.series import DASHED, Series, styled
from pages.charts.xy import long_form, xy_chart
from pages.ui.text import Text

OPENING_ROUND = 10  # enough to show a shape, and too early to tell how the story ends


@dataclass(frozen=True)
class MarginWords:
    margin: str
    share: str
    least: str
    round: str
    error: str

    @classmethod
    def of(cls, text: Text) -> Self:
        keys = ("axis.margin", "axis.share", "least", "axis.round", "axis.error_rate")
        return cls(*map(text, keys))


def least_by_round(
    text: Text, least: Floats, optimum: float, rounds: int, height: int = 280
) -> Picture:
    ends = (1, max(rounds, 2))
    lines: dict[Series, Any] = {
        Series(text("method.adaboost"), VIOLET): (np.arange(1, len(least) + 1), least),
        Series(text("optimum"), INK, DASHED): (ends, optimum),
    }
    x, y = Axis(text("axis.round"), "d", ends, "log"), Axis(text("least"), zero=True)
    return xy_chart(x, y, lines, height=height)


def histogram_rows(shares: Floats, least: Floats | float) -> pd.DataFrame:
    # One wide row a round, so that a move of the slider filters hundreds of rows, not thousands.
    by_round = pd.DataFrame(shares.astype(np.float32)).rename(columns=str)
    return by_round.assign(round=np.arange(1, len(shares) + 1), least=least)


def margin_histogram(shares: Floats, least: float, words: MarginWords) -> Picture:
    """Of a single round, so `shares` has one row."""
    spec = histogram_drawing(shares.shape[1], words) | {"params": [{"name": "at", "value": 1}]}
    return Picture(spec, {"rounds": histogram_rows(shares, least)})


def margin_views(
    shares: Floats,
    least: Floats,
    curves: Mapping[Series, Floats],
    marks: Mapping[str, int | None],
    words: MarginWords,
) -> Picture:
    """`shares[round, bin]` covers -1 to 1. Curves and marked rounds appear as the slider passes."""
    n_rounds, n_bins = shares.shape
    rounds = np.arange(1, n_rounds + 1)
    errors = long_form({series: (rounds, values[:n_rounds]) for series, values in curves.items()})
    marked = [(label, at or n_rounds + 1, row) for row, (label, at) in enumerate(marks.items())]
    frames = {
        "rounds": histogram_rows(shares, least),
        "errors": errors,
        "marks": pd.DataFrame(marked, columns=["label", "x", "row"]),
        "ceiling": pd.DataFrame({"y": [1.35 * errors["y"].max()]}),
    }
    # Boosting can stop at any round. As a parameter, that needs no new drawing, which takes 0.1 s.
    slider = scrubber(words.round, 1, n_rounds, min(OPENING_ROUND, n_rounds)).param.to_dict()
    parameters = [slider, {"name": "last", "value": max(n_rounds, 2)}]
    return Picture(margin_drawing(n_bins, tuple(curves), words) | {"params": parameters}, frames)


def label_inwards(chart: alt.Chart, turn: str, **placing: Any) -> alt.Chart:
    """Left of its x once that passes `turn`. Stacked views have no scale named x to ask."""
    align, dx = (alt.expr(f"datum.x > {turn} ? {pair}") for pair in ("'right' : 'left'", "-6 : 6"))
    return chart.mark_text(color=INK, fontSize=12, align=align, dx=dx, **placing).encode(
        text="label:N"
    )


def histogram(n_bins: int, words: MarginWords) -> Any:
    margin = Axis(words.margin, domain=(-1, 1))
    # A square root, so that the few rows in the left tail can be seen.
    share = alt.Y(
        "share:Q",
        scale=alt.Scale(type="sqrt", domain=[0, 1]),
        axis=alt.Axis(title=words.share, format=".0%", values=[0, 0.1, 0.5, 1]),
    )
    now = named("rounds").transform_filter("datum.round == at")
    bars = (
        now.transform_fold([str(k) for k in range(n_bins)], as_=["bin", "share"])
        .transform_calculate(x=f"2 * datum.bin / {n_bins} - 0.997")
        .transform_calculate(x2=f"datum.x + 2 / {n_bins} - 0.006")
        .mark_rect(color=alt.expr(f"datum.x < 0 ? '{GOLD}' : '{GREY}'"))
        .encode(margin.x(), share, x2="x2:Q", y2=alt.datum(0))
    )
    least = now.transform_calculate(
        x="datum.least", label=f"{words.least!r} + ' ' + format(datum.least, '.3f')"
    ).encode(margin.x())
    rule = least.mark_rule(color=VIOLET, strokeWidth=2)
    return alt.layer(bars, rule, label_inwards(least, "0", baseline="top", y=2, fontWeight=600))


@drawing
def histogram_drawing(n_bins: int, words: MarginWords) -> Any:
    return histogram(n_bins, words).properties(height=320)


def growing_curves(series: tuple[Series, ...], words: MarginWords) -> Any:
    # Logarithmic, because most of the change comes early.
    x = Axis(words.round, "d").x().scale(type="log", domain=[1, alt.expr("last")], nice=False)
    y = Axis(words.error, ".0%", zero=True).y()
    so_far = named("errors").transform_filter("datum.x <= at")
    lines = so_far.mark_line(strokeCap="round").encode(x, y, **styled(series, "strokeDash"))
    ends = (
        named("errors")
        .transform_filter(f"datum.x == at && datum.series != {series[-1].label!r}")
        .transform_calculate(label="format(datum.y, '.1%')")
        .encode(x, y)
    )
    marks = named("marks").transform_filter("datum.x <= at").encode(x)
    turn = "pow(last, 0.7)"
    return alt.layer(
        named("ceiling").mark_point(opacity=0).encode(y),  # holds the axis still
        lines,
        marks.mark_rule(color=GREY, strokeDash=[3, 3]),
        label_inwards(marks, turn, baseline="top", y=alt.expr("15 * datum.row")),
        ends.mark_point(color=INK, filled=True, opacity=1),
        label_inwards(ends, turn, dy=-9, fontWeight=600),
    )


@drawing
def margin_drawing(n_bins: int, series: tuple[Series, ...], words: MarginWords) -> Any:
    return alt.vconcat(
        histogram(n_bins, words).properties(height=110),
        growing_curves(series, words).properties(height=165),
        spacing=8,
        autosize=alt.AutoSizeParams(type="fit-x", contains="padding"),
    ).resolve_scale(color="independent", strokeDash="independent")
