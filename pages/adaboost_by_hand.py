"""AdaBoost on ten points: the learner is the weak learner."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.adaboost_by_hand import story
from pages.lessons.adaboost_by_hand.lab import LAB

STEPS = [
    story.first_stump,
    story.reweight,
    story.second_stump,
    story.third_stump,
    story.classifier_weight,
    story.vote,
    story.algorithm,
    story.update,
    side_step(story.small_steps),
    story.formula,
    problem_step("adaboost_round"),
]
Story(__file__, STEPS, LAB).tell()
