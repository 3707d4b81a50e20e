"""Making Streamlit let go of a learner's table. Only this file uses Streamlit's insides.

Streamlit keeps an uploaded file, and every widget's options and callbacks, until it drops the
session. It drops an expired session only when someone else leaves. No public call erases them
sooner. tests/browser/test_forgetting.py fails if a new release breaks any of this.
"""

import asyncio
import gc
from contextvars import Context
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


class Session:
    """Streamlit's own record of the visitor whose script is running."""

    def __init__(self) -> None:
        run: Any = get_script_run_ctx()
        self._id = run.session_id
        self._files = run.uploaded_file_mgr
        self._server: Any = runtime.get_instance()
        self._session: Any = self._server.get_app_session(self._id)

    @property
    def is_connected(self) -> bool:
        return bool(self._server.is_active_session(self._id))

    def forget_file(self, file_id: str) -> None:
        self._files.remove_file(self._id, file_id)

    def forget_widgets(self) -> None:
        """Call it from the script, and then rerun. The widgets that are still drawn come back."""
        self._session.session_state._new_widget_state.widget_metadata.clear()

    def close(self, had_table: bool) -> None:
        """From any thread. The work is done on the server's event loop, as Streamlit requires."""
        loop = self._server.stopped.get_loop()
        loop.call_soon_threadsafe(self._close, had_table, context=Context())

    def _close(self, had_table: bool) -> None:
        if not self.is_connected:
            self._server.close_session(self._id)
            self._session.shutdown()  # in case it has expired, which hides it from the line above
            self._session.session_state.__init__()  # clear() would leave the widgets' options
        if had_table:  # a session is full of cycles, which an idle process never collects
            asyncio.get_running_loop().call_later(1, gc.collect)
