"""The strip of a lesson's steps. browser/strip.js is the other half."""

from collections.abc import Mapping, Sequence

import streamlit as st

from pages.course.steps import Step
from pages.ui.assets import script
from pages.ui.step_link import StepLink
from pages.ui.text import Text


def strip(
    link: StepLink,
    text: Text,
    steps: Sequence[Step],
    titles: Mapping[str, str],
    at: str,
    is_revealed: bool,
) -> None:
    main = [step.name for step in steps if not step.is_optional]
    places = []
    for name in link.names:
        if name in main:
            number = main.index(name) + 1
            label = text("strip.step", number=number, steps=len(main), title=titles[name])
            places.append({"name": name, "shown": str(number), "label": label, "kind": "step"})
        elif name in link.parameters:
            label = f"{text('aside')} {titles[name]}"
            places.append({"name": name, "shown": "+", "label": label, "kind": "side"})
        else:
            word = text(f"strip.{name}")
            places.append({"name": name, "shown": word, "label": word, "kind": "word"})

    def follow() -> None:
        if (name := st.session_state["strip"].get("step")) in link.names:
            link.go_to(name)

    sent = {"lesson": link.slug, "places": places, "at": at, "isRevealed": is_revealed}
    component = st.components.v2.component(
        "strip", js=script("browser", "strip"), isolate_styles=False
    )
    component(data=sent | {"label": text("strip.name")}, key="strip", on_step_change=follow)
