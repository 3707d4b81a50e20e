"""Our guesses about a table, under the learner's corrections. A correction makes new Choices."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ensemble_core.data.coders import BLANK
from ensemble_core.data.folds import Cases
from ensemble_core.tables.advice import is_mark, likely_target, likely_task, reason_to_leave_out
from ensemble_core.tables.dependence import Split, group_keys, likely_splits
from ensemble_core.tables.features import Feature, planned_features
from ensemble_core.tables.leaks import leaks
from ensemble_core.tables.preparing import Goal, prepare, usable_rows
from ensemble_core.tables.reading import Table
from ensemble_core.tables.remarks import Remark, TableError
from ensemble_core.tables.wild_values import wild_values


@dataclass(frozen=True)
class Choices:
    table: Table = field(repr=False)
    target: str
    task: str
    left_out_classes: tuple[str, ...]
    usage: dict[str, bool] = field(default_factory=dict)  # where our advice was overruled
    chosen_split: Split | None = None

    @classmethod
    def guessed(cls, table: Table, target: str | None = None) -> Self:
        target = target or likely_target(table)
        left_out = () if is_mark(table.frame[target]) else (BLANK,)
        return cls(table, target, likely_task(table, target), left_out)

    def aimed_at(self, target: str) -> Self:
        return replace(self.guessed(self.table, target), usage=self.usage)

    def on(self, table: Table) -> Self:
        """The same choices for another reading of the file, as far as they still apply."""
        if table.kinds.get(self.target) != self.table.kinds[self.target]:
            guessed = self.guessed(table, self.target if self.target in table.kinds else None)
            return replace(guessed, usage=self.usage)
        column = self.chosen_split and self.chosen_split.column
        is_same = not column or table.kinds.get(column) == self.table.kinds[column]
        return replace(self, table=table, chosen_split=self.chosen_split if is_same else None)

    @cached_property
    def _plain_reasons(self) -> dict[str, str | None]:
        return {name: reason_to_leave_out(self.table, name) for name in self.table.kinds}

    def _used(self, reasons: dict[str, str | None]) -> tuple[str, ...]:
        used = (name for name, why in reasons.items() if self.usage.get(name, why is None))
        return tuple(name for name in used if name != self.target)

    @cached_property
    def evidence(self) -> list[Split]:
        """Unticking an identifier makes the rows no more independent, so it does not count."""
        reasons = self._plain_reasons
        columns = [name for name in reasons if reasons[name] is None or self.usage.get(name)]
        return likely_splits(self.table, self.target, tuple(n for n in columns if n != self.target))

    @property
    def split(self) -> Split:
        return self.chosen_split or next(iter(self.evidence), Split())

    @cached_property
    def reasons(self) -> dict[str, str | None]:
        """Why each column is left out, unless the learner ticks it."""
        frame = self.table.frame
        split = self.split
        reasons = dict(self._plain_reasons)
        if split.kind == "groups" and split.column and not split.words:
            # A new group's name, under any spelling, is new to the model.
            keys = group_keys(frame[split.column], None)
            reasons[split.column] = "group"
            for name in frame.select_dtypes("str"):
                is_alias = frame[name].nunique() == frame[name].groupby(keys).ngroups
                if is_alias and frame[name].groupby(keys).nunique().max() == 1:
                    reasons[name] = "group"
        return reasons

    @cached_property
    def goal(self) -> Goal:
        columns = self._used(self.reasons)
        return Goal(self.target, self.task, columns, self.split, self.left_out_classes)

    @cached_property
    def outcome(self) -> tuple[Cases | None, list[Remark]]:
        """The cases and what was done to get them; or none, and why not."""
        try:
            return prepare(self.table, self.goal)
        except TableError as error:
            return None, [Remark(error.code, error.values)]

    @cached_property
    def features(self) -> list[Feature]:
        """What the model is given. Only for a table that has cases."""
        return planned_features(usable_rows(self.table, self.goal)[0], self.goal.columns)

    @cached_property
    def warnings(self) -> list[Remark]:
        """What the learner should check before they believe a verdict."""
        if self.outcome[0] is None:
            return []
        columns = self.goal.columns
        measured = [each.column for each in self.features if each.form == "plain"]
        measured += [self.target] if self.task == "number" else []
        found = leaks(self.table.frame, self.target, self.task, columns)
        return found + wild_values(self.table, measured)
