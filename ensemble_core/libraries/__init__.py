"""scikit-learn, XGBoost and LightGBM: each builds its models and reads their trees."""

import importlib


def can_load(library: str) -> bool:
    """The boosters need the system's OpenMP, so they are imported only on first use."""
    try:
        importlib.import_module(library)
    except (OSError, ValueError):  # XGBoost reports a missing OpenMP as a ValueError
        return False
    return True
