"""Working a problem on the page, a step at a time."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ensemble_core.problems.marking import NOT_A_NUMBER, RIGHT, TOO_ROUGH, verdict
from ensemble_core.problems.problem import Problem, problem
from pages.course import progress
from pages.course.problem_words import ProblemWords
from pages.ui.controls import widget_key
from pages.ui.sliders import SEEDS


@dataclass
class Attempt:
    """In a test there is no help, and a step takes one try."""

    kind: str
    seed: int
    is_test: bool = False
    done: list[bool] = field(default_factory=list)  # for each step so far: did the learner find it?
    has_hint: bool = False
    verdict: str | None = None  # on the last reply to this step
    is_counted: bool = False
    is_missed: bool = False

    @property
    def problem(self) -> Problem:
        return problem(self.kind, self.seed)

    @property
    def is_over(self) -> bool:
        return len(self.done) == len(self.problem.steps)

    def reply(self, reply: Any) -> None:
        step = self.problem.steps[len(self.done)]
        self.verdict = "no_choice" if reply is None else verdict(step, reply)
        if self.verdict == RIGHT:
            self.go_on(True)
        elif self.verdict not in (NOT_A_NUMBER, TOO_ROUGH, "no_choice"):
            if self.is_test:
                self.go_on(False)
            elif step.options:  # trying options until one is right is not knowing
                self._count(False)

    def go_on(self, is_found: bool) -> None:
        self.done.append(is_found)
        self.has_hint, self.verdict = False, None
        if self.is_over or not is_found:
            self._count(is_found)

    def _count(self, is_right: bool) -> None:
        if not self.is_counted:
            self.is_counted, self.is_missed = True, not is_right
            progress.note_try(progress.problem_item(self.kind), is_right)


def new_seed() -> int:
    """Past the first few, which lessons open on."""
    return random.randrange(100, SEEDS)


def problem_card(
    language: str, attempt: Attempt, another: Callable[[], Any] | None = None, lead: str = ""
) -> None:
    words, key = ProblemWords(language, attempt.problem), f"problem-{attempt.kind}"
    text = words.text
    with st.container(border=True, key=key):
        st.markdown(f"**{lead}{text('title')}**\n\n{words.statement()}")
        # One element, so that the field below keeps its place, and with it the keyboard's focus.
        st.markdown("\n\n".join(finished_steps(words, attempt)))
        if not attempt.is_over:
            step_form(words, attempt, key)
        elif not attempt.is_test:
            if attempt.is_missed:
                st.info(text("problem_helped"), icon=":material/replay:")
            else:
                st.success(text("problem_solved"), icon=":material/check_circle:")
        with st.container(horizontal=True):
            if not attempt.is_over:
                help_button(words, attempt, key)
            if another:
                st.button(text("button.another"), f"{key}.another", on_click=another)


def finished_steps(words: ProblemWords, attempt: Attempt) -> list[str]:
    lines = []
    for at, is_found in enumerate(attempt.done):
        mark = f":green[✓ {words.text('step_right')}]" if is_found else words.text("step_shown")
        lines.append(f"{words.ask(at)} **{words.answer(at)}** {mark}")
        if not is_found and (attempt.is_over or not attempt.is_test):
            lines.append(words.worked(at))
    return lines


def step_form(words: ProblemWords, attempt: Attempt, key: str) -> None:
    at = len(attempt.done)
    step, field_key = attempt.problem.steps[at], f"{key}.reply"
    labels = [words.label(step.name, option) for option in step.options]
    choice_key = widget_key(f"{key}.{attempt.seed}.{at}", labels)
    if st.session_state.get(f"{key}.at") != (attempt.seed, at):
        st.session_state[f"{key}.at"], st.session_state[field_key] = (attempt.seed, at), ""

    def check() -> None:
        if len(attempt.done) != at:  # a second press, sent before the page had moved on
            return
        if not step.options:
            attempt.reply(st.session_state[field_key])
        else:
            position = st.session_state[choice_key]
            attempt.reply(None if position is None else step.options[position])

    with st.form(f"{key}.form", border=False):
        if step.options:
            places = range(len(labels))
            st.radio(words.ask(at), places, None, labels.__getitem__, choice_key, horizontal=True)
        else:
            label = f"{words.ask(at)} {words.precision(at)}"
            st.text_input(label, key=field_key, autocomplete="off")
        st.form_submit_button(words.text("button.check"), on_click=check, type="primary")
    with st.container(gap="xsmall"):
        if attempt.verdict:
            st.warning(words.feedback(at, attempt.verdict), icon=":material/lightbulb:")
        if attempt.has_hint:
            st.info(words.hint(at), icon=":material/flag:")


def help_button(words: ProblemWords, attempt: Attempt, key: str) -> None:
    name = "skip" if attempt.is_test else "worked" if attempt.has_hint else "hint"

    def give() -> None:
        if name == "hint":
            attempt.has_hint = True
        elif not attempt.is_over:
            attempt.go_on(False)

    st.button(words.text(f"button.{name}"), f"{key}.help", on_click=give)


def practice(language: str, kind: str, first_seed: int, lead: str = "") -> None:
    """A problem, and as many more as the learner likes. The visit keeps the one in hand."""
    in_hand: dict[str, Attempt] = st.session_state.setdefault("attempts", {})
    attempt = in_hand.setdefault(kind, Attempt(kind, first_seed))
    problem_card(language, attempt, lambda: in_hand.update({kind: Attempt(kind, new_seed())}), lead)
