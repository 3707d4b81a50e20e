"""How a regression tree chooses its cut, on six rows."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.regression_tree import squared_error
from ensemble_core.arrays import Floats
from ensemble_core.data.six import SIX_X, SIX_Y
from pages.charts.palette import GREY, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.tree.experiment import library_regression_cut, regression_errors
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.text import Text

FIRST_CUT = 2.5
EDGES = SIX_X[0] - 0.5, SIX_X[-1] + 0.5
TERMS_IN_A_LINE = 2  # so that the sum fits a phone


def errors_and_best() -> tuple[dict[float, float], float]:
    errors = regression_errors()
    return errors, min(errors, key=errors.__getitem__)


def leaves_at(cut: float) -> tuple[Floats, Floats]:
    return SIX_Y[cut >= SIX_X], SIX_Y[cut < SIX_X]


def leaf_sums(cut: float) -> dict[str, Any]:
    """Each leaf's mean and squared error, with the terms that give them."""
    sums: dict[str, Any] = {"error": regression_errors()[cut]}
    for side, leaf in zip(("left", "right"), leaves_at(cut), strict=True):
        sums |= {
            side: leaf,
            f"m_{side}": len(leaf),
            f"{side}_mean": leaf.mean(),
            f"{side}_terms": squared_misses(leaf),
            f"{side}_squares": " + ".join(f"{miss:g}^2" for miss in np.abs(leaf - leaf.mean())),
            f"{side}_error": squared_error(leaf),
        }
    return sums


def show_leaves(
    lesson: Lesson, cut: float, caption: str, has_handle: bool, /, **values: Any
) -> None:
    picture = leaf_chart(lesson.text, cut, *leaves_at(cut))
    if has_handle:
        written = {step: f"{error:g}" for step, error in regression_errors().items()}
        handle = Handle("cut", cut, lesson.text("table.error"), written, EDGES)
        draggable_chart(lesson, picture, handle, caption, **values)
    else:
        lesson.chart(picture, caption, **values)


def regression_lab(lesson: Lesson) -> None:
    text = lesson.text
    errors, best = errors_and_best()
    lesson.say("regression")
    lesson.refresher("sum")
    picture_place, numbers_place = lesson.columns()
    with picture_place:
        cut = lesson.controls.choice("cut", list(errors), FIRST_CUT, format_func=str)
        caption = "regression.best" if cut == best else "regression.beatable"
        show_leaves(lesson, cut, caption, True, error=errors[cut])
    with numbers_place:
        lesson.say("regression.numbers", **leaf_sums(cut))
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
        x_rules={text("table.threshold"): cut},
        markers={f"{y:g}": (x, y) for x, y in zip(SIX_X, SIX_Y, strict=True)},
    )


def squared_misses(leaf: Floats) -> str:
    terms = [f"({y:g} - {leaf.mean():g})^2" for y in leaf]
    starts = range(0, len(terms), TERMS_IN_A_LINE)
    return r" \\ &\quad + ".join(" + ".join(terms[at : at + TERMS_IN_A_LINE]) for at in starts)
