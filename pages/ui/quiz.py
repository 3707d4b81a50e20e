"""Questions to the learner. Answers are kept for the visit, in either language."""

from collections.abc import Sequence

import streamlit as st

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


def ask(
    key: str, prompt: str, options: Sequence[Option], language: str, inline: bool
) -> Option | None:
    answers: dict[str, int] = st.session_state.setdefault("answers", {})
    widget = f"{key}.{language}"
    if widget not in st.session_state:
        st.session_state[widget] = answers.get(key)
    position = st.radio(
        prompt,
        range(len(options)),
        format_func=lambda position: options[position].label,
        horizontal=inline,
        key=widget,
    )
    if position is None:
        return None
    answers[key] = position
    return options[position]


def mark(is_right: bool, message: str) -> None:
    if is_right:
        st.success(message, icon=":material/check_circle:")
    else:
        st.warning(message, icon=":material/lightbulb:")


def question(text: Text, asked: Asked, key: str, lead: str) -> bool | None:
    """Ask one of a lesson's questions, and explain the answer. Returns whether it is right."""
    prompt, options = text.question(f"quiz.{asked[1]}")
    with st.container(border=True, key=f"quiz-{asked[0]}-{asked[1]}"):
        chosen = ask(key, f"**{lead}** {prompt}", options, text.language, inline=False)
        if not chosen:
            return None
        is_right = chosen.mark == "x"
        mark(
            is_right, f"{text('answer_right' if is_right else 'answer_wrong')} {chosen.explanation}"
        )
    if is_right:
        solved().add(asked)
    elif asked not in solved():
        missed().add(asked)
    return is_right
