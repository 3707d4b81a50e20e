"""Finding any row of the learner's two files, by its ID or its number.

An ID is the learner's own text, so it stays out of the link.
"""

import io
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from ensemble_core.tables.features import features_of
from ensemble_core.tables.new_rows import id_columns
from ensemble_core.tables.preparing import class_labels
from ensemble_core.tables.values import plain
from pages.own_table.uploads import Upload, own_table
from pages.ui.page import Page

MOST_MATCHES = 200


class Picked(NamedTuple):
    features: pd.DataFrame  # one row
    number: int  # in its file
    role: str  # "trained", "test", "unused" or "new"
    actual: str | None  # its target, unless that is unknown or must stay unseen


def pick_a_row(page: Page, upload: Upload) -> Picked | None:
    text = page.text
    choices = upload.choices
    second = own_table().new_rows_for(upload)
    files = ["first", "second"] if second else ["first"]
    which = menu(page, "file", [text(f"file.{name}") for name in files]) if second else 0
    if second and which:
        rows = pd.read_parquet(io.BytesIO(second.parquet))
        numbers, *columns = (values for _, values in rows.iloc[:, len(choices.features) :].items())
        ids = dict(zip(second.id_names, columns, strict=True))
    else:
        numbers = pd.Series(choices.table.row_numbers)
        ids = {name: choices.table.frame[name] for name in id_columns(choices)}
    # An ID that names one row is the most useful, so it comes first.
    names = sorted(ids, key=lambda name: -ids[name].nunique())
    by = menu(page, "find_by", [*names, text("row_number")]) if names else 0
    at = position_in(page, ids[names[by]] if by < len(names) else numbers, numbers, f"{which}.{by}")
    if at is None:
        page.notice("no_such_row")
        return None
    if second and which:
        picked = Picked(rows.iloc[[at], : len(choices.features)], int(numbers[at]), "new", None)
    else:
        picked = first_files_row(upload, at)
    source = second.id if second and which else upload.digest
    page.runs.take_private(picked.features, source, upload.reading, choices.goal, picked.number)
    return picked


def menu(page: Page, name: str, labels: list[str]) -> int:
    label = page.text(f"control.{name}")
    key = f"explain.{name}.{hash(tuple(labels))}"
    return st.selectbox(
        label, range(len(labels)), format_func=labels.__getitem__, key=key, width=170
    )


def position_in(page: Page, values: pd.Series, numbers: pd.Series, place: str) -> int | None:
    """Of the row whose value is typed. If several have it, the learner chooses among them."""
    written = class_labels(values).str.removesuffix(" 00:00:00")
    key = f"explain.id.{place}.{hash(written[0])}"
    typed = plain(st.text_input(page.text("control.id"), written[0], key=key, width=170).strip())
    is_match = written.str.normalize("NFKC").str.lower() == typed
    if not is_match.any() and typed.isdecimal():  # 007 and 7 are one ID, once it is a number
        is_match = written.str.lstrip("0") == typed.lstrip("0")
    matches = np.flatnonzero(is_match)[:MOST_MATCHES]
    if len(matches) > 1:
        return int(matches[menu(page, "match", [str(number) for number in numbers[matches]])])
    return int(matches[0]) if len(matches) else None


def first_files_row(upload: Upload, at: int) -> Picked:
    choices = upload.choices
    cases = upload.cases
    assert cases and cases.table_rows is not None
    cells = choices.table.frame.iloc[[at]]
    is_test = cases.is_test[cases.table_rows == at]
    role = "unused" if not len(is_test) else "test" if is_test[0] else "trained"
    target = cells[choices.target]
    actual = None if role == "test" or target.hasnans else class_labels(target).iloc[0]
    number = int(choices.table.row_numbers[at])
    return Picked(features_of(cells, choices.features), number, role, actual)
