"""Numbers as a page prints them."""

import math


def significant(value: float, digits: int = 3) -> str:
    """At least so many significant digits, with no exponent and no minus before a zero."""
    if not math.isfinite(value) or value == 0:
        return f"{value:zg}"
    decimals = decimals_for(abs(float(f"{value:.{digits}g}"))) + digits - 3
    return f"{value:z.{max(decimals, 0)}f}"


def decimals_for(spread: float) -> int:
    """The decimal places that give this spread three digits. Negative ones round to tens."""
    return 2 - math.floor(math.log10(spread or 1.0))
