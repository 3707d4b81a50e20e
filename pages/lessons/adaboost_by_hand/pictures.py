"""The ten points as rows of ten cells, so that rounds can be stacked and compared."""

from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from ensemble_core.arrays import Bools, Floats
from pages.charts.palette import GOLD, GREY
from pages.lessons.adaboost_by_hand.experiment import TEN_X, Move
from pages.lessons.adaboost_by_hand.vote import signed
from pages.ui.pictures import legend, swatch, together
from pages.ui.pictures.cards import class_legend, with_marks
from pages.ui.text import Text

FULL_WEIGHT = 0.19  # a point of this weight fills its cell
BAND = 3.8  # rem: the thickness of a stump whose α is 1
CROSS = '<b class="missed">×</b>'
STYLE = """<style>
.ten { display: grid; grid-template-columns: repeat(10, minmax(0, 1fr)); overflow: hidden;
  border-radius: 0.5rem; text-align: center; font-size: clamp(0.7rem, 2.6cqw, 0.95rem); }
.ten > div { position: relative; display: grid; align-content: center; }
.ten > div:has(svg) { padding-block: 1cqw; }
.tall .ten > div:has(svg) { padding-block: 5cqw; gap: 2cqw; }
.tall .ten .missed { top: 1cqw; right: 0; left: 0; font-size: 1.7em; }
.ticks { margin-top: 0.3rem; font-size: 0.8rem; text-align: center; opacity: 0.8; }
.ten svg { display: block; width: 100%; max-height: 3.4rem; }
.ten .says-0 { background: color-mix(in srgb, var(--0) 20%, transparent); }
.ten .says-1 { background: color-mix(in srgb, var(--1) 20%, transparent); }
.ten :is(.says-0 + .says-1, .says-1 + .says-0) { box-shadow: inset 2px 0 var(--st-text-color); }
.ten .missed { position: absolute; top: 0; right: 8%; font-size: 1.3em; line-height: 1; }
.shares { position: relative; display: flex; height: 9cqw; margin-block: 0.2rem 1.3rem; }
.shares > div { border: 1px solid var(--st-background-color); border-radius: 0.3rem; }
.shares > p { position: absolute; left: 50%; top: 100%; translate: -50%; }
.shares::after { content: ""; position: absolute; inset: -0.2rem 50% -0.1rem auto;
  border-left: 2px dashed var(--st-text-color); }
</style>"""


def stacked(text: Text, *rows: str, is_tall: bool = False) -> str:
    """Rows of points, over their common axis and legend."""
    axis = row("", (f"<div>{x:g}</div>" for x in TEN_X))
    ticks = f'<div class="ticks">{axis}{escape(text("feature_axis"))}</div>'
    has_miss = any(CROSS in each for each in rows)
    key = class_legend(text, text("legend.missed")) if has_miss else class_legend(text)
    return f'{STYLE}<div class="{"tall" * is_tall}">{together(*rows)}{ticks}{key}</div>'


def row(title: str, cells: Iterable[str]) -> str:
    heading = f'<p class="title">{with_marks(title)}</p>' * bool(title)
    return f'<div>{heading}<div class="ten">{"".join(cells)}</div></div>'


def cell(answer: float, content: str, style: str = "") -> str:
    """In the colour of the class that is answered there, or in none if the answer is 0."""
    look = f"says-{int(answer > 0)}" if answer else ""
    return f'<div class="{look}" style="{style}">{content}</div>'


def mark(label: float, weight: float, is_missed: bool) -> str:
    shape = '<path d="M0 -1.1L1.1 0.8H-1.1z"' if label > 0 else '<circle r="0.85"'
    scale = np.sqrt(weight / FULL_WEIGHT)  # so that its area is its weight
    return (
        f'<svg viewBox="-1.1 -1.2 2.2 2.2" aria-hidden="true">{shape} '
        f'class="class-{int(label > 0)}" transform="scale({scale:.2f})"/></svg>'
        + CROSS
        * bool(is_missed)
    )


def weighted_row(title: str, y: Floats, weights: Floats, stump: Move | None = None) -> str:
    answers = stump.answers() if stump else np.zeros(len(y))
    cells = (
        cell(answer, f"{mark(label, weight, answer == -label)}{weight:.3f}")
        for label, weight, answer in zip(y, weights, answers, strict=True)
    )
    return row(title, cells)


def votes_row(title: str, stump: Move) -> str:
    """What one stump adds to each score. The band is as thick as its α."""
    height = f"height: {BAND * stump.alpha:.2f}rem"
    votes = stump.alpha * stump.answers()
    return row(title, (cell(vote, signed(vote, 2), height) for vote in votes))


def scores_row(title: str, y: Floats, scores: Sequence[float]) -> str:
    """The true points, on the colour that the vote gives them. A score of 0 is not shown."""
    cells = []
    for label, score in zip(y, scores, strict=True):
        written = signed(score, 2) if score else "?"
        cells.append(cell(score, f"{mark(label, 1 / len(y), score * label < 0)}<b>{written}</b>"))
    return row(title, cells)


def shares(text: Text, weights: Floats, is_missed: Bools) -> str:
    """All the weight as one bar, with a block for each point and the missed points first."""
    blocks = "".join(
        f'<div style="width: {weights[at]:.2%}; background: {GOLD if is_missed[at] else GREY}">'
        "</div>"
        for at in np.argsort(~is_missed, kind="stable")
    )
    key = legend(swatch(GOLD, text("part.missed")), swatch(GREY, text("part.right")))
    title = f'<p class="title">{escape(text("shares.title"))}</p>'
    return f'<div>{title}<div class="shares">{blocks}<p>{text("shares.half")}</p></div>{key}</div>'
