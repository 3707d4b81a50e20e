"""The pages in the order in which they are taught."""

from typing import NamedTuple


class Entry(NamedTuple):
    slug: str  # the page's address, and the name of its files
    part: str  # its group in the menu
    is_lesson: bool = True
    is_live: bool = True  # whether its results follow the sliders at once


COURSE = (
    Entry("home", "start", is_lesson=False),
    Entry("tree", "averaging"),
    Entry("diversity", "averaging"),
    Entry("voting", "averaging"),
    Entry("bagging", "averaging"),
    Entry("forest", "averaging"),
    Entry("boosting", "boosting"),
    Entry("adaboost_by_hand", "boosting"),
    Entry("adaboost", "boosting"),
    Entry("gbdt", "boosting"),
    Entry("xgboost_gain", "boosting"),
    Entry("lightgbm_leaves", "boosting"),
    Entry("stacking", "combining"),
    Entry("paths", "theory"),
    Entry("sparsity", "theory"),
    Entry("margins", "theory"),
    Entry("isle", "theory"),
    Entry("rules", "theory"),
    Entry("compare", "practice", is_lesson=False, is_live=False),
    Entry("your_data", "practice", is_lesson=False, is_live=False),
)


def following(slug: str) -> Entry | None:
    position = [entry.slug for entry in COURSE].index(slug) + 1
    return COURSE[position] if position < len(COURSE) else None
