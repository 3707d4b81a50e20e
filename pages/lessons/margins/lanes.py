"""The twelve customers, each on a lane from -1 to 1, along which they glide as the vote changes."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.twelve import LETTERS, TWELVE
from pages.charts.palette import GOLD, VIOLET
from pages.ui.pictures.cards import MARKS

LANE = "position: relative; height: clamp(1.2rem, 4.7cqw, 1.9rem)"
CENTRED = "position: absolute; top: 50%; transform: translate(-50%, -50%); white-space: nowrap"
APART = "display: flex; justify-content: space-between; margin-inline: -0.6rem"


def percent(value: float) -> float:
    return round(50 * (value + 1), 1)


def band(low: float, high: float, color: str) -> str:
    across = f"left: {percent(low)}%; right: {percent(-high)}%"
    return f'<div style="position: absolute; inset-block: 0; {across}; background: {color}"></div>'


def lane(customer: int, value: float, is_wrong: bool) -> str:
    label = int(TWELVE.y[customer])
    size = "font-size: clamp(1.5rem, 6cqw, 2.3rem); line-height: 0.7"
    ring = f"outline: 2px solid {GOLD}; border-radius: 1rem; padding: 0 0.05em" * is_wrong
    return (
        f'<div style="{LANE}"><b style="{CENTRED}; left: -1.5rem">{LETTERS[customer]}</b>'
        f'<div style="position: absolute; inset: 50% 0 auto; border-top: 1px solid var(--line)">'
        f'</div><span class="class-{label}" data-key="{LETTERS[customer]}" '
        f'style="{CENTRED}; left: {percent(value)}%; {size}; {ring}">{MARKS[label]}</span></div>'
    )


def lanes(values: Floats, margins: Floats, ends: Sequence[str], axis: str, is_folded: bool) -> str:
    """The gap reaches from 0 to the nearest customer. Margins have it on the right side only."""
    width = max(float(margins.min()), 0)
    gap = band(0 if is_folded else -width, width, f"{VIOLET}40")
    middle = band(-0.003, 0.003, "currentColor")
    order = np.argsort(-TWELVE.y, kind="stable")
    drawn = "".join(lane(each, values[each], bool(margins[each] <= 0)) for each in order)
    sides = "".join(f"<b>{escape(words)}</b>" for words in ends)
    return (
        f'<div style="padding: 0 1rem 0 2.1rem"><p style="{APART}">{sides}</p>'
        f'<div style="position: relative; margin-block: 0.25rem">{gap}{middle}{drawn}</div>'
        f'<p style="{APART}"><span>−1</span><span>0</span><span>+1</span></p>'
        f'<p style="text-align: center">{escape(axis)}</p></div>'
    )
