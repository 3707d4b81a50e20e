"""Words that may hold a learner's own text, such as a column's name. None is read as Markdown."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

LONG = 620  # pixels


def literal_text(words: str) -> None:
    with st.container(border=True):
        st.text(words)


def literal_table(columns: Mapping[str, Sequence[Any]], long_column: str) -> None:
    """Columns by their labels, which are our own text. The long one takes the spare width."""
    config = {
        label: st.column_config.TextColumn(width=LONG)
        if label == long_column
        else st.column_config.TextColumn(alignment="right")
        for label in columns
    }
    st.dataframe(dict(columns), hide_index=True, column_config=config)
