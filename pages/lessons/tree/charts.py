"""Charts that the story and the lab share."""

from collections.abc import Mapping, Sequence

from ensemble_core.algorithms.splits import every_cut
from ensemble_core.data.datasets import Dataset
from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.ui.text import Text


def search_chart(
    text: Text,
    data: Dataset,
    names: Sequence[str],
    markers: Mapping[str, tuple[float, float]],
    rules: Mapping[str, float] | None = None,
    domain: tuple[float, float] = (0, 0.6),
) -> Picture:
    """The impurity of every split, with a curve for each feature."""
    styles = (Series(names[0], GREY, DASHED), Series(names[1], INK))
    return xy_chart(
        Axis(text("control.threshold")),
        Axis(text("impurity_after"), domain=domain),
        {s: every_cut(x, data.train.y) for s, x in zip(styles, data.train.X.T, strict=True)},
        x_rules=rules,
        markers=markers,
        height=320,
    )
