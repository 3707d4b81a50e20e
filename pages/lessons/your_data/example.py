"""A file to try, for a learner who has none at hand."""

from collections.abc import Sequence

import numpy as np

STALLS = 600


def example_file(title: str, names: Sequence[str], places: Sequence[str]) -> bytes:
    """Invented sales of ice cream, as people save them: a title, an ID, blanks and a total row.

    Sales peak in warm but not scorching weather, rain spoils only the outdoor places, and buyers
    shy away from a price above 4. No straight line can follow any of that, and trees can.
    """
    rng = np.random.default_rng(0)
    place = rng.integers(0, len(places), STALLS)  # the first is indoors
    degrees = rng.uniform(10, 40, STALLS).round(1)
    rain = (rng.exponential(6, STALLS) * (rng.random(STALLS) < 0.4)).round(1)
    price = rng.uniform(2, 6, STALLS).round(1)
    staff = rng.integers(1, 5, STALLS)  # which does nothing
    sales = 40 + 200 * np.exp(-(((degrees - 28) / 7) ** 2))
    sales *= np.where((place > 0) & (rain > 1), 0.4, 1) * np.where(price > 4, 0.6, 1)
    sales = (sales * rng.normal(1, 0.1, STALLS)).round()
    lines = [title, "", ",".join(names)]
    for at, row in enumerate(zip(degrees, rain, price, staff, strict=True)):
        cells = ["" if rng.random() < 0.02 else f"{value:g}" for value in row]
        lines.append(",".join([f"S{at + 1:03}", places[place[at]], *cells, f"{sales[at]:g}"]))
    lines.append(f"Total,,,,,,{sales.sum():g}")
    return "\n".join(lines).encode()
