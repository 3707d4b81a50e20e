"""The story's own pictures: a team of models, their probabilities, and a seesaw."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from ensemble_core.ensembles.surfaces import Window
from pages.ui.pictures.cards import MARKS, class_legend, with_marks
from pages.ui.pictures.wall import Tile, tile_markup
from pages.ui.text import Text

STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"
BEAM = 128  # how far down the seesaw's picture it lies
BLOCK = 17  # the height of one unit of weight


class Lane(NamedTuple):
    name: str
    written: str | None  # a probability. None keeps it back.
    is_main: bool = False


def side_of(written: str) -> int:
    return int(float(written) > 0.5)


def newcomer_card(text: Text, title: str, spot: Sequence[int]) -> str:
    lines = "".join(
        f'<span class="line">{text(f"twelve.{name}.short")}<b>{value}</b></span>'
        for name, value in zip(("visits", "days"), spot, strict=True)
    )
    return f'<div class="card"><span class="head">{escape(title)}<span>?</span></span>{lines}</div>'


def team(
    window: Window,
    members: Sequence[Tile],
    vote: Tile | None = None,
    card: str = "",
    habits: Sequence[str] = (),
) -> str:
    """Three members in a row. Arrows lead to them from a card, and from them to the vote."""
    drawn = between_arrows(card, "out") if card else ""
    drawn += "".join(tile_markup(window, tile, f"member{at}") for at, tile in enumerate(members))
    drawn += "".join(f'<p class="habit">{escape(habit)}</p>' for habit in habits)
    if vote:
        drawn += between_arrows(tile_markup(window, vote, "vote"), "in")
    return f'{STYLE}<div class="team">{drawn}</div>'


def between_arrows(middle: str, way: str) -> str:
    return f'<div class="bend {way} left"></div>{middle}<div class="bend {way} right"></div>'


def plane_legend(text: Text) -> str:
    """The classes, and the axes of the twelve, for which a small tile has no room."""
    return class_legend(text, f"→ {text('twelve.visits')}", f"↑ {text('twelve.days')}")


def lanes(rows: Sequence[Lane], is_tall: bool = False) -> str:
    """Each probability on a line from 0 to 1, pulling away from an even chance."""
    ends = "".join(f"<span><span>{with_marks(end)}</span></span>" for end in ("● 0", "0.5", "▲ 1"))
    scale = f'<div class="lane"><span></span><div class="ends">{ends}</div></div>'
    drawn = "".join(lane_markup(row, f"lane{at}") for at, row in enumerate(rows))
    return f'{STYLE}<div class="{"tall" * is_tall}">{scale}{drawn}</div>'


def lane_markup(lane: Lane, key: str) -> str:
    place = 100 * float(lane.written or 0.5)
    side = side_of(lane.written) if lane.written else "none"
    pull = f"left: {min(place, 50):.1f}%; width: {abs(place - 50):.1f}%"
    return (
        f'<div class="lane of-{side} {"main" * lane.is_main}">'
        f'<p class="title">{escape(lane.name)}</p>'
        f'<div class="track"><span class="pull" style="{pull}"></span><span class="ballot" '
        f'data-key="{key}" style="left: {place:.1f}%">{lane.written or "?"}</span></div></div>'
    )


def along(written: str) -> float:
    return round(20 + 360 * float(written), 1)


def seesaw(members: Sequence[Lane], weights: Sequence[int], mean: str, title: str) -> str:
    """A block for each unit of weight, at its member's probability. It balances at the mean."""
    drawn = f'<path d="M200 14V{BEAM}" stroke="#848e96" stroke-dasharray="4 3"/>'
    drawn += '<text x="200" y="10" text-anchor="middle">0.5</text>'
    for member, weight in zip(members, weights, strict=True):
        drawn += stack_markup(member, weight)
    for label, x in enumerate((20, 200)):
        drawn += f'<rect class="class-{label}" x="{x}" y="{BEAM}" width="180" height="7"/>'
    for label, x in enumerate((20, 380)):
        mark = f'<tspan class="class-{label}">{MARKS[label]}</tspan>'
        drawn += f'<text x="{x}" y="{BEAM + 24}" text-anchor="middle">{mark} {label}</text>'
    pivot = along(mean)
    # A post on a foot, since a triangle would be read as the answer ▲.
    drawn += f'<circle cx="{pivot}" cy="{BEAM + 12}" r="5" fill="none" stroke="currentColor"/>'
    drawn += f'<path d="M{pivot - 2} {BEAM + 17}h4v12h12v4h-28v-4h12z" fill="currentColor"/>'
    drawn += f'<text class="number" x="{pivot}" y="{BEAM + 50}">{escape(title)} {mean}</text>'
    return f'{STYLE}<svg class="seesaw" viewBox="0 0 400 {BEAM + 56}">{drawn}</svg>'


def stack_markup(member: Lane, weight: int) -> str:
    assert member.written
    x = along(member.written)
    top = BEAM - BLOCK * weight
    blocks = "".join(
        f'<rect class="class-{side_of(member.written)}" x="{x - 13:.1f}" y="{top + BLOCK * at}" '
        f'width="26" height="{BLOCK - 2}" rx="3"/>'
        for at in range(weight)
    )
    # A long name ends over its blocks, to keep clear of the next stack.
    anchor = f'x="{x + 13:.1f}" text-anchor="end"'
    name = f'<text {anchor} y="{top - 20}">{escape(member.name)}</text>'
    return f'{blocks}{name}<text class="number" x="{x}" y="{top - 5}">{member.written}</text>'
