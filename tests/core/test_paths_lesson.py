from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Lasso

from ensemble_core.algorithms.stagewise import forward_stagewise
from pages.lessons.paths import experiment as lesson


def solved(rows, step, least=0.0):
    paths = lesson.penalised_paths(rows, least)
    return paths, lesson.stagewise_walk(rows, paths, step)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 9999), st.sampled_from(lesson.STEP_SIZES[1:]), st.floats(0, 0.95))
def test_each_step_moves_one_coefficient_and_lowers_the_error(seed, step, correlation):
    X, y = lesson.four_columns(0.28, seed, correlation)
    path = forward_stagewise(X, y, step)
    moves = np.abs(np.diff(path, axis=0))
    assert np.allclose(moves.max(axis=1), step) and np.allclose(moves.sum(axis=1), step)
    assert (np.diff(((y - path @ X.T) ** 2).sum(axis=1)) < 0).all()
    assert np.abs((y - X @ path[-1]) @ X / len(y)).max() <= step / 2 + 1e-9


@pytest.mark.parametrize("step", lesson.STEP_SIZES)
def test_stagewise_meets_a_lasso_that_never_turns_back(step):
    paths, walk = solved(lesson.four_columns(0.28, 42, 0.0), step)
    assert paths.lasso.detour == pytest.approx(1)
    assert walk.gap < 1.5 * step


@pytest.mark.parametrize("step", [0.01, 0.003, 0.001])
def test_the_gap_stays_on_sales(step):
    assert solved(lesson.sales_columns(0.28, 42), step)[1].gap == pytest.approx(0.19, abs=0.015)


def test_a_correlated_decoy_enters_first_and_parts_the_paths():
    paths, walk = solved(lesson.four_columns(0.28, 42, 0.9), 0.003)
    assert walk.columns[0] == 3 and paths.lasso.detour > 1.2 and walk.gap > 0.05


@pytest.mark.parametrize(
    ("noise", "seed", "step"), [(0, 43, 0.5), (0.28, 42, 0.03), (0.5, 44, 0.01)]
)
def test_on_near_copies_the_drawn_lasso_lines_fall_back_and_stagewise_climbs(noise, seed, step):
    paths, walk = solved(lesson.wide_columns(noise, seed), step, lesson.LEAST_PENALTY["wide"])
    drawn = lesson.Path(paths.lasso.alphas[:, lesson.leading_columns(paths, 8)])
    assert drawn.detour > 1.1 and paths.lasso.detour > 1.5 and walk.detour < 1.05


def test_the_finest_step_ends_on_rows_without_noise():
    tables = {
        "four": lesson.four_columns(0, 42, 0.0),
        "sales": lesson.sales_columns(0, 42),
        "wide": lesson.wide_columns(0, 42),
        "trees": lesson.tree_columns(lesson.noisy_wave(0, 42), 2),
    }
    for name, rows in tables.items():
        paths, walk = solved(rows, lesson.STEP_SIZES[0], lesson.LEAST_PENALTY[name])
        assert np.isfinite([walk.gap, walk.detour, paths.lasso.detour]).all()
        assert len(walk.moves) < lesson.STEP_LIMITS[-1]


@pytest.mark.parametrize("penalty", [0.005, 0.1, 0.5, 1.0])
def test_the_cursor_reads_the_librarys_lasso_and_a_ridge_of_the_same_size(penalty):
    rows = lesson.sales_columns(0.28, 42)
    now = lesson.models_at(*solved(rows, 0.1), penalty)
    library = Lasso(penalty, tol=1e-12, max_iter=100_000).fit(*rows).coef_
    assert now["lasso"] == pytest.approx(library, abs=1e-6)
    assert np.abs(now["ridge"]).sum() == pytest.approx(np.abs(library).sum(), abs=1e-3)


def test_stagewise_picks_the_stumps_that_boosting_grows_and_overfits_in_the_end():
    wave = lesson.noisy_wave(0.28, 42)
    stumps = lesson.tree_columns(wave, 2)
    _, walk = solved(stumps, 0.003, lesson.LEAST_PENALTY["trees"])
    assert lesson.same_stumps(wave, walk) == (20, 20)
    errors = lesson.fresh_rmse(wave, stumps, walk.thinned(50).alphas)
    assert min(errors[0], errors[-1]) > 1.1 * errors.min()


@pytest.mark.parametrize("leaves", lesson.TREE_SIZES)
def test_the_dictionarys_trees_have_the_size_asked_for_and_the_lasso_on_them_is_optimal(leaves):
    least = lesson.LEAST_PENALTY["trees"]
    for noise, seed in product((0, 0.28, 0.5), range(40, 48)):
        X, y = trees = lesson.tree_columns(lesson.noisy_wave(noise, seed), leaves)
        assert max(len(np.unique(column)) for column in X.T) == leaves
        alphas = lesson.penalised_paths(trees, least).lasso.alphas[-1]
        assert np.abs((y - X @ alphas) @ X / len(y)).max() == pytest.approx(least, abs=1e-5)
