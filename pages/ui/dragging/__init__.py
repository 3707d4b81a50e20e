"""A handle over a chart, which sets the same link parameter as a slider when it is let go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal
from uuid import uuid4

import streamlit as st

from pages.charts.corners import CORNERS, with_corners
from pages.charts.picture import Picture
from pages.ui.assets import asset, script
from pages.ui.link import as_text
from pages.ui.page import Page


@dataclass(frozen=True)
class Handle:
    name: str  # of the control whose value it shows and sets
    value: float
    label: str  # of the figure that follows the pointer
    figures: Mapping[Any, str]  # for each of the control's steps, as the page would print it
    ends: tuple[float, float]  # the control's values at the plot's two edges
    axis: Literal["x", "y"] = "x"  # along which it moves


def draggable_chart(
    page: Page, picture: Picture, handle: Handle, caption: str, /, **values: Any
) -> None:
    """Like `page.chart`. The handle is a line across the plot, or a ring if that has no width."""
    if not page.takes_moves:
        page.chart(picture, caption, **values)
        return
    key = f"{page.slug}-handle-{handle.name}"
    steps = list(handle.figures)
    sent = {
        "name": page.text(f"control.{handle.name}"),
        "steps": steps,
        "stepLabels": [as_text(step) for step in steps],
        "at": steps.index(handle.value),
        "label": handle.label,
        "figures": list(handle.figures.values()),
        "ends": [float(end) for end in handle.ends],
        "axis": handle.axis,
        "corners": CORNERS,
        "run": uuid4().hex,  # so that a handle whose move was lost returns to the server's value
    }

    def store() -> None:
        if (step := st.session_state[key].get("step")) in steps:
            page.link.set(**{handle.name: step})

    component = st.components.v2.component(
        "handle",
        html=asset("dragging/handle.html"),
        css=asset("dragging/handle.css"),
        js=script("dragging", "handle"),
    )
    with st.container(key=f"drag-{handle.name}", gap=None):
        chart = with_corners(picture).with_data()
        st.vega_lite_chart(chart, width="stretch", alt=page.text("chart_alt"))
        component(data=sent, key=key, on_step_change=store)
    page.caption(caption, **values)
