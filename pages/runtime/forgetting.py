"""Free a visitor's memory soon after they leave.

Streamlit keeps a session for a while in case its browser comes back, and then drops it only when
someone else leaves. What it drops is full of cycles, which an idle process never collects.
"""

import asyncio
from contextvars import Context

import streamlit as st
from streamlit import runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.runtime.process import give_back_memory

CHECKS = 12  # within server.disconnectedSessionTTL
GRACE = 9  # checks that may find the visitor away; the session must end before Streamlit hides it


def forget_after_leaving() -> None:
    """From a page that is about to hold something private."""
    run, server = get_script_run_ctx(), runtime.get_instance()
    session = run and server.get_app_session(run.session_id)
    if session and "is_watched" not in st.session_state:
        loop = server.stopped.get_loop()  # type: ignore[attr-defined]
        loop.call_soon_threadsafe(watch, session, 0, context=Context())
        st.session_state["is_watched"] = True


def watch(session: AppSession, absences: int) -> None:
    """Runs on the server's event loop, the only place where a session may be closed."""
    server, loop = runtime.get_instance(), asyncio.get_running_loop()
    pause = st.get_option("server.disconnectedSessionTTL") / CHECKS
    absences = 0 if server.is_active_session(session.id) else absences + 1
    if absences <= GRACE:
        loop.call_later(pause, watch, session, absences)
        return
    server.close_session(session.id)
    session.shutdown()  # in case a crowd has already pushed it out of Streamlit's store
    # The server's loop holds on to the last session that it served, and clear() would leave its
    # widgets' options and callbacks there.
    session.session_state.__init__()  # type: ignore[misc]
    loop.call_later(pause, give_back_memory)
