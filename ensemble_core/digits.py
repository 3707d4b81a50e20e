"""Numbers as a page prints them."""

import math


def significant(value: float, digits: int = 3) -> str:
    """At least so many significant digits, with no exponent and no minus before a zero."""
    if not math.isfinite(value) or value == 0:
        return f"{value:zg}"
    magnitude = math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    return f"{value:z.{max(digits - 1 - magnitude, 0)}f}"
