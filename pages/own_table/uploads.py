"""The learner's table. It lives in this visitor's session, and nowhere else."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ensemble_core.data.folds import Cases
from ensemble_core.tables import Reading, Remark, TableError, read_table
from ensemble_core.tables.choices import Choices
from pages.charts.picture import labels_are_private
from pages.runtime import room
from pages.runtime.cache import in_turn
from pages.runtime.process import give_back_memory
from pages.runtime.runs import Runs

LARGE_FILE = 2**20  # bytes


@dataclass(frozen=True)
class Upload:
    """A file, how it was read, and the choices about it. A change makes a new Upload."""

    filename: str
    data: bytes = field(repr=False)
    digest: str
    reading: Reading
    choices: Choices

    @property
    def cases(self) -> Cases | None:
        return self.choices.outcome[0]

    def reread(self, **corrections: Any) -> "Upload":
        reading = replace(self.reading, **corrections)
        table = read_table(self.data, self.filename, reading)
        return replace(self, reading=reading, choices=self.choices.on(table))

    def choosing(self, **changes: Any) -> "Upload":
        return replace(self, choices=replace(self.choices, **changes))

    def aimed_at(self, target: str) -> "Upload":
        return replace(self, choices=self.choices.aimed_at(target))

    def cases_for(self, runs: Runs) -> Cases:
        """From here on, results and chart labels may be the learner's own, so none is shared."""
        assert self.cases
        runs.take_private(self.cases, self.digest, self.reading, self.choices.goal)
        labels_are_private.set(True)
        return self.cases


def opened(data: bytes, filename: str, language: str) -> Upload:
    filename = PureWindowsPath(filename).name  # this kind of path splits at both slashes
    reading = Reading(is_japanese=language == "ja")
    choices = Choices.guessed(read_table(data, filename, reading))
    return Upload(filename, data, hashlib.sha256(data).hexdigest(), reading, choices)


@dataclass
class Desk:
    """One visitor's table, and the change to it that is waiting."""

    draft: Upload | None = None  # the one in the preview, which may not be usable yet
    in_use: Upload | None = None  # the last that was usable
    error: Remark | None = None  # why the last change failed
    waiting: Callable[[], Upload] | None = None
    offers: dict[str, Callable[[Any], Upload]] = field(default_factory=dict)  # by control
    file_id: str | None = None  # of the last file that the uploader held
    second: tuple[str, UploadedFile] | None = None  # to predict, with the first file's digest
    version: int = 0  # in the controls' keys, so that they show the draft again

    def ask(self, change: Callable[[], Upload]) -> None:
        self.waiting = change

    def work(self) -> None:
        """Make the waiting change. If a move stops this run, the next finds it still waiting."""
        if not (change := self.waiting):
            return

        def changed() -> tuple[Upload | None, Remark | None]:
            try:
                draft = change()
            except TableError as refusal:
                return self.draft, Remark(refusal.code, refusal.values)
            draft.cases  # noqa: B018, so that this work takes its turn too
            return draft, None

        # One file at a time, since reading takes many times a file's size in memory.
        draft, error = in_turn(changed)
        was_read = draft and not (self.draft and draft.choices.table is self.draft.choices.table)
        if draft and was_read and len(draft.data) > LARGE_FILE:
            give_back_memory()
        in_use = draft if draft and draft.cases else self.in_use
        if self.waiting is change:  # a later run may have got here first
            self.draft, self.in_use, self.error, self.waiting = draft, in_use, error, None
            self.version += 1
            room.hold(self, sum({u.digest: len(u.data) for u in (draft, in_use) if u}.values()))


def desk() -> Desk:
    return st.session_state.setdefault("desk", Desk())
