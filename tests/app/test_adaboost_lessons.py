import re

import numpy as np
import pytest

from ensemble_core.settings import STEPS
from pages.lessons.adaboost_by_hand.experiment import Game, best_move, ten_labels
from pages.lessons.adaboost_by_hand.experiment import play as play_moves
from pages.lessons.adaboost_by_hand.lab import TARGET_MARGIN, TARGET_ROUNDS
from pages.lessons.adaboost_by_hand.moves import parse_moves, write_moves
from pages.ui.sliders import SEEDS
from pages.ui.text import LANGUAGES
from tests.app.calculator import worked
from tests.app.visiting import click, figures, play, sent_to, visit, words


def test_show_me_plays_the_worked_example_and_goes_on():
    app = visit("adaboost_by_hand")
    for error, alpha in [("0.3000", "0.4236"), ("0.2143", "0.6496"), ("0.1818", "0.7520")]:
        shown = figures(click(app, "Show me"))
        assert (shown["Weighted error e"], shown["Classifier weight α"]) == (error, alpha)
        assert shown["Next weight of the × points"] == "50.0%"
        click(app, "③ Play this round")
    assert "misses 0 of the 10" in words(app)
    click(click(app, "Show me"), "③ Play this round")
    assert "| 0.105 |" in words(app)


@pytest.mark.parametrize(("cut", "is_best"), [(2.5, True), (8.5, True), (4.5, False)])
def test_both_stumps_of_the_first_tie_count_as_best(cut, is_best):
    assert ("No stump does better" in words(visit("adaboost_by_hand", cut=cut))) == is_best


def test_a_stump_worse_than_chance_gets_a_negative_alpha():
    app = click(visit("adaboost_by_hand"), "Worse than a coin")
    assert figures(app)["Classifier weight α"] == "-0.4236"


@pytest.mark.parametrize("changes", [0, 1, 8])  # one class alone, a perfect stump, and a zigzag
def test_the_ten_points_work_however_often_the_label_changes(changes):
    seed = next(s for s in range(SEEDS) if np.count_nonzero(np.diff(ten_labels(0.4, s))) == changes)
    assert visit("adaboost_by_hand", noise=0.4, seed=seed).metric


def test_a_stump_at_a_coins_error_has_an_alpha_of_plain_zero():
    app = visit("adaboost_by_hand", moves="2.5L0.42_8.5L0.65_5.5R0.75", cut=5.5, side="right")
    assert figures(app)["Classifier weight α"] == "0.0000"


def test_a_step_that_stands_for_the_formulas_value_says_so():
    assert "formula's own value, 0.4236" in words(visit("adaboost_by_hand", cut=2.5, alpha=0.42))
    assert "formula's own value" not in words(visit("adaboost_by_hand", cut=2.5, alpha=0.43))


def test_a_round_with_no_vote_is_explained():
    shown = words(click(visit("adaboost_by_hand"), "③ Play this round"))
    assert "casts no vote" in shown and "includes 10 on which it gives no answer" in shown


@pytest.mark.parametrize("moves", ["2.5R2", "_".join(["2.5R2"] * 10)])
def test_the_sliders_end_is_not_called_the_lowest_point(moves):
    shown = words(visit("adaboost_by_hand", moves=moves, cut=2.5, alpha=2))
    assert "Z is lowest beyond the end" in shown and "half each" not in shown


@pytest.mark.parametrize(
    ("moves", "hint"),
    [
        ("2.5L1_8.5L1_4.5R1", "only at a cut"),
        ("2.5L1_8.5L1_5.5L1", "cuts are in the right places"),
        ("2.5L0.42_8.5L0.65_5.5R0.75", "the closest vote is too close"),
    ],
)
def test_the_hint_tells_wrong_cuts_from_wrong_votes(moves, hint):
    assert hint in words(visit("adaboost_by_hand", moves=moves))


def test_a_perfect_trees_small_alpha_is_called_an_exception():
    shown = words(visit("adaboost", noise=0, num_leaves=16))
    assert "That round is the exception" in shown and "the smaller its α" not in shown


def test_the_hints_lead_to_a_heavy_point():
    app = click(visit("adaboost", n_estimators=3), "Flip a point deep in its class")
    for hint, move in [
        ("Lower it to 0.1", {"noise": 0.1}),
        ("Raise the rate", {"learning_rate": 1.0}),
        ("Add rounds", {"n_estimators": 80}),
    ]:
        assert hint in words(app)
        play(app, move)
    assert app.success


@pytest.mark.parametrize(("slug", "count"), [("adaboost", 3), ("adaboost_by_hand", 3)])
def test_the_calculator_can_read_every_worked_formula(slug, count):
    sums = [equation.split(", but")[0] for equation, _ in worked(words(visit(slug, view="sums")))]
    from_the_run = [each for each in sums if re.search(r"\.\d{4}", each)]  # not a refresher's
    assert len(from_the_run) == count


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"moves": "4.5L1", "n_estimators": 1},
        {"voters": "mine"},
        {"voters": "mine", "moves": "2.5L0.42_8.5L0.65_5.5R0.75"},
    ],
)
def test_the_textbooks_vote_is_shown_whether_or_not_it_was_played(link):
    shown = words(visit("adaboost_by_hand", **link))
    rows = ["0–2 | +1 | +0.321", "3–5 | −1 | −0.526", "6–8 | +1 | +0.978", "9 | −1 | −0.321"]
    assert all(f"| {row} |" in shown for row in rows)


@pytest.mark.parametrize(
    ("link", "score", "outcome"),
    [
        ({"point": 7}, "0.978", "matches the label"),
        ({"point": 7, "voters": "mine", "moves": "2.5L1"}, "-1.000", "misses this point"),
        ({"point": 7, "voters": "mine", "moves": "2.5L1_8.5L1"}, "0.000", "The score is 0"),
    ],
)
def test_the_vote_is_worked_for_the_picked_point(link, score, outcome):
    shown = words(visit("adaboost_by_hand", **link))
    assert "f(7) &" in shown and f"&\\approx {score}\n" in shown and outcome in shown


def test_the_library_weights_are_the_reference():
    shown = words(visit("adaboost", view="library"))
    assert all(f"| {weight} | {weight} |" in shown for weight in ("0.8186", "0.4771", "0.4815"))


def test_a_shrunk_alpha_is_not_called_the_formulas_own_value():
    shown = words(visit("adaboost_by_hand", learning_rate=0.01, view="sums"))
    assert "formula's own value" not in shown and "nearest step, 0, stands for" in shown
    assert shown.count(r"0.01 \times 0.2027 \approx 0.0020") == 2  # under the figures, and below


@pytest.mark.parametrize("rate", STEPS["learning_rate"])
def test_show_me_does_not_win_the_challenge_at_any_rate(rate):
    game = Game(ten_labels(0, 0), [])
    for _ in range(TARGET_ROUNDS):
        moves = parse_moves(write_moves([*game.moves, best_move(game, rate)]))
        game = play_moves(game.y, moves, rate)
    assert game.turns[-1].least_margin < TARGET_MARGIN


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_probe_names_the_tree_as_the_lesson_does(language):
    (stage,) = sent_to(visit("adaboost", language), "stage")
    assert "Gₜ" in stage["words"]["sum"] and "Tₖ" not in str(stage["words"])


def test_a_link_from_before_num_leaves_was_live_plays_stumps():
    old = {"noise": 0, "n_estimators": 3, "learning_rate": 1, "seed": 42, "cut": 3.5, "alpha": 0}
    assert "| 3 | x > 5.5 | 0.1818 | 0.7520 | 0 |" in words(visit("adaboost_by_hand", **old))


def test_larger_trees_are_the_machines_alone():
    stumps, larger = (visit("adaboost_by_hand", num_leaves=leaves) for leaves in (2, 4))
    assert "| 1 | x < 2.5, 5.5 < x < 8.5 | 0.0000 |" in words(larger)
    assert "made no mistake" in words(larger)
    above, _, _ = words(stumps).partition("AdaBoost plays your game")
    assert above in words(larger)
