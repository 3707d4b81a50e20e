import asyncio
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import streamlit as st

from pages.runtime.process import starting


def test_the_command_opens_the_browser_unless_it_is_headless(monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("gc.freeze", lambda: None)  # the other tests share this process

    async def start(**options):
        monkeypatch.setattr(st, "get_option", lambda name: options[name.removeprefix("server.")])
        async with starting(None):
            pass

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        for headless, port in ((True, 1), (False, 2)):
            started = start(headless=headless, address=None, port=port, baseUrlPath="/lab/")
            thread.submit(asyncio.run, started).result()
    assert opened.get(timeout=60) == "http://localhost:2/lab" and opened.empty()
