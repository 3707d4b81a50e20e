"""Pictures of the twelve customers: a path lifted out, its box, and rules as 0 and 1."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np

from ensemble_core.arrays import Bools, Floats
from ensemble_core.data.twelve import CORNERS, FEATURES, LETTERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import Window
from ensemble_core.ensembles.terms import Condition, Rule
from pages.charts.palette import VIOLET
from pages.lessons.rules.experiment import NodeTour
from pages.ui.pictures import legend
from pages.ui.pictures.cards import MARKS, Card, Pile, piles, with_marks
from pages.ui.pictures.wall import Dots, Tile, large_tile, placed, ticks
from pages.ui.rule_words import RuleWords, plain_number
from pages.ui.text import Text

STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"
WINDOW = Window(*CORNERS)
LEVELS = (12, 48, 84)  # how far down the picture each depth lies, in percent


def condition_words(text: Text, condition: Condition) -> str:
    names = [text(f"twelve.{name}.short") for name in FEATURES]
    return " ".join(RuleWords(text, names, ()).symbols(condition))


def rule_words(text: Text, rule: Rule) -> str:
    return f" {text('and')} ".join(condition_words(text, each) for each in rule.conditions)


def chip(words: str, is_lit: bool, key: str, origin: str = "") -> str:
    look = f'class="condition {"lit" * is_lit}" data-key="{key}" data-from="{origin}"'
    return f"<span {look}>{escape(words)}</span>"


def tree_with_path(text: Text, tour: NodeTour, picked: int) -> str:
    """Each box holds the answer that leads to it. There is room for two levels of questions."""
    way = tour.way_to(picked)
    words = {0: text("everyone")} | {
        node: condition_words(text, path.conditions[-1])
        for node, path in zip(tour.nodes, tour.paths, strict=True)
    }
    across = {0: 50.0}
    lines = boxes = ""
    for node, depth in tour.tree.walk():
        x, y = across[node], LEVELS[depth]
        box = chip(words[node], node in way, f"node{node}")
        boxes += f'<div style="left: {x}%; top: {y}%">{box}</div>'
        if tour.tree.is_leaf[node]:
            continue
        for child, side in ((tour.tree.left[node], -1), (tour.tree.right[node], 1)):
            across[child] = x + side * 25 / 2**depth
            ends = f'x1="{x}" y1="{y}" x2="{across[child]}" y2="{LEVELS[depth + 1]}"'
            lines += f'<line class="{"lit" * (child in way)}" {ends}/>'
    edges = f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{lines}</svg>'
    return f'{STYLE}<div class="branching">{edges}{boxes}</div>'


def lifted_path(text: Text, tour: NodeTour, picked: int) -> str:
    """Its keys are new for each path, so that the conditions fly down from the tree."""
    steps = zip(tour.way_to(picked)[1:], tour.paths[picked].conditions, strict=True)
    chips = [
        chip(condition_words(text, condition), True, f"path{picked}-{node}", f"node{node}")
        for node, condition in steps
    ]
    joined = f"<span>{text('and')}</span>".join(chips)
    return f'<div class="lifted"><b>{text("lifted")}</b>{joined}</div>'


def cards_in_two_rows(text: Text, cards: Sequence[Card]) -> str:
    """They show both features, and a legend spells out the short names that the rules use."""
    shown = FEATURES[:2]
    names = [
        text("stands_for", short=text(f"twelve.{name}.short"), long=text(f"twelve.{name}"))
        for name in shown
    ]
    drawn = piles(text, [Pile("", cards)], shown) + legend(*map(escape, names))
    return f'{STYLE}<div class="two-rows">{drawn}</div>'


def rule_on_the_plane(text: Text, rule: Rule) -> str:
    """Customers for whom it does not hold are hollow."""
    corners = np.array(CORNERS)
    for column, above, value in rule.conditions:
        corners[0 if above else 1, column] = value
    (left, bottom), (right, top) = placed(WINDOW, corners)
    box = (
        f'<rect x="{left}" y="{top}" width="{right - left:.1f}" height="{bottom - top:.1f}" '
        f'fill="{VIOLET}" fill-opacity="0.16" stroke="{VIOLET}" stroke-width="0.8"/>'
    )
    dots = Dots(*ON_A_PLANE, sizes=rule(ON_A_PLANE.X).astype(float), names=LETTERS)
    numbers = ticks(WINDOW, range(2, 10, 2), range(10, 70, 10))
    axes = [text("twelve.visits"), text("twelve.days")]
    return large_tile(WINDOW, Tile(rule_words(text, rule), None, dots), axes, box, numbers)


def ones_and_zeros(
    text: Text, rules: Sequence[Rule], holds: Bools, weights: Floats | None = None
) -> str:
    """`holds` has a row for each customer. With weights, a rule whose weight is 0 fades."""
    people = zip(LETTERS, ON_A_PLANE.y, strict=True)
    head = [text("ones.rule"), *(f"{letter}<br>{with_marks(MARKS[c])}" for letter, c in people)]
    if weights is not None:
        head.append(text("table.weight"))
    rows = ""
    for k, rule in enumerate(rules):
        cells = "".join(f'<td class="{"one" * int(h)}">{int(h)}</td>' for h in holds[:, k])
        look = ""
        if weights is not None:
            look = "adds" if weights[k] > 0 else "takes" if weights[k] < 0 else "dropped"
            written = plain_number(weights[k], sign=bool(weights[k]))
            cells += f'<td class="weight">{written}</td>'
        name = f'<th scope="row">{escape(rule_words(text, rule))}</th>'
        rows += f'<tr class="{look}" data-key="rule{k}">{name}{cells}</tr>'
    header = "".join(f'<th scope="col">{each}</th>' for each in head)
    return f'{STYLE}<table class="ones"><thead><tr>{header}</tr></thead>{rows}</table>'
