"""Bet on sparsity: lasso, ridge or boosting, with far more columns than rows."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.sparsity import story
from pages.lessons.sparsity.lab import LAB

STEPS = [
    story.sparse,
    story.few_rows,
    story.first_bet,
    side_step(story.score),
    story.dense,
    story.repeats,
    side_step(story.choosing),
    story.safe_bet,
    story.shrinking,
    story.formula,
    problem_step("shrink_or_zero"),
    story.ensembles,
]
Story(__file__, STEPS, LAB).tell()
