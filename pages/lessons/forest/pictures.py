"""This lesson's own pictures, as markup. They hold only our words, and never a learner's."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.ensembles.tree import Tree
from pages.charts.palette import CLASS_COLORS, GOLD, GREEN, GREY, PURPLE, TEAL, VIOLET
from pages.ui.pictures import legend, swatch

# One for each of the shop's features. Blue and orange are kept for the classes.
FEATURE_COLORS = (VIOLET, GREEN, PURPLE, GOLD, TEAL, "#d1504b", "#86a82e", "#a5744f", GREY)
LEVELS = (0, 20, 37, 52, 65)  # how far down each level of a tree is drawn
TREE_WIDTH = 100
SMALL_TYPE = "font-size: clamp(0.72rem, 2.6cqw, 0.95rem)"
PANEL = "padding: clamp(0.5rem, 2.6cqw, 1rem); border-radius: 0.9rem; background: var(--wash)"


class Bar(NamedTuple):
    name: str
    length: float  # as a share of the room
    value: str
    color: str = GREY
    is_hidden: bool = False  # then only its outline shows
    is_ringed: bool = False


def tinted(color: str, percent: int) -> str:
    return f"color-mix(in srgb, {color} {percent}%, var(--st-background-color))"


def grove(
    trees: Sequence[Tree],
    names: Sequence[str],
    places: int = 0,
    notes: Sequence[str] = (),
    across: int = 4,
) -> str:
    """The top of each tree. The root has its feature's colour; with notes, every split has."""
    tiles = [
        tree_tile(tree, names, at, notes[at] if notes else "") for at, tree in enumerate(trees)
    ]
    empty = '<div style="border: 1px dashed var(--line); border-radius: 0.7rem"></div>'
    return (
        f'<div style="display: grid; grid-template-columns: repeat({across}, minmax(0, 1fr)); '
        'grid-auto-rows: 1fr; gap: clamp(0.3rem, 1.5cqw, 0.6rem)">'
        f"{''.join(tiles)}{empty * (places - len(trees))}</div>"
    )


def tree_tile(tree: Tree, names: Sequence[str], number: int, note: str) -> str:
    color = FEATURE_COLORS[tree.column[0]]
    root = (
        f'<p class="title" style="{SMALL_TYPE}; display: inline-block; white-space: nowrap; '
        f"padding: 0.1em 0.55em; border: 2px solid {color}; border-radius: 1em; "
        f'background: {tinted(color, 38)}">{escape(names[tree.column[0]])}</p>'
    )
    below = f'<p class="note" style="{SMALL_TYPE}">{escape(note)}</p>' * bool(note)
    return (
        f'<div data-key="tree{number}" style="text-align: center; padding: 5% 2% 3%; '
        f'border-radius: 0.7rem; background: {tinted(GREY if note else color, 12)}">{root}'
        f'<svg viewBox="0 0 {TREE_WIDTH} 70" aria-hidden="true" style="display: block">'
        f"{branches(tree, colors_every_split=bool(note))}</svg>{below}</div>"
    )


def branches(tree: Tree, colors_every_split: bool) -> str:
    """Tips stand evenly apart. A branch that goes deeper than is drawn ends with no leaf."""
    deepest = len(LEVELS) - 1
    depths = dict(tree.walk(max_depth=deepest))
    tips = [node for node, depth in depths.items() if tree.is_leaf[node] or depth == deepest]
    x = dict(zip(tips, np.linspace(5, TREE_WIDTH - 5, len(tips)).round(1), strict=True))
    lines = ""
    marks = ""
    for node, depth in reversed(depths.items()):  # children before their parent
        y = LEVELS[depth]
        if node in tips:
            marks += leaf(x[node], y, tree.value[node] > 0) * bool(tree.is_leaf[node])
            continue
        children = tree.left[node], tree.right[node]
        x[node] = round((x[children[0]] + x[children[1]]) / 2, 1) if depth else TREE_WIDTH / 2
        below = LEVELS[depth + 1]
        middle = (y + below) / 2
        color = FEATURE_COLORS[tree.column[node]] if colors_every_split or not depth else GREY
        for child in children:
            lines += (
                f'<path d="M{x[node]} {y}C{x[node]} {middle} {x[child]} {middle} {x[child]} '
                f'{below}" stroke="{color}" '
                f'stroke-width="{3.4 - 0.7 * depth:.1f}"/>'
            )
    return f'<g fill="none" stroke-linecap="round">{lines}</g>{marks}'


def leaf(x: float, y: float, label: bool) -> str:
    if label:
        return f'<path fill="{CLASS_COLORS[1]}" d="M{x} {y - 3}l3.4 6h-6.8z"/>'
    return f'<circle fill="{CLASS_COLORS[0]}" cx="{x}" cy="{y}" r="2.8"/>'


def color_legend(names: Sequence[str], colors: Sequence[str]) -> str:
    return legend(*map(swatch, colors, names))


def side_by_side(left: str, right: str) -> str:
    """On a phone too, where `together` would stack them."""
    columns = "grid-template-columns: repeat(2, minmax(0, 1fr))"
    return f'<div style="display: grid; {columns}; gap: 0.5rem">{left}{right}</div>'


def bar_panel(titles: Sequence[str], *columns: Sequence[Bar]) -> str:
    """Columns of bars side by side, each under its title. The first gives the rows their names."""
    is_a_pair = len(columns) > 1
    cells = "<span></span>" * is_a_pair
    span = "" if is_a_pair else "grid-column: span 2"
    cells += "".join(f'<p class="title" style="{span}">{escape(title)}</p>' for title in titles)
    for row in zip(*columns, strict=True):
        first = row[0]
        look = "opacity: 0.5" if first.is_hidden else "font-weight: 700" * first.is_ringed
        cells += f'<span style="text-align: right; {look}">{escape(first.name)}</span>'
        cells += "".join(map(bar_markup, row))
    return (
        f'<div style="{PANEL}; font-size: clamp(0.78rem, 2.7cqw, 1rem); display: grid; '
        f"grid-template-columns: fit-content(42%) repeat({len(columns)}, minmax(0, 1fr)); "
        f'gap: clamp(0.25rem, 1.4cqw, 0.55rem) 0.6rem; align-items: center">{cells}</div>'
    )


def bar_markup(bar: Bar) -> str:
    fill = "border: 1.5px dashed var(--line)" if bar.is_hidden else f"background: {bar.color}"
    ring = "outline: 2px solid var(--st-text-color); outline-offset: 1.5px" * bar.is_ringed
    return (
        '<div style="display: flex; align-items: center; gap: 0.5em">'
        f'<span style="width: calc((100% - 3.6em) * {max(bar.length, 0):.3f}); flex: none; '
        f'height: clamp(1rem, 4.4cqw, 1.7rem); border-radius: 0.3rem; {fill}; {ring}"></span>'
        f'<span class="note" style="white-space: nowrap; {"font-weight: 700" * bar.is_ringed}">'
        f"{escape(bar.value)}</span></div>"
    )


def mistake_grid(title: str, names: Sequence[str], mistakes: Floats, share: str, note: str) -> str:
    """A row for each tree, with a cross at each customer whom it gets wrong, and then their sum."""
    cells = ""
    for name, row in zip(names, mistakes, strict=True):
        cells += f'<span style="padding-right: 0.4em">{escape(name)}</span>'
        for is_wrong in row:
            cells += (
                f'<span style="border-radius: 0.2rem; text-align: center; color: #14191d; '
                f'background: {GOLD if is_wrong else "var(--wash)"}">{"×" * int(is_wrong)}</span>'
            )
    cells += f'<span style="align-self: center; padding-right: 0.4em">{escape(share)}</span>'
    cells += "".join(map(share_column, mistakes.mean(axis=0)))
    return (
        f'<div style="{PANEL}"><p class="title">{escape(title)}</p><div aria-hidden="true" '
        f'style="{SMALL_TYPE}; line-height: clamp(0.9rem, 4cqw, 1.55rem); margin-top: 0.4rem; '
        "display: grid; gap: clamp(1px, 0.4cqw, 3px); "
        f'grid-template-columns: max-content repeat({mistakes.shape[1]}, minmax(0, 1fr))">'
        f'{cells}</div><p style="{SMALL_TYPE}; text-align: right">{escape(note)}</p></div>'
    )


def share_column(share: float) -> str:
    """A bar with a line across at half. Above that, the vote is lost."""
    color = GOLD if share > 0.5 else tinted(GOLD, 40)
    return (
        '<span style="position: relative; height: 4em; margin-top: 0.4em">'
        f'<span style="position: absolute; inset: {1 - share:.0%} 0 0; background: {color}"></span>'
        '<span style="position: absolute; inset: 50% 0 auto; border-top: 1px dashed"></span></span>'
    )


def variance_columns(
    titles: Sequence[str],
    parts: Sequence[str],
    floor: float,
    totals: dict[int, float],
    current: int,
) -> str:
    """A column for each number of trees: the floor, and on it the part that shrinks."""
    shrinking = tinted(TEAL, 55)
    unit = f"clamp(7rem, 38cqw, 15rem) / {max(totals.values()):.4f}"
    columns = ""
    for n_trees, total in totals.items():
        look = "font-weight: 700" * (n_trees == current)
        fade = "opacity: 0.45" * (n_trees != current)
        columns += (
            f'<div style="flex: 1; text-align: center; {look}"><p class="note">{total:.3f}</p>'
            f'<div style="height: calc({unit} * {total - floor:.4f}); background: {shrinking}; '
            f'border-radius: 0.3rem 0.3rem 0 0; {fade}"></div>'
            f'<div style="height: calc({unit} * {floor:.4f}); background: {VIOLET}; {fade}"></div>'
            f"<p>{n_trees}</p></div>"
        )
    legend = "".join(
        f'<p><span style="color: {color}">■</span> {escape(part)}</p>'
        for part, color in zip(parts, (shrinking, VIOLET), strict=True)
    )
    title, axis = map(escape, titles)
    return (
        f'<div style="{PANEL}; {SMALL_TYPE}; position: relative"><p class="title">{title}</p>'
        f'<div style="position: absolute; right: 1rem; top: 2.8em">{legend}</div>'
        f'<div style="display: flex; align-items: end; gap: 1.5cqw">{columns}</div>'
        f'<p style="text-align: center">{axis}</p></div>'
    )
