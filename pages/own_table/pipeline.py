"""The comparison's download: the cleaned table, and one method as a scikit-learn pipeline."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pprint import pformat
from typing import Any

import numpy as np

from ensemble_core.data.encoding import MOST_CATEGORIES
from ensemble_core.data.folds import Cases, forward, plan_of
from ensemble_core.ensembles.fold_scores import Recipe, averaged_columns, metric_of, sought_class
from ensemble_core.settings import USUAL_BUDGET, USUAL_ETA
from pages.own_table.contenders import forest_columns
from pages.own_table.final_test import FinalTest
from pages.own_table.parquet import cases_as_parquet, extra_names
from pages.ui.downloads import offer_script
from pages.ui.page import Page
from pages.ui.text import Text

NEW_FILE = "ensemble_lab_new_rows.parquet"
NAME_LINES, NAME_LINES_WITH_RULES = 20, 4  # a longer list of columns would bury the script


def offer_pipeline(
    page: Page, cases: Cases, recipe: Recipe, test: FinalTest, new_rows: Callable[[], bytes] | None
) -> None:
    look, threshold, n_classes = test.look, recipe.threshold, len(cases.class_names)
    offer_script(
        page,
        "compare/script.py.jinja",
        partial(cases_as_parquet, cases),
        more_files={NEW_FILE: new_rows} if new_rows else {},
        **{name.upper(): value for name, value in asdict(recipe.settings).items()},
        model_name=Text("en", "compare")(f"method.{recipe.method}"),
        **described(cases, NAME_LINES_WITH_RULES if recipe.method == "rules" else NAME_LINES),
        THRESHOLD=threshold and threshold.at,
        FINAL_TEST=test.was_of(recipe),
        sought=sought_class(cases, threshold),
        has_many_levels=bool(averaged_columns(cases, recipe.settings)),
        method=recipe.method,
        max_features=forest_columns(n_classes) if recipe.method == "forest" else "sqrt",
        look=look and f"{look.score:z.3f} for {look.recipe.method}",
        new_file=NEW_FILE,
    )


def described(cases: Cases, name_lines: int) -> dict[str, Any]:
    names, rows = list(cases.features), cases.final_fold.train
    y, units, has_classes = cases.y[rows], cases.units[rows], bool(cases.class_names)
    splitter, n_folds, n_deals = plan_of(y, units, cases.split, has_classes)
    listed = pformat(names, width=90, compact=True).replace("\n", "\n" + " " * len("columns = "))
    if listed.count("\n") >= name_lines:
        listed = f"list(table.columns[:{len(names)}])"
    return dict(zip(("target", "unit", "is_test"), extra_names(cases), strict=True)) | {
        "columns": listed,
        "n_classes": len(cases.class_names),
        "most_levels": MOST_CATEGORIES,
        "metric": metric_of(cases),
        "split": cases.split,
        "splitter": splitter.__name__,
        "n_folds": len(forward(units)) if cases.split == "time" else n_folds,
        "n_deals": n_deals,
        "has_units": cases.split != "random" or len(np.unique(units)) < len(units),
        "ETA": USUAL_ETA,
        "COLUMNS": "all",
        "BUDGET": USUAL_BUDGET,
    }
