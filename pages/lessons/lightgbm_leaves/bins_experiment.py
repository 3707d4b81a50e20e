"""The first cut on one column: at LightGBM's bin edges, and at every threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ensemble_core.algorithms.bins import bin_sums, edge_gains
from ensemble_core.arrays import Floats, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import Settings

USUAL_BINS = 255  # LightGBM's default
BIN_STEPS = (2, 4, 8, 16, 32, 64, USUAL_BINS)


def first_gradients(y: Targets) -> tuple[Floats, Floats]:
    """g and h of the log-loss before any tree, when every row is given the share of class 1."""
    p = np.full(len(y), y.mean())
    return p - y, p * (1 - p)


def library_edges(x: Floats, max_bin: int) -> Floats:
    """LightGBM does not list its bin edges, but a tree that learns x from x cuts at every one."""
    model = lightgbm_model(
        0,
        len(x),
        n_estimators=1,
        learning_rate=0.1,
        num_leaves=max_bin,
        reg_lambda=0,
        seed=0,
        max_bin=max_bin,
        min_child_samples=1,
    ).fit(x[:, None], x)
    return np.sort(model.booster_.trees_to_dataframe()["threshold"].dropna().to_numpy(float))


@dataclass(frozen=True)
class EdgeSearch:
    """The search for the first cut on one column."""

    edges: Floats
    sums: Floats
    gains: Floats

    @property
    def best(self) -> int:
        return int(self.gains.argmax())

    @property
    def gain(self) -> float:
        return float(self.gains[self.best])

    @property
    def split_sums(self) -> dict[str, float]:
        """For the gain's formula at the best edge."""
        GL, HL, _ = self.sums[:, : self.best + 1].sum(axis=1)
        G, H, _ = self.sums.sum(axis=1)
        return {"GL": GL, "HL": HL, "GR": G - GL, "HR": H - HL, "G": G, "H": H}


def search_edges(data: Dataset, column: int, max_bin: int | None, reg_lambda: float) -> EdgeSearch:
    """With no `max_bin`, the exact search: an edge between every two neighbouring values."""
    x = data.train.X[:, column]
    values = np.unique(x)
    edges = library_edges(x, max_bin) if max_bin else (values[1:] + values[:-1]) / 2
    sums = bin_sums(x, *first_gradients(data.train.y), edges)
    return EdgeSearch(edges, sums, edge_gains(sums, reg_lambda))


def dumped_root(model: Any, tree: int = 0) -> dict[str, Any]:
    dump = model.booster_.dump_model(start_iteration=tree, num_iteration=1)
    return dict(dump["tree_info"][0]["tree_structure"])


def library_binned_gain(data: Dataset, column: int, max_bin: int, reg_lambda: float) -> float:
    settings = Settings(n_estimators=1, num_leaves=2, reg_lambda=reg_lambda)
    X, y = data.train
    model = settings.build(lightgbm_model, 2, len(y), max_bin=max_bin, min_child_samples=1)
    return float(dumped_root(model.fit(X[:, [column]], y)).get("split_gain", 0))


def bin_figures(binned: EdgeSearch, exact: EdgeSearch) -> dict[str, str]:
    return {
        "tried": f"{len(binned.edges)} / {len(exact.edges)}",
        "binned_gain": f"{binned.gain:.2f}",
        "exact_gain": f"{exact.gain:.2f}",
    }
