"""What is due today, the learner's record, and all the methods side by side."""

from pages.course.review import record_buttons, review
from pages.ui.page import Page

page = Page(__file__)
page.heading("again")
review(page)
page.heading("record")
page.say("record")
record_buttons(page)
page.heading("one_form")
page.say("one_form")
page.finish()
