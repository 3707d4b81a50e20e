import contextlib
import csv
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.tables import Reading, TableError, grid, read_table
from ensemble_core.tables.advice import gives_away, likely_target, reason_to_leave_out

WIDE_DIGITS = str.maketrans("0123456789.-", "０１２３４５６７８９．－")
JAPANESE = ["売上[万円]", "比率:高", "店舗の面積", "地域"], ["東京", "大阪", "さっぽろ"]
WESTERN = ["Größe", "prix (€)", '"); x', "région"], ["Málaga", "a, b", "=1+1"]


def read(text, **corrections):
    return read_table(text.encode(), "table.csv", Reading(**corrections))


def codes(table):
    return [remark.code for remark in table.remarks]


def as_workbook(*sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


@settings(max_examples=150)
@given(st.data())
def test_a_table_reads_the_same_however_it_is_saved(data):
    def pick(*options):
        return data.draw(st.sampled_from(options))

    form = pick("utf_8", "utf_8_sig", "utf_16", "cp932", "cp1252", "xlsx")
    names, places = WESTERN if form == "cp1252" else JAPANESE
    rng, n_rows = np.random.default_rng(data.draw(st.integers(0, 999))), pick(12, 40, 300)
    numbers = (rng.normal(size=(n_rows, 3)) * [10, 1e6, 1]).round(2)
    numbers[rng.integers(0, n_rows, 2), rng.integers(0, 3, 2)] = np.nan
    clean = pd.DataFrame(numbers, columns=names[:3]).assign(
        **{names[3]: rng.choice(places, n_rows)}
    )

    mark, grouping, blank = pick(".", ","), pick("", ","), pick("", "NA", "?", "-", " ")
    is_wide = form != "cp1252" and pick(False, True)

    def spelt(number):
        if np.isnan(number):
            return blank
        text = f"{number:{grouping}.2f}".translate(
            str.maketrans(".,", mark + ".,".replace(mark, ""))
        )
        return number if form == "xlsx" else text.translate(WIDE_DIGITS) if is_wide else text

    rows = [[*map(spelt, row[:3]), row[3]] for row in clean.itertuples(index=False)]
    rows.insert(5, pick([], ["", "", "", ""]))
    has_header = pick(True, True, False)
    above = pick(
        [], [["Survey of shops"], []], [["Survey"], ["Year", "2024"], []][: 1 + 2 * has_header]
    )
    rows = above + [names] * has_header + rows + pick([], [[], ["Source: our own count"]])
    if pick(False, True):
        rows = [[*row[:1], "", *row[1:]] if len(row) == 4 else row for row in rows]
    if form == "xlsx":
        saved = as_workbook([], rows)
    else:
        text = io.StringIO()
        csv.writer(
            text, delimiter=pick(",", ";", "\t"), lineterminator=pick("\n", "\r\n")
        ).writerows(rows)
        saved = text.getvalue().encode(form)

    frame = read_table(saved, "table").frame
    pd.testing.assert_frame_equal(frame if has_header else frame.set_axis(names, axis=1), clean)


PIECES = st.sampled_from(
    [*'\n\r,;\t"#%(). -', "1", "23", "4,5", "a", "２", "NA", "1e999", "1/2/03", "合計"]
)


@settings(max_examples=400)
@given(st.binary(max_size=200) | st.lists(PIECES, max_size=80).map(lambda p: "".join(p).encode()))
def test_any_bytes_give_a_table_or_our_own_error(data):
    with contextlib.suppress(TableError):
        table = read_table(data, "anything.csv")
        assert table.frame.shape[0] >= 1 and table.frame.shape[1] >= 2
        assert likely_target(table) in table.frame


@given(st.integers(0, 4000), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_gives_a_table_or_our_own_error(at, damage):
    whole = as_workbook([["a", "b"], [1, 2], [3, 4]])
    with contextlib.suppress(TableError):
        assert read_table(
            whole[:at] + damage + whole[at + len(damage) :], "a.xlsx"
        ).frame.shape == (2, 2)


def test_stacked_headers_join_and_repeated_names_differ():
    table = read("Report\n,Men,,Women,\nArea,n,n,n,age\n,,,,years\nA,1,2,3,4\nB,5,6,7,9\n")
    assert list(table.frame) == ["Area", "Men n", "Men n (2)", "Women n", "Women age years"]
    assert codes(table) == ["renamed", "rows.title"]


def test_accents_in_utf_8_are_not_taken_for_japanese():
    assert read("name,n\nCafé Zoë,1\nMîfâ-Duçgôsô,2-\n").frame.to_numpy()[1].tolist() == [
        "Mîfâ-Duçgôsô",
        -2,
    ]


def test_years_can_be_names():
    assert list(read("Land,2021,2022,2023\nA,1,5,3\nB,4,5,9\n").frame)[1] == "2021"


def test_a_total_row_is_left_out_until_it_is_asked_for():
    text = "shop,a,b\n" + "".join(f"s{n},{n},{n * n}\n" for n in range(1, 8)) + "All,28,140\n"
    assert (len(read(text).frame), read(text).left_out) == (7, [9])
    assert "rows.total_kept" in codes(read(text, left_out=()))


def test_a_shifted_row_is_left_out_and_named():
    table = read("a,b,c\n1,x,2\n3,x,y,4\n5,y,6\n7,x,8\n")
    assert (table.left_out, list(table.frame.c)) == ([3], [2, 6, 8])


def test_an_ambiguous_number_is_pointed_out_and_can_be_corrected():
    text = "a;b\n1.234;x\n5.678;y\n"
    assert "decimal_assumed" in codes(read(text))
    assert list(read(text, decimal_mark=".").frame.a) == [1.234, 5.678]
    assert list(read(text, decimal_mark=",").frame.a) == [1234, 5678]


@pytest.mark.parametrize(
    "spelt", ["2024-03-25", "2024/3/25", "2024年3月25日", "25.03.2024", "3/25/2024", "25 Mar 2024"]
)
def test_date_spellings(spelt):
    assert read(f"day,n\n{spelt},1\n{spelt},2\n").frame.day[0] == pd.Timestamp("2024-03-25")


def test_a_date_that_reads_two_ways_is_not_guessed():
    table = read("day,n\n01/02/2024,1\n03/04/2024,2\n")
    assert (table.kinds["day"], codes(table)) == ("text", ["date_order"])


def test_no_cell_changes_without_a_remark():
    rows = "".join(f"{n}%,{n if n != 7 else 'ask'},{'yes' if n else 'YES'}\n" for n in range(20))
    table = read("a,b,c\n" + rows)
    assert codes(table) == ["symbols", "unread_cells", "merged_spellings"]
    assert (table.frame.a[5], table.frame.b.isna().sum(), table.frame.c.nunique()) == (0.05, 1, 1)


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    data = as_workbook([["a", "b"], [1, 2]], [], [["c", "d"], [1, 2], [3, 4]])
    assert list(read_table(data, "a.xlsx").frame) == ["c", "d"]
    assert list(read_table(data, "a.xlsx", Reading(sheet="Sheet1")).frame) == ["a", "b"]


def far_cell():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    return file.getvalue()


def inflating():
    file = io.BytesIO(as_workbook([["a", "b"], [1, 2]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(grid.MOST_UNPACKED_BYTES))
    return file.getvalue()


REFUSED = {
    "empty": lambda: b" \n,,\n",
    "not_text": lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)),
    "old_workbook": lambda: b"\xd0\xcf\x11\xe0" + bytes(50),
    "broken_workbook": lambda: b"PK\x03\x04 and no more",
    "open_quote": lambda: b'a,b\n1,"x\n2,y\n',
    "one_column": lambda: b"a b\n1 2\n3 4\n",
    "no_rows": lambda: b"a,b\n",
    "too_large": lambda: bytes(grid.MOST_BYTES + 1),
    "too_many_rows": lambda: b"1,2\n" * 200_200,
    "too_many_columns": lambda: b"1," * 1001,
    "unpacks_too_large": inflating,
}


@pytest.mark.parametrize("code", REFUSED)
def test_refusals_name_their_cause(code):
    with pytest.raises(TableError) as refusal:
        read_table(REFUSED[code](), "table.csv")
    assert refusal.value.code == code


def test_one_far_cell_is_refused_before_its_sheet_is_built():
    with pytest.raises(TableError, match="too_many_rows"):
        read_table(far_cell(), "table.xlsx")


def test_advice_on_columns():
    rng = np.random.default_rng(0)
    price = rng.integers(100, 100_000, 60)
    frame = pd.DataFrame(
        {
            "n": range(60),
            "code": [f"A{n}" for n in range(60)],
            "note": [f"A remark that runs on and on, number {n}" for n in range(60)],
            "same": 1,
            "price": price,
            "size": rng.normal(size=60),
            "dear": np.where(price > 50_000, "yes", "no"),
        }
    )
    table = read(frame.to_csv(index=False))
    reasons = [reason_to_leave_out(table, name) for name in frame]
    assert reasons == ["id", "id", "free_text", "constant", None, None, None]
    assert gives_away(table.frame.price, table.frame.dear, "classes")
    assert not gives_away(table.frame["size"], table.frame.dear, "classes")
