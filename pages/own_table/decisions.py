"""What the learner has settled about a table in `tuning` and `explain`, for its final model."""

from dataclasses import dataclass

from ensemble_core.ensembles.fold_scores import Threshold
from ensemble_core.settings import Tuning
from pages.own_table.sources import DataChoice
from pages.runtime.visits import current_visit


@dataclass
class Decisions:
    tuning: Tuning | None = None  # early stopping may take up to its `n_estimators` rounds
    threshold: Threshold | None = None


def decisions(source: DataChoice) -> Decisions:
    """Another target, or other classes, need decisions of their own."""
    goal = source.upload.choices.goal if source.upload else None
    key = source.table_id(0.0), goal and (goal.task, goal.left_out_classes)
    made: Decisions = current_visit().state.setdefault("decisions", {}).setdefault(key, Decisions())
    return made
