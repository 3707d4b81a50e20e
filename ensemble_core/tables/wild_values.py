"""Values so far from the rest of their column that they may be slips of the hand."""

from collections.abc import Iterator

import numpy as np

from ensemble_core.tables.reading import Table
from ensemble_core.tables.remarks import Remark

MOST_WILD = 5  # at one end of a column; more than that are a group, and no slip
LEAST_GAP = 2.5  # from the other values, as a multiple of their whole range
MOST_NAMED = 10


def wild_values(table: Table, columns: list[str]) -> list[Remark]:
    """With the row of each, the wildest first."""
    found = []
    for name in columns:
        if table.kinds[name] == "number":
            values = table.frame[name].to_numpy()
            found += [(gap, name, at) for gap, at in wild_places(values)]
    return [
        Remark(
            "wild_value",
            {
                "column": name,
                "row": int(table.row_numbers[at]),
                "value": float(table.frame[name].iloc[at]),
                "usual": float(table.frame[name].median()),
            },
        )
        for _, name, at in sorted(found, reverse=True)[:MOST_NAMED]
    ]


def wild_places(values: np.ndarray) -> Iterator[tuple[float, int]]:
    """Each wild value's distance from the rest, in their ranges, and its position."""
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]  # blanks sort last
    most = min(MOST_WILD, len(order) // 20)
    for sign, places in ((1, order), (-1, order[::-1])):
        rising = sign * values[places]
        for count in range(most, 0, -1):
            rest = rising[most:-count]  # the other end may have wild values too
            width = rest[-1] - rest[0]
            if width and rising[-count] - rest[-1] > LEAST_GAP * width:
                yield from (((sign * values[at] - rest[-1]) / width, at) for at in places[-count:])
                break
