"""A file to try, for a learner who has none at hand."""

from collections.abc import Sequence

import numpy as np

from ensemble_core.data.datasets import sales


def example_file(title: str, names: Sequence[str], regions: Sequence[str]) -> bytes:
    """The invented sales table as people save one: a title, an ID, blanks and a total row."""
    data, rng = sales(), np.random.default_rng(0)
    rows = np.vstack([np.column_stack(data.train), np.column_stack(data.test)]).round(1)
    lines = [title, "", ",".join(names)]
    for number, row in enumerate(rows, start=1):
        cells = ["" if rng.random() < 0.02 else f"{value:g}" for value in row[:-1]]
        lines.append(",".join([f"S{number:03}", rng.choice(regions), *cells, f"{row[-1]:g}"]))
    lines.append(f"Total,,{rows[:, 0].sum():.1f},,,,{rows[:, -1].sum():.1f}")
    return "\n".join(lines).encode()
