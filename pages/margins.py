"""Margins: why boosting overfits slowly."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.margins import story
from pages.lessons.margins.lab import LAB

STEPS = [
    story.spread,
    story.lead,
    story.formula,
    side_step(story.agreement),
    problem_step("margin"),
    story.after_zero,
    story.slowly,
    story.widest,
    story.when_to_stop,
]
Story(__file__, STEPS, LAB).tell()
