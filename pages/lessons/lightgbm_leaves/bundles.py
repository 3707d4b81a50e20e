"""LightGBM's fourth experiment: fold exclusive columns into one."""

import numpy as np

from ensemble_core.algorithms.bundles import bundle, unbundle
from ensemble_core.arrays import Ints
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, TEAL, VIOLET
from pages.charts.picture import Picture
from pages.charts.series import Series
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.bundles_experiment import (
    CLASH_COUNTS,
    SHOP_COUNTS,
    USUAL_SHOPS,
    bundle_figures,
    library_bundle_gap,
    lost_cells,
    shop_table,
)
from pages.ui.text import Text

ZERO = Series("0", "transparent")


def choose_shops(lesson: Lesson) -> tuple[int, int]:
    left, right = lesson.columns()
    with left:
        n_shops = lesson.controls.steps("shops", SHOP_COUNTS, USUAL_SHOPS)
    with right:
        return n_shops, lesson.controls.steps("clashes", CLASH_COUNTS, 0)


def shop_names(table: Ints) -> list[str]:
    return [chr(ord("A") + shop) for shop in range(table.shape[1])]


def packed_grid(text: Text, table: Ints) -> Picture:
    """The table, with its bundle as one more column."""
    kinds = [ZERO, Series(text("kept"), TEAL), Series(text("folded"), VIOLET)]
    lost = lost_cells(table)
    return cell_grid(
        np.c_[table + 2 * lost, np.full(len(table), 2)],
        [*kinds, Series(text("lost"), GOLD)] if lost.any() else kinds,
        text("customer"),
        text("shop"),
        np.c_[np.where(lost, "✗", table.astype(str)), bundle(table).astype(str)],
        outlined_column=table.shape[1],
        height=320,
        column_names=[*shop_names(table), text("folded")],
    )


def fold_columns(lesson: Lesson, n_rows: int, seed: int, n_shops: int, clashes: int) -> None:
    """The library gets `n_rows` rows, and fewer are drawn."""
    text = lesson.text
    table = lesson.run(shop_table, n_shops, clashes, seed)
    codes = bundle(table)
    lost = lost_cells(table)
    shops = shop_names(table)
    kinds = [ZERO, Series(text("kept"), TEAL), Series(text("lost"), GOLD)]
    left, right = lesson.columns()
    with left:
        lesson.chart(packed_grid(text, table), "bundle.packed", shops=n_shops)
    with right:
        back = unbundle(codes, n_shops)
        picture = cell_grid(
            back + 2 * lost,
            kinds,
            text("customer"),
            text("shop"),
            np.where(lost, "✗", back.astype(str)),
            height=320,
            column_names=shops,
        )
        lesson.chart(picture, "bundle.clash" if lost.any() else "bundle.exact", lost=lost.sum())
    lesson.figures(bundle_figures(table))

    lesson.heading("numbers", is_optional=True)
    lesson.say("bundle.formula", shop=shops[codes[0] - 1], offset=codes[0] - 1, code=codes[0])
    lesson.heading("agreement", is_optional=True)
    gap = lesson.run(library_bundle_gap, n_shops, clashes, seed, n_rows)
    lesson.say("bundle.agreement", rows=n_rows, gap=gap)
