"""A kind and a seed -> a problem with steps.

A kind is a file `<kind>_problem.py` in its lesson's folder, with two functions. `draw(rng)` gives
the numbers of a problem, or None to be asked again. `solve(step, **numbers)` does its arithmetic,
and passes through `step` each result that the learner must find. It runs twice: exactly, and
rounding as the learner will.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from itertools import combinations
from typing import Any

import numpy as np

from pages.course.outline import PROBLEMS

MOST_DRAWS = 2000


@dataclass(frozen=True)
class Step:
    name: str
    answer: Any  # a number, or one of the options
    slips: Mapping[str, Any]  # the wrong answer that each usual mistake gives
    shown: Mapping[str, Any]  # further values, for the worked step
    decimals: int = 0
    options: Sequence[Any] = ()

    @property
    def tolerance(self) -> float:
        """One in the last place, beyond its rounding: a learner may also round inside a step."""
        return 1.5 * 10.0**-self.decimals if self.decimals else 0.01

    @property
    def rounded(self) -> Any:
        return self.answer if self.options else round(self.answer, self.decimals)

    def is_fair(self) -> bool:
        """Whether any reply can be told from the others, and the answer rounds only one way."""
        replies = [self.answer, *self.slips.values()]
        if self.options:
            return len(set(replies)) == len(replies) and set(replies) <= set(self.options)
        left_over = abs(self.answer - self.rounded) * 10**self.decimals
        are_apart = all(abs(a - b) > 2.01 * self.tolerance for a, b in combinations(replies, 2))
        return are_apart and left_over < (0.499 if self.decimals else 1e-9)


@dataclass
class Steps:
    """What `solve` is given. Each call returns the value that later steps start from."""

    is_rounding: bool
    made: list[Step] = field(default_factory=list)
    table: dict[str, Sequence[Any]] = field(default_factory=dict)  # the problem's rows, by column

    def number(
        self, name: str, answer: Any, decimals: int, slips: Mapping[str, Any], **shown: Any
    ) -> float:
        """With no decimals, the answer must be whole."""
        wrong = {slip: float(value) for slip, value in slips.items()}
        self.made.append(step := Step(name, float(answer), wrong, shown, decimals))
        return float(step.rounded if self.is_rounding else step.answer)

    def choice(
        self, name: str, answer: Any, options: Sequence[Any], slips: Mapping[str, Any], **shown: Any
    ) -> Any:
        """An option is a number, or an id with the label `<step>.<id>`."""
        self.made.append(Step(name, answer, slips, shown, options=tuple(options)))
        return answer


@dataclass(frozen=True)
class Problem:
    kind: str
    seed: int
    given: Mapping[str, Any]
    table: Mapping[str, Sequence[Any]]
    steps: Sequence[Step]  # as worked on paper, each from the rounded answers before it
    exact: Sequence[Step]


@lru_cache(maxsize=256)
def problem(kind: str, seed: int) -> Problem:
    """Draw until every step is fair, and rounding on the way changes no answer."""
    module = import_module(f"pages.lessons.{PROBLEMS[kind]}.{kind}_problem")
    rng = np.random.default_rng([zlib.crc32(kind.encode()), seed])
    for _ in range(MOST_DRAWS):
        if (given := module.draw(rng)) is None:
            continue
        exact = Steps(is_rounding=False)
        on_paper = Steps(is_rounding=True)
        with np.errstate(all="ignore"):  # a slip may divide by zero, and is then not fair
            module.solve(exact, **given)
            module.solve(on_paper, **given)
        if all(map(are_fair, exact.made, on_paper.made)):
            return Problem(kind, seed, given, exact.table, on_paper.made, exact.made)
    raise RuntimeError(f"No fair {kind} problem was found.")


def are_fair(exact: Step, on_paper: Step) -> bool:
    if not exact.options and not np.isfinite([exact.answer, *exact.slips.values()]).all():
        return False
    return exact.is_fair() and on_paper.is_fair() and exact.rounded == on_paper.rounded
