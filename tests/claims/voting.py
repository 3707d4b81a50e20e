import re

import numpy as np

from ensemble_core.data.datasets import customers
from pages.lessons.voting import experiment
from pages.lessons.voting.story import FIRST, THREE
from pages.lessons.voting.story_experiment import (
    NEWCOMERS,
    calibration_on,
    contest,
    neighbour_regions,
    small_ballots,
)
from tests.app.visiting import figures, visit, words

SEEDS = range(8)  # so that the story's sample is no lucky one


def percentages(said):
    return [float(each) for each in re.findall(r"([\d.]+)%", said)]


def ledger_on(seed, num_leaves, ask_third):
    data = customers(seed=seed)
    linear, tree = experiment.ask_linear(data, 1.0), experiment.ask_tree(data, num_leaves, seed)
    return contest(data, linear, tree, ask_third(data)).ledger


def three_models(said):
    assert "disagree" in said["m",] and "the same answer" in said["q",]


def hard(said):
    assert list(small_ballots(THREE, NEWCOMERS["p"]) > 0.5) == [True, False, True]
    assert "2 for ▲ and 1 for ●" in said["p",] and "1 for ▲ and 2 for ●" in said["m",]


def how_sure(said):
    walk = [small_ballots(THREE, (visits, FIRST[1])) for (visits,) in said]
    linear, svm, tree = np.abs(np.diff(walk, axis=0)).T
    assert max(*linear, *svm) < 0.15 and np.count_nonzero(tree) == 1 and tree.max() > 0.5


def soft(said):
    assert "answers ▲ Responded, but the hard vote answers ●" in said["m",]
    assert "and so does the hard vote" in said["p",]


def calibration(said):
    run = calibration_on(customers())
    assert np.all(np.diff(run.probabilities) >= 0)
    promised = np.interp(run.group_scores, run.scores, run.probabilities)
    assert np.abs(promised - run.group_shares).max() < 0.1


def formula(said):
    assert r"\approx 0.498" in said[2,]
    for (weight,), each in said.items():
        assert ("the vote answers ●" in each) == (weight > 1)
        ours, theirs = map(float, re.findall(r"0\.\d{4}", each))
        assert ours == theirs and (ours < 0.5) == (weight > 1)


def outvoted_in_the_story(said):
    assert all("best member (SVM)" in each and "beats even" not in each for each in said.values())
    assert "loses to its best member (SVM)" in said[4,]
    for seed in SEEDS:
        book = ledger_on(seed, 4, experiment.ask_svm)
        assert book.verdict == "loses" and book.vote.mean() > book.accuracies.min()


def ledger(said):
    counts = {
        leaves: tuple(map(int, re.search(r"\$(\d+) - (\d+) =", each).groups()))
        for (leaves,), each in said.items()
    }
    fresh = len(customers().splits["fresh"].y)
    for (leaves,), each in said.items():
        spoiled, rescued = counts[leaves]
        svm, vote = percentages(each)
        assert rescued < spoiled and vote < svm
        assert abs(svm - vote - 100 * (spoiled - rescued) / fresh) < 0.1
    assert counts[None][0] < counts[4][0] / 2


def equals(said):
    vote, best, svm = percentages(said[0.28,])
    assert best < vote < svm and "beats even its best member" in said[0.28,]
    assert "loses to" in said[0.1,] and "loses to" in said[0.5,]
    leads = [ledger_on(seed, None, experiment.ask_neighbour).lead for seed in SEEDS]
    assert np.mean(np.array(leads) > 0) >= 0.75, leads


def loud_in_the_story(said):
    assert "disagree, and" in said["m",] and "agree about" in said["q",]
    for spot in NEWCOMERS.values():
        ballots = small_ballots(("svm", "neighbour"), spot)
        assert (ballots.mean() > 0.5) == ballots[1]


def preparation(said):
    (days, scaled), (weeks, _), (months, _) = runs = [neighbour_regions(unit) for (unit,) in said]
    assert all(np.mean(own == scaled) > 0.999 for _, own in runs)
    assert np.mean(weeks == scaled) > 0.95 > max(np.mean(days == scaled), np.mean(months == scaled))


def outvoted(app):
    shown = words(app)
    assert "best member (SVM)" in shown and "That member does better alone" in shown
    # At the picked point the SVM, in the middle, is right and alone.
    assert r"\operatorname{mode}(1, 0, 1) = 1" in shown and "Hard vote: **wrong**" in shown


def loud(app):
    shown = words(app)
    assert "best member (SVM)" in shown and "Soft vote: **wrong**" in shown
    alone = figures(visit("voting", members="neighbour"))
    assert figures(app)["Vote, fresh rows"] == alone["Vote, fresh rows"]


def tied(app):
    assert "The truth is “Responded”. Hard vote: **a tie**" in words(app)


STEPS = {
    "three_models": three_models,
    "hard": hard,
    "how_sure": how_sure,
    "soft": soft,
    "calibration": calibration,
    "formula": formula,
    "outvoted": outvoted_in_the_story,
    "ledger": ledger,
    "equals": equals,
    "loud": loud_in_the_story,
    "preparation": preparation,
}
BREAKS = {"outvoted": outvoted, "loud": loud, "tied": tied}
WIN = [{"members": ["linear", "tree", "neighbour"]}]
MISSES = {"team": {"members": "tree_neighbour", "num_leaves": 8}, "lead": {}}
STATES = [
    {"members": "linear_svm_tree_neighbour_boosted", "vote": "weighted", "w_svm": 5},
    {"members": "tree_neighbour", "point": 69, "w_tree": 0, "w_neighbour": 0},
    {"members": "svm"},
]
SCRIPTS = [
    {"seed": 3},
    {"seed": 3, "members": "tree_neighbour", "vote": "weighted", "w_tree": 3},
    {"seed": 3, "members": "linear", "vote": "weighted"},
]
EDITS = {"WEIGHTS": [[1, 3]], "REG_LAMBDA": [1000.0]}
