"""The pictures of a fitted model on any data: the stage, or charts for a wider table."""

from collections.abc import Mapping

import numpy as np
from sklearn.metrics import confusion_matrix

from ensemble_core.arrays import Floats, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import GridSurface
from ensemble_core.ensembles.trials import Trial
from pages.charts.bars import bar_chart
from pages.charts.heatmap import heatmap
from pages.charts.palette import GOLD, GREY, PURPLE, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, DOTTED, SOLID, Series, split_series
from pages.charts.xy import xy_chart
from pages.ui.page import Page
from pages.ui.stage import Painting, Panel, stage

SHOWN_COLUMNS = 10


def error_curves(page: Page, data: Dataset, errors: Mapping[str, Floats]) -> dict[Series, Floats]:
    """A curve for each split, and a level for the best possible error where it is known."""
    best = {} if data.best_error is None else {"best": np.array([data.best_error])}
    return {split_series(page.text, name): values for name, values in {**errors, **best}.items()}


def error_axis(page: Page, data: Dataset) -> Axis:
    if data.n_classes:
        return Axis(page.text("axis.error_rate"), ".0%", zero=True)
    return Axis(page.text("axis.rmse"), zero=True)


def rise_axis(page: Page, data: Dataset) -> tuple[Axis, str]:
    """The axis of a permutation importance, and the format of the numbers beside its bars."""
    if data.n_classes:
        return Axis(page.text("axis.error_rise"), ".1~%", zero=True), ".1%"
    return Axis(page.text("axis.rmse_rise"), zero=True), ".2f"


def show_trial(
    page: Page, data: Dataset, trial: Trial, n_estimators: int, painting: Painting | None = None
) -> None:
    if trial.surface is not None:
        # Beside thousands of fresh rows, the few test rows' curve would add only sampling noise.
        shown = {rows: e for rows, e in trial.errors.items() if rows != "test" or not data.fresh}
        curves = error_curves(page, data, shown)
        stage(page, data, [Panel(trial.surface)], n_estimators, curves, painting=painting)
        page.caption("trial.stage")
        return
    assert trial.predicted is not None and trial.importances is not None
    row = trial.row_for(n_estimators)
    left, right = page.columns()
    with left:
        show_predictions(page, data, trial.predicted[row])
    with right:
        show_importances(page, data, trial.importances[row])
    if row > 0:
        show_errors_by_round(page, data, trial, row)


def show_side_by_side(
    page: Page, data: Dataset, trials: Mapping[str, Trial], rounds: int, painting: Painting | None
) -> None:
    """Two methods on two columns, by their titles."""
    panels = []
    curves = {}
    rows = "fresh" if data.fresh else "test"
    looks = zip((VIOLET, GOLD), (SOLID, DASHED), strict=True)
    for (title, trial), (color, dash) in zip(trials.items(), looks, strict=True):
        assert trial.surface is not None
        panels.append(Panel(trial.surface, title))
        curves[Series(title, color, dash)] = trial.errors[rows]
    stage(page, data, panels, rounds, curves | error_curves(page, data, {}), painting=painting)
    page.caption(f"side_by_side.{rows}")


def show_blank(page: Page, data: Dataset, painting: Painting) -> None:
    stage(page, data, [Panel(GridSurface(np.full(4, np.nan)))], painting=painting)


def show_errors_by_round(page: Page, data: Dataset, trial: Trial, row: int) -> None:
    rounds = trial.rounds[: row + 1]
    curves = error_curves(page, data, trial.errors)
    picture = xy_chart(
        Axis(page.text("axis.trees"), "d", is_rounds=True),
        error_axis(page, data),
        lines={series: (rounds, values[: row + 1]) for series, values in curves.items()},
    )
    page.chart(picture, "trial.rounds")


def show_predictions(page: Page, data: Dataset, predicted: Targets) -> None:
    actual = data.test.y
    titles = (page.text("axis.actual"), page.text("axis.predicted"))
    if data.n_classes:
        names = page.class_names(data)
        counts = confusion_matrix(actual, predicted, labels=range(data.n_classes))
        picture = heatmap(counts, names, names, *titles, row_height=max(240 // len(names), 20))
        page.chart(picture, "trial.confusion", right=counts.trace(), rows=len(actual))
        return
    ends = [actual.min(), actual.max()]
    picture = xy_chart(
        Axis(titles[0]),
        Axis(titles[1]),
        points={Series(page.text("split.test"), PURPLE): (actual, predicted)},
        lines={Series(page.text("perfect"), GREY, DOTTED): (ends, ends)},
        height=300,
    )
    page.chart(picture, "trial.scatter", rows=len(actual))


def show_importances(page: Page, data: Dataset, importances: Floats) -> None:
    order = np.argsort(-importances, kind="stable")[:SHOWN_COLUMNS]
    names = page.column_names(data)
    axis, number_format = rise_axis(page, data)
    picture = bar_chart(
        [names[column] for column in order],
        {Series(axis.title, PURPLE): importances[order]},
        axis,
        number_format,
    )
    page.chart(picture, "trial.importance", shown=len(order), columns=len(names))
