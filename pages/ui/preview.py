"""Taking in a learner's table: the upload, the preview, and the corrections.

Everything from the file reaches the page through st.text, a selectbox or a data frame, which
show it literally.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from ensemble_core.problems import Problem
from ensemble_core.tables import Remark, TableError, grid
from ensemble_core.tables.values import KINDS
from pages.ui import uploads
from pages.ui.text import Text
from pages.ui.uploads import Upload

PREVIEW_ROWS = 8
SHOWN_REMARKS = 8


def attempt(change: Callable[[], Upload]) -> None:
    """Keep the change. If it fails, keep what was there, and note why."""
    st.session_state.pop("upload.error", None)
    try:
        uploads.keep(change())
    except TableError as error:
        st.session_state["upload.error"] = Remark(error.code, error.values)
        if kept := uploads.draft():
            uploads.keep(kept)  # a new version, so that the controls show it again


def intake(text: Text, example: Callable[[], bytes]) -> None:
    def on_file() -> None:
        if file := st.session_state["upload.file"]:
            attempt(partial(uploads.opened, file.getvalue(), file.name))

    def on_paste() -> None:
        attempt(partial(uploads.opened, st.session_state["upload.cells"].encode(), "pasted.tsv"))

    limits = text(
        "limits",
        megabytes=grid.MOST_BYTES // grid.MEGABYTE,
        rows=grid.MOST_ROWS,
        columns=grid.MOST_COLUMNS,
        cells=grid.MOST_CELLS,
        unpacked=grid.MOST_UNPACKED_BYTES // grid.MEGABYTE,
    )
    st.file_uploader(text("upload"), key="upload.file", on_change=on_file)
    st.caption(limits)
    with st.container(horizontal=True):
        with st.popover(text("paste")), st.form("upload.paste", clear_on_submit=True, border=False):
            st.text_area(text("paste.cells"), key="upload.cells", height=180, width=420)
            st.form_submit_button(text("paste.read"), on_click=on_paste, type="primary")
        load = partial(attempt, lambda: uploads.opened(example(), "example.csv"))
        st.button(text("button.example"), "upload.example", on_click=load)
    if error := st.session_state.get("upload.error"):
        show_error(text, error.code, error.values)
        if uploads.draft():
            st.caption(text("still_loaded"))


def show_error(text: Text, code: str, values: dict[str, Any]) -> None:
    with st.container(border=True, key="table-error", gap="xsmall"):
        st.markdown(f":material/error: **{text('cannot_use')}**")
        st.text(text(f"error.{code}", **values))


class Preview:
    """Each widget shows the draft, and its callback makes the next draft."""

    def __init__(self, text: Text, upload: Upload) -> None:
        self.text, self.upload, self.table = text, upload, upload.table

    def show(self) -> bool:
        """Returns whether the table is ready to compare on."""
        text, upload, table = self.text, self.upload, self.table
        rows, columns = table.frame.shape
        st.text(text("understood", name=upload.filename, rows=rows, columns=columns))
        head = table.frame.head(PREVIEW_ROWS).set_axis(table.row_numbers[:PREVIEW_ROWS])
        st.dataframe(head.rename_axis(index=None), placeholder="–", row_height=28)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            self._menu("target", list(table.kinds), upload.target, upload.aimed_at, str, 320)
            self._menu(
                "task", ["classes", "number"], upload.task, lambda t: replace(upload, task=t)
            )
        self._remarks()
        corrections = st.expander(text("corrections"), key="upload.corrections", on_change="rerun")
        if corrections.open:
            with corrections:
                self._reading_controls()
                self._column_editor()
        return self._verdict()

    def _remarks(self) -> None:
        text, upload = self.text, self.upload
        remarks = (
            [Remark("gives_away", {"columns": listed(upload.giveaways)})]
            if upload.giveaways
            else []
        )
        unused = [n for n in self.table.kinds if n not in (upload.target, *upload.question.columns)]
        for reason in dict.fromkeys(upload.reasons[name] for name in unused):
            names = [name for name in unused if upload.reasons[name] == reason]
            remarks.append(Remark(f"left_out.{reason or 'chosen'}", {"columns": listed(names)}))
        remarks += upload.outcome.remarks if isinstance(upload.outcome, Problem) else ()
        if blanks := int(self.table.frame[list(upload.question.columns)].isna().sum().sum()):
            remarks.append(Remark("blanks", {"count": blanks}))
        lines = [f"・{text(f'remark.{r.code}', **r.values)}" for r in remarks + self.table.remarks]
        with st.container(border=True, height=260 if len(lines) > SHOWN_REMARKS else "content"):
            st.text("\n".join(lines) or text("no_remarks"))

    def _verdict(self) -> bool:
        upload, outcome = self.upload, self.upload.outcome
        if isinstance(outcome, Problem):
            return True
        show_error(self.text, outcome.code, outcome.values)
        with st.container(horizontal=True):
            if outcome.code == "small_class":
                smaller = partial(replace, upload, drops_small_classes=True)
                st.button(self.text("button.drop_small"), on_click=attempt, args=(smaller,))
            if earlier := uploads.in_use():
                st.button(self.text("button.earlier"), on_click=attempt, args=(lambda: earlier,))
        if uploads.in_use():
            st.caption(self.text("still_in_use"))
        return False

    def _reading_controls(self) -> None:
        table, reread = self.table, self.upload.reread
        anew = {"header_row": None, "left_out": None, "kinds": ()}
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if table.sheet is not None:
                self._menu(
                    "sheet", table.sheets, table.sheet, lambda s: reread(sheet=s, **anew), str
                )
            else:
                self._menu("encoding", grid.ENCODINGS, table.encoding, lambda e: reread(encoding=e))
            marks = {"auto": None, "point": ".", "comma": ","}
            mark = next(name for name in marks if marks[name] == self.upload.reading.decimal_mark)
            self._menu("decimal", list(marks), mark, lambda m: reread(decimal_mark=marks[m]))
            st.number_input(
                min_value=0,
                value=max(table.header_rows, default=0),
                width=220,
                **self._bound("header_row", lambda n: reread(**anew | {"header_row": n})),
            )
            st.text_input(
                value=", ".join(map(str, table.left_out)),
                width=280,
                **self._bound("left_out", lambda typed: reread(left_out=parse_rows(typed))),
            )

    def _column_editor(self) -> None:
        text, upload, frame = self.text, self.upload, self.table.frame
        names, kinds = list(frame), {text(f"kind.{kind}"): kind for kind in KINDS}
        notes = {name: text(f"reason.{why}") for name, why in upload.reasons.items() if why}
        notes |= dict.fromkeys(upload.giveaways, text("reason.gives_away"))
        notes[upload.target] = text("reason.target")
        listing = {
            "use": [name in upload.question.columns for name in names],
            "name": names,
            "kind": [text(f"kind.{self.table.kinds[name]}") for name in names],
            "missing": frame.isna().sum().to_numpy(),
            "note": [notes.get(name, "") for name in names],
        }
        config: dict[str, Any] = {column: text(f"editor.{column}") for column in listing}
        config["kind"] = st.column_config.SelectboxColumn(
            config["kind"], options=kinds, required=True
        )

        def edited(state: dict[str, Any]) -> Upload:
            edits = {names[int(row)]: cells for row, cells in state["edited_rows"].items()}
            usage = {name: cells["use"] for name, cells in edits.items() if "use" in cells}
            retyped = {
                name: kinds[cells["kind"]] for name, cells in edits.items() if "kind" in cells
            }
            changed = replace(upload, usage=upload.usage | usage)
            all_retyped = tuple((dict(upload.reading.kinds) | retyped).items())
            return changed.reread(kinds=all_retyped) if retyped else changed

        bound = self._bound("columns", edited)
        st.caption(bound.pop("label"))
        locked = ["name", "missing", "note"]
        st.data_editor(
            pd.DataFrame(listing), hide_index=True, column_config=config, disabled=locked, **bound
        )

    def _menu(
        self,
        name: str,
        options: Sequence[str],
        value: str | None,
        change: Callable[[str], Upload],
        label_of: Callable[[str], str] | None = None,
        width: int = 200,
    ) -> None:
        st.selectbox(
            options=options,
            index=options.index(value) if value in options else 0,
            format_func=label_of or (lambda option: self.text(f"{name}.{option}")),
            width=width,
            **self._bound(name, change),
        )

    def _bound(self, name: str, change: Callable[[Any], Upload]) -> dict[str, Any]:
        key = f"upload.{name}.{self.text.language}.{st.session_state['upload.version']}"
        on_change = partial(attempt, lambda: change(st.session_state[key]))
        return {"label": self.text(f"control.{name}"), "key": key, "on_change": on_change}


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:6]) + (f" … (+{len(names) - 6})" if len(names) > 6 else "")


def parse_rows(typed: str) -> tuple[int, ...]:
    """Row numbers and ranges, such as "12, 60-62"."""
    rows: set[int] = set()
    tidy = re.sub(r"\s*[-–~〜]\s*", "-", unicodedata.normalize("NFKC", typed))
    for part in re.findall(r"[^,、;\s]+", tidy)[:1000]:
        if not (match := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)):
            raise TableError("bad_rows", typed=part)
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        rows.update(range(first, last + 1))
    return tuple(sorted(rows))
