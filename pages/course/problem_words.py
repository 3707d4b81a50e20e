"""A problem as Markdown, from pages/text/<language>/problems/<kind>.md."""

from typing import Any

from pages.course.problem import Problem
from pages.ui.text import Text, formatted, markdown_table

PHONE_WIDTH = 36  # in digits


class Blank(int):
    def __format__(self, spec: str) -> str:
        return f"[({int(self)})]"


class ProblemWords:
    """A passage gets the given numbers and the earlier answers, so it cannot give its own away."""

    def __init__(self, language: str, problem: Problem) -> None:
        self.problem = problem
        self.text = Text(language, f"problems/{problem.kind}")

    def statement(self) -> str:
        table = [
            [self.text(f"table.{name}"), *(self.label("cell", cell) for cell in cells)]
            for name, cells in self.problem.table.items()
        ]
        rows = list(zip(*table, strict=True))
        width = sum(max(map(len, row)) + 1 for row in rows[1:]) + 6
        lines = table if width <= PHONE_WIDTH else rows
        return self.text("given", **self.problem.given) + "\n\n" + markdown_table(lines)

    def ask(self, at: int, is_on_paper: bool = False) -> str:
        """On paper the steps are all in sight, so an earlier answer goes by its step's number."""
        known = self._known(at)
        key = f"{self.problem.steps[at].name}.ask"
        if is_on_paper:
            known |= {step.name: Blank(n) for n, step in enumerate(self.problem.steps[:at], 1)}
        return f"**({at + 1})** {self.text(key, **known)}"

    def precision(self, at: int) -> str:
        step = self.problem.steps[at]
        if step.options:
            return f"({' / '.join(self.label(step.name, option) for option in step.options)})"
        return self.text("decimals" if step.decimals else "whole_number", count=step.decimals)

    def hint(self, at: int) -> str:
        return self.text(f"{self.problem.steps[at].name}.hint", **self._known(at))

    def feedback(self, at: int, verdict: str) -> str:
        if not verdict.startswith("slip."):
            return self.text(f"verdict.{verdict}", count=self.problem.steps[at].decimals)
        return self.text(verdict, **self._known(at))

    def answer(self, at: int) -> str:
        step = self.problem.steps[at]
        if step.options:
            return self.label(step.name, step.rounded)
        return f"{step.rounded:z.{step.decimals}f}".replace("-", "−")

    def worked(self, at: int) -> str:
        step = self.problem.steps[at]
        return self.text(f"{step.name}.worked", **self._known(at + 1) | dict(step.shown))

    def label(self, family: str, value: Any) -> str:
        """A number, or an id whose words are under `<family>.<id>`."""
        if isinstance(value, str):
            return self.text(f"{family}.{value}", **self.problem.given)
        return formatted(value, "").replace("-", "−")

    def _known(self, at: int) -> dict[str, Any]:
        earlier = {
            step.name: self.answer(place) if isinstance(step.answer, str) else step.rounded
            for place, step in enumerate(self.problem.steps[:at])
        }
        return {**self.problem.given, **earlier}
