"""The learner's drawing: the link parameter `points`, which also follows them to a lesson."""

from contextlib import suppress

import streamlit as st

from ensemble_core.data.datasets import Dataset, customers
from ensemble_core.data.drawn import (
    DRAWN,
    LEAST_POINTS,
    checked,
    drawn_customers,
    smaller_class_size,
)
from ensemble_core.settings import Settings
from pages.ui.memory import memory
from pages.ui.page import Page


def latest_drawing() -> str:
    """The one that this visit last showed, or else the one in the progress record."""
    with suppress(ValueError):
        return checked(st.session_state.get("drawing") or memory().get("drawing") or "")
    return ""


def draw(page: Page, points: str) -> None:
    """Only the learner's own strokes go into the record, so a link cannot replace them."""
    page.link.set(points=points)
    memory().note("drawing", points)


def read_drawing(page: Page) -> str:
    link = page.link
    page.drawing = link.read("points", latest_drawing(), checked)
    if link.stored.get("points", page.drawing).strip().lower() != page.drawing:
        page.notice("drawn.bad_link")
    return page.drawing


def plane_data(page: Page, settings: Settings) -> Dataset:
    """The customers, or once there is a drawing, a choice of them or it."""
    is_asked = page.link.stored.get("data") == DRAWN
    if is_asked or smaller_class_size(latest_drawing()) >= LEAST_POINTS:
        names = {"customers": page.text("data.customers"), DRAWN: page.text("drawn.yours")}
        choice = page.controls.choice(
            "data",
            list(names),
            "customers",
            format_func=names.__getitem__,
            label_visibility="collapsed",
        )
        if choice == DRAWN and smaller_class_size(read_drawing(page)) >= LEAST_POINTS:
            page.caption("drawn.as_shape")
            return page.run(drawn_customers, page.drawing, settings.noise, settings.seed)
        if choice == DRAWN:
            page.drawing = ""
            page.notice("drawn.unusable", least=LEAST_POINTS)
    return page.run(customers, settings.noise, settings.seed)
