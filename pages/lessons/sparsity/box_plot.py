"""Horizontal box plots: the range, the middle half and the median of repeated results."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, in_order, named, with_order
from pages.charts.series import Series, styled

QUANTILES = {"least": 0, "lower": 0.25, "median": 0.5, "upper": 0.75, "most": 1}


def box_plot(
    names: Sequence[str],
    title: str,
    samples: Mapping[Series, ArrayLike],
    axis: Axis,
    height: int = 370,
) -> Picture:
    """A box for each name and series. A series' sample has one row of results for each name."""
    frame = pd.concat(
        pd.DataFrame(
            {
                field: np.quantile(np.asarray(rows, dtype=float), share, axis=1)
                for field, share in QUANTILES.items()
            }
        ).assign(name=list(names), series=series.label)
        for series, rows in samples.items()
    )
    spec = box_drawing(tuple(samples), title, axis, height)
    return Picture(spec, {"boxes": with_order(frame.reset_index(drop=True), "name", "series")})


@drawing
def box_drawing(series: tuple[Series, ...], title: str, axis: Axis, height: int) -> Any:
    placed = named("boxes").encode(
        y=alt.Y("name:N", sort=in_order("name"), title=title, scale=alt.Scale(paddingInner=0.25)),
        yOffset=alt.YOffset("series:N", sort=in_order("series")),
    )
    whiskers = placed.mark_rule(strokeWidth=2).encode(
        axis.x("least"), x2="most:Q", **styled(series)
    )
    boxes = placed.mark_bar(size=16).encode(axis.x("lower"), x2="upper:Q", **styled(series))
    medians = placed.mark_tick(color=INK, thickness=2, size=20, opacity=1).encode(axis.x("median"))
    # Named beside each box too, so that colour is not the only cue.
    labels = placed.mark_text(color=INK, fontSize=12, align="left", dx=6).encode(
        axis.x("most"), text="series:N"
    )
    return (whiskers + boxes + medians + labels).properties(height=height)
