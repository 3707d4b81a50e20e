"""The playground: fit any method to any data, and score it round by round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.importance import shuffled_importances
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.scores import staged_errors, written_scores
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.settings import STEPS, Settings


@dataclass(frozen=True)
class Trial:
    """Each array has one row for each of `rounds`."""

    rounds: list[int]
    errors: dict[str, Floats]
    surface: Surface | None = None  # for two classes on two columns
    predicted: Targets | None = None  # for other tables: the test rows' predictions
    importances: Floats | None = None

    def row_for(self, n_estimators: int) -> int:
        """Boosting may stop early, so this is the last round at or before the one asked for."""
        return int(np.searchsorted(self.rounds, n_estimators, side="right")) - 1


def try_method(
    data: Dataset, fit: Callable[..., Fitted], settings: Settings, **options: Any
) -> Trial:
    model = fit(data, settings, **options)
    if data.n_classes == 2 and len(data.columns) == 2:
        rounds = list(range(min(1, model.n_rounds), model.n_rounds + 1))
        return Trial(rounds, staged_errors(model, data, rounds), surface_of(model, data))
    rounds = sorted({min(step, model.n_rounds) for step in STEPS["n_estimators"]})
    return Trial(
        rounds,
        staged_errors(model, data, rounds),
        predicted=model.staged(data.test.X, rounds),
        importances=shuffled_importances(model, data, rounds, settings.seed),
    )


def trial_figures(data: Dataset, trial: Trial, n_estimators: int) -> dict[str, str]:
    row = trial.row_for(n_estimators)
    errors = {name: trial.errors[name][row] for name in ("test", "train")}
    if data.best_error is not None:
        errors["fresh"] = trial.errors["fresh"][row]
        if not trial.surface:  # the stage has it, as a level under the fresh rows' curve
            errors["best"] = data.best_error
    return written_scores(errors, data.n_classes)


def has_large_gap(data: Dataset, trial: Trial, n_estimators: int) -> bool:
    """Five points of accuracy, or twice the training RMSE, on the most rows that can judge."""
    row = trial.row_for(n_estimators)
    seen, unseen = (
        trial.errors[name][row] for name in ("train", "fresh" if data.fresh else "test")
    )
    return bool(unseen > (seen + 0.05 if data.n_classes else 2 * seen))


def decimal_places(figures: dict[str, str]) -> dict[str, int]:
    """For each split that has a figure, the places to which it is printed."""
    places = {name.partition("_")[0]: len(text.partition(".")[2]) for name, text in figures.items()}
    return {split: count for split, count in places.items() if split != "best"}
