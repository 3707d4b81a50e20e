"""The customers that the steps share, and LightGBM's first tree on them."""

from ensemble_core.data.datasets import Dataset, customers
from pages.course.story import Story
from pages.lessons.lightgbm_leaves.growth import first_tree
from pages.lessons.lightgbm_leaves.growth_experiment import Offers
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS, USUAL_MIN_ROWS

INTEREST = 1  # the feature whose bins are shown


def shop(lesson: Story, noise: float = DEFAULTS.noise) -> Dataset:
    lesson.require("lightgbm")
    return lesson.run(customers, noise, DEFAULTS.seed)


def shop_tree(lesson: Story) -> Offers:
    return first_tree(lesson, shop(lesson), DEFAULTS.reg_lambda, USUAL_MIN_ROWS)
