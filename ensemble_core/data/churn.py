"""An invented table of subscribers, with categories, blanks, a rare class and twin columns."""

import numpy as np
import pandas as pd
from scipy.special import expit

from ensemble_core.data.dependent import split_cases
from ensemble_core.data.folds import Cases

CHURN = "churn"
SUBSCRIBERS = 3000
BASE_LOG_ODDS = -3.3
CONTRACTS = {"monthly": 0.8, "one_year": -0.4, "two_years": -1.2}


def churn(noise: float, seed: int = 42) -> Cases:
    """Class 1 is those who left."""
    features, y = subscribers(SUBSCRIBERS, noise, seed)
    return split_cases(CHURN, features, y, ("0", "1"), "random", np.arange(len(y)))


def subscribers(n_rows: int, noise: float, seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    """Invented subscribers, and 1 for each who left."""
    rng = np.random.default_rng(seed)
    fee = rng.uniform(20, 100, n_rows).round()
    rating = rng.integers(1, 11, n_rows)
    features = pd.DataFrame(
        {
            "months": rng.integers(1, 73, n_rows).astype(float),
            "fee": fee,
            "last_bill": fee + rng.normal(0, 1, n_rows).round(),  # it only follows the fee
            "contract": rng.choice(list(CONTRACTS), n_rows, p=[0.5, 0.3, 0.2]),
            "calls": rng.poisson(1.5, n_rows).astype(float),
            "rating": np.where(rng.random(n_rows) < 0.2, np.nan, rating),
            "region": rng.choice(["north", "south", "east", "west", "islands"], n_rows),
            "age": rng.integers(18, 80, n_rows).astype(float),
        }
    )
    unseen = rng.normal(0, 3 * noise, n_rows)  # whatever else moves a person
    log_odds = BASE_LOG_ODDS + true_effects(features).sum(axis=1) + unseen
    return features, (rng.random(n_rows) < expit(log_odds)).to_numpy().astype(int)


def true_effects(features: pd.DataFrame) -> pd.DataFrame:
    """What each cell adds to the log-odds of leaving. Columns that are not named add nothing."""
    effects = {
        "months": 2.0 * np.exp(-features["months"] / 12) - 0.3,
        "fee": 0.03 * (features["fee"] - 60),
        "contract": features["contract"].map(CONTRACTS),
        "calls": 1.5 * (features["calls"] >= 4),
        "rating": (0.15 * (5.5 - features["rating"])).fillna(0.6),  # no answer is a bad sign
    }
    return pd.DataFrame(effects).reindex(columns=features.columns, fill_value=0.0)
