"""Random forests and feature importance."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.forest import story
from pages.lessons.forest.lab import LAB

STEPS = [
    story.alike,
    story.hide,
    story.algorithm,
    side_step(story.per_split),
    story.smoother,
    side_step(story.agreement),
    story.better,
    side_step(story.how_many),
    side_step(story.extra_trees),
    story.correlation,
    story.formula,
    problem_step("forest_variance"),
    story.importance,
    story.planted_id,
]
Story(__file__, STEPS, LAB).tell()
