import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from ensemble_core.data.datasets import built_in, customers
from ensemble_core.data.drawn import (
    GRID,
    MOST_POINTS,
    checked,
    drawing_from,
    drawn_rows,
    points_of,
    text_of,
)
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.surfaces import SAMPLED_CELLS, surface_of, window_of
from ensemble_core.methods import METHODS
from pages.lessons.home.canvas import LESSONS
from pages.ui.text import Text
from tests.app.downloading import assert_prints_the_pages_figures, downloads
from tests.app.visiting import click, figures, go_to, live_sliders, stages, visit, words

RINGS = drawing_from(built_in("circles", 0.1))
X, Y = points_of(RINGS)
SMALLEST = text_of(Rows(np.vstack([X[c == Y][:10] for c in (0, 1)]), np.repeat([0, 1], 10)))


@given(some.lists(some.integers(0, 2 * GRID**2 - 1), max_size=MOST_POINTS))
def test_a_drawing_survives_its_link(codes):
    text = "".join(np.base_repr(code, 36).zfill(3) for code in codes)
    assert text_of(points_of(checked(text))) == text.lower()


def test_a_stroke_leaves_the_other_points_on_their_side_of_the_split():
    before, after = (drawn_rows(text, 0.0, 1).test.X for text in (RINGS[:300], RINGS))
    assert np.array_equal(before, after[: len(before)]) and 0.2 < len(after) / len(Y) < 0.4


@pytest.mark.parametrize(
    ("points", "sentence"),
    [
        ("", "Paint on the picture"),
        (SMALLEST[:30], "only one class"),
        (SMALLEST[3:], "too few points"),
        (RINGS[:-1], "damaged or too large"),
        ("zzz", "damaged or too large"),
        ("![a](b)", "damaged or too large"),
        (RINGS * 3, "damaged or too large"),
    ],
)
def test_a_drawing_that_cannot_be_fitted_gets_a_sentence_and_can_be_drawn_on(points, sentence):
    app = visit("home", data="drawn", points=points)
    assert sentence in words(app) and stages(app) and not app.metric
    assert click(app, "Start from circles").metric and "damaged" not in words(app)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_fits_the_smallest_drawing_at_any_noise(method):
    for noise in (0, 0.5):
        app = visit("home", data="drawn", points=SMALLEST, method=method, noise=noise)
        assert stages(app) and (app.metric or (noise and "could not be fitted" in words(app)))


@pytest.mark.parametrize("lesson", ["home", *LESSONS])
def test_a_page_and_its_script_take_the_drawing(lesson):
    link = {"n_estimators": 11, "noise": 0.1, **LESSONS.get(lesson, {})}
    app, files = downloads(lambda: visit(lesson, at="all", data="drawn", points=RINGS, **link))
    assert stages(app) and figures(app) != figures(visit(lesson, at="all", **link))
    assert_prints_the_pages_figures(app, lesson, files[".py"]())
    assert stages(visit(lesson, at="all", data="drawn", points=SMALLEST, **link))


def test_a_drawing_follows_the_visit_and_outlives_reset():
    app = visit("home", data="drawn", points=RINGS)
    assert click(app, "Reset").query_params["points"] == RINGS
    assert "come from your drawing" in words(go_to(app, "adaboost", data="drawn"))
    assert "usual customers" in words(visit("adaboost", data="drawn"))


def test_the_playground_opens_with_five_live_sliders_and_no_excuse():
    app = visit("home")
    assert len(live_sliders(app)) == 5 and Text("en")("above_the_best") not in words(app)


@pytest.mark.parametrize(
    ("method", "options"), [("voting", {"vote": "soft"}), ("stacking", {}), ("rules", {})]
)
def test_a_teams_members_add_up_to_its_own_answer(method, options):
    data = customers()
    model = METHODS[method].fit(data, METHODS[method].for_classes, **options)
    surface = surface_of(model, data)
    total = surface.start + sum(values for _, values in surface.members)
    chances = model.probabilities(window_of(data).points(SAMPLED_CELLS))[:, 1]
    squashed = np.tanh(total / 2) if method == "stacking" else total.clip(-1, 1)
    assert squashed == pytest.approx(2 * chances - 1, abs=1e-5)
