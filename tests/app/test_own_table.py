import io
import re

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from ensemble_core.tables import TableError
from pages.ui.preview import parse_rows
from pages.ui.text import LANGUAGES, Text
from tests.app.test_course import ends
from tests.app.visiting import (
    ROOT,
    click,
    computed_during,
    downloads,
    go_to,
    live_sliders,
    printed_by,
    rerun,
    run_notebook,
    visit,
    words,
)

NAMES = ["売上[万円]", "a.b", "比率:高", "![a](b)", "<b>x</b>", "=1+1", '"); x', "age"]
QUICK = {"methods": "tree_lightgbm", "n_estimators": 11}


def awkward_file(classes=("![a](b)", "=1+1"), columns=NAMES):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(150, len(columns))).round(3), columns=columns)
    signal = frame.sum(axis=1) + 2 * frame.iloc[:, -min(3, len(columns))]
    frame["y"] = pd.qcut(signal, len(classes), labels=classes) if classes else signal
    return frame.to_csv(index=False).encode()


def upload(app, data, name='my "file".csv'):
    app.file_uploader[0].set_value((name, data, "text/csv"))
    return rerun(app)


def literal(app):
    return "\n".join(text.value for text in app.text)


def scores(app):
    return re.findall(r"^\| [^|]+ \| \*\*(-?[\d.]+)\*\*", words(app), flags=re.M)


def test_from_upload_to_downloads_with_names_that_stay_text(tmp_path):
    app = upload(visit("your_data", **QUICK), awkward_file(), "it's.csv")
    app, offers = downloads(lambda: click(app, "Compare"))
    assert len(scores(app)) == 4
    assert not any(name in words(app) for name in NAMES[:-1]), "a name reached Markdown"
    assert "=1+1" in literal(app)

    book = CalamineWorkbook.from_filelike(io.BytesIO(offers[".xlsx"].args[1]()))
    listed = book.get_sheet_by_name("Columns", load_merged_cells=False).to_python()[1:]
    assert sorted(name for name, _ in listed) == sorted(NAMES)

    (tmp_path / "it's.csv").write_bytes(awkward_file())
    assert sorted(printed_by(offers[".py"], tmp_path)) == sorted(scores(app))
    assert sorted(run_notebook(offers[".ipynb"], tmp_path)[1]) == sorted(scores(app))


@pytest.mark.parametrize(
    "data",
    [
        awkward_file(),
        awkward_file(()),
        awkward_file(columns=NAMES[:2]),
        awkward_file((), NAMES[3:4]),
    ],
    ids=["classes", "number", "two columns", "one column"],
)
def test_the_table_works_on_other_pages_and_reaches_no_shared_cache(data):
    app = upload(visit("your_data", "ja"), data)
    for slug in ("home", "forest", "isle", "rules", "compare"):
        shared = computed_during(lambda: go_to(app, slug, data="yours", n_estimators=11))  # noqa: B023
        assert not [key for key in shared if "read_table" in key]
        assert "リンクに、あなたの表は含まれません" in words(app)
        assert not any(name in words(app) for name in NAMES[:-1])
        assert not any(name in str(dict(app.query_params)) for name in NAMES[:-1])
        assert app.metric or slug == "compare"
    assert "150 行" in literal(go_to(app, "your_data"))


def test_many_classes_are_compared_and_two_class_lessons_say_why_not():
    app = upload(visit("your_data", methods="tree_rules"), awkward_file(list("abcd")))
    assert len(scores(click(app, "Compare"))) == 3
    assert "This table has 4 classes" in words(go_to(app, "isle", data="yours"))


def test_a_link_without_its_table_says_so():
    assert "not in the link" in words(visit("home", data="yours", method="tree"))


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n\x00\x00", b"a,b\n1,2\n", b"a,y\n" + b"1,x\n" * 30]
)
def test_a_bad_file_is_explained_and_the_loaded_table_stays(data):
    app = upload(click(visit("your_data"), "Try an example"), data)
    assert "cannot be used yet" in words(app)
    assert go_to(app, "home", data="yours", method="tree").metric[0].label == "Test RMSE"


def test_the_example_is_tidied_in_the_open_and_can_be_corrected():
    app = click(visit("your_data"), "Try an example")
    assert "240 rows and 7 columns" in literal(app)
    assert all(part in literal(app) for part in ("as IDs", "as totals: 244", "skipped: 1"))
    app.session_state["upload.corrections"] = True
    rerun(app).text_input[0].set_value("4-13, 244")
    app.session_state["upload.corrections"] = True
    assert "230 rows" in literal(rerun(app))


def test_pasted_cells_are_read():
    app = visit("your_data")
    app.text_area[0].set_value(
        pd.read_csv(io.BytesIO(awkward_file())).to_csv(sep="\t", index=False)
    )
    assert "150 rows and 9 columns" in literal(click(app, "Read these cells"))


def test_typed_row_numbers():
    assert parse_rows("１２、3 - 5") == (3, 4, 5, 12)
    with pytest.raises(TableError):
        parse_rows("twelve")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_error_and_remark_has_words(language):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "ensemble_core").rglob("*.py"))
    text = Text(language, "your_data")
    for kind, pattern in (
        ("error", r'TableError\(\s*"(\w+)"'),
        ("remark", r'[.R]r?emark\("(\w+)"'),
    ):
        found = re.findall(pattern, source)
        assert found
        assert [code for code in found if f"{kind}.{code}" not in text] == []


def test_nothing_runs_until_asked_and_a_move_asks_again():
    app = visit("compare", **QUICK)
    assert scores(app) == []
    assert len(scores(click(app, "Compare"))) == 4
    assert scores(visit("compare", **dict(app.query_params))) == scores(app)
    live_sliders(app)["noise"].set_value(0.1)
    assert scores(rerun(app)) == []


def test_each_slider_changes_the_comparison_in_both_languages():
    base = {"run": 1, "methods": "lightgbm", "n_estimators": 11, "data": "sales"}
    for name, slider in live_sliders(visit("compare")).items():
        low, high = (
            visit("compare", lang, **base | {name: end})
            for lang, end in zip(LANGUAGES, ends(slider), strict=True)
        )
        assert scores(low) != scores(high), name


def test_the_test_rows_are_scored_once(tmp_path):
    app, offers = downloads(lambda: visit("compare", run=1, bet="linear", **QUICK))
    book, printed = run_notebook(offers[".ipynb"], tmp_path)
    assert sorted(printed) == sorted(scores(app))
    assert sum("Fit, ms" in cell.source for cell in book.cells) == 1
    assert "Your bet is in place" in words(app)
    app.button("final").click()
    (first,) = [info.value for info in rerun(app).info if "untouched" in info.value]
    live_sliders(app)["num_leaves"].set_value(2)
    click(rerun(app), "Compare")
    assert app.button("final").disabled
    assert first in words(app)
