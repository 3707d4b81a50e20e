"""What we understood of a learner's table: the target, the split, the rows, and each decision."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ensemble_core.data.coders import BLANK
from ensemble_core.tables import Remark
from ensemble_core.tables.advice import MOST_CLASSES
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.dependence import Split, stem_of
from ensemble_core.tables.preparing import class_labels
from ensemble_core.tables.remarks import listed
from pages.own_table.comparison import random_claim
from pages.own_table.corrections import corrections, date_order_menu
from pages.own_table.draft_controls import DraftControls
from pages.own_table.examining import Change
from pages.own_table.intake import show_error
from pages.own_table.uploads import Upload, own_table
from pages.ui.page import Page
from pages.ui.text import Text

PREVIEW_ROWS = 6
SHOWN_REMARKS = 8


def preview(page: Page, upload: Upload) -> None:
    text = page.text
    table = upload.choices.table
    controls = DraftControls(page.text)
    with st.container(horizontal=True):
        target_controls(controls, upload)
        date_order_menu(controls, upload)
    claim = split_question(controls, upload)
    if not upload.cases:
        show_refusal(text, upload)

    rows, columns = table.frame.shape
    st.text(text("understood", name=upload.filename, rows=rows, columns=columns))
    head = table.frame.head(PREVIEW_ROWS).set_axis(table.row_numbers[:PREVIEW_ROWS])
    st.dataframe(head.rename_axis(index=None), placeholder="–", row_height=28)
    lines = [
        f"・{text(f'remark.{r.code}', **r.values)}" for r in what_was_done(text, upload.choices)
    ]
    with st.container(border=True, height=260 if len(lines) > SHOWN_REMARKS else "content"):
        st.text("\n".join(lines) or text("no_remarks"))
    corrections(controls, upload)
    # Last, because it fits models, to show how much a random split would overstate the score.
    if claim and upload.cautious.outcome[0]:
        with claim:
            random_claim(page, upload.cases_for(page.runs, is_cautious=True))


def target_controls(controls: DraftControls, upload: Upload) -> None:
    choices = upload.choices
    blank = controls.text("blank")
    controls.menu("target", list(choices.table.kinds), choices.target, upload.aimed_at, str, 300)
    controls.menu("task", ["classes", "number"], choices.task, lambda t: upload.choosing(task=t))
    target = choices.table.frame[choices.target]
    if choices.task == "classes" and target.nunique() <= 2 * MOST_CLASSES:
        counts = class_labels(target).value_counts()
        labels = list(counts.index)

        def keep_classes(kept: list[str]) -> Change:
            return upload.choosing(left_out_classes=tuple(n for n in labels if n not in kept))

        st.multiselect(
            options=labels,
            default=[label for label in labels if label not in choices.left_out_classes],
            format_func=lambda label: f"{label.replace(BLANK, blank)} ({counts[label]:,})",
            width=440,
            **controls.bound("classes", keep_classes),
        )


def split_question(controls: DraftControls, upload: Upload) -> DeltaGenerator | None:
    """Asked only where rows may not be independent. Returns a place for what random would claim."""
    text = controls.text
    choices = upload.choices
    found = list(dict.fromkeys(s for s in (*choices.evidence, choices.split) if s != Split()))
    if not found:
        return None
    # One answer of each kind: a split that the learner named takes the place of ours.
    answers = {split.kind: split for split in (*found, choices.split, Split())}
    with st.container(border=True, key="split-question", gap="xsmall"):
        st.text("\n".join(reason_for(text, choices, answers[s.kind]) for s in found[:2]))
        st.radio(
            options=list(answers),
            index=list(answers).index(choices.split.kind),
            format_func=lambda kind: text(f"answer.{kind}"),
            captions=[text(f"folds.{kind}") for kind in answers],
            **controls.bound("answer", lambda kind: upload.choosing(chosen_split=answers[kind])),
        )
        return st.container()


def reason_for(text: Text, choices: Choices, split: Split) -> str:
    if not split.column:
        return text(f"evidence.order.{split.kind}")
    if not split.words:
        return text(f"evidence.{split.kind}", column=split.column)
    name = choices.table.frame[split.column].dropna().iloc[0]
    return text("evidence.stem", column=split.column, name=name, stem=stem_of(name, split.words))


def what_was_done(text: Text, choices: Choices) -> list[Remark]:
    """Everything that was left out, changed or assumed, the weightiest first."""
    table = choices.table
    used = choices.goal.columns
    remarks = list(choices.warnings)
    unused = [name for name in table.kinds if name not in (choices.target, *used)]
    for reason in dict.fromkeys(choices.reasons[name] for name in unused):
        names = [name for name in unused if choices.reasons[name] == reason]
        remarks.append(Remark(f"left_out.{reason or 'chosen'}", {"columns": listed(names)}))
    cases, on_the_way = choices.outcome
    remarks += on_the_way if cases else []
    features = choices.features if cases else []
    marks, codes, dates = (
        [f.column for f in features if f.form == form] for form in ("mark", "code", "years")
    )
    for code, names in (("marks", marks), ("codes", codes)):
        remarks += [Remark(code, {"columns": listed(names)})] if names else []
    for column in dates:
        names = [each.name for each in features if each.column == column != each.name]
        parts = text("date_parts", names=", ".join(names)) if names else ""
        remarks.append(Remark("dates", {"column": column, "parts": parts}))
    if blanks := int(table.frame[[n for n in used if n not in marks]].isna().sum().sum()):
        remarks.append(Remark("blanks", {"count": blanks}))
    if table.encoding in ("cp932", "cp1252"):
        remarks.append(Remark(table.encoding, {}))
    return remarks + table.remarks


def show_refusal(text: Text, upload: Upload) -> None:
    mine = own_table()
    (error,) = upload.choices.outcome[1]
    show_error(text, error, "choices")
    with st.container(horizontal=True):
        if error.code == "small_class":
            labels = (*upload.choices.left_out_classes, *error.values["labels"])
            smaller = partial(upload.choosing, left_out_classes=labels)
            st.button(text("button.drop_small"), on_click=mine.ask, args=(smaller,))
        if earlier := mine.in_use:
            st.button(text("button.earlier"), on_click=mine.ask, args=(earlier.choosing,))
    if mine.in_use:
        st.caption(text("still_in_use"))
