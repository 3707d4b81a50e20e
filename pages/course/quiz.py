"""Questions to the learner. Answers are kept for the visit, in either language."""

from collections.abc import Callable, Sequence

import streamlit as st

from pages.ui.controls import widget_key
from pages.ui.text import Option, Text

QUESTIONS = 3  # in each lesson
Asked = tuple[str, int]  # a lesson, and the number of one of its questions


def solved() -> set[Asked]:
    return st.session_state.setdefault("solved", set())


def missed() -> set[Asked]:
    """Answered wrongly at some point, and not yet put right in the review."""
    return st.session_state.setdefault("missed", set())


def is_finished(slug: str) -> bool:
    return all((slug, number) in solved() for number in range(1, QUESTIONS + 1))


def answers() -> dict[str, int]:
    """The position of the chosen option, by the question's key."""
    return st.session_state.setdefault("answers", {})


def ask(
    key: str,
    prompt: str,
    options: Sequence[Option],
    inline: bool,
    on_answer: Callable[[int], None] | None = None,
) -> Option | None:
    labels = [option.label for option in options]
    widget, position = widget_key(key, labels), answers().get(key)
    if widget not in st.session_state or st.session_state[widget] != position:
        st.session_state[widget] = position

    def store() -> None:
        answers()[key] = st.session_state[widget]
        if on_answer:
            on_answer(answers()[key])

    st.radio(
        prompt,
        range(len(options)),
        format_func=labels.__getitem__,
        horizontal=inline,
        key=widget,
        on_change=store,
    )
    return None if position is None else options[position]


def mark(is_right: bool, message: str) -> None:
    if is_right:
        st.success(message, icon=":material/check_circle:")
    else:
        st.warning(message, icon=":material/lightbulb:")


def question(text: Text, asked: Asked, lead: str, sitting: int | None = None) -> bool | None:
    """Ask one of a lesson's questions, and explain the answer. Returns whether it is right.

    In a `sitting` of the review, it starts unanswered.
    """
    slug, number = asked
    prompt, options = text.question(f"quiz.{number}")
    in_lesson = f"{slug}.quiz.{number}"

    def record(position: int) -> None:
        if options[position].mark == "x":
            solved().add(asked)
            answers()[in_lesson] = position
            if sitting:
                missed().discard(asked)
        elif asked not in solved():
            missed().add(asked)

    with st.container(border=True, key=f"quiz-{slug}-{number}"):
        key = f"review.{sitting}.{in_lesson}" if sitting else in_lesson
        chosen = ask(key, f"**{lead}** {prompt}", options, inline=False, on_answer=record)
        if not chosen:
            return None
        is_right = chosen.mark == "x"
        verdict = text("answer_right" if is_right else "answer_wrong")
        mark(is_right, f"{verdict} {chosen.explanation}")
    return is_right
