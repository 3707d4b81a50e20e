"""What a story step asks of the learner: a guess before the result, or a sum's last line."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.course import problem, quiz
from pages.course.marking import NOT_A_NUMBER, RIGHT, TOO_ROUGH, verdict
from pages.ui.drafts import keep_draft
from pages.ui.memory import memory
from pages.ui.text import Text

PASSED = "passed"


def guess(text: Text, fact: str, key: str, values: Mapping[str, Any], is_revealed: bool) -> None:
    """The options are buttons, so that the keyboard can pass over them without answering."""
    prompt, options = text.question(key, **values)
    if not is_revealed:
        with st.container(key="step-guess", gap="xsmall"):
            st.markdown(f"**{text('guess_first')}** {prompt}")
            with st.container(horizontal=True, gap="xsmall"):
                for mark, label, _ in options:
                    st.button(label, f"{fact}.{mark}", on_click=memory().note, args=(fact, mark))
                label = text("button.pass")
                st.button(
                    label,
                    f"{fact}.pass",
                    on_click=memory().note,
                    args=(fact, PASSED),
                    type="tertiary",
                )
        return
    by_mark = {option.mark: option for option in options}
    with st.container(key=f"verdict-{fact}"):
        if chosen := by_mark.get(memory().get(fact) or ""):
            is_right = chosen.mark == quiz.RIGHT
            quiz.mark(
                is_right,
                f"{text('guess_right' if is_right else 'guess_wrong')} {chosen.explanation}",
            )
        else:
            st.info(by_mark[quiz.RIGHT].explanation)


def last_line(
    text: Text, fact: str, prompt: str, worked: str, answer: float, decimals: int
) -> None:
    """One number to find. It is practice for the problem, so a miss is not recorded as one."""
    reply = memory().get(fact)
    step = problem.Step("", answer, {}, {}, decimals)
    said = reply and reply != PASSED and verdict(step, reply)
    with st.container(key=f"last-line-{fact}", gap="xsmall"):
        if reply == PASSED or said == RIGHT:
            (st.success if said else st.info)(f"{text('answer_right') * bool(said)} {worked}")
            return
        with st.form(f"{fact}.form", border=False):
            precision = text("decimals", count=decimals) if decimals else text("whole_number")
            st.text_input(f"{prompt} {precision}", key=fact, autocomplete="off")
            keep_draft(fact)
            with st.container(horizontal=True, gap="xsmall"):
                st.form_submit_button(
                    text("button.check"),
                    on_click=lambda: memory().note(fact, st.session_state[fact][:40]),
                )
                st.form_submit_button(
                    text("button.worked"),
                    on_click=memory().note,
                    args=(fact, PASSED),
                    type="tertiary",
                )
        if said:
            name = f"verdict.{said}" if said in (NOT_A_NUMBER, TOO_ROUGH) else "answer_wrong"
            st.warning(text(name, count=decimals))
