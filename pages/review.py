"""The questions that were missed, and all the methods side by side."""

from pages.ui.course_map import progress
from pages.ui.page import Page
from pages.ui.review import second_tries

page = Page(__file__)
progress(page)
page.heading("again")
second_tries(page)
page.heading("one_form")
page.say("one_form")
page.finish()
