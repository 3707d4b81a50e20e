"""The five sliders. frame.css docks them beside the page, or below it on a phone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ensemble_core.settings import STEPS, Settings
from pages.ui.controls import Controls
from pages.ui.link import Link, as_text, whole_number
from pages.ui.text import Text

SEEDS = 10_000
# What the learner has chosen to study, and what they have made: a drawing, or a log of trials.
KEPT_BY_RESET = ("method", "data", "experiment", "focus", "points", "trials", "looks")


def five_sliders(
    controls: Controls,
    link: Link,
    text: Text,
    defaults: Settings,
    unused: Collection[str],
    steps: Mapping[str, Sequence[Any]],
    notes: Mapping[str, str],
) -> Settings:
    """Each has a line below it: what it means on this page, or why it is unused."""
    chosen = {}
    for name, usual_steps in STEPS.items():
        note = notes.get(name) or text(f"{'unused' if name in unused else 'meaning'}.{name}")
        label = text(f"slider.{name}")
        default = getattr(defaults, name)
        with st.container(key=f"{'unused' if name in unused else 'live'}-{name}", gap=None):
            if name in unused:
                st.select_slider(label, ("–", "––"), disabled=True, key=f"unused.{name}")
            else:
                chosen[name] = controls.steps(
                    name,
                    steps.get(name, usual_steps),
                    default,
                    label=label,
                    format_func=partial(step_label, text),
                )
                if chosen[name] == default:
                    # An address states every value. One that is only the default must still
                    # follow the data, as it did before the page was reloaded.
                    link.stored.pop(name, None)
            st.caption(note)

    seed = link.read("seed", defaults.seed, parse_seed)
    with st.container(key="slider-buttons", horizontal=True, gap="xsmall"):
        if chosen:
            controls.button("redraw", {"seed": (seed + 1) % SEEDS})
        st.button(text("button.reset"), key="reset", on_click=reset, args=(link,))
    return replace(defaults, **chosen, seed=seed)


def reset(link: Link) -> None:
    link.reset({name: link.stored[name] for name in KEPT_BY_RESET if name in link.stored})


def step_label(text: Text, step: Any) -> str:
    return text("no_limit") if step is None else as_text(step)


def parse_seed(text: str) -> int:
    return whole_number(0, SEEDS - 1, text)
