"""When each question comes back: FSRS, replayed over the tries in the learner's record."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from fsrs import Card, Rating, Scheduler

from pages.ui.memory import Fact

SOON = [timedelta(minutes=10)]  # after a miss
# Without fuzzing, one record gives the same days on every device.
SCHEDULER = Scheduler(learning_steps=SOON, relearning_steps=SOON, enable_fuzzing=False)


@dataclass(frozen=True)
class History:
    """The first answers to one item, each time that it was asked."""

    tries: Sequence[Fact] = ()

    @property
    def is_known(self) -> bool:
        return any(value == "right" for _, value in self.tries)

    @property
    def is_missed(self) -> bool:
        return bool(self.tries) and self.tries[-1].value != "right"

    @cached_property
    def due(self) -> datetime:
        card = Card(card_id=0)
        for at, value in self.tries:
            rating = Rating.Good if value == "right" else Rating.Again
            card, _ = SCHEDULER.review_card(card, rating, datetime.fromtimestamp(at / 1000, UTC))
        return card.due


def histories(facts: Mapping[str, Fact]) -> dict[str, History]:
    """By item. A try's key is `try.<item>.<a mark of its own>`."""
    tries = defaultdict(list)
    for key, fact in facts.items():
        if key.startswith("try."):
            tries[key.removeprefix("try.").rpartition(".")[0]].append(fact)
    return {item: History(sorted(each)) for item, each in tries.items()}


def due_today(answered: Mapping[str, History], now: datetime) -> list[str]:
    """Missed items first. Then lessons take turns, each with its longest overdue."""
    due = [
        item
        for item, history in sorted(answered.items(), key=lambda pair: pair[1].due)
        if history.is_missed or history.due.astimezone(now.tzinfo).date() <= now.date()
    ]
    seen: Counter[tuple[bool, str]] = Counter()
    turns = {}
    for item in due:
        group = not answered[item].is_missed, item.partition(".")[0]
        turns[item] = group[0], seen[group]
        seen[group] += 1
    return sorted(due, key=turns.__getitem__)


def option_order(item: str, n_options: int, showing: int) -> list[int]:
    """Showing 0 is the lesson's own order. In each later one, every option has moved."""
    rng = random.Random(item)
    order = list(range(n_options))
    for _ in range(showing):
        before = order.copy()
        while any(now == then for now, then in zip(order, before, strict=True)):
            rng.shuffle(order)
    return order
