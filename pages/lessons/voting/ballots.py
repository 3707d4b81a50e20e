"""Opinions about one point, as bars that lean from an even chance towards either class."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, class_series, styled
from pages.lessons.voting.sums import written_support


def ballot_chart(
    names: Sequence[str], supports: Floats, n_members: int, classes: Sequence[str], title: str
) -> Picture:
    """`supports` for class 1 run from 0 to 1. The members come first, and then the votes."""
    frame = pd.DataFrame(
        {
            "name": names,
            "order": range(len(names)),
            "x": supports,
            "text": [written_support(support) for support in supports],
            "even": 0.5,
            "series": np.where(supports > 0.5, classes[1], classes[0]),
            "is_vote": np.arange(len(names)) >= n_members,
        }
    )
    return Picture(ballot_drawing(tuple(class_series(classes)), title), {"ballots": frame})


@drawing
def ballot_drawing(classes: tuple[Series, ...], title: str) -> Any:
    axis = Axis(title, domain=(0, 1))
    # An explicit order, so that a member who joins later is not drawn after the votes.
    order = alt.EncodingSortField("order", op="min")
    names = alt.Y(
        "name:N", sort=order, title=None, axis=alt.Axis(labelLimit=150, labelOverlap=False)
    )
    rows = named("ballots").encode(y=names)
    band = rows.mark_rect(color=GREY, opacity=alt.expr("datum.is_vote ? 0.15 : 0"))
    x = axis.x().axis(values=[0, 0.5, 1], format="~g", title=title)
    stems = rows.mark_rule(strokeWidth=5).encode(x, x2="even:Q", **styled(classes, legend=False))
    heads = rows.mark_point(filled=True, size=150, opacity=1).encode(
        x, **styled(classes, "shape", legend=False)
    )
    # Each number stands on the empty side of the middle.
    numbers = rows.mark_text(
        color=INK,
        fontSize=13,
        fontWeight=alt.expr("datum.is_vote ? 700 : 400"),
        x=alt.expr("width / 2 + (datum.x > 0.5 ? -26 : 26)"),
    ).encode(text="text:N")
    middle = named("ballots").mark_rule(color=GREY).encode(x="even:Q")
    return alt.layer(band, stems, middle, heads, numbers).properties(height=235)
