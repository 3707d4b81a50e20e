"""The twelve customers as cards, in piles."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ensemble_core.data.twelve import FEATURES, LETTERS, TWELVE
from pages.ui.pictures import legend
from pages.ui.text import Text

MARKS = "●▲"  # for the two classes, as in every chart


class Card(NamedTuple):
    customer: int
    copy: int = 0  # 1, 2, ... for copies of one customer, which fly out of the original
    note: str = ""  # a few letters under it, such as "×2"
    is_faded: bool = False
    is_ringed: bool = False
    hides_class: bool = False


class Pile(NamedTuple):
    title: str
    cards: Sequence[Card]
    note: str = ""
    places: int = 0  # empty places are drawn up to this many


def piles(
    text: Text, piles: Sequence[Pile], features: Sequence[str] = (), side_by_side: bool = False
) -> str:
    """Cards show these features. With none, they are small: a letter and a mark."""
    drawn = "".join(pile_markup(text, pile, features) for pile in piles)
    kinds = f"{'large' if features else 'small'} {'side-by-side' * side_by_side}"
    return f'<div class="piles {kinds}">{drawn}</div>{class_legend(text)}'


def with_marks(words: str) -> str:
    """As HTML, with each class's mark in its colour."""
    html = escape(words)
    for label, mark in enumerate(MARKS):
        html = html.replace(mark, f'<span class="mark class-{label}">{mark}</span>')
    return html


def class_legend(text: Text, *more: str) -> str:
    classes = [f"{MARKS[c]} {text(f'class.customers.{c}')}" for c in (1, 0)]
    return legend(*map(with_marks, [*classes, *more]))


def pile_markup(text: Text, pile: Pile, features: Sequence[str]) -> str:
    cards = "".join(card_markup(text, card, features) for card in pile.cards)
    empty = '<div class="card empty"></div>' * (pile.places - len(pile.cards))
    note = f'<p class="note">{with_marks(pile.note)}</p>' * bool(pile.note)
    title = f'<p class="title">{with_marks(pile.title)}</p>' * bool(pile.title)
    return f'<div class="pile">{title}<div class="cards">{cards}{empty}</div>{note}</div>'


def card_markup(text: Text, card: Card, features: Sequence[str]) -> str:
    letter = LETTERS[card.customer]
    label = int(TWELVE.y[card.customer])
    lines = ""
    for name in features:
        value = int(TWELVE.X[card.customer, FEATURES.index(name)])
        written = text(f"twelve.app.{value}") if name == "app" else value
        lines += f'<span class="line">{text(f"twelve.{name}.short")}<b>{written}</b></span>'
    mark = (
        f'<span class="class-{label}" role="img" aria-label="{text(f"class.customers.{label}")}">'
    )
    mark = "<span>?</span>" if card.hides_class else f"{mark}{MARKS[label]}</span>"
    looks = [
        f"of-{label}" * (not card.hides_class),
        "faded" * card.is_faded,
        "ringed" * card.is_ringed,
    ]
    note = f'<span class="badge">{escape(card.note)}</span>' * bool(card.note)
    return (
        f'<div class="card {" ".join(looks)}" data-key="{letter}{card.copy}" data-from="{letter}0">'
        f'<span class="head">{letter}{mark}</span>{lines}{note}</div>'
    )
