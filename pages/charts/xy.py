"""Lines, points and labelled rules on one pair of axes."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pages.charts.palette import GREY, INK
from pages.charts.picture import Axis, Picture, Spec, by_round, drawing, named
from pages.charts.series import Series, styled

XY = Mapping[Series, tuple[ArrayLike, ArrayLike]]


def xy_chart(
    x: Axis,
    y: Axis,
    lines: XY | None = None,
    points: XY | None = None,
    x_rules: Mapping[str, float] | None = None,
    y_rules: Mapping[str, float] | None = None,
    markers: Mapping[str, tuple[float, float]] | None = None,
    height: int = 280,
    stepped: bool = False,
) -> Picture:
    """Rules and markers are keyed by their labels. A marker is one emphasised point.

    A line whose y has two dimensions is a bundle: a curve for each row, and one name for all.
    """
    line_frame = long_form(lines or {})
    if lines and not points and line_frame["x"].nunique() == 1:
        # With one tree or one round, a line has no length and would not show.
        return xy_chart(x, y, None, lines, x_rules, y_rules, markers, height)
    frames = {
        "lines": line_frame,
        "points": long_form(points or {}),
        "x_rules": pd.DataFrame(list((x_rules or {}).items()), columns=["label", "x"]),
        "y_rules": pd.DataFrame(list((y_rules or {}).items()), columns=["label", "y"]),
        "markers": pd.DataFrame(
            [(label, *place) for label, place in (markers or {}).items()],
            columns=["label", "x", "y"],
        ),
    }
    frames["x_rules"]["row"] = range(len(frames["x_rules"]))  # so that labels do not overlap
    data = {name: frame for name, frame in frames.items() if len(frame)}
    spec = xy_drawing(x, y, tuple(lines or ()), tuple(points or ()), tuple(data), height, stepped)
    return Picture(with_stacked_legends(spec) if lines and points else spec, data)


def with_stacked_legends(spec: Spec) -> Spec:
    """Points and lines have a legend each, and side by side they would overflow a phone."""
    layout = {"top": {"direction": "vertical", "margin": 2}}
    config = spec["config"]
    return spec | {"config": config | {"legend": config["legend"] | {"layout": layout}}}


def long_form(series: XY) -> pd.DataFrame:
    if not series:
        return pd.DataFrame()
    parts = []
    for pair in series.values():
        x, y = np.broadcast_arrays(*map(np.atleast_2d, pair))
        parts.append([x.ravel(), y.ravel(), np.indices(y.shape)[0].ravel()])
    xs, ys, curves = np.concatenate(parts, axis=1).astype(float)
    labels = np.repeat([s.label for s in series], [len(part[0]) for part in parts])
    return pd.DataFrame({"x": xs, "y": ys, "series": labels, "curve": curves})


def label_beside(chart: alt.Chart, **placing: Any) -> alt.Chart:
    """A label to the right of its x, or to the left in the right half of the picture."""
    on_right = "scale('x', datum.x) > width / 2"
    return chart.mark_text(
        color=INK,
        fontSize=12,
        align=alt.expr(f"{on_right} ? 'right' : 'left'"),
        dx=alt.expr(f"{on_right} ? -6 : 6"),
        **placing,
    ).encode(text="label:N")


@drawing
def xy_drawing(
    x: Axis,
    y: Axis,
    lines: tuple[Series, ...],
    points: tuple[Series, ...],
    present: tuple[str, ...],
    height: int,
    stepped: bool,
) -> Any:
    layers: list[Any] = []
    tooltip = [
        alt.Tooltip(f"{field}:Q", title=axis.title, format=".4~g")
        for field, axis in (("x", x), ("y", y))
    ]
    has_legend = len(lines) + len(points) > 1
    if "points" in present:
        dots = named("points").mark_point(filled=True, size=38, opacity=0.75, clip=True)
        looks = styled(points, "shape", legend=has_legend)
        layers.append(dots.encode(x.x(), y.y(), tooltip=tooltip, **looks))
    if "lines" in present:
        curve = named("lines").mark_line(
            clip=True, interpolate="step-after" if stepped else "linear", strokeCap="round"
        )
        looks = styled(lines, "strokeDash", legend=has_legend)
        if any(s.opacity < 1 for s in lines):
            labels = [s.label for s in lines]
            opacities = [s.opacity for s in lines]
            scale = alt.Scale(type="ordinal", domain=labels, range=opacities)
            looks["opacity"] = alt.Opacity("series:N", scale=scale, legend=None)
        layers.append(curve.encode(x.x(), y.y(), detail="curve:N", tooltip=tooltip, **looks))
    layers = [by_round(each) if x.is_rounds else each for each in layers[::-1]]  # points on top
    if "x_rules" in present:
        rules = named("x_rules").encode(x.x())
        layers.append(rules.mark_rule(color=GREY, strokeDash=[3, 3]))
        layers.append(label_beside(rules, baseline="top", y=alt.expr("2 + 15 * datum.row")))
    if "y_rules" in present:
        rules = named("y_rules").encode(y.y())
        layers.append(rules.mark_rule(color=GREY, strokeDash=[3, 3]))
        text = rules.mark_text(color=INK, fontSize=12, align="right", dy=-8, x="width")
        layers.append(text.encode(text="label:N"))
    if "markers" in present:
        markers = named("markers").encode(x.x(), y.y())
        layers.append(markers.mark_point(color=INK, filled=True, size=90, opacity=1))
        written = label_beside(markers, dy=-12, fontWeight=600)
        layers.append(written.properties(name="labels"))  # frame.css clears the curves behind it
    chart = alt.layer(*layers).properties(height=height)
    if "points" in present and "lines" in present:
        return chart.resolve_scale(
            color="independent", shape="independent", strokeDash="independent"
        )
    return chart
