"""The check on equations must itself be able to fail."""

import pytest

from tests.app.calculator import falsehoods, worked


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        (r"$$\alpha = 0.5 \cdot \frac12 \ln \frac{1 - 0.3}{0.3} = @$$", "0.2118", "0.2119"),
        (r"$\left(1 - \frac1{350}\right)^{280} \approx @$", "0.450", "0.452"),
        (
            r"$$\begin{aligned} f &= 1.5 \\ &\quad + 2\,(3 - 1) \\[6pt] &= @ \end{aligned}$$",
            "5.5",
            "1.5",
        ),
        (r"$$a = 1, \quad 2 \sqrt{0.5\,(1 - 0.5)} = @$$", "1.0", "2.0"),
        (r"$-\frac{0.10}{@ + 0} = -1$", "0.10", "0.00"),
        ("The weight is 333/17 = @ here.", "19.6", "19"),
        ("α is @.", "0.0000", "-0.0000"),
        ("| @ |", "−0.001", "−0.000"),
    ],
)
def test_it_tells_true_from_false(template, right, wrong):
    assert not falsehoods(template.replace("@", right))
    assert falsehoods(template.replace("@", wrong))


def test_symbols_are_not_sums_and_subtracting_zero_is_no_negative_zero():
    assert not list(worked(r"$w_1 = -G / (H + \lambda)$ and $p = 0.5$"))
    assert not falsehoods("$1 - 0.000 = 1$, or 3 − 0 = 3")
