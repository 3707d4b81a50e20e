"""Ensemble Lab. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.runtime.process import starting
from pages.runtime.room import UploadGate
from pages.ui import frame, navigation


def show_page() -> None:
    frame.begin_run()
    navigation.menu().run()


app = st.App(show_page, lifespan=starting, middleware=[Middleware(UploadGate)])
