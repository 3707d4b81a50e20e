"""The searchable parts of the questions page. A search looks in both languages at once."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from ensemble_core.settings import STEPS
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.text import LANGUAGES, Text, page_passages


class Answer(NamedTuple):
    question: str
    answer: str
    slug: str
    parameters: dict[str, str]


def read_answer(passage: str) -> Answer:
    """The question, the answer, and a last line such as `-> bagging?bag=1`."""
    question, *answer, link = passage.splitlines()
    address = urlsplit(link.removeprefix("-> "))
    return Answer(question, "\n".join(answer), address.path, dict(parse_qsl(address.query)))


def folded(words: str) -> str:
    return unicodedata.normalize("NFKC", words).casefold().replace("-", " ")


def found(prefix: str, query: str) -> list[str]:
    """The keys of this kind whose passages hold every word of the query."""
    both = [page_passages(language, "questions") for language in LANGUAGES]
    return [
        key
        for key in both[0]
        if key.startswith(prefix) and holds(query, [key, *(passages[key] for passages in both)])
    ]


def holds(query: str, passages: Iterable[str]) -> bool:
    searched = folded(" ".join(passages))
    return all(word in searched for word in folded(query).split())


def answers(page: Page, query: str) -> None:
    if not (keys := found("q.", query)):
        page.caption("nothing_found")
    for key in keys:
        question, answer, slug, parameters = read_answer(page.text(key))
        with st.container(border=True, gap="xxsmall"):
            st.markdown(f"**{question}**  \n{answer}")
            label = page.text("see", name=name_of(slug))
            link_to(slug, label, query_params=parameters, icon=":material/arrow_forward:")


def glossary(page: Page, query: str) -> None:
    if not (keys := found("term.", query)):
        page.caption("nothing_found")
        return
    order = sorted(LANGUAGES, key=lambda language: language != page.text.language)
    texts = {language: Text(language, "questions") for language in order}
    terms = {
        language: [text(key).split(" | ")[0] for key in keys] for language, text in texts.items()
    }
    page.table(terms | {"meaning": [page.text(key).split(" | ")[1] for key in keys]})


def slider_map(page: Page, query: str) -> None:
    if not (keys := found("map.", query)):
        page.caption("nothing_found")
        return
    names = [name for name in STEPS if f"map.{name}" in keys]
    cells = zip(*(page.text(f"map.{name}").split(" | ") for name in names), strict=True)
    libraries = dict(zip(("sklearn", "xgboost", "lightgbm"), cells, strict=True))
    page.table({"slider": [page.text(f"slider.{name}") for name in names], **libraries})
