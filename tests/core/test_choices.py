"""What is guessed about a table: its target, its columns, and what its blanks mean."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.data.coders import BLANK
from ensemble_core.data.encoding import lesson_dataset
from ensemble_core.ensembles.standings import mean_of, standings
from pages.own_table.contenders import honest_and_random_scores
from tests.core.made_tables import cases_from, guessed, results

ROWS = 100


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def frame(rng):
    return pd.DataFrame(rng.normal(size=(ROWS, 2)).round(2), columns=["a", "b"])


def linear_score(frame):
    return mean_of(results(cases_from(frame), [])["linear"]).score


def test_advice_on_columns(rng, frame):
    frame = frame.assign(
        n=range(7, ROWS + 7),
        code=[f"A{n}" for n in range(ROWS)],
        story=[f"A remark that runs on and on, number {n}" for n in range(ROWS)],
        same=1,
        area=rng.permutation(110)[:ROWS] + 40,
    )
    assert list(guessed(frame).reasons.values())[2:] == [
        "index",
        "id",
        "free_text",
        "constant",
        None,
    ]


@pytest.mark.parametrize("name", [None, "Unnamed: 0", "X", "index", "row"])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_the_index_of_a_sorted_and_filtered_table_is_left_out(rng, frame, name, is_shuffled):
    frame = (
        frame.assign(y=np.sort(rng.normal(size=ROWS))).rename_axis(name).sample(60, random_state=0)
    )
    choices = guessed(frame if is_shuffled else frame.sort_index(), index=True)
    assert (choices.goal.columns, choices.evidence) == (("a", "b"), [])
    assert standings(results(choices.outcome[0], ["tree"])).verdict == "nothing"


@pytest.mark.parametrize(("yes", "no"), [("1", ""), ("○", ""), ("○", "-"), ("500", "")])
def test_a_mark_or_a_blank_is_yes_or_no(rng, frame, yes, no):
    is_marked = rng.random(ROWS) < 0.3
    marks = np.where(is_marked, yes, no)
    assert linear_score(frame.assign(mark=marks, y=frame.a + 5 * is_marked)) > 0.99
    cases = cases_from(frame.assign(left=marks))
    assert (cases.class_names, list(cases.y)) == ((BLANK, yes), list(is_marked))


def test_a_model_can_tell_a_filled_in_cell_from_a_real_one(rng, frame):
    is_dry = rng.random(ROWS) < 0.6
    assert (
        linear_score(frame.assign(b=frame.b.astype(str).mask(is_dry, "--"), y=frame.a + 9 * is_dry))
        > 0.99
    )


def test_rows_whose_target_is_a_code_for_missing_are_left_out(frame):
    frame["y"] = (10 + frame.a).mask(frame.index < 9, -999)
    assert linear_score(frame) > 0.99


@pytest.mark.parametrize(
    ("name", "values", "task"),
    [
        ("class", range(1, 8), "classes"),
        ("y", ["+", "-"], "classes"),
        ("genotype", ["AA", "Aa", "aa"], "classes"),
        ("rooms", range(1, 8), "number"),
    ],
)
def test_the_task_and_the_classes(frame, name, values, task):
    choices = guessed(frame.assign(**{name: np.resize(values, ROWS)}))
    assert (choices.target, choices.task) == (name, task)
    assert len(np.unique(choices.outcome[0].y)) == len(values)


@pytest.mark.parametrize("name", ["感想", "anything else?"])
def test_a_comment_box_is_not_the_target(rng, frame, name):
    comments = rng.choice(["", "", "", "", "good", "sleepy"], ROWS)
    assert (
        guessed(frame.assign(満足度=rng.integers(1, 6, ROWS), **{name: comments})).target
        == "満足度"
    )


def test_leaks_are_named(rng, frame):
    frame = frame.assign(c=rng.integers(0, 300, ROWS), d=rng.integers(0, 300, ROWS))

    def found(y):
        return [(leak.code, *leak.values.values()) for leak in guessed(frame.assign(y=y)).warnings]

    assert found(frame.c + frame.d) == [("adds_up", "y", "c + d")]
    assert found((2 * frame.c - frame.d).mask(frame.index == 3, 5)) == [
        ("adds_up", "y", "2 × c − d")
    ]
    assert found(np.where(frame.c > 150, "dear", "cheap")) == [("gives_away", "c")]
    assert found(frame.c + frame.d + rng.normal(0, 10, ROWS)) == []


COLUMNS = {
    "patient_id": lambda rng, n: rng.integers(0, rng.integers(1, n), n),
    "file": lambda rng, n: [f"{rng.choice(['a', '-', 'b 1'])}{row // 3}_{row}" for row in range(n)],
    "date": lambda rng, n: pd.Timestamp("2024") + pd.to_timedelta(rng.integers(0, 9, n), "D"),
    "year": lambda rng, n: np.sort(rng.integers(2015, 2021, n)),
    "day": lambda rng, n: np.arange(n) // 2,
    "walk": lambda rng, n: rng.normal(size=n).cumsum(),
    "blocks": lambda rng, n: np.sort(rng.choice(["p", "q"], n)),
    "kind": lambda rng, n: rng.choice(["p", "q"], n),
    "mark": lambda rng, n: rng.choice(["○", ""], n),
    "spike": lambda rng, n: 0.5 + (np.arange(n) == 3),
}


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(list(COLUMNS)), min_size=2, max_size=5, unique=True),
    st.sampled_from([20, 26, 60, 150]),
    st.sampled_from([0, 0.1, 0.6]),
    st.integers(0, 99),
)
def test_any_table_gives_scores_or_a_named_cause(names, n_rows, blanks, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({name: COLUMNS[name](rng, n_rows) for name in names})
    choices = guessed(frame.mask(rng.random(frame.shape) < blanks))
    cases, remarks = choices.outcome
    assert cases or len(remarks) == 1
    if cases:
        assert all(leak.values for leak in choices.warnings)
        assert len(lesson_dataset(cases, 0.0, seed).test.y)
        assert np.isfinite(mean_of(results(cases, [])["linear"]).score)
        assert cases.split == "random" or np.isfinite(honest_and_random_scores(cases)).all()
