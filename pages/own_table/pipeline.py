"""The comparison's download: the cleaned table, and one method as a scikit-learn pipeline."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pprint import pformat
from typing import Any

import numpy as np

from ensemble_core.data.encoding import MOST_CATEGORIES
from ensemble_core.data.folds import Cases, folds_in_time, plan_of
from ensemble_core.ensembles.fold_scores import Recipe, averaged_columns, metric_of, sought_class
from ensemble_core.methods import Model
from ensemble_core.settings import NativeSettings
from ensemble_core.tables.preparing import OWN
from pages.own_table.final_test import FinalTest
from pages.own_table.parquet import cases_as_parquet, extra_names
from pages.ui.downloads import offer_script
from pages.ui.page import Page
from pages.ui.text import Text

NEW_FILE = "ensemble_lab_new_rows.parquet"
NAME_LINES = 20  # a longer list of columns would bury the script


def offer_pipeline(
    page: Page, cases: Cases, recipe: Recipe, test: FinalTest, new_rows: Callable[[], bytes] | None
) -> None:
    look = test.look
    threshold = recipe.threshold
    offer_script(
        page,
        "pipeline.py.jinja",
        partial(cases_as_parquet, cases),
        more_files={NEW_FILE: new_rows} if new_rows else {},
        **{name.upper(): value for name, value in asdict(recipe.settings).items()},
        model_name=Text("en", "compare")(f"method.{recipe.method}"),
        **described(cases),
        THRESHOLD=threshold and threshold.at,
        FINAL_TEST=test.was_of(recipe),
        sought=sought_class(cases, threshold),
        has_many_levels=bool(averaged_columns(cases, recipe.settings)),
        builder=recipe.fit.builder
        if isinstance(recipe.fit, Model)
        else None,  # or else it is tuned
        is_native=isinstance(recipe.settings, NativeSettings),
        is_own_table=cases.name == OWN,
        look=look and f"{look.score:z.3f} for {look.recipe.method}",
        new_file=NEW_FILE,
    )


def described(cases: Cases) -> dict[str, Any]:
    names = list(cases.features)
    rows = cases.final_fold.train
    y = cases.y[rows]
    units = cases.units[rows]
    has_classes = bool(cases.class_names)
    splitter, n_folds, n_repeats = plan_of(y, units, cases.split, has_classes)
    listed = pformat(names, width=90, compact=True).replace("\n", "\n" + " " * len("columns = "))
    if listed.count("\n") >= NAME_LINES:
        listed = f"list(table.columns[:{len(names)}])"
    return dict(zip(("target", "unit", "is_test"), extra_names(cases), strict=True)) | {
        "columns": listed,
        "n_classes": len(cases.class_names),
        "most_levels": MOST_CATEGORIES,
        "metric": metric_of(cases),
        "split": cases.split,
        "splitter": splitter.__name__,
        "n_folds": len(folds_in_time(units)) if cases.split == "time" else n_folds,
        "n_repeats": n_repeats,
        "has_units": cases.split != "random" or len(np.unique(units)) < len(units),
    }
