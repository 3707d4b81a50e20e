"""The stage's last round as an Altair picture, for a notebook."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import Surface, class_map, window_of
from pages.charts.class_regions import class_regions
from pages.charts.picture import Picture
from pages.charts.series import class_series


def still(
    data: Dataset, surface: Surface, rounds: int, columns: Sequence[str], classes: Sequence[str]
) -> Picture:
    """Each run of one class along a row of cells becomes a rectangle."""
    answers, window = class_map(surface, rounds), window_of(data)
    xs, ys = np.linspace(window.low, window.high, len(answers) + 1).T
    regions, kinds = [], []
    for row, cells in enumerate(answers):
        edges = [0, *(np.flatnonzero(np.diff(cells)) + 1), len(cells)]
        regions += [(xs[a], ys[row], xs[b], ys[row + 1]) for a, b in pairwise(edges)]
        kinds += list(cells[edges[:-1]])
    return class_regions(
        columns, class_series(classes), np.array(regions), np.array(kinds), data.train
    )
