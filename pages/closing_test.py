"""A mixed test without hints, and explaining each method in one's own words."""

from pages.course.closing_test import closing_test
from pages.course.explaining import explain_in_a_minute
from pages.ui.memory import storage_note
from pages.ui.page import Page

page = Page(__file__)
page.heading("test")
closing_test(page)
page.heading("explain")
page.say("explain", storage=storage_note(page.text))
explain_in_a_minute(page)
page.finish()
