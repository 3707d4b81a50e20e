"""Probabilities and their means, written so that a calculator and the vote both agree."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

DECIMALS = range(2, 7)
EVEN = Decimal("0.5")


def written_support(support: float | Decimal, least: int = DECIMALS[0]) -> str:
    """With `least` decimals, or as many as show on which side of 0.5 it lies."""
    exact = Decimal(str(support))
    rounded = [exact.quantize(Decimal(10) ** -n, ROUND_HALF_UP) for n in DECIMALS if n >= least]
    return str(next((each for each in rounded if each != EVEN), rounded[0]))


def written_mean(written: Sequence[str], weights: Sequence[int] | None = None) -> str:
    """What a calculator makes of the numbers as printed."""
    weights = weights or [1] * len(written)
    total = sum(weight * Decimal(each) for weight, each in zip(weights, written, strict=True))
    return written_support(total / Decimal(sum(weights)))


def written_ballots(
    ballots: Sequence[float], weights: Sequence[int], soft: float, weighted: float
) -> list[str]:
    """With enough decimals for their two means to come out as those of the unrounded ballots."""
    goal = written_support(soft), written_support(weighted)
    for decimals in DECIMALS:
        written = [written_support(ballot, decimals) for ballot in ballots]
        if (written_mean(written), written_mean(written, weights)) == goal:
            break
    return written


def weighted_terms(written: Sequence[str], weights: Sequence[int]) -> str:
    pairs = zip(weights, written, strict=True)
    return " + ".join(rf"{weight} \times {ballot}" for weight, ballot in pairs)
