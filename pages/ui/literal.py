"""Words that may hold a learner's own text, such as a column's name. None is read as Markdown."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st


def literal_text(words: str) -> None:
    with st.container(border=True):
        st.text(words)


def literal_table(columns: Mapping[str, Sequence[Any]]) -> None:
    """Escaped HTML. Unlike st.dataframe it wraps on a phone, and costs the browser little."""
    st.html(pd.DataFrame(columns).to_html(index=False, escape=True, border=0, classes="literal"))
