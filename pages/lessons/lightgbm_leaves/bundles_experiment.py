"""A table of shops to bundle, and what bundling loses."""

import numpy as np

from ensemble_core.algorithms.bundles import bundle, unbundle
from ensemble_core.arrays import Bools, Ints
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import Settings

SHOP_COUNTS = (2, 3, 4, 5, 6)
USUAL_SHOPS = 4
CLASH_COUNTS = (0, 1, 2, 3)
DRAWN_ROWS = 10


def shop_table(n_shops: int, clashes: int, seed: int, n_rows: int = DRAWN_ROWS) -> Ints:
    """One-hot columns for the shop that each customer uses. `clashes` customers use two."""
    rng = np.random.default_rng(seed)
    shops = rng.permutation(np.arange(n_rows) % n_shops)
    table = np.eye(n_shops, dtype=int)[shops]
    rows = rng.permutation(n_rows)[:clashes]
    table[rows, (shops[rows] + 1) % n_shops] = 1
    return table


def lost_cells(table: Ints) -> Bools:
    return np.asarray(unbundle(bundle(table), table.shape[1]) != table)


def library_bundle_gap(n_shops: int, clashes: int, seed: int, n_rows: int) -> float:
    """The most that LightGBM's predictions change when its bundling is switched off."""
    X = shop_table(n_shops, clashes, seed, n_rows).astype(float)
    y = X @ np.arange(n_shops) + np.random.default_rng(seed).normal(size=n_rows)
    settings = Settings(n_estimators=10, seed=seed)
    on, off = (
        settings.build(lightgbm_model, 0, n_rows, enable_bundle=enabled)
        .fit(X, y)
        .booster_.predict(X)
        for enabled in (True, False)
    )
    return float(np.abs(on - off).max())


def bundle_figures(table: Ints) -> dict[str, str]:
    return {"cells": f"{len(table)} / {table.size}", "lost": str(lost_cells(table).sum())}
