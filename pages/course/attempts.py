"""A learner's way through one problem. It lives in the progress record, so a reload keeps it."""

import json
import random
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pages.course import progress
from pages.course.marking import NOT_A_NUMBER, RIGHT, TOO_ROUGH, verdict
from pages.course.problem import Problem, problem
from pages.ui.memory import memory
from pages.ui.sliders import SEEDS

UNMARKED = (NOT_A_NUMBER, TOO_ROUGH, "no_choice")  # replies that cost no try


@dataclass
class Attempt:
    """In a test there is no help, and a step takes one try."""

    place: str  # "lesson", "review", "test" or "link_<seed>"; each keeps one attempt of a kind
    kind: str
    seed: int
    done: list[bool] = field(default_factory=list)  # for each step so far: did the learner find it?
    has_hint: bool = False
    verdict: str | None = None  # on the last reply to this step
    is_missed: bool = False

    @property
    def is_test(self) -> bool:
        return self.place == "test"

    @property
    def problem(self) -> Problem:
        return problem(self.kind, self.seed)

    @property
    def is_over(self) -> bool:
        return len(self.done) == len(self.problem.steps)

    def reply(self, reply: Any) -> None:
        step = self.problem.steps[len(self.done)]
        self.verdict = "no_choice" if reply is None else verdict(step, reply)
        is_wrong = self.verdict not in (RIGHT, *UNMARKED)
        if self.verdict == RIGHT or (is_wrong and self.is_test):
            self.go_on(not is_wrong)
        elif is_wrong and step.options:  # trying options until one is right is not knowing
            self._miss()
        self.save()

    def take_hint(self) -> None:
        self.has_hint = True
        self.save()

    def go_on(self, is_found: bool) -> None:
        self.done.append(is_found)
        self.has_hint = False
        self.verdict = None
        if not is_found:
            self._miss()
        elif self.is_over and not self.is_missed:
            progress.note_try(progress.problem_item(self.kind), True)
        self.save()

    def save(self) -> None:
        state = [self.seed, self.done, self.has_hint, self.verdict, self.is_missed]
        memory().note(f"attempt.{self.place}.{self.kind}", json.dumps(state))

    def _miss(self) -> None:
        if not self.is_missed:
            self.is_missed = True
            progress.note_try(progress.problem_item(self.kind), False)


def kept_attempt(place: str, kind: str) -> Attempt | None:
    """A record can be edited or come from another release, so one that does not fit is ignored."""
    with suppress(ValueError, TypeError):
        seed, done, has_hint, said, is_missed = json.loads(
            memory().get(f"attempt.{place}.{kind}") or ""
        )
        steps = problem(kind, seed).steps
        if len(done) <= len(steps):
            slips = [f"slip.{name}" for step in steps[len(done) :][:1] for name in step.slips]
            said = said if said in ("wrong", *UNMARKED, *slips) else None
            found = [bool(each) for each in done]
            return Attempt(place, kind, seed, found, bool(has_hint), said, bool(is_missed))
    return None


def attempt_at(place: str, kind: str, seed: int) -> Attempt:
    """At these numbers: the one that was begun, or else a new one."""
    kept = kept_attempt(place, kind)
    return kept if kept and kept.seed == seed else Attempt(place, kind, seed)


def start_another(place: str, kind: str) -> Attempt:
    attempt = Attempt(place, kind, new_seed())
    attempt.save()
    return attempt


def new_seed() -> int:
    """Past the first few, which lessons open on."""
    return random.randrange(100, SEEDS)
