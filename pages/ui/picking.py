"""A chart whose cells set link parameters when they are clicked."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from pages.charts.picture import Picture
from pages.ui.page import Page


def clickable_chart(
    page: Page, picture: Picture, sets: Callable[[Mapping[str, Any]], Mapping[str, Any]]
) -> None:
    """The picture has a selection `pick` on its frame `cells`, whose fields include `clicks`.

    `sets` turns the picked cell's fields into link parameters.
    The keyboard cannot reach a cell, so give each parameter an ordinary control as well.
    """
    key = f"{page.slug}.pick.{page.text.language}"
    counter = f"{key}.clicks"
    clicks = st.session_state.get(counter, 0)

    def store() -> None:
        st.session_state[counter] = clicks + 1
        for cell in st.session_state[key]["selection"].get("pick", ()):
            page.link.set(**sets(cell))

    # Streamlit reports a selection only when it changes. The count makes each click a change, so
    # the same cell can be picked again after a slider has moved away from it.
    cells = picture.data["cells"].assign(clicks=clicks)
    st.vega_lite_chart(
        Picture(picture.spec, {**picture.data, "cells": cells}).with_data(),
        width="stretch",
        alt=page.text("chart_alt"),
        key=key,
        on_select=store,
    )
