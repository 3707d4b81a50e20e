from itertools import combinations

import numpy as np
import pytest

from ensemble_core.data.six import SIX_X, first_stump, six_targets
from ensemble_core.settings import STEPS
from pages.lessons.gbdt_by_hand import experiment as six
from tests.app.visiting import control, figures, play, visit, words
from tests.claims.gbdt_by_hand import PLAY, table

SLUG = "gbdt_by_hand"
Y = six_targets(0, 0)


def test_the_worked_values_are_on_the_page_as_it_opens():
    app = visit(SLUG)
    assert table(app)[:2].tolist() == [[1, 2, 3, 4, 5, 6], [2, 4, 3, 9, 11, 13]]
    for line in (
        "| Start | – | – | 7, 7, 7, 7, 7, 7 |",
        "| 1 | 3.5 | −4, 4 | 5, 5, 5, 9, 9, 9 |",
        "| 2 | 4.5 | −1.5, 3 | 4.25, 4.25, 4.25, 8.25, 10.5, 10.5 |",
        r"\frac{-12}{3 + 1} = -3",
        r"\frac{12}{3 + 1} = 3",
        "makes the same six predictions",
    ):
        assert line in words(app)
    assert figures(app)["Gain"] == "36.00"


def test_each_round_adds_a_column_and_undo_takes_it_away():
    app = play(visit(SLUG), "Show me")
    assert "No threshold does better. Each leaf is at the mean" in words(app)
    play(app, PLAY, "Show me", PLAY)
    assert table(app)[2:-3].tolist() == [
        [7] * 6,
        [5, 5, 5, 9, 9, 9],
        [4.25, 4.25, 4.25, 8.25, 10.5, 10.5],
    ]
    assert control(app, "start").disabled
    assert len(table(play(app, "Undo"))) == 7
    assert not control(play(app, "Start over"), "start").disabled


def test_show_me_plays_as_gbdt_does_where_the_means_miss_the_sliders_steps():
    app = play(visit(SLUG, noise=0.3, learning_rate=0.3), *["Show me", PLAY] * 3)
    theirs = six.library_scores(six_targets(0.3, 42), 3, 0.3, 2)
    assert table(app)[-4] == pytest.approx(theirs, abs=6e-4)
    assert "stands for that mean" in words(app)


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ({}, "Raise the start"),
        ({"start": 9}, "Lower the start"),
        ({"start": 7}, "Another threshold does better. Lower the left leaf"),
        ({"start": 7, "cut": 3.5, "left": -4}, "Raise the right leaf"),
        ({"moves": "2.5L0R0"}, "no prediction moved"),
    ],
)
def test_the_captions_point_the_way(link, advice):
    assert advice in words(visit(SLUG, **link))


def test_copied_moves_do_not_win_the_challenge_at_another_rate():
    app = play(visit(SLUG), "Show me", PLAY, "Show me", PLAY, {"learning_rate": 0.7})
    assert float(figures(app)["Squared error now"]) < 4.5
    assert not app.success and "Your first tree is GBDT's own" in words(app)


def test_a_win_needs_the_table_without_noise():
    link = {"start": 7, "moves": "3.5L-4R3_5.5L0R3", "learning_rate": 1}
    assert visit(SLUG, **link).success
    assert "Set the noise to 0" in words(visit(SLUG, noise=0.05, **link))


def has_tie(tree, x, residuals):
    if tree.split is None:
        return False
    _, cut, left, right = tree.split
    errors = sorted(six.cut_error(x, residuals, each + 0.5) for each in x[:-1])
    below = (has_tie(t, x[s], residuals[s]) for t, s in ((left, x < cut), (right, x > cut)))
    return (len(errors) > 1 and errors[1] - errors[0] < 1e-9) or any(below)


@pytest.mark.parametrize("leaves", [2, 4, 8])
def test_the_error_never_rises_and_only_a_tie_parts_us_from_scikit_learn(leaves):
    same = 0
    for seed, rate in enumerate(STEPS["learning_rate"] * 2):
        y = six_targets(0.3 * (seed % 2), seed)
        run = six.machine_run(y, 11, rate, leaves)
        assert np.diff(run.errors).max() < 1e-12
        is_same = np.allclose(run.scores[-1], six.library_scores(y, 11, rate, leaves), atol=5e-4)
        rounds = zip(run.trees, run.scores, strict=False)
        assert is_same or any(has_tie(tree, SIX_X, y - f) for tree, f in rounds)
        same += is_same
    assert same > len(STEPS["learning_rate"])


def test_with_no_penalty_xgboost_makes_gbdts_move_and_gains_half_the_error_removed():
    stump, residuals = first_stump(Y, 0), Y - Y.mean()
    assert six.Move(stump.cut, *stump.weights) == six.best_move(residuals)
    assert 2 * stump.gain == np.sum(residuals**2) - six.cut_errors(residuals)[stump.cut]


def test_the_challenge_is_beyond_gbdt_and_its_hint_knows_which_cuts_can_win():
    assert min(six.machine_run(Y, 2, rate, 2).errors[-1] for rate in STEPS["learning_rate"]) > 4.5
    for cuts in combinations(six.CUTS, 2):
        groups = np.split(Y, np.array(cuts, dtype=int))
        can_win = sum(len(group) * group.var() for group in groups) <= 4.5
        app = visit(SLUG, moves="_".join(f"{cut}L0R0" for cut in cuts))
        assert ("These thresholds can do it" in words(app)) == can_win
