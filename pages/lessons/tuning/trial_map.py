"""Validation losses over one or two settings, to show with `clickable_chart`."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.settings import Tuning
from pages.charts.palette import GREY, INK, TEAL
from pages.charts.picture import Picture, drawing, named


def trial_map(
    cells: Sequence[Tuning], titles: Mapping[str, str], losses: Mapping[Tuning, float], here: Tuning
) -> Picture:
    """`titles` name the setting across, and then any setting upwards. A pick has the field `at`."""
    across, *upwards = titles
    loss = pd.Series([losses.get(cell, np.nan) for cell in cells])
    lead = (loss.max() - loss) / ((loss.max() - loss.min()) or 1.0)
    frame = pd.DataFrame(
        {
            "at": range(len(cells)),
            "x": [getattr(cell, across) for cell in cells],
            "y": [getattr(cell, upwards[0]) if upwards else 0 for cell in cells],
            "label": ["?" if np.isnan(value) else f"{value:.4f}" for value in loss],
            "depth": (0.12 + 0.48 * lead).fillna(0.0),
            "here": [cell == here for cell in cells],
        }
    )
    return Picture(trial_map_drawing(*titles.values()), {"cells": frame})


@drawing
def trial_map_drawing(x_title: str, y_title: str | None = None) -> Any:
    cells = named("cells").encode(
        x=alt.X("x:O", title=x_title, axis=alt.Axis(labelAngle=0)),
        y=alt.Y("y:O", sort="descending", axis=alt.Axis(title=y_title) if y_title else None),
    )
    pick = alt.selection_point("pick", fields=["at", "clicks"], toggle=False, clear=False)
    ground = cells.mark_rect(cursor="pointer", color=TEAL, stroke=GREY, strokeWidth=0.5).encode(
        fillOpacity=alt.FillOpacity("depth:Q", scale=None)
    )
    cursor = cells.transform_filter("datum.here").mark_rect(filled=False, stroke=INK, strokeWidth=3)
    numbers = cells.mark_text(color=INK, cursor="pointer", fontSize=13).encode(text="label:N")
    return alt.layer(ground.add_params(pick), cursor, numbers).properties(height=260)
