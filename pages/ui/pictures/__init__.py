"""Pictures that are neither a chart nor the stage: cards, a wall of trees, and flow diagrams.

Each is HTML that we write, so it can wrap on a phone. It never holds a learner's own text.
"""

import re
from html import escape

import streamlit as st

from pages.ui.assets import asset, script


def show_picture(markup: str, sentence: str, key: str) -> None:
    """The sentence, which is Markdown, is the picture's text alternative."""
    component = st.components.v2.component(
        "picture",
        html='<div class="picture" data-testid="picture" role="figure"></div>',
        css=asset("pictures/picture.css"),
        js=script("pictures", "picture"),
    )
    component(
        data={"markup": markup, "label": re.sub(r"[*$`]", "", sentence)}, key=f"picture-{key}"
    )


def together(*parts: str, is_a_row: bool = False) -> str:
    """Several pictures as one, in a column. A row becomes a column on a phone."""
    return f'<div class="{"row" if is_a_row else "column"}">{"".join(parts)}</div>'


def legend(*entries: str) -> str:
    """Each entry is HTML."""
    return f'<p class="legend">{"".join(f"<span>{entry}</span>" for entry in entries)}</p>'


def swatch(color: str, words: str, mark: str = "■") -> str:
    """An entry of a legend."""
    return f'<b style="color: {color}">{mark}</b> {escape(words)}'
