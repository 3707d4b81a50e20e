"""Hard, soft and weighted votes. Members are fitted once; a vote is only arithmetic."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ensemble_core.algorithms.voting import answer_of, hard_vote, soft_vote
from ensemble_core.arrays import Bools, Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.scores import written_scores
from ensemble_core.ensembles.surfaces import SAMPLED_CELLS, GridSurface, window_of
from ensemble_core.libraries.scikit_learn import (
    gbdt_model,
    linear_model,
    svm_model,
    tree_model,
    voting_model,
)
from ensemble_core.settings import Settings

DEFAULTS = Settings(n_estimators=30, num_leaves=32, reg_lambda=1.0)
MEMBERS = ("linear", "svm", "tree", "neighbour", "boosted")
RULES = ("hard", "soft", "weighted")
SMALLEST_TEAM = 3  # of two, a hard vote can win only by the way that ties are broken

# P(class 1) at the "test" rows, the "fresh" rows and the stage's "grid". One member gives a
# vector for each; all the members together give a matrix, with a row for each of MEMBERS.
Opinions = dict[str, Floats]


@dataclass(frozen=True)
class Vote:
    """Who takes part, with what weights, and which of RULES counts their opinions."""

    members: tuple[str, ...]
    weights: tuple[int, ...]
    rule: str = "hard"

    @property
    def counted_weights(self) -> tuple[int, ...]:
        """A mean with no weight at all is undefined, so equal weights stand in."""
        return self.weights if any(self.weights) else (1,) * len(self.weights)

    def ballots(self, everyone: Floats) -> Floats:
        return everyone[[MEMBERS.index(member) for member in self.members]]

    def support(self, everyone: Floats) -> Floats:
        """How strongly the vote favours class 1, from 0 to 1."""
        if self.rule == "hard":
            return hard_vote(self.ballots(everyone))
        weights = self.counted_weights if self.rule == "weighted" else None
        return soft_vote(self.ballots(everyone), weights)

    def supports(self, everyone: Floats) -> Floats:
        """A row for each of RULES."""
        return np.array([replace(self, rule=rule).support(everyone) for rule in RULES])


TRIO = Vote(("linear", "svm", "tree"), (1, 2, 1))
BOOSTED_TRIO = replace(TRIO, members=("linear", "svm", "boosted"))


def opinions_of(model: Any, data: Dataset) -> Opinions:
    assert data.fresh is not None
    model.fit(*data.train)
    grid = window_of(data).points(SAMPLED_CELLS)
    places = {"test": data.test.X, "fresh": data.fresh.X, "grid": grid}
    return {name: model.predict_proba(X)[:, 1] for name, X in places.items()}


def ask_linear(data: Dataset, reg_lambda: float) -> Opinions:
    return opinions_of(Settings(reg_lambda=reg_lambda).build(linear_model, 2), data)


def ask_svm(data: Dataset) -> Opinions:
    return opinions_of(svm_model(2, calibrated=True), data)


def ask_tree(data: Dataset, num_leaves: int | None, seed: int) -> Opinions:
    return opinions_of(Settings(num_leaves=num_leaves, seed=seed).build(tree_model, 2), data)


def neighbour_model() -> Any:
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=1))


def ask_neighbour(data: Dataset) -> Opinions:
    return opinions_of(neighbour_model(), data)


def ask_boosted(
    data: Dataset, n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> Opinions:
    settings = Settings(
        n_estimators=n_estimators, learning_rate=learning_rate, num_leaves=num_leaves, seed=seed
    )
    return opinions_of(settings.build(gbdt_model, 2), data)


def gathered(*members: Opinions) -> Opinions:
    return {place: np.array([member[place] for member in members]) for place in members[0]}


def vote_surface(opinions: Opinions, vote: Vote) -> GridSurface:
    return GridSurface(2 * vote.support(opinions["grid"]) - 1)


def next_dispute(opinions: Opinions, vote: Vote, after: int) -> int | None:
    """The next test row on which the members disagree, going round to the start."""
    share = hard_vote(vote.ballots(opinions["test"]))
    rows = np.flatnonzero((share > 0) & (share < 1))
    return int(rows[np.searchsorted(rows, after, "right") % len(rows)]) if len(rows) else None


class Ledger(NamedTuple):
    """The rows of one split that each member, and the vote, got right."""

    members: Bools
    vote: Bools

    @property
    def accuracies(self) -> Floats:
        return self.members.mean(axis=1)

    @property
    def best(self) -> int:
        return int(self.accuracies.argmax())

    @property
    def rescued(self) -> list[int]:
        return [int(count) for count in (~self.members & self.vote).sum(axis=1)]

    @property
    def spoiled(self) -> list[int]:
        return [int(count) for count in (self.members & ~self.vote).sum(axis=1)]

    @property
    def lead(self) -> int:
        """How many more rows the vote got right than its best member."""
        return self.rescued[self.best] - self.spoiled[self.best]

    @property
    def chance(self) -> int:
        """The largest lead that chance explains: two standard errors, by McNemar's test."""
        return int(2 * np.sqrt(self.rescued[self.best] + self.spoiled[self.best]))

    @property
    def verdict(self) -> str:
        """Against the best member."""
        if not self.chance:
            return "same"
        if abs(self.lead) <= self.chance:
            return "close"
        return "wins" if self.lead > 0 else "loses"


def ledger_of(data: Dataset, opinions: Opinions, vote: Vote, split: str = "fresh") -> Ledger:
    y = data.splits[split].y
    everyone = opinions[split]
    return Ledger(answer_of(vote.ballots(everyone)) == y, answer_of(vote.support(everyone)) == y)


def winning_votes(data: Dataset, opinions: Opinions) -> list[Vote]:
    """Every team's hard and soft votes that clearly beat the team's best member."""
    votes = (
        Vote(team, (1,) * size, rule)
        for size in range(SMALLEST_TEAM, len(MEMBERS) + 1)
        for team in combinations(MEMBERS, size)
        for rule in ("hard", "soft")
    )
    return [vote for vote in votes if ledger_of(data, opinions, vote).verdict == "wins"]


def step_towards(winners: list[Vote], members: tuple[str, ...]) -> tuple[str, str]:
    """The next move to the nearest winner: a member to "add" or "drop", or the "rule" to use."""
    if "boosted" not in members:  # its sliders are asleep, and may wake on other values
        winners = [winner for winner in winners if "boosted" not in winner.members] or winners
    goal = min(winners, key=lambda winner: len(set(winner.members) ^ set(members)))
    moves = [("add", member) for member in goal.members if member not in members]
    moves += [("drop", member) for member in members if member not in goal.members]
    return moves[0] if moves else ("rule", goal.rule)


def accuracies_on(data: Dataset, opinions: Opinions, vote: Vote, split: str) -> Floats:
    """Of each member, and then of each of RULES."""
    supports = np.vstack([vote.ballots(opinions[split]), vote.supports(opinions[split])])
    return np.mean(answer_of(supports) == data.splits[split].y, axis=1)


def library_supports(data: Dataset, settings: Settings, trio: Vote) -> Floats:
    """VotingClassifier on the test rows for a trio: its hard answers, then two probabilities."""
    model = settings.build(voting_model, 2, vote="hard")
    X = data.test.X
    if "boosted" in trio.members:
        model.set_params(tree=settings.build(gbdt_model, 2))
    hard = model.fit(*data.train).predict(X)
    soft = model.set_params(voting="soft").predict_proba(X)[:, 1]
    weighted = model.set_params(weights=trio.weights).predict_proba(X)[:, 1]
    return np.array([hard, soft, weighted])


def vote_figures(data: Dataset, opinions: Opinions, vote: Vote) -> dict[str, str]:
    assert data.best_error is not None
    test, fresh = (ledger_of(data, opinions, vote, split) for split in ("test", "fresh"))
    errors = {
        "test": 1 - test.vote.mean(),
        "fresh": 1 - fresh.vote.mean(),
        "member": 1 - fresh.accuracies.max(),
        "best": data.best_error,
    }
    return written_scores(errors, 2)
