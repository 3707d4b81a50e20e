"""What the lab fits through the cache, and how good a place boosting has stopped at."""

from typing import NamedTuple

from ensemble_core.data.recipes import Rows
from ensemble_core.settings import Settings
from pages.course.story import Story
from pages.lessons.paths.experiment import (
    LEAST_PENALTY,
    STEP_LIMITS,
    Penalised,
    Walk,
    Wave,
    errors_by_penalty,
    fresh_rmse,
    lowest_error,
    penalised_paths,
    stagewise_walk,
)

OPENING_PENALTY = 0.3
TARGET_EXCESS = 0.03


class Fitted(NamedTuple):
    rows: Rows
    paths: Penalised
    walk: Walk  # as far as n_estimators allows
    whole_walk: Walk

    @property
    def is_cut_short(self) -> bool:
        return len(self.walk.moves) < len(self.whole_walk.moves)


def fit(lesson: Story, rows: Rows, experiment: str, settings: Settings) -> Fitted:
    paths = lesson.run(penalised_paths, rows, LEAST_PENALTY[experiment])
    walk, whole_walk = (
        lesson.run(stagewise_walk, rows, paths, settings.learning_rate, limit)
        for limit in (settings.n_estimators, STEP_LIMITS[-1])
    )
    return Fitted(rows, paths, walk, whole_walk)


class Stopping(NamedTuple):
    """Where boosting stops, and its fresh error there and at other places."""

    rounds: int
    error: float
    by_penalty: dict[float, float]
    lowest: float  # on the whole path, or stopping after one step would reach it

    def is_well_chosen(self, error: float) -> bool:
        """It must beat the stops that take no choosing: the opening one, and the last."""
        unchosen = self.by_penalty[OPENING_PENALTY], self.by_penalty[LEAST_PENALTY["trees"]]
        return error < min(unchosen) and error <= (1 + TARGET_EXCESS) * self.lowest


def stopping(lesson: Story, wave: Wave, trees: Fitted, penalty: float) -> Stopping:
    rows, paths, walk, whole_walk = trees
    rounds = walk.steps_to(paths.size_at(penalty))
    error = float(fresh_rmse(wave, rows, walk.after(rounds)))
    by_penalty = lesson.run(errors_by_penalty, wave, rows, paths, whole_walk)
    lowest = min(lesson.run(lowest_error, wave, rows, whole_walk), error, *by_penalty.values())
    return Stopping(rounds, error, by_penalty, lowest)
