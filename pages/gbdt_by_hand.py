"""GBDT on six rows: the learner is the booster."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.gbdt_by_hand import story
from pages.lessons.gbdt_by_hand.lab import LAB

STEPS = [
    story.one_number,
    story.residual,
    story.leaves,
    story.split,
    story.add,
    story.round_two,
    story.many_rounds,
    side_step(story.predict_y),
    story.algorithm,
    story.formula,
    problem_step("gbdt_round"),
]
Story(__file__, STEPS, LAB).tell()
