"""Working a problem on the page, a step at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.course import progress
from pages.course.attempts import Attempt, kept_attempt, start_another
from pages.course.problem_words import ProblemWords
from pages.ui.controls import widget_key
from pages.ui.drafts import keep_draft


def problem_card(
    language: str, attempt: Attempt, another: Callable[[], Any] | None = None, lead: str = ""
) -> None:
    words = ProblemWords(language, attempt.problem)
    key = f"problem-{attempt.kind}"
    text = words.text
    with st.container(border=True, key=key):
        is_known = progress.history(progress.problem_item(attempt.kind)).is_known
        is_marked = is_known and not attempt.done and attempt.place not in ("test", "review")
        mark = f" :green-badge[{text('solved_before')}]" if is_marked else ""
        st.markdown(f"**{lead}{text('title')}**{mark}\n\n{words.statement()}")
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
        outcome = "right" if is_found else "missed" if attempt.is_test else "shown"
        lines.append(f"{words.ask(at)} {words.text(f'step_{outcome}', answer=words.answer(at))}")
        if not is_found and (attempt.is_over or not attempt.is_test):
            lines.append(words.worked(at))
    return lines


def step_form(words: ProblemWords, attempt: Attempt, key: str) -> None:
    at = len(attempt.done)
    step = attempt.problem.steps[at]
    field_key = f"{key}.reply"
    labels = [words.label(step.name, option) for option in step.options]
    choice_key = widget_key(f"{key}.{attempt.seed}.{at}", labels)
    if st.session_state.get(f"{key}.at") != (attempt.seed, at):
        st.session_state[f"{key}.at"] = (attempt.seed, at)
        st.session_state[field_key] = ""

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
        place = attempt.place.partition("_")[0]
        keep_draft(f"reply.{place}.{attempt.kind}", f"{attempt.seed}.{at}")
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
            attempt.take_hint()
        elif not attempt.is_over:
            attempt.go_on(False)

    st.button(words.text(f"button.{name}"), f"{key}.help", on_click=give)


def practice(language: str, kind: str, first_seed: int) -> None:
    """A lesson's problem, and as many more as the learner likes."""
    attempt = kept_attempt("lesson", kind) or Attempt("lesson", kind, first_seed)
    problem_card(language, attempt, partial(start_another, "lesson", kind))
