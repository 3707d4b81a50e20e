import numpy as np
import pytest

from ensemble_core.data.datasets import sales, wine
from ensemble_core.ensembles.trials import trial_figures, try_method
from ensemble_core.export import script
from ensemble_core.methods import fit_gbdt, fit_tree
from ensemble_core.recipe import Recipe
from ensemble_core.settings import Settings


def run(recipe, function, *args):
    call, result = recipe.call(function, *args), function(*args)
    recipe.remember(call, result)
    return result


def test_a_script_holds_only_the_code_that_its_calls_reach():
    recipe = Recipe()
    data = run(recipe, sales, 0.28, 42)
    trial = run(recipe, try_method, data, fit_tree, Settings())
    source = script([recipe.call(trial_figures, data, trial, 1)], "Title")
    assert "def fit_tree(" in source
    assert "def fit_gbdt(" not in source
    assert "make_moons" not in source
    assert "ensemble_core" not in source


def test_keys_tell_apart_every_input_however_far_upstream():
    def key(load, noise, fit, seed):
        recipe = Recipe()
        data = run(recipe, load, noise, 42)
        return recipe.call(try_method, data, fit, Settings(seed=seed)).key()

    inputs = [
        (sales, 0.1, fit_tree, 1),
        (wine, 0.1, fit_tree, 1),
        (sales, 0.2, fit_tree, 1),
        (sales, 0.1, fit_gbdt, 1),
        (sales, 0.1, fit_tree, 2),
    ]
    assert len({key(*each) for each in inputs * 2}) == len(inputs)


def test_an_array_of_unknown_origin_is_refused():
    with pytest.raises(TypeError, match="cannot be written"):
        Recipe().call(sales, np.zeros(3)).key()
