"""Boosting: trees in sequence, the learning rate and early stopping."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.boosting import story
from pages.lessons.boosting.lab import LAB

STEPS = [
    story.stump,
    story.second_stump,
    story.three_stumps,
    story.race,
    side_step(story.tree_size),
    story.algorithm,
    story.parallel,
    story.small_steps,
    side_step(story.distance),
    story.formula,
    problem_step("shrinkage"),
    story.stop,
]
Story(__file__, STEPS, LAB).tell()
