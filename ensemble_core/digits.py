"""Numbers as a page prints them."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

DECIMALS = 3  # in a sum that is worked on paper


def significant(value: float, digits: int = 3) -> str:
    """At least so many significant digits, with no exponent and no minus before a zero."""
    if not math.isfinite(value) or value == 0:
        return f"{value:zg}"
    decimals = decimals_for(abs(float(f"{value:.{digits}g}"))) + digits - 3
    return f"{value:z.{max(decimals, 0)}f}"


def decimals_for(spread: float) -> int:
    """The decimal places that give this spread three digits. Negative ones round to tens."""
    return 2 - math.floor(math.log10(spread or 1.0))


def as_printed(value: ArrayLike) -> Any:
    """Rounded twice, so that floating-point dust cannot tip a half."""
    return np.asarray(value).round(9).round(DECIMALS).tolist()


def rounded(**values: ArrayLike) -> dict[str, Any]:
    """The values as printed, and `equals`: the sign that is true of an equation among them."""
    printed = {name: as_printed(value) for name, value in values.items()}
    is_exact = all(np.allclose(printed[n], values[n], rtol=0, atol=1e-9) for n in values)
    return printed | {"equals": "=" if is_exact else r"\approx"}
