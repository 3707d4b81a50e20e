"""The charts that the story and the lab share: the methods, the lamps and the lasso's path."""

from collections.abc import Collection, Sequence
from itertools import product
from math import ceil, sqrt
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.algorithms.isle import method_at
from ensemble_core.arrays import Floats
from pages.charts.palette import BLUE, GOLD, GREY, INK, ORANGE, VIOLET
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import DOTTED, Series, split_series, styled
from pages.charts.xy import xy_chart
from pages.lessons.isle.experiment import PENALTIES, Pruned
from pages.ui.text import Text

Spot = tuple[float, float]  # η, ν


def method_grid(
    text: Text,
    etas: Sequence[float],
    nus: Sequence[float],
    named_spots: Collection[Spot],
    columns: str,
    here: Spot,
    height: int = 280,
) -> Picture:
    """For `clickable_chart`. A named spot shows the method that it gives with these columns."""
    spots = list(product(etas, nus))
    cells = pd.DataFrame(spots, columns=["eta", "nu"])
    cells["label"] = [
        text(f"cell.{method_at(*spot, columns)}") if spot in named_spots else "" for spot in spots
    ]
    cells["here"] = [spot == here for spot in spots]
    spec = method_grid_drawing(text("control.eta"), text("axis.nu"), len(nus), height)
    return Picture(spec, {"cells": cells})


@drawing
def method_grid_drawing(eta_title: str, nu_title: str, across: int, height: int) -> Any:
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
    font = f"min(18, width / {5.6 * across:.0f})"
    names = (
        cells.transform_filter("datum.label != ''")
        .mark_text(
            color=INK,
            cursor="pointer",
            fontSize=alt.expr(font),
            lineBreak="|",
            dy=alt.expr(f"indexof(datum.label, '|') < 0 ? 0 : -{font} / 2"),
        )
        .encode(text="label:N")
    )
    return alt.layer(ground.add_params(pick), cursor, names).properties(height=height)


def tree_lamps(text: Text, weights: Floats) -> Picture:
    """A lamp for each tree, which is dark if its weight is zero."""
    labels = text("lamp.positive"), text("lamp.negative"), text("lamp.dark")
    titles = text("lamp.tree"), text("lamp.weight")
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


def path_chart(
    text: Text, pruned: Pruned, splits: Sequence[str], axis: Axis, at: int, height: int = 280
) -> Picture:
    """Error against trees kept. The last split has the marker, and its level without the lasso."""
    kept = pruned.kept
    errors = pruned.errors[splits[-1]]
    validation = Series(text("validation"), GOLD, (3, 3))
    lines = {}
    for split in splits:
        series = validation if split == "validation" else split_series(text, split)
        lines[series] = (kept[1:], pruned.errors[split][1:])
    if splits[-1] != "train":
        lines[Series(text("no_lasso"), GREY, DOTTED)] = (np.array([0, kept[0]]), errors[[0, 0]])
    marker = {f"λ = {PENALTIES[at]:g}": (kept[at], errors[at])}
    kept_axis = Axis(text("figure.kept"), "d", domain=(0, int(kept[0])))
    return xy_chart(kept_axis, axis, lines, markers=marker, height=height)
