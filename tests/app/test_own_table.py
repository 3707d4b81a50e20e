import io
import re
from itertools import cycle

import numpy as np
import pandas as pd
import pytest

from ensemble_core.data.coders import BLANK
from ensemble_core.data.dependent import DEPENDENT
from ensemble_core.tables import TableError
from pages.own_table.contenders import CONTENDERS
from pages.own_table.corrections import parse_rows
from pages.runtime.runs import Runs
from pages.ui.text import LANGUAGES, Text
from tests.app.downloading import (
    assert_each_setting_changes_the_output,
    assert_is_written_to_be_read,
    downloads,
)
from tests.app.every_page import ends
from tests.app.own_tables import (
    NAMES,
    as_file,
    assert_stays_private,
    awkward_file,
    literal,
    messy,
    scores,
    sheets,
    upload,
)
from tests.app.visiting import (
    ROOT,
    click,
    control,
    figures,
    go_to,
    live_sliders,
    rerun,
    visit,
    words,
)
from tests.core.made_tables import grouped

QUICK = {"methods": "tree_lightgbm", "n_estimators": 11}


def test_from_upload_to_downloads_with_names_that_stay_text(run_script):
    app = upload(visit("your_data", **QUICK), awkward_file(), "it's.csv")
    app, offers = downloads(lambda: click(app, "Compare"))
    assert len(scores(app)) == 4
    assert not any(name in words(app) for name in NAMES[:-1]), "a name reached Markdown"
    assert "=1+1" in literal(app)

    listed = sheets(offers)["Columns"][1:]
    assert sorted(name for name, *_ in listed) == sorted(NAMES)

    (score,) = run_script(offers).values()
    method = Text("en", "compare")(f"method.{control(app, 'model').value}")
    assert f"| {method} | **{score}**" in words(app)
    assert all(repr(name) in offers[".py"]() for name in NAMES)


@pytest.mark.parametrize("slug", ["home", "forest", "isle", "rules"])
def test_a_lessons_script_reads_the_cleaned_table(slug, run_script):
    app = upload(visit("your_data"), awkward_file([*"abc"]))
    app, offers = downloads(
        lambda: go_to(app, slug, at="all", data="yours", n_estimators=11, noise=0.1)
    )
    assert set(run_script(offers).values()) <= {metric.value for metric in app.metric}


@pytest.mark.parametrize(
    ("method", "kind"),
    [
        *zip(CONTENDERS, cycle(["groups", "time", "number", "even", "rare", "three"])),
        *[("adaboost", "rare"), ("adaboost", "three"), ("rules", "even"), ("linear", "number")],
    ],
)
def test_the_pipeline_gives_the_comparisons_score(method, kind, run_script):
    link = {"methods": method.replace("linear", "none"), "model": method}
    app = upload(visit("your_data", n_estimators=3, **link), as_file(messy(kind)))
    app, offers = downloads(lambda: click(app, "Compare"))
    (score,) = run_script(offers).values()
    label = Text("en", "compare")(f"method.{method}")
    shown = re.search(rf"\| {label} \| \*\*(.*?)\*\*", words(app))[1]
    assert score == shown
    assert_is_written_to_be_read(offers[".py"]())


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
        assert_stays_private(lambda: go_to(app, slug, data="yours", n_estimators=11))  # noqa: B023
        assert "リンクに、あなたの表は含まれません" in words(app)
        assert not any(name in words(app) for name in NAMES[:-1])
        assert not any(name in str(dict(app.query_params)) for name in NAMES[:-1])
        assert app.metric or slug == "compare"
    assert "150 行" in literal(go_to(app, "your_data"))


@pytest.mark.parametrize("slug", ["home", "compare", "tuning", "explain"])
def test_the_check_of_privacy_fails_if_the_table_is_let_into_the_shared_cache(slug, monkeypatch):
    def take_as_shared(runs, value, *what):
        runs._made[id(value)] = repr(what), value

    app = upload(visit("your_data"), awkward_file())
    monkeypatch.setattr(Runs, "take_private", take_as_shared)
    with pytest.raises(AssertionError, match="reached the shared cache"):
        assert_stays_private(lambda: go_to(app, slug, data="yours", n_estimators=11))


def test_removing_the_table_leaves_nothing_of_it_on_any_page():
    app = click(upload(visit("your_data", **QUICK), awkward_file()), "Compare")
    app.button("final").click()
    click(go_to(rerun(app), "home", data="yours", method="tree"), Text("en", "home")("button.pin"))
    go_to(app, "tuning", data="yours", n_estimators=11)
    click(go_to(app, "your_data"), "Remove the table and its results")
    assert "has been removed" in words(app) and "No table is loaded" not in words(app)
    visit_ = app.session_state["visit"]
    assert set(visit_.state) == {"table", "uploaders"} and not visit_.results and not visit_.held
    assert not [key for key in app.session_state if str(key).startswith(("job.", "progress."))]
    assert "not loaded now" not in words(go_to(app, "home")) and not app.session_state[
        "memory"
    ].get("pin")


def test_isle_and_rules_take_many_classes_one_against_the_rest():
    app = upload(visit("your_data", methods="isle_rules", n_estimators=11), awkward_file([*"abc"]))
    assert len(scores(click(app, "Compare"))) == 4
    for slug in ("isle", "rules"):
        first = figures(go_to(app, slug, data="yours", n_estimators=11))
        assert app.selectbox[-1].options == ["a", "b", "c"]
        app.selectbox[-1].set_value(1)
        assert first and first != figures(rerun(app))
    assert figures(go_to(app, "home", data="yours", method="rules"))


def test_the_answer_about_what_is_predicted_reaches_every_page():
    file = as_file(grouped(1, "named"))
    app = upload(visit("your_data", methods="forest"), file, "a.csv")
    assert app.radio[0].value == "groups" and '"patient" repeats' in literal(app)
    random, honest = map(float, re.findall(r"\*\*(-?\d\.\d\d)\*\*", words(app)))
    assert random > honest + 0.3
    assert "No method clearly beats" in words(click(app, "Compare"))
    app.button("final").click()
    app, offers = downloads(lambda: rerun(app))
    assert f"gave {sheets(offers)['Final test'][1][2]:z.3f} for" in offers[".py"]()
    assert list(sheets(offers)) == ["Methods", "Model", "Final test"]
    assert "from other people or things" in words(go_to(app, "home", data="yours"))

    go_to(app, "your_data", methods="forest").radio[0].set_value("random")
    assert "You also took a test" in words(rerun(app))
    assert "No method clearly beats" not in words(click(app, "Compare"))


def test_independent_rows_get_no_question_and_a_sum_is_named_before_the_verdict():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 400, (80, 3)), columns=[*"abc"])
    app = upload(visit("your_data", methods="none"), as_file(frame.assign(y=frame.a + frame.c)))
    assert not app.radio
    kinds = [
        (node.type, node.value) for node in click(app, "Compare").main if hasattr(node, "value")
    ]
    after_heading = kinds[kinds.index(("header", "The verdict")) + 1]
    assert "y ≈ a + c" in after_heading[1]


def test_a_class_can_be_left_out_and_a_blank_can_be_one():
    frame = pd.DataFrame({"a": np.random.default_rng(0).normal(size=60), "y": ["p", "q", ""] * 20})
    app = upload(visit("your_data"), as_file(frame))
    assert app.multiselect[0].options == ["p (20)", "q (20)", "(blank) (20)"]
    assert "having no target: 20" in literal(app)
    app.multiselect[0].set_value(["q", BLANK])
    assert "with their classes: 20" in literal(rerun(app)) and "no target" not in literal(app)


@pytest.mark.parametrize("data", DEPENDENT)
def test_compare_shows_how_a_random_split_flatters(data):
    honest, random = (
        visit("compare", data=data, run=1, methods="forest", split=split)
        for split in ("", "random")
    )
    assert "**Random forest wins" in words(random) and "wins" not in honest.info[0].value
    claimed, real = map(float, re.findall(r"\*\*(-?\d\.\d\d)\*\*", words(honest)))
    assert claimed > real + 0.2


def test_an_unfinished_comparison_is_provisional_and_offers_no_final_test():
    app = visit("compare", run=1, methods="tree")
    assert "Provisional" not in words(app) and app.button("final")
    app.pills[0].set_value(["tree", "forest"])
    assert "Provisional" in words(rerun(app))
    assert "final" not in [button.key for button in app.button]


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
    assert "600 rows and 7 columns" in literal(app)
    assert all(part in literal(app) for part in ("as IDs", "as totals: 604", "skipped: 1"))
    app.session_state["upload.corrections"] = True
    rerun(app).text_input[0].set_value("4-13, 604")
    app.session_state["upload.corrections"] = True
    assert "590 rows" in literal(rerun(app))


def test_pasted_cells_are_read():
    app = visit("your_data")
    app.text_area[0].set_value(
        pd.read_csv(io.BytesIO(awkward_file())).to_csv(sep="\t", index=False)
    )
    assert "150 rows and 9 columns" in literal(click(app, "Read these cells"))


def test_pasted_cells_need_room_too(monkeypatch):
    app = upload(visit("your_data"), awkward_file())
    monkeypatch.setattr("pages.runtime.limits.ROOM", 10)
    app.text_area[0].set_value("x\ty\n1\t2")
    shown = literal(click(app, "Read these cells"))
    assert "as many tables as its memory allows" in shown and "150 rows and 9 columns" in shown
    assert app.text_area[0].value == "x\ty\n1\t2", "they can be sent again"


def test_typed_row_numbers():
    assert parse_rows("１２、3 - 5") == (3, 4, 5, 12)
    with pytest.raises(TableError):
        parse_rows("twelve")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_error_and_remark_has_words(language):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "ensemble_core").rglob("*.py"))
    text = Text(language, "compare", "your_data", "new_rows")
    for kind, pattern in (
        ("error", r'TableError\(\s*"(\w+)"'),
        ("remark", r'(?:[.R]r?emark|counted)\(\s*"(\w+)"'),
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


def test_the_comparisons_script_follows_its_settings_and_repeats_the_final_test(run_script):
    app = visit(
        "compare", run=1, methods="xgboost", n_estimators=11, data="circles", model="xgboost"
    )
    app.button("final").click()
    app, offers = downloads(lambda: rerun(app))
    printed = run_script(offers)
    assert f"**{printed['final_test']}**" in words(app) and printed["accuracy"] == scores(app)[0]
    assert_each_setting_changes_the_output(offers[".py"](), printed, {})


def test_the_test_rows_are_scored_once():
    app = visit("compare", run=1, bet="linear", **QUICK)
    assert "Your bet is in place" in words(app)
    app.button("final").click()
    (first,) = [info.value for info in rerun(app).info if "untouched" in info.value]
    live_sliders(app)["num_leaves"].set_value(2)
    assert first in words(rerun(app))
    assert "final" not in [button.key for button in click(app, "Compare").button]
    assert first in words(app)
    live_sliders(app)["noise"].set_value(0.1)
    assert "A change of noise makes a new table" in words(rerun(app))


def test_a_refused_file_and_an_unusable_table_each_show_their_error():
    app = upload(visit("your_data"), b"a,b\n1,2\n3,4\n5,7\n")
    assert words(upload(app, b"", "empty.csv")).count(Text("en", "your_data")("cannot_use")) == 2
