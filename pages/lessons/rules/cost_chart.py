"""What a short list costs: the error against the number of terms, beside boosting's."""

from collections.abc import Mapping
from dataclasses import replace

from ensemble_core.data.datasets import Dataset
from pages.charts.palette import INK
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.lessons.rules.experiment import judging_split, verdict
from pages.ui.page import Page
from pages.ui.results import error_axis


def written_error(page: Page, data: Dataset, error: float) -> str:
    return page.text(f"error.{'classes' if data.n_classes else 'number'}", error=error)


def show_cost(
    page: Page,
    data: Dataset,
    curve: Mapping[int, float],
    yardstick: float,
    here: tuple[int, float] | None,
    height: int,
) -> None:
    """`here` is the number of terms and the error of the list. Without it, the curve is hidden."""
    text = page.text
    split = judging_split(data)
    lines = {Series(text("method.gbdt"), INK, DASHED): ([0, max(curve)], [yardstick] * 2)}
    if here:
        ours = replace(split_series(text, split), label=text("ours"))
        lines = {ours: (list(curve), list(curve.values())), **lines}
    axes = Axis(text("figure.terms"), "d"), error_axis(page, data)
    marker = {"": here} if here else {text("no_term"): (0, curve[0])}
    picture = xy_chart(*axes, lines, markers=marker, height=height)
    values = {"rows": text(f"rows.{split}"), "theirs": written_error(page, data, yardstick)}
    if here:
        key = f"cost.{verdict(here[1], yardstick)}"
        page.chart(picture, key, ours=written_error(page, data, here[1]), **values)
    else:
        page.chart(picture, "cost.hidden", **values)
