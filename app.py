"""Ensemble Lab. Start it with `streamlit run app.py`."""

from pages.ui import frame, navigation

frame.begin_run()
navigation.menu().run()
