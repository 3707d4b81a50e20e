"""The buttons that download a page's script and notebook, and a learner's table beside them."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from pages.ui.downloads.writing import (
    ALGORITHMS_FILE,
    cells_of,
    notebook,
    rendered,
    scripts,
    with_definitions,
)
from pages.ui.page import Page

TABLE_FILE = "ensemble_lab_table.parquet"


def offer_script(
    page: Page,
    template: str | None = None,
    parquet: Callable[[], bytes] | None = None,
    more_files: Mapping[str, Callable[[], bytes]] | None = None,
    **values: Any,
) -> None:
    """Values in capitals become the script's constants, and the sliders do by themselves."""
    text, slug, table_file = page.text, page.slug, TABLE_FILE if parquet else None
    sliders = {name.upper(): value for name, value in asdict(page.settings).items()}
    values = sliders | values | {"table_file": table_file, "drawing": page.drawing}
    code = rendered(template or f"{slug}/script.py.jinja", values)
    written = scripts(code, values, slug)
    files: dict[str, Callable[[], Any]] = {TABLE_FILE: parquet} if parquet else {}
    files |= {**(more_files or {}), **{name: partial(str, s) for name, s in written.items()}}
    files[f"ensemble_lab_{slug}.ipynb"] = lambda: notebook(
        cells_of(with_definitions(code), values), text, table_file
    )
    page.say("script_note.own" if parquet else "script_note", file=TABLE_FILE)
    if ALGORITHMS_FILE in written:
        page.say("script_note.algorithms", file=ALGORITHMS_FILE)
    with page.row():
        for name, write in files.items():
            st.download_button(
                text.passages.get(f"button.{name}") or text(f"button.{name.rpartition('.')[2]}"),
                write,
                file_name=name,
                mime="application/octet-stream",
                icon=":material/download:",
                on_click="ignore",
            )
