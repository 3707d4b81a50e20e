"""The map of η against ν, and the trees as lamps."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil, sqrt
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats
from pages.charts.palette import BLUE, GOLD, GREY, INK, ORANGE, VIOLET
from pages.charts.picture import Picture, drawing, named
from pages.charts.series import Series, styled

Spot = tuple[float, float]  # η, ν


def spot_map(
    etas: Sequence[float],
    nus: Sequence[float],
    titles: tuple[str, str],
    landmarks: Mapping[Spot, str],
    here: Spot,
) -> Picture:
    """A cell for each spot, to show with `clickable_chart`."""
    spots = list(product(etas, nus))
    cells = pd.DataFrame(spots, columns=["eta", "nu"])
    cells["label"] = [landmarks.get(spot, "") for spot in spots]
    cells["here"] = [spot == here for spot in spots]
    return Picture(spot_map_drawing(*titles), {"cells": cells})


@drawing
def spot_map_drawing(eta_title: str, nu_title: str) -> Any:
    # η runs upwards, so that the landmarks, which share a ν, get a line each.
    cells = named("cells").encode(
        x=alt.X("nu:O", title=nu_title, axis=alt.Axis(labelAngle=0)),
        y=alt.Y("eta:O", title=eta_title, sort="descending"),
    )
    pick = alt.selection_point("pick", fields=["eta", "nu", "clicks"], toggle=False, clear=False)
    ground = cells.mark_rect(cursor="pointer", stroke=GREY, strokeWidth=0.5).encode(
        color=alt.condition("datum.nu > 0", alt.value(VIOLET), alt.value(GOLD)),
        fillOpacity=alt.condition("datum.label != ''", alt.value(0.4), alt.value(0.12)),
    )
    cursor = cells.transform_filter("datum.here").mark_rect(filled=False, stroke=INK, strokeWidth=3)
    names = (
        cells.transform_filter("datum.label != ''")
        .mark_text(
            color=INK,
            cursor="pointer",
            fontSize=alt.expr("min(12, width / 32)"),
            lineBreak="|",
            dy=alt.expr("indexof(datum.label, '|') < 0 ? 0 : -6"),
        )
        .encode(text="label:N")
    )
    return alt.layer(ground.add_params(pick), cursor, names).properties(height=280)


def tree_lamps(weights: Floats, labels: tuple[str, str, str], titles: tuple[str, str]) -> Picture:
    """A lamp for each tree. `labels` name positive, negative and zero weights."""
    order = np.arange(len(weights))
    across = ceil(sqrt(2 * len(weights)))
    largest = np.abs(weights).max() or 1.0
    lamps = pd.DataFrame(
        {
            "tree": order + 1,
            "x": order % across,
            "y": order // across,
            "weight": weights,
            "glow": np.where(weights == 0, 0.15, 0.45 + 0.55 * np.abs(weights) / largest),
            "series": np.select([weights > 0, weights < 0], labels[:2], labels[2]),
        }
    )
    return Picture(tree_lamps_drawing(labels, titles), {"lamps": lamps})


@drawing
def tree_lamps_drawing(labels: tuple[str, str, str], titles: tuple[str, str]) -> Any:
    kinds = [Series(*kind) for kind in zip(labels, (ORANGE, BLUE, GREY), strict=True)]
    gaps = alt.Scale(paddingInner=0.15)
    places = named("lamps").encode(
        x=alt.X("x:O", axis=None, scale=gaps),
        y=alt.Y("y:O", axis=None, scale=gaps),
        tooltip=[
            alt.Tooltip("tree:Q", title=titles[0]),
            alt.Tooltip("weight:Q", title=titles[1], format=".3f"),
        ],
    )
    lamps = places.mark_rect(cornerRadius=3).encode(
        opacity=alt.Opacity("glow:Q", scale=None), **styled(kinds)
    )
    signs = places.transform_filter("datum.weight < 0").mark_text(
        text="−", color=INK, fontSize=14, fontWeight=700
    )
    return (lamps + signs).properties(height=280)
