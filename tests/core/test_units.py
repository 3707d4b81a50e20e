"""Cells of one column in different units are converted or named, and never read as bare numbers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ensemble_core.tables import Reading, read_table
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.new_rows import read_new_rows


def saved(cells):
    return (
        "a\ty\n" + "".join(f"{cell}\t{n * n % 17}.5\n" for n, cell in enumerate(cells))
    ).encode()


def read(*cells):
    table = read_table(saved(cells), "table.tsv")
    return table.frame.a.tolist(), {remark.code: remark.values for remark in table.remarks}


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["2.9K", "735", "1.2M"], [2900, 735, 1_200_000]),
        (["2.9k", "12k"], [2900, 12_000]),
        (["$1.2m", "$850,000", "$920,500"], [1_200_000, 850_000, 920_500]),
        (["45m", "30", "12m"], [45, 30, 12]),
        (["850m", "1.2km", "-2 km"], [850, 1200, -2000]),
        (["1,5 kg", "300 g"], [1500, 300]),
        (["1時間35分", "37分", "2時間"], [95, 37, 120]),
        (["1h 5m", "45m", "-1h 30m"], [65, 45, -90]),
        (["築25年7ヶ月", "3年", "11か月"], [307, 36, 11]),
        (["9.5万円", "8,000円", "1万2000円"], [95_000, 8000, 12_000]),
        (["3万人", "8000人"], [30_000, 8000]),
        (["5ft 10in", "6ft"], [70, 72]),
        (["12%", "15", "7.5%"], [0.12, 0.15, 0.075]),
        (["12%", "0.15"], [0.12, 0.15]),
    ],
)
def test_units_are_converted_and_an_example_is_shown(cells, numbers):
    values, remarks = read(*cells)
    assert values == numbers and "symbols" in remarks


@given(
    st.sampled_from([("m", "km", 1000), ("g", " kg", 1000), ("", "K", 1000), ("分", "時間", 60)]),
    st.lists(st.tuples(st.integers(1, 98), st.booleans()), max_size=30),
)
def test_a_column_reads_as_its_twin_in_one_unit(units, drawn):
    small, large, size = units
    drawn = [(3, True), (40, False), *drawn]
    values, _ = read(*(f"{n}{large if is_large else small}" for n, is_large in drawn))
    assert values == [n * size if is_large else n for n, is_large in drawn]


@pytest.mark.parametrize(("one", "other"), [("{}°C", "{}°F"), ("${}", "€{}"), ("{}kg", "{}km")])
@pytest.mark.parametrize("others", [2, 15])
def test_units_that_cannot_be_converted_are_named(one, other, others):
    cells = [(other if n < others else one).format(n + 10) for n in range(30)]
    values, remarks = read(*cells)
    if others == 2:
        assert np.isnan(values[:2]).all() and values[2:] == list(range(12, 40))
    else:
        assert values == cells
    assert "," in remarks[f"mixed_units.{'blank' if others == 2 else 'label'}"]["units"]


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        ("{}m", ["1.2km", "5kg", "40"], [1200, np.nan, 40]),
        ("{}", ["2.9K", "5kg"], [2900, np.nan]),
        ("{}万円", ["95000円", "1億円"], [9.5, 10_000]),
        ("${}", ["€5", "$7"], [np.nan, 7]),
        ("{}%", ["12", "30"], [0.12, 0.3]),
    ],
)
def test_a_second_file_is_read_in_the_first_ones_unit(first, second, numbers):
    table = read_table(saved([first.format(n * 7 % 45 + 2) for n in range(40)]), "first.tsv")
    new = read_new_rows(saved(second), "second.tsv", Choices.guessed(table), Reading())
    np.testing.assert_equal(new.features.a.tolist(), numbers)


@pytest.mark.parametrize(("cell", "day"), [("R5.1.2", "2023-01-02"), ("H31/04/30", "2019-04-30")])
def test_an_era_may_be_written_as_its_initial(cell, day):
    assert read(cell, cell)[0][0] == pd.Timestamp(day)


def test_one_nul_in_a_cell_does_not_spoil_the_file():
    assert read("no\x00rth", *["south", "west"] * 20)[0][:2] == ["north", "south"]


def test_ids_that_happen_to_spell_currencies_are_not_amounts():
    ids = [f"{1000 + n}-AB{('EUR', 'USD', 'XYZ', 'QRS', 'TUV')[n % 5]}" for n in range(30)]
    assert read(*ids) == (ids, {})


@pytest.mark.parametrize(("name", "first"), [("date", pd.Timestamp("2023-01-01")), ("pay", 44927)])
def test_a_spreadsheets_count_of_days_is_a_date_under_a_dates_name(name, first):
    table = read_table(f"{name},y\n44927,1\n44930.5,2\n".encode(), "table.csv")
    assert table.frame[name][0] == first


def test_a_row_of_units_with_only_dashes_is_not_data():
    assert read_table(b"a,b,y\n,-,-\n1,2,3\n4,5,7\n", "table.csv").row_numbers.tolist() == [3, 4]
