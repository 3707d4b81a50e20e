"""A page with the parts that every lesson has."""

import inspect
from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.ui import course, navigation, quiz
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
            chosen = quiz.ask(
                f"{self.slug}.guess", prompt, options, self.text.language, inline=True
            )
            if chosen:
                verdict = self.text("guess_right" if chosen == right else "guess_wrong")
                quiz.mark(chosen == right, f"{verdict} {right.explanation}")

    def break_it(
        self, seen_at: Mapping[str, str] | None = None, /, **presets: Mapping[str, Any]
    ) -> None:
        self.heading("break_it")
        self.presets(presets, seen_at)

    def challenge(self, is_met: bool, /, **values: Any) -> None:
        """The task `challenge`, checked live: `challenge.met` or `challenge.unmet`."""
        with st.container(border=True):
            st.markdown(f"**{self.text('challenge_name')}** {self.text('challenge', **values)}")
            if is_met:
                st.success(self.text("challenge.met", **values), icon=":material/trophy:")
            else:
                st.info(self.text("challenge.unmet", **values), icon=":material/flag:")

    def close(self, *by_hand: Any, **values: Any) -> None:
        """Questions, code, summary and the way on. `by_hand` are functions to list."""
        self._questions()
        self.heading("code")
        self.say("code", **values)
        if by_hand:
            listing = st.expander(self.text("by_hand_source"), key="source", on_change="rerun")
            if listing.open:
                listing.code("\n\n".join(inspect.getsource(function) for function in by_hand))
        self.offer_script()
        self.heading("summary")
        self.say("summary")
        st.subheader(self.text("heading.reading"), anchor=False)
        self.say("reading")
        onward = course.following(self.slug) or course.COURSE[0]
        label = self.text("next", name=navigation.name_of(onward.slug))
        navigation.link_to(onward.slug, label, icon=":material/arrow_forward:")
        self.finish()

    def _questions(self) -> None:
        self.heading("questions")
        for number in range(1, quiz.QUESTIONS + 1):
            quiz.question(
                self.text, (self.slug, number), f"{self.slug}.quiz.{number}", f"Q{number}."
            )
