"""The searchable parts of the questions page. A search looks in both languages at once."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from ensemble_core.settings import STEPS
from pages.course.glossary import LESSON_OF
from pages.course.search import ranked
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.text import LANGUAGES, Text, page_passages


class Answer(NamedTuple):
    question: str
    answer: str
    slug: str
    parameters: dict[str, str]


def read_answer(passage: str) -> Answer:
    """The question, the answer, and a last line such as `-> bagging?at=vote`."""
    question, *answer, link = passage.splitlines()
    address = urlsplit(link.removeprefix("-> "))
    return Answer(question, "\n".join(answer), address.path, dict(parse_qsl(address.query)))


def found(prefix: str, query: str) -> list[str]:
    """The keys of this kind that match the query, best first."""
    both = [page_passages(language, "questions") for language in LANGUAGES]
    keys = [key for key in both[0] if key.startswith(prefix)]
    return ranked(query, {key: searched(key, both) for key in keys}, synonyms(both))


def searched(key: str, both: list[dict[str, str]]) -> tuple[str, str]:
    """An entry's title and body, in both languages. An answer also goes by its lesson's name."""
    if key.startswith("q."):
        read = [read_answer(passages[key]) for passages in both]
        lessons = [page_passages(language, read[0].slug)["menu"] for language in LANGUAGES]
        return " | ".join(a.question for a in read), " | ".join([a.answer for a in read] + lessons)
    titles, _, bodies = zip(*(passages[key].partition(" | ") for passages in both), strict=True)
    if key.startswith("map."):
        titles += tuple(Text(language)(key.replace("map.", "slider.")) for language in LANGUAGES)
    return " | ".join(titles), " | ".join(bodies)


def synonyms(both: list[dict[str, str]]) -> list[list[str]]:
    """For each term of the glossary, its names in both languages and those under `also.<term>`."""
    groups = []
    for term in (key.removeprefix("term.") for key in both[0] if key.startswith("term.")):
        titles = [passages[f"term.{term}"].partition(" | ")[0] for passages in both]
        others = [passages.get(f"also.{term}", "") for passages in both]
        names = re.split(r"[,、]| \((.*?)\)", ",".join(titles + others))
        groups.append([name.strip() for name in names if name and name.strip()])
    return groups


def answers(page: Page, keys: list[str]) -> None:
    for key in keys:
        question, answer, slug, parameters = read_answer(page.text(key))
        with st.container(border=True, gap="xxsmall"):
            st.markdown(f"**{question}**  \n{answer}")
            label = page.text("see", name=name_of(slug))
            link_to(slug, label, query_params=parameters, icon=":material/arrow_forward:")


def term_cards(page: Page, keys: list[str]) -> None:
    """What a search has found, each with the way to its lesson."""
    other = next(Text(name, "questions") for name in LANGUAGES if name != page.text.language)
    for key in keys:
        term, meaning = page.text(key).split(" | ")
        with st.container(border=True, gap="xxsmall"):
            st.markdown(f"**{term}** · {other(key).split(' | ')[0]}  \n{meaning}")
            label = page.text("see", name=name_of(LESSON_OF[key]))
            link_to(LESSON_OF[key], label, icon=":material/arrow_forward:")


def glossary(page: Page, keys: list[str]) -> None:
    order = sorted(LANGUAGES, key=lambda language: language != page.text.language)
    texts = {language: Text(language, "questions") for language in order}
    terms = {
        language: [text(key).split(" | ")[0] for key in keys] for language, text in texts.items()
    }
    with st.container(key="glossary"):
        page.table(terms | {"meaning": [page.text(key).split(" | ")[1] for key in keys]})


def slider_map(page: Page, keys: list[str]) -> None:
    names = [name for name in STEPS if f"map.{name}" in keys]
    cells = zip(*(page.text(f"map.{name}").split(" | ") for name in names), strict=True)
    libraries = dict(zip(("sklearn", "xgboost", "lightgbm"), cells, strict=True))
    page.table({"slider": [page.text(f"slider.{name}") for name in names], **libraries})
    link_to("home", page.text("see", name=name_of("home")), icon=":material/arrow_forward:")
