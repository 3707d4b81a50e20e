"""ISLE: one algorithm for bagging, forests and boosting, and the lasso afterwards."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.isle import story
from pages.lessons.isle.lab import LAB

STEPS = [
    story.switch_off,
    story.share,
    story.residuals,
    story.average,
    story.methods,
    side_step(story.agreement),
    story.lasso,
    story.choosing,
    side_step(story.boosted),
    story.algorithm,
    story.formula,
    problem_step("isle_corner"),
]
Story(__file__, STEPS, LAB).tell()
