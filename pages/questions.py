"""Common questions, the glossary, and each slider's name in the libraries."""

from pages.course.questions import answers, found, glossary, slider_map, term_cards
from pages.ui.page import Page

page = Page(__file__)
page.say("welcome")
query = page.controls.words("q", width=480, icon=":material/search:")
questions, terms, sliders = (found(prefix, query) for prefix in ("q.", "term.", "map."))
if questions:
    page.heading("answers")
    answers(page, questions)
if terms:
    page.heading("glossary")
    (term_cards if query.strip() else glossary)(page, terms)
if sliders:
    page.heading("sliders")
    slider_map(page, sliders)
if not (questions or terms or sliders):
    page.notice("nothing_found")
page.finish()
