"""The pages in the order in which they are taught."""

from typing import Literal, NamedTuple


class Entry(NamedTuple):
    slug: str  # the page's address, and the name of its files
    part: str  # its group in the menu
    minutes: int  # a rough guess, from its length
    needs: tuple[str, ...] = ()  # lessons that it builds on
    kind: Literal["lesson", "playground", "comparison", "reference"] = "lesson"

    @property
    def is_lesson(self) -> bool:
        return self.kind == "lesson"

    @property
    def has_models(self) -> bool:
        return self.kind != "reference"

    @property
    def is_live(self) -> bool:
        """Whether its results follow the sliders at once."""
        return self.kind in ("lesson", "playground")


COURSE = (
    Entry("home", "start", 10, kind="playground"),
    Entry("tree", "averaging", 25),
    Entry("diversity", "averaging", 20, ("tree",)),
    Entry("voting", "averaging", 20, ("diversity",)),
    Entry("bagging", "averaging", 20, ("diversity",)),
    Entry("forest", "averaging", 20, ("bagging",)),
    Entry("boosting", "boosting", 20, ("bagging",)),
    Entry("adaboost_by_hand", "boosting", 25, ("boosting",)),
    Entry("adaboost", "boosting", 15, ("adaboost_by_hand",)),
    Entry("gbdt_by_hand", "boosting", 20, ("boosting",)),
    Entry("gbdt", "boosting", 25, ("gbdt_by_hand",)),
    Entry("xgboost_gain", "boosting", 25, ("gbdt",)),
    Entry("lightgbm_leaves", "boosting", 25, ("xgboost_gain",)),
    Entry("stacking", "combining", 20, ("voting",)),
    Entry("paths", "theory", 25, ("gbdt",)),
    Entry("sparsity", "theory", 20, ("paths",)),
    Entry("margins", "theory", 20, ("adaboost", "paths")),
    Entry("isle", "theory", 20, ("forest", "paths")),
    Entry("rules", "theory", 20, ("isle",)),
    Entry("compare", "practice", 10, kind="comparison"),
    Entry("tuning", "practice", 25, ("lightgbm_leaves", "compare")),
    Entry("explain", "practice", 25, ("forest", "lightgbm_leaves", "stacking")),
    Entry("your_data", "practice", 25, ("compare",), kind="comparison"),
    Entry("problems", "exercises", 5, kind="reference"),
    Entry("review", "exercises", 10, kind="reference"),
    Entry("closing_test", "exercises", 45, kind="reference"),
    Entry("questions", "exercises", 5, kind="reference"),
    Entry("teachers", "exercises", 5, kind="reference"),
)

LESSONS = [entry.slug for entry in COURSE if entry.is_lesson]
MAIN_LINE = [e for e in COURSE if e.part != "theory" and e.kind in ("lesson", "comparison")]
# Each kind of problem, and the lesson that teaches it.
PROBLEMS = {
    "gini": "tree",
    "regression_split": "tree",
    "jury": "diversity",
    "votes": "voting",
    "out_of_bag": "bagging",
    "forest_variance": "forest",
    "shrinkage": "boosting",
    "adaboost_round": "adaboost_by_hand",
    "adaboost_vote": "adaboost",
    "gbdt_round": "gbdt_by_hand",
    "gradients": "gbdt",
    "xgboost_gain": "xgboost_gain",
    "leaf_order": "lightgbm_leaves",
    "out_of_fold": "stacking",
    "stagewise": "paths",
    "shrink_or_zero": "sparsity",
    "margin": "margins",
    "isle_corner": "isle",
    "receipt": "rules",
    "early_stopping": "tuning",
    "threshold": "explain",
}
SITTING = 40  # minutes


def entry_of(slug: str) -> Entry:
    return next(entry for entry in COURSE if entry.slug == slug)


def following(slug: str) -> list[Entry]:
    """The next page, and if that one is optional, the next on the main line."""
    later = COURSE[COURSE.index(entry_of(slug)) + 1 :]
    return list(dict.fromkeys([later[0], next(entry for entry in later if entry in MAIN_LINE)]))


def sittings() -> list[list[Entry]]:
    """The main line in pieces. A page joins a piece if that brings it nearer to a sitting."""
    pieces: list[list[Entry]] = [[]]
    for entry in MAIN_LINE:
        if sum(each.minutes for each in pieces[-1]) + entry.minutes / 2 >= SITTING:
            pieces.append([])
        pieces[-1].append(entry)
    return pieces


def problems_of(slug: str) -> list[str]:
    return [kind for kind, lesson in PROBLEMS.items() if lesson == slug]
