import pytest

from tests.app.visiting import click, figures, visit, words


def test_show_me_plays_the_worked_example_and_goes_on():
    app = visit("adaboost_by_hand")
    for error, alpha in [("0.3000", "0.4236"), ("0.2143", "0.6496"), ("0.1818", "0.7520")]:
        shown = figures(click(app, "Show me"))
        assert (shown["Weighted error e"], shown["Say α"]) == (error, alpha)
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
    assert figures(app)["Say α"] == "-0.4236"


def test_the_ten_points_work_with_any_labels():
    for seed in range(25):
        assert visit("adaboost_by_hand", noise=0.4, seed=seed).metric


def test_the_challenges_can_be_met():
    assert visit("adaboost_by_hand", moves="2.5L1_8.5L1_5.5R1").success
    assert not visit("adaboost_by_hand", moves="2.5L0.42_8.5L0.65_5.5R0.75").success
    app = click(visit("adaboost", noise=0.1), "Flip a point deep in its class")
    assert app.success


def test_the_library_weights_are_the_reference():
    shown = words(visit("adaboost"))
    assert all(f"| {weight} | {weight} |" in shown for weight in ("0.8186", "0.4771", "0.4815"))


def test_the_opening_stump_does_not_give_the_guess_away():
    assert "half each" not in words(visit("adaboost_by_hand"))


@pytest.mark.parametrize(
    ("link", "option"),
    [({}, 2), ({"num_leaves": "none"}, 1), ({"learning_rate": 0.01, "n_estimators": 1}, 1)],
)
def test_a_flipped_point_is_called_heavy_only_if_its_weight_grew(link, option):
    app = visit("adaboost", **link)
    guess = next(radio for radio in app.radio if "It grows heavy" in radio.options)
    guess.set_value(option).run()
    assert "You guessed it" in words(app)
