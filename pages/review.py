"""The questions that were missed, and all the methods side by side."""

from pages.course.progress import progress
from pages.course.review import second_tries
from pages.ui.page import Page

page = Page(__file__)
progress(page)
page.heading("again")
second_tries(page)
page.heading("one_form")
page.say("one_form")
page.finish()
