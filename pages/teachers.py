"""Problems for a class: a link, a sheet to print, and its key."""

from pages.course.problem_sets import class_set
from pages.ui.page import Page

page = Page(__file__)
page.say("welcome")
class_set(page)
page.finish()
