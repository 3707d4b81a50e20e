import webbrowser
from queue import SimpleQueue
from unittest.mock import patch

import streamlit as st

from pages.runtime.process import open_the_browser


def test_the_command_opens_the_browser_unless_it_is_headless(monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", opened.put)

    for headless, port in ((True, 1), (False, 2)):
        options = {"headless": headless, "address": None, "port": port, "baseUrlPath": "/lab/"}
        with patch.object(st, "get_option", {f"server.{k}": v for k, v in options.items()}.get):
            open_the_browser()
    assert opened.get(timeout=60) == "http://localhost:2/lab" and opened.empty()
