"""Hard, soft and weighted votes."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.voting import story
from pages.lessons.voting.lab import LAB

STEPS = [
    story.three_models,
    story.hard,
    story.how_sure,
    story.soft,
    side_step(story.calibration),
    story.formula,
    problem_step("votes"),
    story.outvoted,
    story.ledger,
    story.equals,
    side_step(story.loud),
    story.algorithm,
    side_step(story.preparation),
]
Story(__file__, STEPS, LAB).tell()
