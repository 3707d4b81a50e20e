"""The learner's table. It lives in this visitor's session, and nowhere else."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

from ensemble_core.problems import Problem, Question, pose
from ensemble_core.recipe import Call, Recipe
from ensemble_core.tables import Reading, Table, TableError, read_table
from ensemble_core.tables.advice import gives_away, likely_target, likely_task, reason_to_leave_out
from ensemble_core.tables.grid import MOST_BYTES
from ensemble_core.tables.reading import file_bytes

# The web server would otherwise write an upload of over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES

ADVICE_ROWS = 5_000


@dataclass(frozen=True)
class Upload:
    """A file as it was read, and the learner's choices about it. A change makes a new Upload."""

    filename: str
    data: bytes = field(repr=False)
    digest: str
    reading: Reading
    table: Table = field(repr=False)
    target: str
    task: str
    usage: dict[str, bool]  # where the learner overruled our advice about a column
    drops_small_classes: bool = False

    @cached_property
    def reasons(self) -> dict[str, str | None]:
        return {name: reason_to_leave_out(self.table, name) for name in self.table.kinds}

    @cached_property
    def question(self) -> Question:
        used = [n for n, why in self.reasons.items() if self.usage.get(n, why is None)]
        columns = tuple(name for name in used if name != self.target)
        return Question(self.target, self.task, columns, self.drops_small_classes)

    @cached_property
    def outcome(self) -> Problem | TableError:
        try:
            return pose(self.table, self.question)
        except TableError as error:
            return error

    @cached_property
    def giveaways(self) -> list[str]:
        frame = self.table.frame
        frame = frame.sample(min(len(frame), ADVICE_ROWS), random_state=0)
        return [
            n for n in self.question.columns if gives_away(frame[n], frame[self.target], self.task)
        ]

    def reread(self, **corrections: Any) -> "Upload":
        reading = replace(self.reading, **corrections)
        table = read_table(self.data, self.filename, reading)
        changed = replace(self, reading=reading, table=table)
        if table.kinds.get(self.target) == self.table.kinds[self.target]:
            return changed
        return changed.aimed_at(self.target if self.target in table.kinds else likely_target(table))

    def aimed_at(self, target: str) -> "Upload":
        return replace(self, target=target, task=likely_task(self.table, target))

    def problem_for(self, recipe: Recipe) -> Problem:
        """The problem, noted as the result of reading the file, so that a script can redo that."""
        assert isinstance(self.outcome, Problem)
        file = Call(file_bytes, (self.filename,), {}, private_digest=self.digest)
        table = Call(read_table, (file, self.filename, self.reading), {})
        recipe.remember(Call(pose, (table, self.question), {}), self.outcome)
        return self.outcome


def opened(data: bytes, filename: str) -> Upload:
    filename = PureWindowsPath(filename).name  # this kind of path splits at both slashes
    table = read_table(data, filename)
    target, digest = likely_target(table), hashlib.sha256(data).hexdigest()
    return Upload(filename, data, digest, Reading(), table, target, likely_task(table, target), {})


def draft() -> Upload | None:
    """The one in the preview, which may not be usable yet."""
    return st.session_state.get("upload.draft")


def in_use() -> Upload | None:
    """The last one that was usable."""
    return st.session_state.get("upload.in_use")


def keep(upload: Upload) -> None:
    st.session_state["upload.draft"] = upload
    st.session_state["upload.version"] = st.session_state.get("upload.version", 0) + 1
    if isinstance(upload.outcome, Problem):
        st.session_state["upload.in_use"] = upload
