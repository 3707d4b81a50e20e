"""Questions with options. Each option has an id in its brackets, and `x` is the right one."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from pages.course import progress
from pages.ui.controls import showing_value, widget_key
from pages.ui.memory import memory
from pages.ui.text import Option, Text

RIGHT = "x"


def ask(
    key: str,
    prompt: str,
    options: Sequence[Option],
    chosen: str | None,
    on_answer: Callable[[str], None],
) -> Option | None:
    """`chosen` is the id of the option that stands chosen."""
    labels = [option.label for option in options]
    ids = [option.mark for option in options]
    widget = widget_key(key, labels)
    position = ids.index(chosen) if chosen in ids else None
    st.radio(
        prompt,
        range(len(options)),
        format_func=labels.__getitem__,
        key=widget,
        on_change=lambda: on_answer(ids[st.session_state[widget]]),
        **showing_value(widget, position, {"index": position}),
    )
    return None if position is None else options[position]


def mark(is_right: bool, message: str) -> None:
    if is_right:
        st.success(message, icon=":material/check_circle:")
    else:
        st.warning(message, icon=":material/lightbulb:")


def explain(text: Text, chosen: Option, is_missed: bool) -> None:
    is_right = chosen.mark == RIGHT
    verdict = text("answer_right" if is_right else "answer_wrong")
    later = text("comes_back") if is_right and is_missed else ""
    mark(is_right, f"{verdict} {chosen.explanation} {later}")


def answer(item: str, is_first: bool, option: str) -> None:
    """Only a first answer shows what the learner knows."""
    memory().note(f"answer.{item}", option)
    if is_first:
        progress.note_try(item, option == RIGHT)


def lesson_question(text: Text, item: str, number: int) -> None:
    prompt, options = text.question(item.partition(".")[2])
    history = progress.history(item)
    chosen = memory().get(f"answer.{item}")
    with st.container(border=True, key=f"quiz-{item}"):
        on_answer = partial(answer, item, not history.tries)
        if option := ask(item, f"**Q{number}.** {prompt}", options, chosen, on_answer):
            explain(text, option, history.is_missed)
