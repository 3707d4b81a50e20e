"""A page with the parts that every lesson has."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.course import outline, quiz
from pages.ui import navigation
from pages.ui.downloads import offer_script
from pages.ui.downloads.writing import algorithm_file
from pages.ui.page import Page


class Lesson(Page):
    def guess(self, answer: str, /, **values: Any) -> None:
        """Pose the opening question. `answer` is the right option's id, found from the run."""
        if self.is_focused:
            return
        self.say("question")
        prompt, options = self.text.question("guess", **values)
        right = {option.mark: option for option in options}[answer]
        with st.container(key="guess-card", gap="xsmall"):
            prompt = f"**{self.text('guess_first')}** {prompt}"
            chosen = quiz.ask(f"{self.slug}.guess", prompt, options, inline=True)
            if chosen:
                verdict = self.text("guess_right" if chosen == right else "guess_wrong")
                quiz.mark(chosen == right, f"{verdict} {right.explanation}")

    def break_it(
        self, seen_at: Mapping[str, str] | None = None, /, **presets: Mapping[str, Any]
    ) -> None:
        self.heading("break_it")
        self.presets(presets, seen_at)

    def challenge(
        self,
        conditions: Mapping[str, bool],
        hints: Mapping[str, str] | None = None,
        is_possible: bool = True,
        /,
        **values: Any,
    ) -> None:
        """The task `challenge`, with each condition `need.<name>` shown as met or not.

        The first that is not met gives the hint: `hint.<name>`, or the variant of it that `hints`
        names. Where this sample allows no win, `challenge.impossible` stands in its place.
        """
        text, lines = self.text, []
        for name, is_met in conditions.items():
            icon = ":green[:material/check_circle:]" if is_met else ":gray[:material/circle:]"
            state = text("condition_met" if is_met else "condition_unmet")
            lines.append(f"- {icon} {state} {text(f'need.{name}', **values)}")
        obstacle = next((name for name, is_met in conditions.items() if not is_met), None)
        with st.container(border=True, key="challenge"):
            st.markdown(f"**{text('challenge_name')}** {text('challenge', **values)}")
            st.markdown("\n".join(lines))
            if obstacle is None:
                st.success(text("challenge.met", **values), icon=":material/trophy:")
            else:
                hint = f"hint.{(hints or {}).get(obstacle, obstacle)}"
                key = hint if is_possible else "challenge.impossible"
                st.info(text(key, **values), icon=":material/flag:")

    def close(self, *algorithms: str, **script: Any) -> None:
        """Questions, code, summary and the way on.

        `algorithms` name the files to list. `script` goes to the lesson's script.
        """
        self._questions()
        self.heading("code")
        self.code(self.text("code"))
        if algorithms:
            listing = st.expander(self.text("by_hand_source"), key="source", on_change="rerun")
            with listing:
                for name in algorithms if listing.open else ():
                    self.code(f"```python\n{algorithm_file(name)}```")
        offer_script(self, **script)
        self.heading("summary")
        self.say("summary")
        st.subheader(self.text("heading.reading"), anchor=False)
        self.say("reading")
        onward = outline.following(self.slug) or outline.COURSE[0]
        label = self.text("next", name=navigation.name_of(onward.slug))
        navigation.link_to(onward.slug, label, icon=":material/arrow_forward:")
        self.finish()

    def code(self, markdown: str) -> None:
        """Streamlit's own copy button goes with its data export, which is switched off."""
        for part in filter(str.strip, re.split(r"(```.*?```)", markdown, flags=re.S)):
            with st.container(gap=None):
                if part.startswith("```"):
                    st.html(f'<button class="copy-code">{self.text("button.copy")}</button>')
                st.markdown(part)

    def _questions(self) -> None:
        self.heading("questions")
        for number in range(1, quiz.QUESTIONS + 1):
            quiz.question(self.text, (self.slug, number), f"Q{number}.")
