import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.regression_tree import best_cut, cut_error, grow, squared_error


@st.composite
def tables(draw):
    """Small whole numbers, so that repeated rows, constant columns and tied cuts are common."""
    rows, columns = draw(st.integers(1, 12)), draw(st.integers(1, 3))
    X = draw(arrays(int, (rows, columns), elements=st.integers(-3, 3)))
    y = draw(arrays(int, rows, elements=st.integers(-9, 9)))
    return X.astype(float), y.astype(float)


@settings(deadline=None)
@given(tables())
def test_the_best_cut_leaves_the_error_that_scikit_learns_leaves(table):
    X, y = table
    theirs = np.sum((y - DecisionTreeRegressor(max_depth=1).fit(X, y).predict(X)) ** 2)
    cut = best_cut(X, y)
    ours = cut_error(X[:, cut[0]], y, cut[1]) if cut else squared_error(y)
    assert ours == pytest.approx(theirs, abs=1e-9)


@settings(deadline=None)
@given(tables())
def test_a_full_tree_predicts_its_rows_as_scikit_learns_does(table):
    X, y = table
    theirs = DecisionTreeRegressor().fit(X, y).predict(X)
    assert grow(X, y, depth=len(y)).predict(X) == pytest.approx(theirs)


@settings(deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(2, 30), st.integers(1, 3), st.integers(1, 4))
def test_without_tied_errors_it_is_scikit_learns_tree(seed, rows, columns, depth):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 20, (rows, columns)).astype(float), rng.normal(size=rows)
    # Two columns may part the rows alike and new rows differently. One column cannot.
    asked = np.arange(-1, 21, 0.25)[:, None] if columns == 1 else X
    theirs = DecisionTreeRegressor(max_depth=depth).fit(X, y).predict(asked)
    assert grow(X, y, depth).predict(asked) == pytest.approx(theirs)
