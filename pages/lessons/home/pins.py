"""A result that the learner keeps in view, to compare the next one with."""

import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from ensemble_core.settings import STEPS, Settings
from ensemble_core.tables.preparing import OWN
from pages.runtime.visits import current_visit
from pages.ui.memory import memory
from pages.ui.page import Page
from pages.ui.sliders import step_label
from pages.ui.text import Text


@dataclass(frozen=True)
class Pin:
    method: str
    data: str
    settings: Settings
    options: Mapping[str, Any]  # the method's own controls
    unused: Collection[str]
    figures: dict[str, str]


def pin_board(page: Page, current: Pin) -> None:
    pinned: Pin | None = current_visit().state.get("pin") or recorded_pin(page.text)
    with page.row():
        st.button(
            page.text("button.pin"),
            "pin-it",
            on_click=keep,
            args=(current,),
            icon=":material/keep:",
        )
        if pinned:
            st.button(page.text("button.unpin"), "unpin", on_click=keep, args=(None,))
    if pinned:
        cells = [described(page.text, pin) for pin in (pinned, current)]
        names = list(cells[0] | cells[1])
        names.sort(
            key=lambda name: not (cells[0] | cells[1])[name].startswith("**")
        )  # scores first
        page.table(
            {
                "item": names,
                "pinned": [cells[0].get(name, "–") for name in names],
                "current": [cells[1].get(name, "–") for name in names],
            }
        )


def keep(pin: Pin | None) -> None:
    """A result on the learner's table is kept with that table, and goes when it goes."""
    is_private = pin is not None and pin.data == OWN
    current_visit().state["pin"] = pin if is_private else None
    memory().note("pin", json.dumps(asdict(pin)) if pin and not is_private else "")


def recorded_pin(text: Text) -> Pin | None:
    """A record can be edited, and a pin is shown as Markdown, so only our own words may pass."""
    written = memory().get("pin") or ""
    if not re.fullmatch(r'[\w\s",.:{}\[\]-]+', written, re.ASCII) or "www." in written:
        return None
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        given = json.loads(written)
        pin = Pin(**given | {"settings": Settings(**given["settings"])})
        described(text, pin)  # which fails if it names anything that we have no words for
        return pin
    return None


def described(text: Text, pin: Pin) -> dict[str, str]:
    cells = {
        text("control.method"): text(f"method.{pin.method}"),
        text("control.data"): text(f"data.{pin.data}"),
    }
    cells |= {text(f"figure.{name}"): f"**{value}**" for name, value in pin.figures.items()}
    for name in STEPS:
        value = step_label(text, getattr(pin.settings, name))
        cells[text(f"slider.{name}")] = "–" if name in pin.unused else value
    for name, value in pin.options.items():
        cells[text(f"control.{name}")] = text.passages.get(f"{name}.{value}", str(value))
    return cells | {text("seed"): str(pin.settings.seed)}
