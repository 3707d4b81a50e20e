"""The learner's table. It lives in this visitor's visit, and nowhere else."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple
from uuid import uuid4

from ensemble_core.data.folds import Cases
from ensemble_core.tables import Reading, Remark, TableError
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.limits import MEGABYTE
from ensemble_core.tables.preparing import Goal
from pages.charts.picture import labels_are_private
from pages.own_table.examining import Change, examined
from pages.own_table.uploader import GivenFile, largest_file_mb
from pages.runtime import limits
from pages.runtime.runs import Runs
from pages.runtime.visits import current_visit
from pages.runtime.worker import WorkerFailed

PASTED = "pasted.tsv"  # the name of a table that was pasted


@dataclass(frozen=True)
class Upload:
    """A file, how it was read, and the choices about it. A change makes a new Upload."""

    filename: str
    data: bytes = field(repr=False)
    digest: str
    reading: Reading
    choices: Choices
    cautious: Choices  # the same under our own split, if the learner chose a random one
    size: int  # in bytes of memory

    @property
    def cases(self) -> Cases | None:
        return self.choices.outcome[0]

    def reread(self, **corrections: Any) -> Change:
        return self.choosing().reread(**corrections)

    def choosing(self, **changes: Any) -> Change:
        choices = replace(self.choices, **changes)
        return Change(self.filename, self.data, self.reading, choices, needs_reading=False)

    def aimed_at(self, target: str) -> Change:
        return replace(self.choosing(), choices=self.choices.aimed_at(target))

    def cases_for(self, runs: Runs, is_cautious: bool = False) -> Cases:
        """From here on, results and chart labels may be the learner's own, so none is shared."""
        choices = self.cautious if is_cautious else self.choices
        cases = choices.outcome[0]
        assert cases
        runs.take_private(cases, self.digest, self.reading, choices.goal)
        labels_are_private.set(True)
        return cases


class CleanedRows(NamedTuple):
    """The second file as the model gets it."""

    id: str
    made_for: tuple[Reading, Goal]
    parquet: bytes
    id_names: list[str]


@dataclass
class OwnTable:
    """One visitor's table, and the change to it that is waiting."""

    draft: Upload | None = None  # the one in the preview, which may not be usable yet
    in_use: Upload | None = None  # the last that was usable
    error: Remark | None = None  # why the last change failed
    waiting: Callable[[], Change] | None = None
    offers: dict[str, Callable[[Any], Change]] = field(default_factory=dict)  # by control
    new_file: GivenFile | None = None  # whose rows are to be predicted
    new_rows: CleanedRows | None = None
    new_file_error: Remark | None = None
    cells_key: str = field(default_factory=lambda: uuid4().hex)  # a new one empties the box
    version: str = ""  # in the controls' keys, so that they show the draft again

    def ask(self, change: Callable[[], Change]) -> None:
        self.waiting = change
        self.version = uuid4().hex

    def work(self, runs: Runs) -> None:
        """Make the waiting change. If a move stops this run, the next finds it still waiting."""
        if not (waiting := self.waiting):
            return
        try:
            draft = self._made(waiting(), runs)
            error = None
        except TableError as refusal:
            draft = None
            error = Remark(refusal.code, refusal.values)
        except WorkerFailed as failure:
            draft = None
            error = Remark(failure.cause, {})
        if self.waiting is not waiting:  # a later run has got here first
            return
        current_visit().release("arriving")
        if draft and not self._take(draft):
            error = Remark("no_room", {})
        self.error = error
        self.waiting = None

    def _take(self, draft: Upload) -> bool:
        """Show this draft, and use it if it is usable. False if there is no room for it."""
        in_use = draft if draft.cases else self.in_use
        size = draft.size + (in_use.size if in_use and in_use is not draft else 0)
        if not current_visit().hold("table", size):
            return False
        if in_use and self.in_use and in_use.digest != self.in_use.digest:
            self.remove_new_file()
        if draft.filename == PASTED and not (self.draft and self.draft.digest == draft.digest):
            self.cells_key = uuid4().hex
        self.draft = draft
        self.in_use = in_use
        self.version = uuid4().hex
        return True

    def new_rows_for(self, upload: Upload) -> CleanedRows | None:
        """Unless the table has been read or aimed in another way since they were predicted."""
        is_current = self.new_rows and self.new_rows.made_for == (
            upload.reading,
            upload.choices.goal,
        )
        return self.new_rows if is_current else None

    def remove_new_file(self) -> None:
        self.new_file = self.new_rows = self.new_file_error = None
        visit = current_visit()
        visit.release("new_file", "predictions", "xlsx")
        for name in [name for name in visit.state if name.endswith((".predict", ".xlsx"))]:
            del visit.state[name]

    def _made(self, change: Change, runs: Runs) -> Upload:
        if len(change.data) > largest_file_mb() * MEGABYTE:
            raise TableError("too_large", most=largest_file_mb())
        expected = limits.TABLE_PER_FILE_BYTE * len(change.data)
        if change.choices is None and not current_visit().hold("arriving", expected):
            raise TableError("no_room")
        work = partial(examined, change)
        found = work() if change.is_small else runs.run_uncached(self.version, work)
        digest = hashlib.sha256(change.data).hexdigest()
        return Upload(change.filename, change.data, digest, change.reading, *found)


def own_table() -> OwnTable:
    mine: OwnTable = current_visit().state.setdefault("table", OwnTable())
    return mine
