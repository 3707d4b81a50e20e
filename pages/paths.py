"""Boosting as a regularisation path."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.paths import story
from pages.lessons.paths.lab import LAB

STEPS = [
    story.weights,
    story.other_days,
    story.ridge,
    side_step(story.formula),
    story.path,
    story.small_steps,
    story.same_path,
    story.parting,
    story.algorithm,
    problem_step("stagewise"),
    story.dictionary,
]
Story(__file__, STEPS, LAB).tell()
