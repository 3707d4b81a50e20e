import contextlib
import csv
import datetime
import io

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.tables import Reading, TableError, read_table
from ensemble_core.tables.advice import likely_target
from ensemble_core.tables.packed import PackedRows, packed
from tests.core.made_files import REFUSED, as_ods, as_workbook, far_cell

WIDE_DIGITS = str.maketrans("0123456789.-", "０１２３４５６７８９．－")
JAPANESE = ["売上[万円]", "比率:高", "店舗の面積", "地域"], ["東京", "大阪", "さっぽろ"]
WESTERN = ["Größe", "prix (€)", '"); x', "région"], ["Málaga", "a, b", "=1+1"]


def read(text, **corrections):
    return read_table(text.encode(), "table.csv", Reading(**corrections))


def codes(table):
    return [remark.code for remark in table.remarks]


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
    "spelt",
    [
        "2024-03-25",
        "2024/3/25",
        "2024年3月25日",
        "25.03.2024",
        "3/25/2024",
        "25 Mar 2024",
        "20240325",
        "令和6年3月25日",
        "2024/03/25(月)",
    ],
)
def test_date_spellings(spelt):
    assert read(f"day,n\n{spelt},1\n{spelt},2\n").frame.day[0] == pd.Timestamp("2024-03-25")


def test_a_date_that_reads_two_ways_is_not_guessed():
    table = read("day,n\n01/02/2024,1\n03/04/2024,2\n")
    assert (table.kinds["day"], codes(table)) == ("text", ["date_order"])


def test_no_cell_changes_without_a_remark():
    rows = "".join(
        f"{n}%,{n if n != 7 else 'ask'},{('no', 'yes')[n % 2] if n else 'YES'}\n" for n in range(20)
    )
    table = read("a,b,c\n" + rows)
    assert codes(table) == ["symbols", "unread_cells", "merged_spellings"]
    assert (table.frame.a[5], table.frame.b.isna().sum(), table.frame.c.nunique()) == (0.05, 1, 2)


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    data = as_workbook([["a", "b"], [1, 2]], [], [["c", "d"], [1, 2], [3, 4]])
    assert list(read_table(data, "a.xlsx").frame) == ["c", "d"]
    assert list(read_table(data, "a.xlsx", Reading(sheet="Sheet1")).frame) == ["a", "b"]


@pytest.mark.parametrize("code", REFUSED)
def test_refusals_name_their_cause(code):
    with pytest.raises(TableError) as refusal:
        read_table(REFUSED[code](), "table.csv")
    assert refusal.value.code == code


def test_one_far_cell_is_refused_before_its_sheet_is_built():
    with pytest.raises(TableError, match="too_many_rows"):
        read_table(far_cell(), "table.xlsx")


def column(*cells, name="a", **corrections):
    table = read(
        f"{name}\tn\n" + "".join(f"{c}\t{n}\n" for n, c in enumerate(cells)), **corrections
    )
    return table.frame[name].tolist(), codes(table)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["45.2m2", "7m2", "30"], [45.2, 7, 30]),
        (["築8年", "築21年"], [8, 21]),
        (["9.5万円", "1億2,000万円", "1億円"], [9.5, 12_000, 10_000]),
        (["390", "2200㎡以上", "<5", "65+"], [390, 2200, 5, 65]),
        (["7時間", "７", "6.5"], [7, 7, 6.5]),
        (["12 kg", "1,5 kg"], [12, 1.5]),
        (["04", "59"], [4, 59]),
        (["9:30", "1:15 PM"], [570, 795]),
        (["45:30", "1:02:30"], [45.5, 62.5]),
    ],
)
def test_numbers_as_people_type_them(cells, numbers):
    values, remarks = column(*cells)
    assert values == numbers
    assert remarks


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("a", ["S01", "S02"]),
        ("a", ["3LDK", "1K", "2DK"]),
        ("a", ["1st", "2nd"]),
        ("a", ["01234", "98765"]),
        ("県コード", ["01", "47"]),
        ("a", ["+", "-"]),
        ("a", ["AA", "Aa", "aa"]),
        ("a", ["EU", "NA", "AS"]),
    ],
)
def test_labels_stay_as_they_are(name, cells):
    assert column(*cells * 3, name=name) == (cells * 3, [])


@pytest.mark.parametrize("code", [-999, -9999.9, 9999, 99])
def test_a_code_for_missing_is_not_a_measurement_unless_the_learner_says_so(code):
    cells = [*range(-3, 20), code, code]
    values, remarks = column(*cells)
    assert np.isnan(values[-2:]).all() and remarks == ["missing_code"]
    assert column(*cells, literal=("a",)) == (cells, [])


@pytest.mark.parametrize("cells", [[*range(18, 90), 99, 99], [-1, *range(20)], [150, 700, 999]])
def test_a_real_value_that_looks_like_a_code_stays(cells):
    assert column(*cells) == (cells, [])


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["24/01/02", "24/03/25", "24/03/04"], "2024-01-02"),
        (["02/01/24", "25/03/24", "04/03/24"], "2024-01-02"),
        (["2024-01-02", "25/01/2024", "2024-01-03"], "2024-01-02"),
        (["2024-01-02T03:00:00+09:00", "2024-01-03T03:00:00+09:00"], "2024-01-02 03:00"),
        (["2025/06/01 1:00:11 午後 GMT+9", "2025/06/02 9:00:11 午前 GMT+9"], "2025-06-01 13:00:11"),
        (["2024-01", "2024年2月"], "2024-01-01"),
    ],
)
def test_dates_mean_what_was_written(cells, first):
    values, _ = column(*cells)
    assert values[0] == pd.Timestamp(first) and not pd.isna(values).any()


def test_the_learner_settles_the_order_of_a_date():
    assert column("01/02/2024", "03/04/2024", date_order="mdy")[0][0] == pd.Timestamp("2024-01-02")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('temp °C,cost\n1,£100\n2,"£100,000.00"\n', "cp1252"),
        ("n,cost\n1,£100\n2,£100000\n", "cp1252"),
        ("気温,売上\n1,100\n2,100000\n", "cp932"),
        ("印,n\n○,100\n,100000\n" + ",1\n" * 300, "cp932"),
    ],
)
def test_older_encodings(text, encoding):
    frame = read_table(text.encode(encoding), "a.csv").frame
    assert (",".join(frame), *frame.iloc[:2, 1]) == (text.split("\n")[0], 100, 100_000)


@pytest.mark.parametrize(
    "text",
    [
        '"len" "kind"\n"1" 6.8 "red oak"\n"2" 1.9 "elm"\n',
        '  len   kind \n  6.8   "red oak"\n  1.9   elm\n',
        'len kind\n6,8 "red oak"\n1,9 elm\n',
    ],
)
def test_cells_separated_by_spaces(text):
    assert read(text).frame[["len", "kind"]].to_numpy().tolist() == [[6.8, "red oak"], [1.9, "elm"]]


def test_stacked_headers_with_no_rows_are_refused():
    with pytest.raises(TableError, match="no_rows"):
        read("Saved: today\n\n,East,East,East,East\nday,sun,sun,rain,rain\n,,grade,,grade\n")


def test_a_workbook_as_people_keep_one():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, hidden, stray = (book.add_worksheet() for _ in range(3))
        hidden.write_column(0, 0, range(50))
        hidden.hide()
        stray.write("A300001", "note")
        sheet.write_row(0, 0, ["town", "opens", "lasts"])
        sheet.merge_range("A2:A3", "Nara")
        clock, span = (book.add_format({"num_format": form}) for form in ("hh:mm", "[h]:mm"))
        for row in (1, 2):
            sheet.write(row, 1, datetime.time(8 + row, 30), clock)
            sheet.write(row, 2, datetime.timedelta(hours=13 * row), span)
    frame = read_table(file.getvalue(), "a.xlsx").frame
    assert frame.to_numpy().tolist() == [["Nara", 570, 780], ["Nara", 630, 1560]]


def as_xls(far=False):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("a")
    for row, column, value in ((0, 0, "town"), (0, 1, "n"), (1, 1, 1), (2, 1, 2)):
        sheet.write(row, column, value)
    sheet.write_merge(1, 2, 0, 0, "Nara")
    if far:
        sheet.write(65_535, 255, 1)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("save", [as_xls, as_ods])
def test_other_workbooks_are_read_and_limited(save):
    assert read_table(save(), "a").frame.to_numpy().tolist() == [["Nara", 1], ["Nara", 2]]
    with pytest.raises(TableError, match="too_many_cells"):
        read_table(save(far=True), "a")


@given(st.lists(st.lists(st.text("a,é\x00", max_size=3), min_size=1, max_size=4), min_size=1))
def test_packed_rows_give_back_their_cells_by_row_and_by_column(rows):
    held = PackedRows({number: packed(cells) for number, cells in enumerate(rows)})
    rows = [[cell.replace("\x00", "") for cell in cells] for cells in rows]
    assert list(held.values()) == rows
    assert [list(held.columns(4)(at)) for at in range(4)] == [
        ["".join(cells[at : at + 1]) for cells in rows] for at in range(4)
    ]
