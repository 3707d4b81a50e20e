"""A chart as a fixed drawing plus the data that goes into it.

Building Altair objects costs about 30 ms a chart, so each drawing is built once and refers to its
data by name. The browser then swaps the data in place, and the chart does not blink. Field names
are always our own ASCII; a learner's column name is only ever a title or a value.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, Literal, ParamSpec, cast

import altair as alt
import pandas as pd
import pyarrow as pa

from pages.charts.palette import INK

Spec = dict[str, Any]
Arguments = ParamSpec("Arguments")
labels_are_private = ContextVar("labels_are_private", default=False)  # a learner's column names

# Tighter and darker than Streamlit's own chart style.
LETTERING = {"labelColor": INK, "titleColor": INK, "labelFontSize": 12, "titleFontSize": 13}
CONFIG = {
    "axis": LETTERING | {"labelPadding": 5, "titlePadding": 6, "labelOpacity": 0.85},
    "legend": LETTERING | {"labelFontSize": 13, "offset": 6, "padding": 0, "columnPadding": 14},
    "mark": {"aria": False},  # a label on each of a thousand marks helps nobody, and is slow
}
STYLE = {
    "config": CONFIG,
    "padding": {"top": 4, "right": 6, "bottom": 2, "left": 2},
    "usermeta": {"embedOptions": {"renderer": "svg"}},  # a canvas would not know INK
}


@dataclass(frozen=True)
class Picture:
    spec: Spec
    data: Mapping[str, pd.DataFrame]

    def with_data(self) -> Spec:
        return self.spec | {"datasets": {name: as_arrow(rows) for name, rows in self.data.items()}}


def as_arrow(frame: pd.DataFrame) -> pa.Table:
    """Without pandas' index and description of itself, which take milliseconds at each end."""
    columns = (pa.array(values.to_numpy(), from_pandas=True) for _, values in frame.items())
    return pa.table(list(columns), names=list(frame))


def drawing(build: Callable[Arguments, Any]) -> Callable[Arguments, Spec]:
    """Cache a function from hashable labels and options to an Altair chart."""

    @wraps(build)
    def spec(*args: Any, **options: Any) -> Spec:
        return dict(build(*args, **options).to_dict(validate=False)) | STYLE

    remembered = lru_cache(maxsize=256)(spec)

    def shared_unless_private(*args: Any, **options: Any) -> Spec:
        return (spec if labels_are_private.get() else remembered)(*args, **options)

    return cast(Callable[Arguments, Spec], shared_unless_private)


def named(name: str) -> alt.Chart:
    """A chart of the frame with this name in Picture.data."""
    return alt.Chart(alt.NamedData(name))


def by_round(layer: alt.Chart) -> alt.Chart:
    """Lines or points that Play draws from left to right."""
    return layer.properties(name=f"{layer.mark.type}_by_round")


def in_order(field: str) -> alt.EncodingSortField:
    """Sorts names as they come in the frame, which needs `with_order`.

    `sort=None` would keep the order of the first data that the chart ever held.
    """
    return alt.EncodingSortField(f"{field}_order", op="min")


def with_order(frame: pd.DataFrame, *fields: str) -> pd.DataFrame:
    return frame.assign(**{f"{field}_order": pd.factorize(frame[field])[0] for field in fields})


def scrubber(label: str, first: int, last: int, start: int | None = None) -> alt.Parameter:
    """A slider under the chart that runs in the browser. Expressions know its value as `at`.

    The frame keeps it in the link, as `step`.
    """
    slider = alt.binding_range(min=first, max=last, step=1, name=label)
    return alt.param(name="at", value=last if start is None else start, bind=slider)


@dataclass(frozen=True)
class Axis:
    title: str
    format: str | None = None  # a d3 format, such as ".0%"; "d" also keeps ticks whole
    domain: tuple[float, float] | None = None
    scale: Literal["linear", "log", "symlog"] = "linear"
    zero: bool = False
    is_rounds: bool = False  # then the browser offers Play

    def x(self, field: str = "x") -> alt.X:
        return alt.X(f"{field}:Q", **self._options())

    def y(self, field: str = "y") -> alt.Y:
        return alt.Y(f"{field}:Q", **self._options())

    def _options(self) -> dict[str, Any]:
        axis: dict[str, Any] = {"title": self.title, "tickCount": 6, "labelOverlap": True}
        scale: dict[str, Any] = {"type": self.scale}
        if self.format:
            axis |= {"format": self.format} | ({"tickMinStep": 1} if self.format == "d" else {})
        if self.domain:
            scale |= {"domain": list(self.domain), "nice": False}
        elif self.scale == "linear":
            scale["zero"] = self.zero
        return {"axis": alt.Axis(**axis), "scale": alt.Scale(**scale)}
