"""The stage: data over a decision surface, with a round scrubber that runs in the browser."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.drawn import GRID, MOST_POINTS
from ensemble_core.ensembles.surfaces import CELLS, BoxSurface, Surface, window_of
from pages.charts.palette import CLASS_COLORS
from pages.charts.series import Series
from pages.ui import link
from pages.ui.assets import asset, script
from pages.ui.page import Page
from pages.ui.text import Text


@dataclass(frozen=True)
class Panel:
    """One model's picture. Entry k - 1 of `weights` and of each readout belongs to round k."""

    surface: Surface
    title: str = ""
    weights: Floats | None = None  # sizes the training points; a row a round, summing to 1
    readouts: Mapping[str, Floats] = field(default_factory=dict)  # by label


@dataclass(frozen=True)
class Picking:
    """Lets the learner pick a point, by click or by keyboard."""

    split: Literal["train", "test"]
    picked: Sequence[int]  # rows to ring
    on_pick: Callable[[int], None]
    label: str  # what a ring means


@dataclass(frozen=True)
class Painting:
    """Lets the learner draw the points."""

    text: str
    on_stroke: Callable[[str], None]


def stage(
    page: Page,
    data: Dataset,
    panels: Sequence[Panel],
    n_rounds: int = 1,
    curves: Mapping[Series, Floats] | None = None,
    picking: Picking | None = None,
    key: str = "stage",
    from_start: bool = False,
    painting: Painting | None = None,
) -> None:
    """Show up to three panels and their error curves, for rounds 1 to `n_rounds`.

    A curve holds an error rate for each round. A single value is drawn as a level. A curve that
    is labelled with a panel's title also shows its value over that panel. With `from_start`, the
    stage opens at round 1 and its curves grow with the scrubber, so as not to spoil a guess.
    """
    window = window_of(data)
    key = f"{page.slug}-{key}"
    rounds = min(n_rounds, max(round_count(panel.surface) for panel in panels))
    sent: dict[str, Any] = {
        "cells": CELLS,
        "low": window.low.tolist(),
        "high": window.high.tolist(),
        "points": packed(np.vstack([data.train.X, data.test.X]), "f4"),
        "labels": packed(np.concatenate([data.train.y, data.test.y]), "u1"),
        "trainRows": len(data.train.y),
        "rounds": rounds,
        "fromStart": from_start,
        "panels": [packed_panel(panel, rounds, page.text) for panel in panels],
        "curves": [
            {"label": s.label, "color": s.color, "dash": s.dash, "values": packed(v[:rounds], "f4")}
            for s, v in (curves or {}).items()
        ],
        "picking": picking
        and {"split": picking.split, "picked": list(picking.picked), "label": picking.label},
        "painting": painting and {"text": painting.text, "grid": GRID, "most": MOST_POINTS},
        "inLink": key.endswith("-stage"),  # only a page's main stage writes to the address
        "view": link.view()["id"],
        "axes": page.column_names(data),
        "classes": page.class_names(data),
        "colors": CLASS_COLORS[:2],
        "words": page.text.group("stage"),
    }

    def on_pick() -> None:
        row = st.session_state[key].get("pick")
        if picking and isinstance(row, int) and 0 <= row < len(data.splits[picking.split].y):
            picking.on_pick(row)

    def on_stroke() -> None:
        if painting and isinstance(text := st.session_state[key].get("points"), str):
            painting.on_stroke(text)

    component = st.components.v2.component(
        "stage",
        html=asset("stage/stage.html"),
        css=asset("stage/stage.css"),
        js=script("stage", "stage"),
    )
    component(data=sent, key=key, on_pick_change=on_pick, on_points_change=on_stroke)


def round_count(surface: Surface) -> int:
    return len(surface.ends) - 1 if isinstance(surface, BoxSurface) else 1


def packed_panel(panel: Panel, rounds: int, text: Text) -> dict[str, Any]:
    surface = panel.surface
    sent: dict[str, Any] = {
        "title": panel.title,
        "readouts": [[label, packed(v[:rounds], "f4")] for label, v in panel.readouts.items()],
    }
    if panel.weights is not None:
        # A point's area is its weight. 16 is the radius of a point of average weight.
        radii = 16 * np.sqrt(panel.weights[:rounds] * panel.weights.shape[1])
        sent["radii"] = packed(radii.round().clip(max=255), "u1")
    if not isinstance(surface, BoxSurface):
        names = text.group("stage.member")
        members = [[names.get(name, name), packed(v, "f4")] for name, v in surface.members]
        grid = packed(surface.values, "f4")
        return sent | {"grid": grid, "members": members, "start": surface.start}
    ends = surface.ends[: rounds + 1]
    return sent | {
        "boxes": packed(surface.boxes[: ends[-1]], "u1"),
        "values": packed(surface.values[: ends[-1]], "f4"),
        "ends": ends.tolist(),
        "start": surface.start,
        "averaged": surface.averaged,
        "logOdds": surface.log_odds,
    }


def packed(array: ArrayLike, dtype: str) -> str:
    return base64.b64encode(np.asarray(array).astype(f"<{dtype}").tobytes()).decode()
