"""Rules as words. These hold column names, so show them only literally, or as chart data."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ensemble_core.ensembles.terms import Condition, Line, Rule, Term
from pages.ui.text import Text

SHORT_NAME = 24  # letters


def plain_number(value: float, digits: int | None = None, sign: bool = False) -> str:
    """With no exponent, and rounded to so many significant digits if asked."""
    written = np.format_float_positional(value + 0.0, digits, fractional=False, trim="-", sign=sign)
    return written.replace("-", "−")


@dataclass(frozen=True)
class RuleWords:
    text: Text
    names: Sequence[str]
    yes_no: Collection[int]  # columns that hold only 0 and 1

    def sentence(self, term: Term) -> str:
        if isinstance(term, Line):
            low, high, mean = map(plain_number, (term.low, term.high, term.mean))
            name = self.names[term.column]
            return self.text("words.line", name=name, low=low, high=high, mean=mean)
        *earlier, last = term.columns
        sentence = self._clause(term, last, "words")
        for column in reversed(earlier):
            # Japanese inflects a clause that another follows.
            clause = self._clause(term, column, "words.continuing")
            sentence = self.text("words.and", first=clause, second=sentence)
        return sentence

    def brief(self, term: Term) -> str:
        """In symbols, for a picture."""
        if isinstance(term, Line):
            return self.text("words.brief_line", name=self._short_name(term.column))
        return " & ".join(" ".join(self.symbols(condition)) for condition in term.conditions)

    def symbols(self, condition: Condition) -> tuple[str, str]:
        """The column, and what is asked of it."""
        name = self._short_name(condition.column)
        if condition.column in self.yes_no:
            return name, self.text("words.brief_yes" if condition.above else "words.brief_no")
        return name, f"{'>' if condition.above else '≤'} {plain_number(condition.value)}"

    def fact(self, column: int, value: float) -> str:
        """One row's value in one column."""
        if column in self.yes_no:
            return " ".join(self.symbols(Condition(column, bool(value > 0.5), 0.5)))
        return f"{self._short_name(column)} = {plain_number(value, 7)}"

    def _clause(self, rule: Rule, column: int, form: str) -> str:
        """Two conditions on one column make a range."""
        edges = {c.above: plain_number(c.value) for c in rule.conditions if c.column == column}
        if column in self.yes_no:
            kind = "yes" if True in edges else "no"
        else:
            kind = "between" if len(edges) == 2 else "above" if True in edges else "at_most"
        name = self.names[column]
        return self.text(f"{form}.{kind}", name=name, low=edges.get(True), high=edges.get(False))

    def _short_name(self, column: int) -> str:
        name = " ".join(self.names[column].split())
        return name if len(name) <= SHORT_NAME else f"{name[: SHORT_NAME - 1]}…"
