"""XGBoost: a leaf's best value, and whether a split is worth making."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.xgboost_gain import side_steps, story
from pages.lessons.xgboost_gain.lab import LAB

STEPS = [
    story.six,
    story.slope,
    story.curvature,
    story.leaf,
    story.penalty,
    side_step(side_steps.l1),
    story.saving,
    story.gain,
    story.formula,
    side_step(side_steps.objective),
    problem_step("xgboost_gain"),
    story.algorithm,
    side_step(side_steps.agreement),
]
Story(__file__, STEPS, LAB).tell()
