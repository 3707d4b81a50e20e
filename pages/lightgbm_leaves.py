"""LightGBM: leaf-wise growth, bins, parallel work, missing values, GOSS and EFB."""

from pages.course.steps import problem_step, side_step
from pages.course.story import Story
from pages.lessons.lightgbm_leaves import side_steps, story
from pages.lessons.lightgbm_leaves.lab import LAB

STEPS = [
    story.one_leaf,
    story.leaf_wise,
    side_step(side_steps.formula),
    story.stopping,
    story.too_many,
    story.bins,
    side_step(side_steps.histogram),
    story.parallel,
    story.missing,
    story.algorithm,
    side_step(side_steps.versus),
    story.goss,
    side_step(side_steps.unbiased),
    problem_step("leaf_order"),
    side_step(side_steps.bundles),
]
Story(__file__, STEPS, LAB).tell()
