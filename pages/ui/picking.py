"""A chart whose cells set link parameters when they are clicked."""

from collections.abc import Sequence

import streamlit as st

from pages.charts.picture import Picture
from pages.ui.page import Page


def clickable_chart(page: Page, picture: Picture, parameters: Sequence[str]) -> None:
    """The picture has a selection `pick` on its frame `cells`, over `parameters` and `clicks`.

    The keyboard cannot reach a cell, so give each parameter an ordinary control as well.
    """
    key = f"{page.slug}.pick.{page.text.language}"
    counter = f"{key}.clicks"
    clicks = st.session_state.get(counter, 0)

    def store() -> None:
        st.session_state[counter] = clicks + 1
        for cell in st.session_state[key]["selection"].get("pick", ()):
            page.link.set(**{name: cell[name] for name in parameters})

    # Only a changed selection is reported. The count lets a cell be picked twice running,
    # as it must be when a slider has moved away in between.
    cells = picture.data["cells"].assign(clicks=clicks)
    st.vega_lite_chart(
        Picture(picture.spec, {**picture.data, "cells": cells}).with_data(),
        width="stretch",
        alt=page.text("chart_alt"),
        key=key,
        on_select=store,
    )
