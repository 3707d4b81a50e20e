"""Juries as markup. Teal and a tick mean right, and gold and a cross mean wrong."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import product
from math import prod

from ensemble_core.arrays import Bools, Ints
from ensemble_core.data.twelve import LETTERS, TWELVE
from pages.charts.palette import GOLD, GREY, TEAL
from pages.ui.pictures import legend, swatch
from pages.ui.pictures.cards import MARKS, class_legend, with_marks
from pages.ui.text import Text

COLORS = {True: TEAL, False: GOLD}
SIGNS = {True: "✓", False: "×"}
GAP = "clamp(2px, 0.9cqw, 6px)"
TYPE = "font-size: clamp(0.8rem, 2.7cqw, 1rem)"
MOST_BLOCKS = 31  # in a column, before the lines between them would hide them


def tint(color: str, percent: int) -> str:
    return f"color-mix(in srgb, {color} {percent}%, var(--st-background-color))"


def grid(parts: Sequence[str], across: int, gap: str = GAP) -> str:
    style = f"display: grid; grid-template-columns: repeat({across}, minmax(0, 1fr)); gap: {gap}"
    return f'<div style="{style}; text-align: center">{"".join(parts)}</div>'


def person(color: str, width: str = "100%", sign: str = "") -> str:
    return (
        f'<svg viewBox="0 0 20 24" aria-hidden="true" style="width: {width}; fill: {color}">'
        '<circle cx="10" cy="5" r="4.5"/><path d="M1 24v-6a7 7 0 0 1 7-7h4a7 7 0 0 1 7 7v6z"/>'
        '<text x="10" y="21.5" font-size="11" font-weight="700" text-anchor="middle" fill="white">'
        f"{sign}</text></svg>"
    )


def sign_legend(text: Text) -> str:
    names = {True: text("right"), False: text("wrong")}
    return legend(*(swatch(COLORS[each], f"{SIGNS[each]} {name}") for each, name in names.items()))


def answer_cell(is_right: bool, key: str) -> str:
    """A mistake is the darker, so that the eye finds where mistakes line up."""
    look = f"background: {tint(TEAL, 20)}" if is_right else f"background: {GOLD}; color: white"
    size = "aspect-ratio: 1; font-size: clamp(0.95rem, 3.6cqw, 1.4rem); font-weight: 700"
    style = f"{look}; {size}; display: grid; place-items: center; border-radius: 22%"
    return f'<div data-key="{key}" style="{style}">{SIGNS[is_right]}</div>'


def answer_row(text: Text, name: str, jurors: int, is_right: Bools | None) -> str:
    """With no answers, it keeps an empty place."""
    figures = person(GREY, "0.95em") * jurors
    if is_right is None:
        score = ""
        empty = "aspect-ratio: 1; border: 1.5px dashed var(--line); border-radius: 22%"
        cells = [f'<div style="{empty}"></div>'] * len(LETTERS)
    else:
        score = f"{is_right.sum()} / {len(is_right)}"
        cells = [answer_cell(bool(each), f"{escape(name)}{at}") for at, each in enumerate(is_right)]
    return (
        f'<p style="display: flex; gap: 0.2em; margin: clamp(4px, 2cqw, 14px) 0 3px; {TYPE}">'
        f'{figures}<span style="flex: 1; padding-left: 0.2em">{with_marks(name)}</span>'
        f"<b>{score}</b></p>{grid(cells, len(LETTERS))}"
    )


def score_sheet(text: Text, rows: Mapping[str, Bools | None], majority: Bools | None) -> str:
    """A column for each of the twelve customers, a row for each juror, and their majority."""
    heads = [
        f'<div class="card of-{label}" style="padding: 0.15rem 0; min-height: 0; {TYPE}">'
        f"<b>{letter}</b>{with_marks(MARKS[label])}</div>"
        for letter, label in zip(LETTERS, map(int, TWELVE.y), strict=True)
    ]
    jurors = "".join(answer_row(text, name, 1, is_right) for name, is_right in rows.items())
    rule = "margin-top: clamp(6px, 2.4cqw, 16px); border-top: 2px solid; font-weight: 700"
    vote = f'<div style="{rule}">{answer_row(text, text("majority"), len(rows), majority)}</div>'
    legends = f'<div style="display: flex; flex-wrap: wrap; gap: 0 1.2rem">{class_legend(text)}'
    return f"{grid(heads, len(LETTERS))}{jurors}{vote}{legends}{sign_legend(text)}</div>"


def panel(title: str, inside: str) -> str:
    return f'<div class="pile"><p class="title" style="{TYPE}">{escape(title)}</p>{inside}</div>'


def crowd(title: str, size: int) -> str:
    """A jury that has not answered yet."""
    return panel(title, grid([person(GREY)] * size, 17, "clamp(4px, 1.8cqw, 12px)"))


def vote_column(n_right: int, size: int) -> str:
    share = f"{n_right / size:.1%}"
    layers = [f"linear-gradient(to top, {TEAL} {share}, {tint(GOLD, 55)} {share})"]
    if size <= MOST_BLOCKS:
        line = "var(--st-background-color) 0 1.5px"
        layers.insert(0, f"repeating-linear-gradient({line}, transparent 0 calc(100% / {size}))")
    style = f"height: clamp(9rem, 42cqw, 16rem); border-radius: 3px; background: {','.join(layers)}"
    return f'<div style="{style}"></div>'


def vote_columns(text: Text, title: str, counts: Ints, size: int) -> str:
    """A column for each case, with the jurors who are right at the bottom."""
    cases = len(counts)
    gap = "clamp(2px, 0.6cqw, 4px)"
    columns = grid([vote_column(n, size) for n in counts], cases, gap)
    half = (
        '<div style="position: absolute; inset: 50% -4px auto; border-top: 2px dashed">'
        f'<span class="badge" style="right: 100%; top: -0.6rem">{text("half")}</span></div>'
    )
    lost = f"background: {GOLD}; color: white; border-radius: 3px"
    verdicts = [
        f'<b style="{"" if is_won else lost}; font-size: min(2.6cqw, 1rem)">{SIGNS[is_won]}</b>'
        for is_won in map(bool, 2 * counts > size)
    ]
    return panel(
        title,
        f'<div style="margin-left: 2.3rem"><div style="position: relative; margin-bottom: 4px">'
        f"{columns}{half}</div>{grid(verdicts, cases, gap)}{sign_legend(text)}</div>",
    )


def meters(accuracies: Mapping[str, float | None]) -> str:
    """A bar from 0 to 100% for each name. None is still to be guessed."""
    rows = ""
    for name, accuracy in accuracies.items():
        bar = f"width: {accuracy or 0:.1%}; height: 1rem; border-radius: inherit"
        written = "?" if accuracy is None else f"{accuracy:.1%}"
        rows += (
            f'<span>{escape(name)}</span><div style="background: var(--wash); border-radius: 1rem">'
            f'<div style="{bar}; background: {TEAL}"></div></div>'
            f'<b style="text-align: right; font-size: 1.15em">{written}</b>'
        )
    layout = "display: grid; grid-template-columns: auto 1fr 3.4em; gap: 0.2rem 0.7rem"
    return f'<div class="note" style="{layout}; align-items: center; {TYPE}">{rows}</div>'


def outcome_card(outcome: Sequence[bool], skill: float) -> str:
    chances = [skill if is_right else 1 - skill for is_right in outcome]
    figures = "".join(person(COLORS[each], "min(26%, 1.9rem)", SIGNS[each]) for each in outcome)
    factors = " × ".join(f"{chance:.1f}" for chance in chances)
    return (
        f'<div><div style="display: flex; justify-content: center; gap: 3px">{figures}</div>'
        f'<p style="font-size: clamp(0.68rem, 2.4cqw, 0.9rem); margin-top: 0.3rem">{factors}</p>'
        f'<b style="{TYPE}">= {prod(chances):.3f}</b></div>'
    )


def outcomes(text: Text, skill: float) -> list[str]:
    """The eight ways in which three jurors can answer: those that win, and those that lose."""
    ways = sorted(product((True, False), repeat=3), key=sum, reverse=True)
    cards = [outcome_card(way, skill) for way in ways]
    return [
        panel(text("outcomes.won"), grid(cards[:4], 4)),
        panel(text("outcomes.lost"), grid(cards[4:], 4)),
    ]
