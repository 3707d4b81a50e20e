"""Any kind of problem, or a teacher's set of them."""

from pages.course.problem_sets import chosen_problems
from pages.ui.page import Page

page = Page(__file__)
page.say("welcome")
chosen_problems(page)
page.finish()
