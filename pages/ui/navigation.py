"""The menu, and links between pages."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import streamlit as st

from pages.ui import frame
from pages.ui.site_map import COURSE
from pages.ui.text import Text, page_passages

PAGES = Path(__file__).parents[1]


def page_file(slug: str) -> Path:
    return PAGES / f"{slug}.py"


def name_of(slug: str) -> str:
    return page_passages(frame.language(), slug)["menu"]


def menu() -> Any:
    text = Text(frame.language(), "home")
    parts = defaultdict(list)
    for slug, part, *_ in COURSE:
        page = st.Page(page_file(slug), title=name_of(slug), url_path=slug, default=slug == "home")
        parts["" if part == "start" else text(f"part.{part}")].append(page)
    return st.navigation(parts, position="top")


def go_through_app() -> None:
    """On a server that has just started, Streamlit runs a linked file in pages/ without app.py.

    It stops doing so once it has seen `st.navigation`, and the rerun then starts from app.py.
    """
    if not frame.has_begun():
        pages = [st.Page(page_file(entry.slug), url_path=entry.slug) for entry in COURSE]
        st.navigation(pages, position="hidden")
        st.rerun()


def link_to(slug: str, label: str | None = None, **options: Any) -> None:
    st.page_link(page_file(slug), label=label or name_of(slug), **options)
