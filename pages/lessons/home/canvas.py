"""Drawing the data in the playground."""

from functools import partial

import streamlit as st

from ensemble_core.data.datasets import built_in
from ensemble_core.data.drawn import (
    DRAWN,
    LEAST_POINTS,
    checked,
    drawing_from,
    points_of,
    smaller_class_size,
)
from pages.ui.drawing import draw, read_drawing
from pages.ui.navigation import link_to
from pages.ui.page import Page
from pages.ui.stage import Painting

SHAPES = ("customers", "circles", "xor")
SHAPE_NOISE = 0.12
LESSONS = {
    "voting": {},
    "bagging": {},
    "forest": {"experiment": "boundary"},
    "boosting": {},
    "adaboost": {},
    "gbdt": {"experiment": "classes"},
    "xgboost_gain": {},
    "lightgbm_leaves": {},
    "stacking": {},
}


def painting_of(page: Page) -> Painting:
    st.session_state["drawing"] = read_drawing(page)
    return Painting(page.drawing, lambda text: draw(page, checked(text)))


def why_unfit(drawing: str) -> str | None:
    """Why no model can be fitted yet."""
    if smaller_class_size(drawing) >= LEAST_POINTS:
        return None
    return {0: "empty", 1: "one_class", 2: "too_few"}[len(set(points_of(drawing).y))]


def shape_buttons(page: Page) -> None:
    def load(shape: str) -> None:
        draw(page, drawing_from(built_in(shape, SHAPE_NOISE, 42)))

    for shape in SHAPES:
        st.button(page.text(f"shape.{shape}"), f"shape.{shape}", on_click=partial(load, shape))


def lesson_links(page: Page) -> None:
    page.say("drawn.onward")
    with page.row():
        for slug, settings in LESSONS.items():
            link = {**settings, "data": DRAWN, "points": page.drawing, "noise": "0.1"}
            link_to(slug, query_params=link, icon=":material/arrow_forward:")
