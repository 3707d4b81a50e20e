import pytest
from hypothesis import given
from hypothesis import strategies as some

from pages.course.marking import typed_number, verdict
from pages.course.problem import Step


@pytest.mark.parametrize(
    "typed",
    ["0.3", ".30", "3/10", "30%", "０．３", "０。３", "３／１０", "３０％", " +0,3 ", "= 3 / 10"],
)
def test_a_number_is_read_as_people_type_it(typed):
    assert typed_number(typed) == pytest.approx(0.3)


@pytest.mark.parametrize("typed", ["-1.5", "−1.5", "ー１．５", "－１．５", "- 1.5", "-3/2", "3/-2"])
def test_any_minus_will_do(typed):
    assert typed_number(typed) == -1.5


@pytest.mark.parametrize("typed", ["", "abc", "1/0", "nan", "1e9", "1,500", "1 2", "1½", "9" * 400])
def test_what_is_no_number_or_is_ambiguous_is_not_guessed(typed):
    assert typed_number(typed) is None


@given(some.text())
def test_any_text_gets_a_verdict(typed):
    step = Step("a", 0.4236, {}, {}, 3)
    assert verdict(step, typed) in ("right", "wrong", "not_a_number", "too_rough")


def test_too_few_digits_are_told_from_a_wrong_answer():
    step = Step("alpha", 0.4236, {"no_half": 0.8473}, {}, 3)
    replies = ["0.424", "0.423", "0.42365", "0.42", "0.43", "0.847"]
    assert [verdict(step, reply) for reply in replies] == [
        *["right"] * 3,
        "too_rough",
        "wrong",
        "slip.no_half",
    ]
