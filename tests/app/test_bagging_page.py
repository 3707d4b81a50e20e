import pytest

from tests.app.visiting import computed_during, figures, rerun, visit, words


def test_the_reference_values_are_on_the_page():
    app = visit("bagging")
    assert figures(app)["Out-of-bag accuracy"] == "0.931"
    assert figures(app)["Test accuracy"] == "0.933"
    assert "The formula gives 44.9%" in words(app)
    assert figures(visit("bagging", sampling="pasting"))["Test accuracy"] == "0.920"


@pytest.mark.parametrize(("link", "option"), [({}, 2), ({"sampling": "pasting", "bag": 1}, 1)])
def test_the_guess_is_marked_from_the_run(link, option):
    app = visit("bagging", **link)
    app.radio[0].set_value(option)
    assert "You guessed it" in words(rerun(app))


def test_looking_around_and_fewer_trees_refit_nothing():
    visit("bagging")
    assert not computed_during(lambda: visit("bagging", tree=9, row=7, n_estimators=11))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_pasting_everything_has_no_out_of_bag_score(language):
    app = visit("bagging", language, sampling="pasting", bag=1)
    assert [app.metric[0].value, app.metric[-1].value] == ["–", "0.0%"]
    assert "100%" in app.info[0].value


def test_one_tree_leaves_rows_without_a_jury():
    shown = words(visit("bagging", n_estimators=1, tree=15, row=4))
    assert "Tree 1 made 280 draws" in shown
    assert "Row 4 is in every bag" in shown
    assert "of the rows have a jury" in shown


def test_small_bags_meet_the_challenge_but_removing_the_noise_does_not():
    assert visit("bagging", bag=0.2).success
    assert not visit("bagging", noise=0).success
