"""The comparison's download: the cleaned table, and one method as a scikit-learn pipeline."""

from dataclasses import asdict
from functools import partial
from pprint import pformat
from typing import Any

import numpy as np

from ensemble_core.data.folds import Cases, forward, plan_of
from ensemble_core.ensembles.fold_scores import metric_of
from ensemble_core.ensembles.standings import NAIVE
from ensemble_core.experiments.compare import entry, forest_columns
from ensemble_core.settings import USUAL_BUDGET, USUAL_ETA, Settings
from pages.own_table.final_test import Look
from pages.own_table.parquet import cases_as_parquet, extra_names
from pages.ui.downloads import offer_script
from pages.ui.page import Page

MOST_NAMED = 60  # columns; a longer list would bury the script


def offer_pipeline(
    page: Page, cases: Cases, sliders: Settings, order: list[str], look: Look | None
) -> None:
    """It opens on the method that was tested, as it was tested; or else on the leader."""
    methods = [name for name in order if name not in NAIVE]
    first = look.method if look and look.method in methods else methods[0]
    method = page.controls.menu(
        "script", methods, first, format_func=lambda name: page.text(f"method.{name}"), width=260
    )
    is_tested = bool(look and look.method == method)
    if look and is_tested:
        cases, sliders = look.cases, look.sliders
    settings = asdict(entry(method, sliders, len(cases.class_names))[1])
    offer_script(
        page,
        "compare/script.py.jinja",
        partial(cases_as_parquet, cases),
        **{name.upper(): value for name, value in settings.items()},
        **described(cases),
        FINAL_TEST=is_tested,
        method=method,
        max_features=forest_columns(len(cases.class_names)) if method == "forest" else "sqrt",
        look=look and f"{look.score:z.3f} for {look.method}",
    )


def described(cases: Cases) -> dict[str, Any]:
    names, rows = list(cases.features), cases.final_fold.train
    y, units, has_classes = cases.y[rows], cases.units[rows], bool(cases.class_names)
    splitter, n_folds, n_deals = plan_of(y, units, cases.split, has_classes)
    listed = pformat(names, width=90, compact=True).replace("\n", "\n" + " " * len("columns = "))
    return dict(zip(("target", "unit", "is_test"), extra_names(cases), strict=True)) | {
        "columns": listed if len(names) <= MOST_NAMED else f"list(table.columns[:{len(names)}])",
        "n_classes": len(cases.class_names),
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
