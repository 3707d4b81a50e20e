"""The story's own pictures: a table of predictions, and members that flow into a meta-model."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np

from ensemble_core.arrays import Bools, Floats
from ensemble_core.data.twelve import LETTERS, ON_A_PLANE
from pages.lessons.stacking.story_experiment import FOLD_OF, MEMBERS, SMALL_FOLDS
from pages.ui.pictures.cards import MARKS, with_marks
from pages.ui.text import Text

STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
STREAM_PLACES = (50, 150, 250)  # under the three members, in a drawing 300 wide
STREAM_WIDTH = 4  # for a weight of 1
BAR_SHARE = 11  # the percentage of its row that a weight of 1 fills


def styled(markup: str, look: str = "") -> str:
    return f'<style>{STYLE}</style><div class="stacking {look}">{markup}</div>'


def member_names(text: Text) -> list[str]:
    return [text(f"member.{name}") for name in MEMBERS]


def opinion_table(text: Text, table: Floats, n_columns: int) -> str:
    """The twelve's features, and then the predictions of the first members."""
    names = ["", text("twelve.visits.short"), text("twelve.days.short")]
    rows = ""
    for customer, (visits, days) in enumerate(ON_A_PLANE.X):
        lead = f"<b>{LETTERS[customer]}</b><span>{visits:.0f}</span><span>{days:.0f}</span>"
        rows += table_row(lead, customer, table, np.arange(len(MEMBERS)) < n_columns)
    body = f'{table_head(text, names)}<div class="fold">{rows}</div>'
    return styled(body, "opinions with-features")


def folded_table(text: Text, table: Floats, n_filled: int) -> str:
    """The first folds have their predictions, and the last of those is outlined."""
    body = table_head(text, ["", ""])
    for fold in range(SMALL_FOLDS):
        is_held_out = fold == n_filled - 1
        role = text("fold.predicted" if is_held_out else "fold.learnt") if n_filled else ""
        labels = ["", text("fold.name", number=fold + 1), role, ""]
        rows = ""
        for customer, label in zip(np.flatnonzero(fold == FOLD_OF).tolist(), labels, strict=True):
            lead = f'<span class="role">{escape(label)}</span><b>{LETTERS[customer]}</b>'
            rows += table_row(lead, customer, table, np.full(len(MEMBERS), fold < n_filled))
        body += f'<div class="fold {"held-out" * is_held_out}">{rows}</div>'
    return styled(body, "opinions")


def table_head(text: Text, first_names: Sequence[str]) -> str:
    names = [*first_names, *member_names(text), text("truth")]
    return f'<div class="names">{"".join(f"<span>{escape(name)}</span>" for name in names)}</div>'


def table_row(lead: str, customer: int, table: Floats, are_filled: Bools) -> str:
    label = int(ON_A_PLANE.y[customer])
    cells = ""
    for member, (chance, is_filled) in enumerate(zip(table[customer], are_filled, strict=True)):
        if is_filled:
            answer = int(chance > 0.5)
            note = f"{chance:.2f}{' ×' * (answer != label)}"
            cells += f'<span class="says-{answer}" data-key="{customer}.{member}">{note}</span>'
        else:
            cells += '<span class="blank"></span>'
    return f'<div class="customer">{lead}{cells}<span>{with_marks(MARKS[label])}</span></div>'


def funnel(members: str, weights: Floats | None, labels: Sequence[str], result: str) -> str:
    """A stream from each member to the result, as wide as its weight, if that is known."""
    widths = np.ones(len(labels)) if weights is None else 0.5 + STREAM_WIDTH * np.abs(weights)
    streams = tags = ""
    for x, width, label in zip(STREAM_PLACES, widths, labels, strict=True):
        end = 150 + (x - 150) / 5
        streams += f'<path d="M{x} 10V18C{x} 44 {end} 22 {end} 50" stroke-width="{width:.1f}"/>'
        tags += f'<rect x="{x - 30}" y="2" width="60" height="17" rx="8.5"/>'
        tags += f'<text x="{x}" y="14.5">{escape(label)}</text>'
    return styled(f'{members}<svg viewBox="0 0 300 50">{streams}{tags}</svg>{result}', "funnel")


def output_card(title: str, chance: float) -> str:
    look = f"output says-{int(chance > 0.5)}"
    return f'<div class="{look}">{with_marks(title)}<b>{chance:.2f}</b></div>'


def output_cards(text: Text, chances: Floats) -> str:
    return f'<div class="outputs">{"".join(map(output_card, member_names(text), chances))}</div>'


def weight_bars(text: Text, *sets: Floats | None) -> str:
    """Two sets of weights side by side, on one scale. None is a set that is yet to be guessed."""
    drawn = ""
    for weights in sets:
        rows = ""
        for at, name in enumerate(member_names(text)):
            amount = "?"
            if weights is not None:
                bar = f'<i style="width: {BAR_SHARE * max(weights[at], 0):.0f}%"></i>'
                amount = f"{bar}{weights[at]:z.1f}"
            rows += f'<span>{escape(name)}</span><span class="amount">{amount}</span>'
        drawn += f'<div class="weights"><p class="title">{text("weights")}</p>{rows}</div>'
    return f'<div class="pair">{drawn}</div>'
