import numpy as np
import pytest

from ensemble_core.data.datasets import SOURCES, built_in, customers


def holds_row(data, expected):
    rows = np.vstack([np.column_stack(data.train), np.column_stack(data.test)])
    return np.isclose(rows, expected, atol=1e-4).all(axis=1).any()


def test_customers_follow_the_recipe():
    data = customers()
    assert holds_row(data, [0.831003, -0.273867, 1])
    assert (len(data.train.y), len(data.test.y), data.train.y.mean()) == (350, 150, 0.5)
    assert 1 - data.best_error == pytest.approx(0.927, abs=0.008)  # two standard errors


def test_sales_follow_the_recipe():
    data = built_in("sales")
    assert holds_row(data, [97.3956, 94.1673, 0.9147, 776.2549, 922.7132])
    assert data.best_error == pytest.approx(30, abs=0.6)


@pytest.mark.parametrize("name", ["customers", "circles", "xor", "sales", "friedman"])
def test_without_noise_the_best_model_is_perfect(name):
    assert built_in(name, 0.0, 42).best_error == 0


@pytest.mark.parametrize("table_name", ["breast_cancer", "wine"])
def test_noise_relabels_its_share_of_training_rows_and_no_test_row(table_name):
    clean, noisy = built_in(table_name, 0.0), built_in(table_name, 0.2)
    assert np.mean(clean.train.y != noisy.train.y) == pytest.approx(0.2, abs=0.005)
    assert np.array_equal(clean.test.y, noisy.test.y)


def test_noise_on_a_real_number_is_in_standard_deviations():
    clean, noisy = built_in("diabetes", 0.0), built_in("diabetes", 0.5)
    added = noisy.train.y - clean.train.y
    assert added.std() / clean.train.y.std() == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("name", SOURCES)
def test_the_catalogue_knows_each_task(name):
    assert built_in(name, 0.1, 1).n_classes == SOURCES[name].n_classes
