"""Reading a typed number, and marking it."""

import re
import unicodedata
from typing import Any

from pages.course.problem import Step

RIGHT = "right"
WRONG = "wrong"
# These two cost no try.
NOT_A_NUMBER = "not_a_number"
TOO_ROUGH = "too_rough"
# What a Japanese input method gives for the minus, full stop and slash keys, and other dashes.
KEYS = str.maketrans("−‐‑–—ー。・⁄÷、", "------.///,")
NUMBER = r"[-+]?(?:\d+[.,]?\d*|\.\d+)"


def typed_number(typed: str) -> float | None:
    """0.3, .30, 0,3, 3/10, 30% or ０．３. Not 1,500, which can be read in two ways."""
    text = unicodedata.normalize("NFKC", typed.replace("½", " 1/2")).translate(KEYS).strip()
    match = re.fullmatch(rf"[=≈]? *({NUMBER}) *(?:/ *({NUMBER}) *)?(%?)", re.sub("- +", "-", text))
    if not match or len(text) > 40 or re.search(r"[1-9]\d*,\d{3}(?!\d)", text):
        return None
    above, below = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    return above / below / (100 if match[3] else 1) if below else None


def verdict(step: Step, reply: Any) -> str:
    """One of the four above, or `slip.<name>`. A reply is typed text, or one of the options."""
    named = {RIGHT: step.answer} | {f"slip.{name}": value for name, value in step.slips.items()}
    if step.options:
        return next((name for name, value in named.items() if value == reply), WRONG)
    if (number := typed_number(reply)) is None:
        return NOT_A_NUMBER
    for name, value in named.items():
        if abs(number - value) <= step.tolerance:
            return name
    rougher = [round(step.answer, decimals) for decimals in range(1, step.decimals)]
    return TOO_ROUGH if any(abs(number - value) < 1e-9 for value in rougher if value) else WRONG
