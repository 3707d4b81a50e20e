import contextlib
import csv
import io
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.tables import Reading, TableError, limits, read_table
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.dependence import Split
from ensemble_core.tables.features import features_of
from ensemble_core.tables.new_rows import read_new_rows

N_ROWS = 60
SPELLINGS = {
    "price": ["1,234", "12.5", "980", "2,500", "¥300", "", "41", "7", "19", "23", "88", "1,5"],
    "age": ["21", "35", "-999", "48", "NA", "60"],
    "area": ["45.2m2", "12坪", *(f"{size}m2" for size in range(30, 80, 5))],
    "plan": ["Yes", "Yes", "Yes", "YES", "ｙｅｓ", "No way", "", "Total"],
    "member": ["○", ""],
    "blood": ["+", "-", "++"],
    "gene": ["AA", "Aa", "aa"],
    "day": ["01/02/2024", "25/03/2024", "03/04/2024", ""],
    "race": ["45:10", "1:02:03", "12:30"],
    "zip": ["01234", "20500", "10001"],
    "y": ["stays", "leaves"],
}
NAMES = ["customer id", *SPELLINGS]


def first_rows():
    random = np.random.default_rng(0)
    columns = [random.permutation(np.resize(cells, N_ROWS)) for cells in SPELLINGS.values()]
    return [[f"{at:05}", *map(str, cells)] for at, cells in enumerate(zip(*columns, strict=True))]


ROWS = first_rows()


def saved(rows, form=","):
    if form == "xlsx":
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        return file.getvalue()
    text = io.StringIO()
    csv.writer(text, delimiter=form).writerows(rows)
    return text.getvalue().encode()


@cache
def first(*used, has_header=True, literal=()):
    reading = Reading(header_row=int(has_header), left_out=(), literal=literal)
    table = read_table(saved([NAMES] * has_header + ROWS), "first.csv", reading)
    names = dict(zip(NAMES, table.kinds, strict=True))
    usage = {names[name]: name in (used or SPELLINGS) for name in NAMES}
    return replace(Choices.guessed(table, names["y"]), usage=usage, chosen_split=Split()), reading


def read(text, *used, **options):
    data = text.encode() if isinstance(text, str) else text
    return read_new_rows(data, "second.csv", *first(*used, **options))


def own_features(choices, picked):
    features = features_of(choices.table.frame, choices.features)
    return features.iloc[picked].reset_index(drop=True)


def remarks(new):
    return {remark.code: remark.values for remark in new.remarks}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(0, N_ROWS - 1), min_size=1, max_size=6),
    st.permutations(range(len(NAMES))),
    st.sampled_from([",", ";", "\t", "xlsx"]),
    st.booleans(),
)
def test_the_first_files_own_rows_give_their_own_features(picked, order, form, has_target):
    order = [at for at in order if has_target or NAMES[at] != "y"]
    new = read(
        saved([[row[at] for at in order] for row in [NAMES, *(ROWS[i] for i in picked)]], form)
    )
    choices = first()[0]
    pd.testing.assert_frame_equal(new.features, own_features(choices, picked))
    assert new.features.dtypes.equals(choices.outcome[0].features.dtypes)
    assert new.ids["customer id"].tolist() == [ROWS[at][0] for at in picked]
    assert new.row_numbers.tolist() == list(range(2, len(picked) + 2))


@pytest.mark.parametrize("name", NAMES[1:-1])
def test_each_cell_reads_alone_as_it_did_among_the_others(name):
    column = [row[NAMES.index(name)] for row in ROWS]
    for cell in set(column):
        new = read(saved([["customer id", name], ["A1", cell]]), name)
        pd.testing.assert_frame_equal(
            new.features, own_features(first(name)[0], [column.index(cell)])
        )


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("plan", "plan\nNo way\n\nYES\n", ["No way", np.nan, "Yes"]),
        ("price", "price\n1,234\n2,500\n", [1234, 2500]),
        ("price", "price\n1.234\n2,75\n", [1234, 2.75]),
        ("age", "age\n-999\n30\n31\n9999\n9999\n", [np.nan, 30, 31, 9999, 9999]),
        ("area", "area\n121坪\n11畳\n40m2\n", [400, np.nan, 40]),
        ("member", "member\n○\n×\n", [1, 0]),
        ("day", "day\n02/01/1970\n", [1970 + 1 / 365.2425]),
        ("day", "day\n02/01/1970\n01/13/1970\n", [1970 + days / 365.2425 for days in (31, 12)]),
    ],
)
def test_a_file_of_one_column(name, text, expected):
    assert read(text, name).features[name].tolist() == pytest.approx(
        expected, nan_ok=True, abs=1e-9
    )


def test_a_decimal_comma_in_one_column_settles_the_others():
    assert read("age;price\n30,5;1,234\n", "price", "age").features.iloc[0].tolist() == [
        1.234,
        30.5,
    ]


def test_literal_columns_stay_as_written():
    new = read("age,plan\n-999,YES\n", "age", "plan", literal=("age", "plan"))
    assert new.features.iloc[0].tolist() == [-999, "YES"]


def test_unusual_cells_are_marked_and_counted():
    new = read("age,plan\n30,Yes\n61,Gold\nold,Gold\n20,\n", "age", "plan")
    assert new.unusual["age"].tolist() == [False, True, True, True]
    assert new.unusual["plan"].tolist() == [False, True, True, False]
    found = remarks(new)
    assert found["unseen"] == {"column": "plan", "count": 2, "example": "Gold"}
    assert (found["out_of_range"]["count"], found["unread_cells"]["example"]) == (2, "old")


def test_a_value_that_only_the_final_test_had_is_unusual():
    cases = first("customer id")[0].outcome[0]
    text = "customer id\n" + "\n".join(cases.features["customer id"])
    assert read(text, "customer id").unusual["customer id"].tolist() == cases.is_test.tolist()


def test_every_row_is_kept_or_named():
    text = (
        "新規のお客様\nCustomerID,ＡＧＥ, Plan ,memo\n00123,30,Yes,\n,,,\n00124,31,Yes,a,b\n"
        "CustomerID,ＡＧＥ, Plan ,memo\n00125,32,Yes,\nA-126,,,\n合計,93,,\n注：速報値\n"
    )
    new = read(text.encode("cp932"), "age", "plan")
    assert new.ids["customer id"].tolist() == ["00123", "00125", "A-126"]
    assert new.row_numbers.tolist() == [3, 7, 8]
    found = remarks(new)
    reasons = ("title", "extra_cells", "repeated_header", "total", "footnote")
    assert [found[f"rows.{reason}"]["rows"] for reason in reasons] == ["1", "5", "6", "9", "10"]
    assert found["empty_rows"] == {"count": 1, "row": 4}


def test_a_category_named_like_a_total_is_data():
    assert read("plan,age\nYes,30\nYes,31\nTotal,61\n", "age", "plan").row_numbers.tolist() == [
        2,
        3,
        4,
    ]


def test_all_missing_columns_are_named():
    with pytest.raises(TableError) as error:
        read("age,other\n30,1\n")
    assert error.value.values["columns"].split(", ") == [n for n in NAMES[1:-1] if n != "age"]


@pytest.mark.parametrize("columns", [slice(None), slice(-1), slice(1, -1)])
@pytest.mark.parametrize("picked", [[3], [0, 1, 2]])
def test_without_a_header_columns_go_by_position(columns, picked):
    new = read(saved([ROWS[at][columns] for at in picked]), has_header=False)
    pd.testing.assert_frame_equal(new.features, own_features(first(has_header=False)[0], picked))


def test_without_a_header_a_first_row_with_a_blank_is_data():
    rows = [[row[0], "", *row[2:]] for row in ROWS[:2]]
    assert read(saved(rows), "price", has_header=False).row_numbers.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("data", "has_header", "code"),
    [
        (b"", True, "empty"),
        (b"age,plan\n", True, "no_new_rows"),
        (b"1,2,3\n", False, "column_count"),
        (b"age,plan\n30,5,Yes\n", True, "short_header"),
        (b"age,plan\n" + b"1,a\n" * (limits.MOST_ROWS + 1), True, "too_many_rows"),
        (b" " * (limits.MOST_BYTES + 1), True, "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, has_header, code):
    with pytest.raises(TableError) as error:
        read(data, "age", "plan", has_header=has_header)
    assert error.value.code == code


PIECES = [*',,;\t\n\n "#', "age", "day", "1", "1.5", "1e99", "1/2/24", "9999-99-99", "Total", "あ"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "age,day\n", "age\n"]),
    st.lists(st.sampled_from(PIECES), max_size=20),
    st.sampled_from([("age",), ("age", "day")]),
    st.booleans(),
)
def test_any_text_is_read_or_refused(start, pieces, used, has_header):
    with contextlib.suppress(TableError):
        new = read(start + "".join(pieces), *used, has_header=has_header)
        assert len(new.features) == len(new.ids) == len(new.unusual) == len(new.row_numbers) > 0


def test_both_languages_word_the_same_codes_with_the_same_values():
    def labels(language):
        text = Path(__file__).parents[2] / "pages" / "text" / language / "new_rows.md"
        lines = re.findall(r"^- ([\w.]+): (.*)", text.read_text("utf-8"), re.MULTILINE)
        return {code: set(re.findall(r"<<(\w+)", words)) for code, words in lines}

    assert labels("en") == labels("ja") != {}
