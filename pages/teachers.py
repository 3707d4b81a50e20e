"""For a class: a plan with its slides, and problems as a link, a sheet to print, and its key."""

from pages.course.problem_sets import class_set
from pages.course.teaching_plan import teaching_plan
from pages.ui.page import Page

page = Page(__file__)
page.heading("plan")
teaching_plan(page)
page.heading("sheets")
page.say("welcome")
class_set(page)
page.finish()
