import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import VotingClassifier

from ensemble_core.algorithms.voting import answer_of, hard_vote
from ensemble_core.data.datasets import customers
from ensemble_core.libraries.scikit_learn import gbdt_model, voting_model
from pages.lessons.voting import experiment as voting
from pages.lessons.voting.experiment import DEFAULTS, MEMBERS, TRIO, Ledger, Vote
from pages.lessons.voting.sums import written_ballots, written_mean, written_support

DATA = customers()


def opinions_on(data, num_leaves=32):
    return voting.gathered(
        voting.ask_linear(data, 1.0),
        voting.ask_svm(data),
        voting.ask_tree(data, num_leaves, 42),
        voting.ask_neighbour(data),
        voting.ask_boosted(data, DEFAULTS.n_estimators, DEFAULTS.learning_rate, num_leaves, 42),
    )


OPINIONS = opinions_on(DATA)


@pytest.mark.parametrize(
    ("members", "weights"),
    [(TRIO.members, (1, 2, 1)), (MEMBERS, (5, 0, 2, 3, 4)), (("tree", "neighbour"), (1, 1))],
)
def test_every_rule_equals_the_librarys_ties_included(members, weights):
    models = dict(
        DEFAULTS.build(voting_model, 2, vote="hard").estimators, neighbour=voting.neighbour_model()
    )
    models["boosted"] = DEFAULTS.build(gbdt_model, 2)
    library = VotingClassifier([(name, models[name]) for name in members]).fit(*DATA.train)
    hard, soft, weighted = Vote(members, weights).supports(OPINIONS["fresh"])
    assert np.array_equal(answer_of(hard), library.predict(DATA.fresh.X))
    for ours, library_weights in ((soft, None), (weighted, weights)):
        library.set_params(voting="soft", weights=library_weights)
        assert ours == pytest.approx(library.predict_proba(DATA.fresh.X)[:, 1], abs=1e-12)
        assert np.array_equal(answer_of(ours), library.predict(DATA.fresh.X))


def test_the_trio_loses_to_its_svm():
    ledger = voting.ledger_of(DATA, OPINIONS, TRIO)
    assert TRIO.members[ledger.best] == "svm"
    assert ledger.verdict == "loses" and ledger.vote.mean() > ledger.accuracies.min()


def test_three_equals_that_differ_beat_each_member():
    vote = Vote(("linear", "tree", "neighbour"), (1, 1, 1))
    assert voting.ledger_of(DATA, opinions_on(DATA, None), vote).verdict == "wins"


def test_a_vote_can_be_worse_than_every_member():
    right = np.array([[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]], dtype=bool)
    ledger = Ledger(right, answer_of(hard_vote(right)))
    assert ledger.vote.mean() < ledger.accuracies.min()


def test_the_next_dispute_goes_round_and_may_not_exist():
    opinions = {"test": np.array([[0.9, 0.9, 0.1, 0.2], [0.1, 0.8, 0.7, 0.3]])}
    pair = Vote(("linear", "svm"), (1, 1))
    assert [voting.next_dispute(opinions, pair, row) for row in range(4)] == [2, 2, 0, 0]
    assert voting.next_dispute(opinions, Vote(("svm",), (1,)), 0) is None


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.tuples(*[st.integers(0, 5)] * len(MEMBERS)), st.sampled_from(voting.RULES))
def test_a_vote_keeps_a_unanimous_answer_and_its_ledger_balances(weights, rule):
    vote, answers = Vote(MEMBERS, weights, rule), answer_of(OPINIONS["fresh"])
    unanimous = (answers == answers[0]).all(axis=0)
    voted = answer_of(vote.support(OPINIONS["fresh"]))
    assert np.array_equal(voted[unanimous], answers[0, unanimous])
    ledger = voting.ledger_of(DATA, OPINIONS, vote)
    gains = np.sum(voted == DATA.fresh.y) - np.sum(answers == DATA.fresh.y, axis=1)
    assert np.array_equal(np.subtract(ledger.rescued, ledger.spoiled), gains)


@pytest.mark.parametrize(
    "members", [TRIO.members, voting.BOOSTED_TRIO.members, MEMBERS, ("svm", "tree", "neighbour")]
)
def test_following_the_hints_ends_in_a_win(members):
    winners, team = voting.winning_votes(DATA, OPINIONS), set(members)
    for _ in MEMBERS:
        move, target = voting.step_towards(winners, tuple(team))
        if move != "rule":
            team ^= {target}
    vote = Vote(tuple(team), (1,) * len(team), target)
    assert voting.ledger_of(DATA, OPINIONS, vote).verdict == "wins"


def test_only_a_tie_is_written_as_one_half():
    supports = (0.371, 0.5, 0.503, 0.4997)
    assert [written_support(p) for p in supports] == ["0.37", "0.50", "0.503", "0.4997"]


def test_a_written_mean_rounds_a_half_up_as_a_learner_does():
    assert written_mean(["0.59", "0.00"]) == "0.30"
    assert written_mean(["0.35", "0.46", "0.83"], (2, 1, 1)) == "0.498"


@pytest.mark.parametrize("vote", [voting.BOOSTED_TRIO, Vote(MEMBERS, (5, 0, 2, 3, 4))])
def test_the_written_ballots_give_the_means_that_decide(vote):
    everyone = OPINIONS["fresh"]
    rows = zip(vote.ballots(everyone).T, vote.supports(everyone).T, strict=True)
    for ballots, (_, soft, weighted) in rows:
        written = written_ballots(ballots.tolist(), vote.weights, soft, weighted)
        for mean, weights in ((soft, None), (weighted, vote.weights)):
            printed = float(written_mean(written, weights))
            assert (printed > 0.5) == (mean > 0.5) and abs(printed - mean) < 0.00501
