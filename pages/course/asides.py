"""What a reader may open on the way: a derivation, a refresher or a side topic."""

import re

import streamlit as st

from pages.ui.text import Text


def derivation(text: Text, key: str, passage: str) -> None:
    """The passage is a title, and then lines that are parted by `---`."""
    title, _, body = passage.partition("\n")
    lines = re.split(r"^---$", body, flags=re.M)

    @st.fragment
    def card() -> None:
        opened = st.session_state.get(f"{key}.opened", 0)
        shown = [f"**{text('derivation')}** {title}", *lines[:opened]]
        name = "first_line" if not opened else "next_line" if opened < len(lines) else "fold"
        with st.container(border=True, key=key.replace(".", "-"), gap="xsmall"):
            st.markdown("\n\n".join(shown))
            st.button(
                text(f"button.{name}", line=opened + 1, lines=len(lines)),
                key,
                on_click=st.session_state.update,
                args=({f"{key}.opened": (opened + 1) % (len(lines) + 1)},),
            )

    card()


def folded(lead: str, passage: str) -> None:
    """The passage's first line is its title."""
    title, _, body = passage.partition("\n")
    st.expander(f"**{lead}** {title}").markdown(body)
