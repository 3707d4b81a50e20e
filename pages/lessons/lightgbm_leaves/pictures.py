"""The story's own pictures: a tree with each leaf's gain, and the work of a computer's cores."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from pages.charts.palette import GOLD, GREY, TEAL, VIOLET
from pages.charts.tree_diagram import top_down
from pages.lessons.lightgbm_leaves.growth_experiment import Offers
from pages.lessons.lightgbm_leaves.model_experiment import USUAL_MIN_ROWS
from pages.lessons.lightgbm_leaves.story_experiment import Job, whole_gain
from pages.ui.pictures import legend, swatch
from pages.ui.text import Text

# A node's colour and its mark in the legend. The last two say why a leaf cannot be split.
LOOKS = {
    "split": (VIOLET, "■"),
    "open": (VIOLET, "□"),
    "closed": (GREY, "●"),
    "pure": (TEAL, "■"),
    "small": (GOLD, "■"),
}
ABOUT_ITS_MIDDLE = "transform-box: fill-box; transform-origin: center"  # so a new node swells
LEVEL = 52  # from a node down to its children
BOX = 30  # a node's height
TREE_COLORS = (VIOLET, GOLD, TEAL)
LANE = 30  # the height of one core's line
MARGIN = 52  # for the cores' names
TIMELINE = 330  # the width of the longest job list


class Grown(NamedTuple):
    title: str
    splits: Sequence[int]
    note: str = ""
    ringed: int | None = None


def gain_trees(
    text: Text,
    offers: Offers,
    trees: Sequence[Grown],
    depth: int | None = None,
    says_why: bool = False,
) -> str:
    """Side by side. Every node has its place down to `depth`, so none moves as a tree grows."""
    depths = dict(offers.tree.walk(max_depth=depth))
    children = {
        node: (offers.children(node)[0], offers.children(node)[1])
        for node in depths
        if offers.children(node)[0] in depths
    }
    layout = top_down({node: ["+000"] for node in depths}, depths, children)
    places = {node: (layout["centre"][node], LEVEL * depths[node]) for node in depths}
    span = layout["span"].max() + 6
    view = f"{-span / 2:.0f} {-BOX / 2 - 5} {span:.0f} {LEVEL * max(depths.values()) + BOX + 10}"
    tallest = "min(20rem, 68cqw)" if depth is None else "min(19rem, 50cqw)"  # less on a phone
    drawn = ""
    seen: set[str] = set()
    for at, tree in enumerate(trees):
        kinds = kinds_of(offers, tree.splits, says_why)
        seen.update(kinds.values())
        parts = [
            '<path class="arrow" d="M{:.0f} {}L{:.0f} {}"/>'.format(*places[node], *places[child])
            for node in tree.splits
            for child in offers.children(node)
        ]
        for node, kind in kinds.items():
            shape = node_markup(offers, node, kind, *places[node], node == tree.ringed)
            parts.append(f'<g data-key="{at}.{node}" style="{ABOUT_ITS_MIDDLE}">{shape}</g>')
        drawn += (
            f'<div class="flow" style="padding-inline: 0.2rem; max-width: none">'
            f'<p class="title">{escape(tree.title)}</p><svg viewBox="{view}" aria-hidden="true" '
            f'style="max-height: {tallest}">{"".join(parts)}</svg>'
            f'<p class="note">{escape(tree.note) or "&nbsp;"}</p></div>'
        )
    entries = [
        swatch(color, text(f"node.{kind}", least=USUAL_MIN_ROWS), mark)
        for kind, (color, mark) in LOOKS.items()
        if kind in seen
    ]
    return f'<div class="wall few" style="--across: {len(trees)}">{drawn}</div>{legend(*entries)}'


def kinds_of(offers: Offers, splits: Sequence[int], says_why: bool) -> dict[int, str]:
    kinds = dict.fromkeys(splits, "split")
    for leaf in offers.leaves(splits):
        reason = offers.stops[leaf]
        kinds[leaf] = "open" if not reason else reason if says_why else "closed"
    return kinds


def node_markup(offers: Offers, node: int, kind: str, x: float, y: float, is_ringed: bool) -> str:
    color = LOOKS[kind][0]
    if kind == "closed":
        return f'<circle cx="{x:.0f}" cy="{y}" r="7" fill="{color}"/>'
    gain = f"+{whole_gain(offers, [node])}"
    label = {"pure": "✓", "small": f"{offers.sums[node, 2]:.0f}"}.get(kind, gain)
    box = {"split": f"fill: {color}", "open": "fill: var(--st-background-color)"}.get(kind, "")
    font = f"font-size: {18 if len(label) < 4 else 15}px; font-weight: 700"
    ring = "; stroke: var(--st-text-color); stroke-width: 3" * is_ringed
    return (
        f'<rect x="{x - 20:.0f}" y="{y - BOX / 2}" width="40" height="{BOX}" rx="8" '
        f'style="--own: {color}; {box}{ring}"/><text x="{x:.0f}" y="{y + 6}" '
        f'style="{font}; {"fill: white" * (kind == "split")}">{label}</text>'
    )


def timeline(text: Text, jobs: Sequence[Job], cores: int, most_cores: int) -> str:
    """A line for each core, on a scale of time that one core alone would fill."""
    unit = TIMELINE / len(jobs)
    parts = []
    for core in range(cores):
        y = LANE * core
        name = escape(text("core", number=core + 1))
        parts.append(
            f'<text x="{MARGIN / 2 - 2}" y="{y + 18}" style="font-size: 12px">{name}</text>'
            f'<path d="M{MARGIN} {y + 13}h{TIMELINE}" stroke="{GREY}" stroke-dasharray="2 4"/>'
        )
    for job in jobs:
        x, y = MARGIN + unit * job.start, LANE * job.core
        color = TREE_COLORS[job.tree]
        fill = "" if job.feature else f"fill: {color}"
        parts.append(
            f'<rect x="{x + 1:.0f}" y="{y + 1}" width="{unit - 2:.0f}" height="{LANE - 5}" rx="4" '
            f'style="--own: {color}; {fill}"/>'
            f'<text x="{x + unit / 2:.0f}" y="{y + 18}">{job.feature}</text>'
        )
    bottom = LANE * most_cores
    parts.append(
        f'<path class="arrow" d="M{MARGIN} {bottom + 2}h{TIMELINE}"/>'
        f'<text x="{MARGIN + TIMELINE / 2}" y="{bottom + 20}">{escape(text("time"))} →</text>'
    )
    trees = [
        swatch(color, text("flow.tree", number=number))
        for number, color in enumerate(TREE_COLORS, start=1)
    ]
    return (
        f'<div class="flow" style="max-width: none"><svg aria-hidden="true" '
        f'viewBox="0 0 {MARGIN + TIMELINE} {bottom + 26}">{"".join(parts)}</svg></div>'
        + legend(*trees)
        + legend(swatch(GREY, text("job.feature"), "□"), swatch(GREY, text("job.split")))
    )
