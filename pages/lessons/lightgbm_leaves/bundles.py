"""LightGBM's fourth experiment: fold exclusive columns into one."""

from itertools import compress
from typing import Any

import numpy as np

from ensemble_core.algorithms.bundles import bundle, unbundle
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, TEAL, VIOLET
from pages.charts.series import Series
from pages.course.lesson import Lesson
from pages.lessons.lightgbm_leaves.bundles_experiment import (
    CLASH_COUNTS,
    SHOP_COUNTS,
    bundle_figures,
    library_bundle_gap,
    lost_cells,
    shop_table,
)


def fold_columns(lesson: Lesson, n_rows: int, seed: int) -> dict[str, Any]:
    """Returns the script's constants. The library gets `n_rows` rows, and fewer are drawn."""
    controls = lesson.controls
    text = lesson.text
    lesson.caption("bundle.intro")
    left, right = lesson.columns()
    with left:
        n_shops = controls.steps("shops", SHOP_COUNTS, 4)
    with right:
        clashes = controls.steps("clashes", CLASH_COUNTS, 0)

    table = lesson.run(shop_table, n_shops, clashes, seed)
    codes = bundle(table)
    lost = lost_cells(table)
    shops = [chr(ord("A") + shop) for shop in range(n_shops)]
    kinds = [Series("0", "transparent"), Series(text("kept"), TEAL), Series(text("lost"), GOLD)]
    left, right = lesson.columns()
    with left:
        folded = [Series(text("one_hot"), TEAL), Series(text("folded"), VIOLET)]
        picture = cell_grid(
            np.c_[table, np.full(len(table), 2)],
            [kinds[0], *folded],
            text("customer"),
            text("shop"),
            np.c_[table, codes].astype(str),
            outlined_column=n_shops,
            height=320,
            column_names=[*shops, text("folded")],
        )
        lesson.chart(picture, "bundle.packed", shops=n_shops)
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
    lesson.say("bundle.why")

    lesson.heading("formula", is_optional=True)
    lesson.say("bundle.formula", shop=shops[codes[0] - 1], offset=codes[0] - 1, code=codes[0])
    lesson.heading("agreement", is_optional=True)
    gap = lesson.run(library_bundle_gap, n_shops, clashes, seed, n_rows)
    lesson.say("bundle.agreement", rows=n_rows, gap=gap)
    return {"CUSTOMERS": ["".join(compress(shops, row)) for row in table]}
