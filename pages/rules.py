"""Rule ensembles: a model that can be read."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.rules import story
from pages.lessons.rules.lab import LAB

STEPS = [
    story.path,
    story.support,
    story.candidates,
    story.budget,
    story.receipt,
    story.lines,
    story.algorithm,
    side_step(story.agreement),
    story.formula,
    problem_step("receipt"),
    story.cost,
]
Story(__file__, STEPS, LAB).tell()
