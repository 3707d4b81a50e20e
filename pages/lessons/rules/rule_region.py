"""The rows for which a rule holds, inside its box on two columns."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.terms import Rule
from pages.charts.palette import INK
from pages.charts.picture import Axis, Picture, drawing, named
from pages.charts.series import Series, styled

MOST_POINTS = 600


def rule_region(
    data: Dataset, rule: Rule, names: Sequence[str], series: Sequence[Series]
) -> Picture:
    """`names` are the columns' and then the target's, which is the y axis of a one-column table.

    `series` has an entry for each class, or one for all rows.
    """
    X, y = (part[:MOST_POINTS] for part in data.train)
    table = np.column_stack([X, y])
    # The rule's own columns come first; any other will do to spread the points out.
    pair = sorted(list(dict.fromkeys([*rule.columns, 0, 1]))[:2])
    shown = table[:, pair]
    margin = 0.05 * np.where(np.ptp(shown, axis=0) > 0, np.ptp(shown, axis=0), 1)
    window = np.array([shown.min(axis=0) - margin, shown.max(axis=0) + margin])
    box = window.copy()
    for column, above, value in rule.conditions:
        if column in pair:
            axis = pair.index(column)
            box[0 if above else 1, axis] = np.clip(value, *box[:, axis])
    labels = [series[int(target) if data.n_classes else 0].label for target in y]
    points = pd.DataFrame({"x": shown[:, 0], "y": shown[:, 1], "series": labels, "holds": rule(X)})
    boxes = pd.DataFrame([window.ravel(), box.ravel()], columns=["x", "y", "x2", "y2"])
    spec = rule_region_drawing(names[pair[0]], names[pair[1]], tuple(series))
    return Picture(spec, {"points": points, "window": boxes[:1], "box": boxes[1:]})


@drawing
def rule_region_drawing(x_title: str, y_title: str, series: tuple[Series, ...]) -> Any:
    x = Axis(x_title).x().scale(nice=False, zero=False)
    y = Axis(y_title).y().scale(nice=False, zero=False)
    corners = (x, y, alt.X2("x2:Q"), alt.Y2("y2:Q"))
    window = named("window").mark_rect(opacity=0).encode(*corners)
    box = named("box").mark_rect(fill=INK, fillOpacity=0.07, stroke=INK, strokeWidth=2)
    points = named("points").mark_point(filled=True, size=32)
    faded = alt.when("datum.holds").then(alt.value(0.95)).otherwise(alt.value(0.22))
    looks = styled(series, "shape", legend=len(series) > 1)
    layers = window, box.encode(*corners), points.encode(x, y, opacity=faded, **looks)
    return alt.layer(*layers).properties(height=270)
