"""Widgets that show the draft of a table. Each one's callback asks for the next draft.

Everything from the file reaches the page through st.text, a menu or a data frame, which show it
literally.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from pages.own_table.examining import Change
from pages.own_table.uploads import own_table
from pages.ui.text import Text


@dataclass(frozen=True)
class DraftControls:
    text: Text

    def menu(
        self,
        name: str,
        options: Sequence[Any],
        value: Any,
        change: Callable[[Any], Change],
        label_of: Callable[[Any], str] | None = None,
        width: int = 200,
    ) -> None:
        st.selectbox(
            options=options,
            index=options.index(value) if value in options else 0,
            format_func=label_of or (lambda option: self.text(f"{name}.{option}")),
            width=width,
            **self.bound(name, change),
        )

    def bound(self, name: str, change: Callable[[Any], Change]) -> dict[str, Any]:
        """The arguments that tie any widget to the draft."""
        key = f"upload.{name}.{self.text.language}.{own_table().version}"
        # Streamlit keeps every widget's callback for the visit, so it must not hold a table.
        own_table().offers[name] = change
        return {
            "label": self.text(f"control.{name}"),
            "key": key,
            "on_change": lambda: own_table().ask(
                partial(own_table().offers[name], st.session_state[key])
            ),
        }
