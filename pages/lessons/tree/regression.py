"""How a regression tree chooses its cut, on six rows."""

import numpy as np

from ensemble_core.algorithms.regression_tree import squared_error
from ensemble_core.arrays import Floats
from pages.charts.palette import GREY, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.tree.experiment import SIX_X, SIX_Y, library_regression_cut, regression_errors
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.text import Text

FIRST_CUT = 2.5
EDGES = SIX_X[0] - 0.5, SIX_X[-1] + 0.5
TERMS_IN_A_LINE = 2  # so that the sum fits a phone


def errors_and_best() -> tuple[dict[float, float], float]:
    errors = regression_errors()
    return errors, min(errors, key=errors.__getitem__)


def regression_cut(lesson: Lesson) -> float:
    """Returns the learner's threshold."""
    text = lesson.text
    errors, best = errors_and_best()
    lesson.say("regression")
    lesson.refresher("sum")
    picture_place, numbers_place = lesson.columns()
    with picture_place:
        cut = lesson.controls.choice("cut", list(errors), FIRST_CUT, format_func=str)
        left, right = (SIX_Y[side] for side in (cut >= SIX_X, cut < SIX_X))
        caption = "regression.best" if cut == best else "regression.beatable"
        written = {step: f"{error:g}" for step, error in errors.items()}
        handle = Handle("cut", cut, text("table.error"), written, EDGES)
        picture = leaf_chart(text, cut, left, right)
        draggable_chart(lesson, picture, handle, caption, error=errors[cut])
    with numbers_place:
        lesson.say(
            "regression.numbers",
            left=left,
            right=right,
            m_left=len(left),
            m_right=len(right),
            left_mean=left.mean(),
            right_mean=right.mean(),
            left_terms=squared_misses(left),
            right_terms=squared_misses(right),
            left_error=squared_error(left),
            right_error=squared_error(right),
            error=errors[cut],
        )
    lesson.derive(
        "regression", cuts=list(errors), errors=list(errors.values()), best=best, least=errors[best]
    )
    return cut


def regression_agreement(lesson: Lesson, cut: float) -> None:
    text = lesson.text
    errors, best = errors_and_best()
    lesson.say("agreement.regression")
    rows = [(cut, errors[cut]), (best, errors[best]), lesson.run(library_regression_cut)]
    lesson.table(
        {
            "who": [text("figure.mine"), text("figure.least"), "scikit-learn"],
            "threshold": [f"{threshold:g}" for threshold, _ in rows],
            "error": [f"{error:g}" for _, error in rows],
        }
    )


def leaf_chart(text: Text, cut: float, left: Floats, right: Floats) -> Picture:
    """Each row with its y, each leaf's mean, and the misses between them."""
    low, high = EDGES
    means = np.array([left.mean(), right.mean()])
    predicted = np.repeat(means, [len(left), len(right)])
    return xy_chart(
        Axis("x", domain=(low, high)),
        Axis("y", domain=(0, 15)),
        lines={
            Series(text("leaf_mean"), VIOLET): ([[low, cut], [cut, high]], means[:, None]),
            Series(text("miss"), GREY, DASHED): (SIX_X[:, None], np.c_[SIX_Y, predicted]),
        },
        x_rules={text("figure.mine"): cut},
        markers={f"{y:g}": (x, y) for x, y in zip(SIX_X, SIX_Y, strict=True)},
    )


def squared_misses(leaf: Floats) -> str:
    terms = [f"({y:g} - {leaf.mean():g})^2" for y in leaf]
    starts = range(0, len(terms), TERMS_IN_A_LINE)
    return r" \\ &\quad + ".join(" + ".join(terms[at : at + TERMS_IN_A_LINE]) for at in starts)
