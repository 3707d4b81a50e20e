"""Subscribers in order of their probability, with those whom we call marked."""

from html import escape

from pages.charts.palette import VIOLET
from pages.lessons.explain.experiment import OutOfFold
from pages.ui.pictures import legend, swatch
from pages.ui.pictures.cards import MARKS, with_marks
from pages.ui.text import Text

STYLE = f"""<style>
.crowd {{ display: grid; grid-template-columns: repeat(20, 1fr); gap: 2px; margin-block: 0.3rem; }}
.crowd span {{ aspect-ratio: 1; display: grid; place-items: center; border-radius: 22%;
  font-size: 4.2cqw; line-height: 1; }}
.crowd .class-0 {{ font-size: 3.4cqw; }}
.crowd .called {{ background: {VIOLET}40; box-shadow: inset 0 0 0 1.5px {VIOLET}; }}
</style>"""


def crowd(text: Text, people: OutOfFold, n_called: int, shows_chances: bool = True) -> str:
    """`people` are sorted, so those who are called come first."""
    cells = "".join(
        f'<span class="class-{int(has_left)} {"called" * (at < n_called)}">'
        f"{MARKS[int(has_left)]}</span>"
        for at, has_left in enumerate(people.actual)
    )
    first, last = (
        escape(text(f"crowd.{end}") + f" ({p:.1%})" * shows_chances)
        for end, p in (("first", people.p[0]), ("last", people.p[-1]))
    )
    classes = [with_marks(f"{MARKS[c]} {text(f'class.churn.{c}')}") for c in (1, 0)]
    return (
        f'{STYLE}<p class="note">{first} →</p><div class="crowd" aria-hidden="true">{cells}</div>'
        f'<p class="note" style="text-align: right">→ {last}</p>'
        + legend(*classes, swatch(VIOLET, text("crowd.called")))
    )
