"""Common questions, the glossary, and each slider's name in the libraries."""

from pages.course.questions import answers, glossary, slider_map
from pages.ui.page import Page

page = Page(__file__)
page.say("welcome")
query = page.controls.words("q", width=480, icon=":material/search:")
page.heading("answers")
answers(page, query)
page.heading("glossary")
glossary(page, query)
page.heading("sliders")
slider_map(page, query)
page.finish()
