"""Widgets whose values live in the page's link.

A control called `name` is the link parameter `name`. Its label is the text key `control.<name>`,
and its options are `<name>.<option>`.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from pages.ui.link import Link, as_text, nearest_step, one_of, whole_number
from pages.ui.text import Text

Value = TypeVar("Value")
MOST_LETTERS = 200


def widget_key(name: str, labels: Sequence[str]) -> str:
    """The browser holds the chosen option by its label, so other labels need another widget."""
    return f"{name}.{zlib.crc32(repr(labels).encode()):x}"


def showing_value(key: str, value: Any, start: dict[str, Any]) -> dict[str, Any]:
    """Make a widget show this value, and return the further arguments that it needs.

    A change is sent only once. A browser that first draws the widget a run later takes the default,
    so from then on the value is also its default.
    """
    if key in st.session_state and st.session_state[key] == value:
        return start
    st.session_state[key] = value
    return {}


def chosen_of(ids: Sequence[str], text: str) -> tuple[str, ...]:
    """Ids are joined by underscores and may hold some, so the longest known id is tried first."""
    known = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    parts = re.findall(rf"(?:{known})(?![^_])|[^_]+", text, re.I)
    chosen = {one_of(ids, part) for part in parts if part != "none"}
    return tuple(option for option in ids if option in chosen)


class Controls:
    def __init__(self, slug: str, link: Link, text: Text) -> None:
        self._slug = slug
        self._link = link
        self._text = text
        self._is_shown = True

    @contextmanager
    def shown_if(self, is_shown: bool) -> Iterator[None]:
        """A control that is not shown still gives its value, and keeps it in the address."""
        self._is_shown = is_shown
        yield
        self._is_shown = True

    def steps(self, name: str, steps: Sequence[Value], default: Value, **options: Any) -> Value:
        """A slider over numbers. Further options go to the Streamlit widget, here and below."""
        value = self._link.read(name, default, partial(nearest_step, steps))
        options.setdefault("format_func", as_text)
        self._show(st.select_slider, name, value, {"value": value}, options | {"options": steps})
        return value

    def rounds(self, name: str, last: int) -> int:
        """A slider from round 1, with Play."""
        play = f'<button class="play-chart">{self._text("stage.play")}</button>'
        with st.container(horizontal=True, vertical_alignment="center", key=f"playable-{name}"):
            st.html(play, width="content")
            return self.steps(name, range(1, last + 1), 1)

    def choice(
        self,
        name: str,
        ids: Sequence[Value],
        default: Value,
        resets: Sequence[str] = (),
        **options: Any,
    ) -> Value:
        """One of a few options, side by side. A new choice returns `resets` to their defaults."""
        value = self._link.read(name, default, partial(one_of, ids))
        options.setdefault("format_func", self._namer(name))
        options |= {"options": ids, "required": True}
        self._show(st.segmented_control, name, value, {"default": value}, options, resets)
        return value

    def menu(
        self,
        name: str,
        ids: Sequence[Value],
        default: Value,
        resets: Sequence[str] = (),
        **options: Any,
    ) -> Value:
        """The same for many options."""
        value = self._link.read(name, default, partial(one_of, ids))
        options.setdefault("format_func", self._namer(name))
        options |= {"options": ids, "filter_mode": None}
        self._show(st.selectbox, name, value, {"index": list(ids).index(value)}, options, resets)
        return value

    def several(
        self, name: str, ids: Sequence[str], default: Sequence[str], **options: Any
    ) -> tuple[str, ...]:
        """Any number of a few options. In a link, "none" is the empty choice."""
        parse = partial(chosen_of, ids)
        # A word, because an empty parameter is easily lost when a link is passed on.
        value = self._link.read(name, tuple(default), parse, lambda chosen: as_text(chosen or None))
        options.setdefault("format_func", self._namer(name))
        options |= {"options": ids, "selection_mode": "multi"}
        self._show(st.pills, name, list(value), {"default": list(value)}, options)
        return value

    def switch(self, name: str, default: bool = False, **options: Any) -> bool:
        value = self._link.read(name, default, partial(one_of, (False, True)))
        self._show(st.toggle, name, value, {"value": value}, options)
        return value

    def number(self, name: str, low: int, high: int, default: int, **options: Any) -> int:
        value = self._link.read(name, default, partial(whole_number, low, high))
        options |= {"min_value": low, "max_value": high}
        self._show(st.number_input, name, value, {"value": value}, options)
        return value

    def words(self, name: str, **options: Any) -> str:
        value = self._link.read(name, "", lambda typed: typed[:MOST_LETTERS])
        self._show(st.text_input, name, value, {"value": value}, options)
        return value

    def index(self, name: str, count: int, default: int = 0) -> int:
        """One row number below `count`, with no widget."""
        return self._link.read(name, default, lambda text: one_of(range(count), text))

    def indices(self, name: str, count: int, default: Sequence[int] = ()) -> tuple[int, ...]:
        """Row numbers below `count`, with no widget: a click on a picture or a button sets them."""

        def parse(text: str) -> tuple[int, ...]:
            given = dict.fromkeys(int(part) for part in text.split("_") if part)
            if not all(0 <= index < count for index in given):
                raise ValueError(text)
            return tuple(given)

        return self._link.read(name, tuple(default), parse)

    def button(self, name: str, sets: dict[str, Any], **options: Any) -> None:
        """A button, labelled `button.<name>`, that sets link parameters."""
        label = options.pop("label", None) or self._text(f"button.{name}")
        key = f"{self._slug}.button.{name}"
        st.button(label, key=key, on_click=self._link.set, kwargs=sets, **options)

    def _namer(self, name: str) -> Callable[[Any], str]:
        return lambda option: self._text(f"{name}.{as_text(option)}")

    def _show(
        self,
        widget: Callable[..., Any],
        name: str,
        value: Any,
        start: dict[str, Any],
        options: dict[str, Any],
        resets: Sequence[str] = (),
    ) -> None:
        """`start` gives the value in the form that this kind of widget takes as its default."""
        if not self._is_shown:
            return
        labels = [options["format_func"](option) for option in options.get("options", ())]
        key = widget_key(f"{self._slug}.{name}", labels)

        def store() -> None:
            self._link.set(**{name: st.session_state[key]})
            if resets:
                self._link.forget(*resets)

        label = options.get("label") or self._text(f"control.{name}")
        options = options | {"label": label, "key": key, "on_change": store}
        if key not in st.session_state and self._link.is_landing:
            # After a server restart, the first run may already carry a move, and no callback runs.
            if widget(**options, **start) != value:
                store()
                st.rerun()
            return
        widget(**options, **showing_value(key, value, start))
