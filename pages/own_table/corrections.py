"""Overruling the reader: how the file is read, which columns are used, and how rows are split."""

import re
import unicodedata
from typing import Any

import pandas as pd
import streamlit as st

from ensemble_core.tables import TableError
from ensemble_core.tables.dates import DATE_ORDERS
from ensemble_core.tables.dependence import Split
from ensemble_core.tables.values import KINDS
from pages.own_table.draft_controls import DraftControls
from pages.own_table.examining import Change
from pages.own_table.uploads import Upload

ENCODINGS = ("utf-8", "utf-16", "cp932", "cp1252")
DECIMAL_MARKS = {"auto": None, "point": ".", "comma": ","}


def corrections(controls: DraftControls, upload: Upload) -> None:
    box = st.expander(controls.text("corrections"), key="upload.corrections", on_change="rerun")
    if box.open:
        with box:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                reading_controls(controls, upload)
                split_menu(controls, upload)
            column_editor(controls, upload)


def reading_controls(controls: DraftControls, upload: Upload) -> None:
    table = upload.choices.table
    reading = upload.reading
    reread = upload.reread
    anew = {"header_row": None, "left_out": None, "kinds": (), "literal": ()}
    if table.encoding:
        family = next((name for name in ENCODINGS if table.encoding.startswith(name)), None)
        controls.menu("encoding", ENCODINGS, family, lambda name: reread(encoding=name))
    else:
        controls.menu("sheet", table.sheets, table.sheet, lambda s: reread(sheet=s, **anew), str)
    mark = next(name for name in DECIMAL_MARKS if DECIMAL_MARKS[name] == reading.decimal_mark)
    controls.menu(
        "decimal", [*DECIMAL_MARKS], mark, lambda m: reread(decimal_mark=DECIMAL_MARKS[m])
    )
    st.number_input(
        min_value=0,
        value=max(table.header_rows, default=0),
        width=220,
        **controls.bound("header_row", lambda n: reread(**anew | {"header_row": n})),
    )
    st.text_input(
        value=", ".join(map(str, table.left_out)),
        width=280,
        **controls.bound("left_out", lambda typed: reread(left_out=parse_rows(typed))),
    )


def date_order_menu(controls: DraftControls, upload: Upload) -> None:
    """Asked only where the dates could be read another way."""
    codes = {r.code for r in upload.choices.table.remarks}
    order = upload.reading.date_order
    if order or codes & {"date_order", "short_year"}:
        controls.menu(
            "date_order",
            ["auto", *DATE_ORDERS],
            order,
            lambda order: upload.reread(date_order=order if order in DATE_ORDERS else None),
            width=260,
        )


def split_menu(controls: DraftControls, upload: Upload) -> None:
    """For a dependence that the learner knows of, and that we did not find."""
    choices = upload.choices
    kinds = {name: kind for name, kind in choices.table.kinds.items() if name != choices.target}
    splits = [Split("groups", name) for name in kinds]
    splits += [Split("time", name) for name, kind in kinds.items() if kind in ("number", "date")]
    labels = {controls.text(f"split_by.{s.kind}", column=s.column): s for s in splits}
    controls.menu(
        "split_by",
        [controls.text("split_by.auto"), *labels],
        next((label for label in labels if labels[label] == choices.chosen_split), None),
        lambda label: upload.choosing(chosen_split=labels.get(label)),
        str,
        320,
    )


def column_editor(controls: DraftControls, upload: Upload) -> None:
    text = controls.text
    choices = upload.choices
    reading = upload.reading
    frame = choices.table.frame
    names = list(frame)
    kinds = {text(f"kind.{kind}"): kind for kind in KINDS}
    notes = {name: text(f"reason.{why}") for name, why in choices.reasons.items() if why}
    notes[choices.target] = text("reason.target")
    listing = {
        "use": [name in choices.goal.columns for name in names],
        "name": names,
        "kind": [text(f"kind.{choices.table.kinds[name]}") for name in names],
        "literal": [name in reading.literal for name in names],
        "missing": frame.isna().sum().to_numpy(),
        "note": [notes.get(name, "") for name in names],
    }
    config: dict[str, Any] = {column: text(f"editor.{column}") for column in listing}
    config["kind"] = st.column_config.SelectboxColumn(config["kind"], options=kinds, required=True)

    def edited(state: dict[str, Any]) -> Change:
        def edits(column: str) -> dict[str, Any]:
            rows = state["edited_rows"].items()
            return {names[int(row)]: cells[column] for row, cells in rows if column in cells}

        changed = upload.choosing(usage=choices.usage | edits("use"))
        if not (edits("kind") or edits("literal")):
            return changed
        retyped = dict(reading.kinds) | {name: kinds[k] for name, k in edits("kind").items()}
        ticks = dict.fromkeys(reading.literal, True) | edits("literal")
        return changed.reread(kinds=tuple(retyped.items()), literal=tuple(filter(ticks.get, ticks)))

    bound = controls.bound("columns", edited)
    st.caption(bound.pop("label"))
    locked = ["name", "missing", "note"]
    st.data_editor(
        pd.DataFrame(listing), hide_index=True, column_config=config, disabled=locked, **bound
    )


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
