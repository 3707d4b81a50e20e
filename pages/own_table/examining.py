"""The slow work on a learner's table. It may run in a worker, so nothing here uses Streamlit."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from ensemble_core.tables import Reading, read_table
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.dependence import Split
from ensemble_core.tables.extents import XLS_START, ZIP_START

SMALL_FILE = 100_000  # bytes


@dataclass(frozen=True)
class Change:
    """The table as the learner has asked for it: a new file, or a correction."""

    filename: str
    data: bytes = field(repr=False)
    reading: Reading
    choices: Choices | None = None  # None for a new file
    needs_reading: bool = True

    def reread(self, **corrections: Any) -> Self:
        return replace(self, reading=replace(self.reading, **corrections), needs_reading=True)

    @property
    def is_small(self) -> bool:
        """A workbook's size says little about how much it unpacks to."""
        return len(self.data) <= SMALL_FILE and not self.data.startswith((ZIP_START, XLS_START))


class Examined(NamedTuple):
    choices: Choices
    cautious: Choices  # the same under our own split, if the learner chose a random one
    size: int  # in bytes of memory


def examined(change: Change) -> Examined:
    """Raises TableError if the file cannot be read."""
    choices = change.choices
    if change.needs_reading or choices is None:
        table = read_table(change.data, change.filename, change.reading)
        choices = choices.on(table) if choices else Choices.guessed(table)
    is_overruled = choices.split == Split() and choices.evidence
    cautious = replace(choices, chosen_split=None) if is_overruled else choices
    # These properties are cached, so reading them here does their slow work in the worker.
    all_cases = [choices.outcome[0], cautious.outcome[0] if is_overruled else None]
    choices.warnings  # noqa: B018, and the features with them
    frames = [choices.table.frame, *(cases.features for cases in all_cases if cases)]
    size = len(change.data) + sum(int(frame.memory_usage(deep=True).sum()) for frame in frames)
    return Examined(choices, cautious, size)
