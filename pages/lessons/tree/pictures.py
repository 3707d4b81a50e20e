"""Pictures that only this lesson has, as markup: two piles, a ruled plane, a small tree."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.surfaces import Window
from pages.charts.palette import CLASS_COLORS, GREY
from pages.lessons.tree.experiment import CountedTree
from pages.lessons.tree.story_experiment import says_yes
from pages.ui.pictures.cards import MARKS, Card, Pile, piles
from pages.ui.pictures.wall import Dots, placed
from pages.ui.text import Text

INK = "var(--st-text-color)"
PAPER = "var(--st-background-color)"
# The small tree, in its own units. It has room for two questions on any path.
WIDTH = 300
LEVEL = 98
BOX = 46


def two_piles(text: Text, question: str, notes: Sequence[str], features: Sequence[str] = ()) -> str:
    yes = says_yes(question)
    both = [
        Pile(text(f"pile.{answer}"), [Card(int(at)) for at in np.flatnonzero(side)], note)
        for answer, side, note in zip(("yes", "no"), (yes, ~yes), notes, strict=True)
    ]
    look = "text-align: center; font-size: 1.15rem; margin-bottom: 0.5rem"
    asked = f'<p class="title" style="{look}">{escape(text(f"asked.{question}"))}</p>'
    return asked + piles(text, both, features, side_by_side=True)


def one_pile(text: Text, order: Sequence[int], features: Sequence[str]) -> str:
    title = text("pile.all")
    return piles(text, [Pile(title, [Card(each) for each in order])], features)


def bold_dots(rows: Rows) -> Dots:
    """Large enough that a single exception can be seen in its strip."""
    return Dots(*rows, sizes=np.full(len(rows.y), 1.6))


def line(window: Window, column: int, threshold: float, box: Floats) -> str:
    """A split, from one side of its box to the other."""
    ends = np.array(box, dtype=float)
    ends[:, column] = threshold
    (x1, y1), (x2, y2) = placed(window, ends)
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{INK}" stroke-width="0.6"/>'


def leaf_numbers(shown: CountedTree) -> dict[int, int]:
    """From left to right."""
    leaves = (node for node, _ in shown.tree.walk() if shown.tree.is_leaf[node])
    return {node: number for number, node in enumerate(leaves, start=1)}


def badge(x: float, y: float, radius: float, number: int) -> str:
    look = f"fill: {PAPER}; font-size: {1.4 * radius:.1f}px; font-weight: 700"
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{INK}"/>'
        f'<text x="{x}" y="{y + radius / 2}" text-anchor="middle" style="{look}">{number}</text>'
    )


def splits_and_leaves(window: Window, shown: CountedTree) -> str:
    tree = shown.tree
    boxes = tree.bounds(window.low, window.high)
    lines = [
        line(window, tree.column[node], tree.threshold[node], boxes[node])
        for node in np.flatnonzero(~tree.is_leaf)
    ]
    corners = placed(window, np.column_stack([boxes[:, 0, 0], boxes[:, 1, 1]]))  # upper left
    xs, ys = corners.T + 6
    badges = [badge(xs[node], ys[node], 4, n) for node, n in leaf_numbers(shown).items()]
    return "".join([*lines, *badges])


def small_tree(text: Text, shown: CountedTree, names: Sequence[str]) -> str:
    """A node keeps its place as the tree grows, so that only the new ones catch the eye."""
    tree = shown.tree
    numbers = leaf_numbers(shown)
    centres = {0: WIDTH / 2}
    branches = []
    boxes = []
    for node, depth in tree.walk():
        x = centres[node]
        top = 2 + depth * LEVEL
        if tree.is_leaf[node]:
            answer = int(shown.answers[node])
            no, yes = shown.counts[node]
            lines = (f"→ {MARKS[answer]}", text("counts", no=no, yes=yes))
            boxes.append(node_box(x, top, 71, CLASS_COLORS[answer], lines, (17, 12)))
            boxes.append(badge(x, top + BOX + 13, 10, numbers[node]))
            continue
        lines = (names[tree.column[node]], f"≤ {tree.threshold[node]:z.2f} ?")
        boxes.append(node_box(x, top, 128, GREY, lines, (14, 14)))
        for child, side, word in ((tree.left[node], -1, "yes"), (tree.right[node], 1, "no")):
            centres[child] = x + side * WIDTH / 2 ** (depth + 2)
            branches.append(branch(x, top + BOX, centres[child], text(word)))
    return (
        f'<svg viewBox="0 0 {WIDTH} {2 * LEVEL + BOX + 28}" text-anchor="middle" fill="{INK}" '
        f'style="max-width: 19rem; margin-inline: auto">{"".join([*branches, *boxes])}</svg>'
    )


def node_box(
    x: float, top: float, width: float, color: str, lines: Sequence[str], sizes: Sequence[int]
) -> str:
    first, second = (in_colour(each) for each in lines)
    return (
        f'<rect x="{x - width / 2}" y="{top}" width="{width}" height="{BOX}" rx="8" '
        f'fill="{color}" fill-opacity="0.16" stroke="{color}" stroke-width="1.5"/>'
        f'<text x="{x}" y="{top + 20}" font-size="{sizes[0]}" font-weight="650">{first}</text>'
        f'<text x="{x}" y="{top + 38}" font-size="{sizes[1]}">{second}</text>'
    )


def in_colour(words: str) -> str:
    markup = escape(words)
    for label, mark in enumerate(MARKS):
        markup = markup.replace(mark, f'<tspan class="class-{label}">{mark}</tspan>')
    return markup


def branch(x: float, top: float, to: float, word: str) -> str:
    bottom = top + LEVEL - BOX
    anchor, shift = ("end", -7) if to < x else ("start", 7)
    return (
        f'<line x1="{x}" y1="{top}" x2="{to}" y2="{bottom}" stroke="{GREY}" stroke-width="1.5"/>'
        f'<text x="{(x + to) / 2 + shift}" y="{(top + bottom) / 2}" text-anchor="{anchor}" '
        f'font-size="13">{escape(word)}</text>'
    )


def narrow_on_a_phone(markup: str) -> str:
    """A phone stacks a picture over its chart, and both should be in view."""
    return f'<div style="max-width: max(12.2rem, 40vw); margin-inline: auto">{markup}</div>'
