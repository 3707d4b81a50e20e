import pytest

from tests.app.visiting import click, computed_during, control, figures, visit, words


def test_the_reference_values_are_on_the_page():
    app = visit("bagging")
    assert figures(app)["Out-of-bag accuracy"] == "0.931"
    assert figures(app)["Test accuracy"] == "0.933"
    assert "The formula gives 44.9%" in words(app)
    assert figures(visit("bagging", sampling="pasting"))["Test accuracy"] == "0.920"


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
    assert "Row 4 is in every sample" in shown
    assert "of the rows are out-of-bag for at least one tree" in shown


def test_the_slider_and_the_sentence_name_the_same_tree():
    app = click(visit("bagging"), "Too few trees")
    assert f"Tree {control(app, 'tree').value} made" in words(app)
    assert "Look at tree" not in [s.label for s in visit("bagging", n_estimators=1).select_slider]


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ({"noise": 0, "bag": 0.05}, "Raise the noise"),
        ({"noise": 0.5, "bag": 0.2, "seed": 56, "n_estimators": 30}, "to steady the vote"),
    ],
)
def test_the_hint_asks_for_a_move_that_is_left(link, advice):
    assert advice in words(visit("bagging", **link))


def test_the_win_credits_the_bags_and_not_the_leaves():
    (praise,) = visit("bagging", noise=0.5, bag=0.2).success
    assert "small samples" in praise.value and "leaves" not in praise.value
