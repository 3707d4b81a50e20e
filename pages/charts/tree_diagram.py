"""A tree as nodes and edges.

Only the browser knows how wide the chart is, so every node is placed twice: top-down, and as an
indented outline with a row for each node. The outline shows where the other would be too small.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from ensemble_core.ensembles.tree import Tree
from pages.charts.palette import GREY, INK
from pages.charts.picture import Picture, drawing, named
from pages.charts.series import Series, styled

# In pixels.
FONT = 13
LINE = 16
PADDING = 5
GAP = 6
EDGE = 34
INDENT = 16
PHONE = 340
LEAST_ZOOM = 0.85
MOST_SPREAD = 1.5
WIDE_SPACE = "\N{EN SPACE}"

Lines = Mapping[int, Sequence[str]]  # by node


def tree_diagram(
    tree: Tree,
    lines: Sequence[Sequence[str]],
    series: Sequence[Series],
    highlighted: Collection[int] = (),
    max_depth: int | None = None,
    branches: tuple[str, str] = ("", ""),
    folded: Callable[[int], str] = "… +{}".format,
    legend: bool = False,
) -> Picture:
    """`lines` and `series` give each node's text and colour; `branches` name left and right.

    A node at `max_depth` that has children is dashed, and gains the line `folded(its leaves)`.
    """
    depths = dict(tree.walk(max_depth=max_depth))
    children = {
        node: (int(tree.left[node]), int(tree.right[node]))
        for node in depths
        if tree.left[node] in depths
    }
    parents = {child: node for node, pair in children.items() for child in pair}
    branch = {0: ""} | {
        child: name
        for pair in children.values()
        for child, name in zip(pair, branches, strict=True)
    }
    folds = {node for node in depths if node not in children and not tree.is_leaf[node]}
    texts = {node: list(lines[node]) for node in depths}
    for node in folds:
        texts[node].append(folded(sum(int(tree.left[n] < 0) for n, _ in tree.walk(node))))

    wide = top_down(texts, depths, children)
    narrow = outline(texts, depths, branch)
    nodes = wide.join(narrow).assign(
        depth=list(depths.values()),
        branch=[branch[node] for node in depths],
        series=[series[node].label for node in depths],
        folded=[node in folds for node in depths],
        highlighted=[node in highlighted for node in depths],
    )
    above = nodes.loc[[parents.get(node, node) for node in depths]]
    for field in ("centre", "tall", "row_top", "row_tall"):
        nodes[f"parent_{field}"] = above[field].to_numpy()

    levels = max(depths.values())
    tallest = wide["tall"].max()
    height = (levels + 1) * tallest + levels * EDGE + 4
    if wide["span"].max() * LEAST_ZOOM > PHONE:
        height = max(height, (narrow["row_top"] + narrow["row_tall"]).max() + 2)
    nodes["top"] = 2 + nodes["depth"] * (height - tallest - 4) / max(levels, 1)
    nodes["parent_top"] = nodes.loc[above.index, "top"].to_numpy()
    kinds = tuple(sorted(set(series), key=lambda kind: kind.label))
    spec = tree_drawing(kinds, int(height) + (44 if legend else 8), legend)
    return Picture(spec, {"nodes": nodes.reset_index(drop=True)})


def box_width(lines: Sequence[str]) -> float:
    """Japanese letters are square, and Latin ones a little over half as wide."""
    widths = (sum(1 if ord(letter) > 0x2000 else 0.56 for letter in line) for line in lines)
    return FONT * max(widths, default=0) + 2 * PADDING


def box_height(lines: Sequence[str]) -> int:
    return LINE * len(lines) + 2 * PADDING - 2


def top_down(
    texts: Lines, depths: Mapping[int, int], children: Mapping[int, tuple[int, int]]
) -> pd.DataFrame:
    """Push each pair of subtrees as close together as their boxes allow, level by level."""
    shapes: dict[int, list[tuple[float, float]]] = {}  # a subtree's two edges at each level
    centres = dict.fromkeys(depths, 0.0)
    for node in reversed(list(depths)):
        half = (box_width(texts[node]) + GAP) / 2
        shapes[node] = [(-half, half)]
        if node in children:
            left, right = (shapes[child] for child in children[node])
            shift = max(a[1] - b[0] for a, b in zip(left, right, strict=False)) / 2
            centres[children[node][0]] = -shift
            centres[children[node][1]] = shift
            for level in range(max(len(left), len(right))):
                edges = [edge - shift for pair in left[level : level + 1] for edge in pair]
                edges += [edge + shift for pair in right[level : level + 1] for edge in pair]
                shapes[node].append((min(edges), max(edges)))
    low = min(pair[0] for pair in shapes[0])
    high = max(pair[1] for pair in shapes[0])
    centres[0] = -(low + high) / 2
    for node, pair in children.items():
        for child in pair:
            centres[child] += centres[node]
    rows = [
        ("\n".join(lines), centres[node], box_width(lines), box_height(lines), high - low)
        for node, lines in texts.items()
    ]
    return pd.DataFrame(rows, list(texts), ["text", "centre", "broad", "tall", "span"])


def outline(texts: Lines, depths: Mapping[int, int], branch: Mapping[int, str]) -> pd.DataFrame:
    """A row for each node, with its lines run together as far as a phone has room."""
    rows = []
    top = 2
    for node, lines in texts.items():
        packed = [f"{branch[node]} →" if branch[node] else ""]
        for position, line in enumerate(lines):
            joined = f"{packed[-1]}{WIDE_SPACE if position else ' '}{line}".strip()
            if box_width([joined]) <= PHONE - INDENT * depths[node]:
                packed[-1] = joined
            else:
                packed.append(line)
        rows.append(("\n".join(packed), top, box_width(packed), box_height(packed)))
        top += box_height(packed) + 3
    return pd.DataFrame(rows, list(texts), ["row_text", "row_top", "row_broad", "row_tall"])


@drawing
def tree_drawing(series: tuple[Series, ...], height: int, legend: bool) -> Any:
    fits = f"width >= datum.span * {LEAST_ZOOM}"
    zoom = "min(1, width / datum.span)"
    spread = f"min({MOST_SPREAD}, width / datum.span)"
    centre = f"(width / 2 + datum.centre * {spread})"
    parent = f"(width / 2 + datum.parent_centre * {spread})"
    below_parent = f"(datum.parent_top + datum.parent_tall * {zoom})"
    indent = f"(1 + datum.depth * {INDENT})"
    stem = f"{indent} - {INDENT / 2}"
    middle = f"datum.row_top + {box_height(['']) / 2}"

    def either(wide: object, narrow: object) -> Any:
        return alt.expr(f"{fits} ? {wide} : {narrow}")

    nodes = named("nodes")
    edges = nodes.transform_filter("datum.depth > 0")
    # An edge runs from the parent to a knee, and in the outline turns there towards the child.
    to_knee = edges.mark_rule(color=GREY, strokeWidth=1.5, clip=True).encode(
        x2=alt.value(either(centre, stem)), y2=alt.value(either("datum.top", middle))
    )
    descents = to_knee.encode(
        x=alt.value(either(parent, stem)),
        y=alt.value(either(below_parent, "datum.parent_row_top + datum.parent_row_tall")),
    )
    turns = to_knee.encode(
        x=alt.value(either(centre, indent)), y=alt.value(either("datum.top", middle))
    )
    on_left = "datum.centre < datum.parent_centre"
    branches = edges.mark_text(
        text=either("datum.branch", "''"),
        x=alt.expr(f"({centre} + {parent}) / 2 + ({on_left} ? -7 : 7)"),
        y=alt.expr(f"(datum.top + {below_parent}) / 2 - 5"),
        align=alt.expr(f"{on_left} ? 'right' : 'left'"),
        color=INK,
        fontSize=12,
        clip=True,
    )
    box: dict[str, Any] = {
        "x": either(f"{centre} - datum.broad * {zoom} / 2", indent),
        "x2": either(f"{centre} + datum.broad * {zoom} / 2", f"{indent} + datum.row_broad"),
        "y": either("datum.top", "datum.row_top"),
        "y2": either(f"datum.top + datum.tall * {zoom}", "datum.row_top + datum.row_tall"),
        "cornerRadius": 5,
        "clip": True,
    }
    fills = nodes.mark_rect(opacity=0.26, **box).encode(**styled(series, legend=legend))
    borders = nodes.mark_rect(
        filled=False,
        stroke=INK,
        strokeOpacity=alt.expr("datum.highlighted || datum.folded ? 0.9 : 0.2"),
        strokeWidth=alt.expr("datum.highlighted ? 2.5 : 1"),
        strokeDash=alt.expr("datum.folded ? [4, 3] : [1, 0]"),
        **box,
    )
    words = nodes.mark_text(
        text=either("split(datum.text, '\\n')", "split(datum.row_text, '\\n')"),
        x=either(centre, f"{indent} + {PADDING}"),
        y=either(f"datum.top + {PADDING} * {zoom}", f"datum.row_top + {PADDING}"),
        align=either("'center'", "'left'"),
        baseline="top",
        fontSize=either(f"{FONT} * {zoom}", FONT),
        lineHeight=either(f"{LINE} * {zoom}", LINE),
        color=INK,
        clip=True,
    )
    return alt.layer(descents, turns, fills, borders, branches, words).properties(height=height)
