"""AdaBoost in two dimensions."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.adaboost import story
from pages.lessons.adaboost.lab import LAB

STEPS = [
    story.rounds,
    story.boundary,
    story.weights,
    story.algorithm,
    story.formula,
    problem_step("adaboost_vote"),
    story.loss,
    side_step(story.log_odds),
    story.bound,
    story.wrong_label,
    side_step(story.larger_trees),
    story.agreement,
]
Story(__file__, STEPS, LAB).tell()
