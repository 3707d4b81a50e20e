"""The learner's split as rows: drawn through the data, and added up to G and H."""

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.class_regions import class_regions
from pages.charts.picture import Picture
from pages.charts.series import class_series
from pages.course.lesson import Lesson
from pages.lessons.xgboost_gain.experiment import LeafRows, one_split


def cut_picture(
    lesson: Lesson, data: Dataset, column: int, threshold: float, weights: Floats
) -> Picture:
    """`weights` are those of the left leaf and the right."""
    window = window_of(data)
    in_view = float(np.clip(threshold, window.low[column], window.high[column]))
    return class_regions(
        lesson.column_names(data),
        class_series(lesson.class_names(data)),
        one_split(column, in_view).bounds(window.low, window.high)[1:],
        (weights > 0).astype(int),
        data.train,
        height=280,
        names=("L", "R"),
    )


def show_sums(lesson: Lesson, data: Dataset, rows: LeafRows, side: str, loss: str) -> None:
    text = lesson.text
    blanks = ["", ""]

    def written(values: Floats) -> list[str]:
        return [f"{round(float(value), 3):zg}".replace("-", "−") for value in values]

    names = [text("one_row", row=row + 1) for row in rows.listed]
    lesson.table(
        {
            side: [*names, text("other_rows", rows=rows.n_others), text("all_rows", side=side)],
            "y": [*data.train.y[rows.listed], *blanks],
            "p" if loss == "log" else "f": [*written(rows.predictions), *blanks],
            "g": written(rows.g),
            "h": written(rows.h),
        }
    )
