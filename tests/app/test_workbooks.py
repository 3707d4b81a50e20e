"""Each workbook, run cell by cell: solved, empty, and with each usual slip."""

import contextlib
import io
import linecache
import re
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

from pages.course import outline
from pages.course.workbooks import offer_workbook
from pages.course.workbooks.writing import WORKBOOKS, book_of, code_at, workbook
from pages.ui.text import LANGUAGES, Text, page_passages
from tests.app.downloading import downloads

# For each function: the slip that should be named, then pairs of what to replace and with what.
SLIPS = {
    "tree": {
        "squared_error": [
            ("not_squared", "(y - y.mean()) ** 2", "abs(y - y.mean())"),
            ("mean_error", "np.sum", "np.mean"),
            ("median", "y.mean()", "np.median(y)"),
        ],
        "thresholds": [
            ("on_values", "(values[:-1] + values[1:]) / 2", "values"),
            ("unsorted", "np.unique(x)", "x"),
            ("repeats", "np.unique", "np.sort"),
            ("one_value", "return ", "return values if len(values) == 1 else "),
        ],
        "cut_error": [
            ("one_side", " + squared_error(y[x > threshold])", ""),
            ("error_of_x", "(y[", "(x["),
        ],
        "best_cut": [
            ("largest", "min(", "max("),
            ("first_column", "range(X.shape[1])", "[0]"),
            ("every_column", "range(X.shape[1])", "[X.shape[1] - 1]"),
            ("no_cut", ", default=None", ""),
        ],
        "grow": [
            ("one_level_more", "depth > 0", "depth >= 0"),
            ("one_level_more", "depth - 1", "depth"),
            ("median", "y.mean()", "np.median(y)"),
            ("sides_swapped", "left, right))", "right, left))"),
            ("until_it_stops", "cut is None", "depth == 0"),
        ],
    },
    "bagging": {
        "left_out_chance": [
            ("drawn", "return ", "return 1 - "),
            ("power", "** draws", "** n_rows"),
            ("always_replaced", "if replace", "if True"),
        ],
        "bagging": [
            ("same_bag", "RandomState(seed)", "RandomState(seeds[0])"),
            ("never_replaced", "draws, replace)", "draws, False)"),
            ("once_only", "bincount(bag", "bincount(np.unique(bag)"),
            ("drawing", "draws, replace)", "n_rows)"),
            ("own_bag", "counts[-1]", "bag"),
        ],
        "answers_of": [
            ("probability", "[-1, 1]", "[0, 1]"),
            ("labels", "predict_proba(X) @ [-1, 1]", "predict(X)"),
        ],
        "bagged_vote": [
            ("wrong_axis", "axis=0", "axis=1"),
            ("hard_vote", "answers.mean", "np.sign(answers).mean"),
            ("tie", "> 0", ">= 0"),
        ],
        "out_of_bag_errors": [
            ("in_bag", "counts == 0", "counts >= 0"),
            ("in_bag_vote", "answers * left_out", "answers"),
            ("all_rows", "wrong, judged", "wrong, len(y)"),
            ("accuracy", "!= y", "== y"),
            ("whole_jury", "left_out, axis=0) > 0\n    has", "left_out, axis=0) >= 0\n    has"),
            ("no_jury", "np.nan", "0.0"),
        ],
    },
    "adaboost": {
        "best_alpha": [
            ("no_half", "0.5 * ", ""),
            ("log10", "np.log", "np.log10"),
            ("upside_down", "(1 - error) / error", "error / (1 - error)"),
        ],
        "reweight": [
            ("signs", "-alpha", "alpha"),
            ("not_normalised", "raised / raised.sum()", "raised"),
            ("late_z", "float(raised.sum())", "1.0"),
        ],
        "adaboost": [
            ("counted", "weights[agreement < 0].sum()", "np.mean(agreement < 0)"),
            ("stale", "weights, normaliser =", "_, normaliser ="),
            ("no_rate", "rate * ", ""),
            ("record", "normaliser, weights))", "weights, normaliser))"),
            ("start", "np.full(len(y), 1 / len(y))", "globals()['weights']"),
            ("start", "1 / len(y)", "0.1"),
            ("perfect", " if error > 0 else 0.5", ""),
            ("coin", "error >= 0.5 - 1e-12", "False"),
        ],
        "weighted_vote": [
            ("unweighted", "r.alpha * ", ""),
            ("only_sign", "return sum(", "return np.sign(sum(", "len(X)))", "len(X))))"),
        ],
    },
    "gbdt": {
        "start": [("median", "np.mean", "np.median")],
        "negative_gradient": [("gradient", "y - f", "f - y"), ("doubled", "y - f", "2 * (y - f)")],
        "best_step": [
            ("mean_of_y", "(y - f)", "y"),
            ("summed", "mean", "sum"),
            ("median", "(y - f).mean()", "np.median(y - f)"),
        ],
        "gradient_boosting": [
            ("fitted_y", "fit_tree(targets)", "fit_tree(y)"),
            ("no_rate", "rate * ", ""),
            ("from_zero", "loss.start(y)", "0.0"),
            ("in_place", "before = f\n        f = f + ", "before = f.copy()\n        f += "),
            ("tree_means", "rate * values[leaves]", "rate * tree.predict(X)"),
            ("record", "tree, values, f)", "tree, rate * values, f)"),
            ("any_loss", "loss.start(y)", "y.mean()", "loss.best_step", "best_step"),
        ],
        "boosted_score": [
            ("no_rate", "rate * ", ""),
            ("from_zero", "rounds[0].before[:1]", "0"),
            ("rate_on_start", "rounds[0]", "rate * rounds[0]"),
            ("new_rows", "[:1]", ""),
            ("stored_values", "r.values[r.tree.apply(X)]", "r.tree.predict(X)"),
        ],
    },
    "xgboost_gain": {
        "best_weight": [("no_minus", "return -G", "return G"), ("no_lambda", " + reg_lambda", "")],
        "loss_saved": [
            ("no_half", " / 2", ""),
            ("no_lambda", "H, reg_lambda)", "H, 0)"),
            ("negative", "-G", "G"),
        ],
        "split_saving": [
            ("no_parent", "children - ", "children - 0 * "),
            ("lambda_twice", "H_L + H_R", "H_L + H_R + reg_lambda"),
        ],
        "saving_curve": [
            ("on_values", "((x[:-1] + x[1:]) / 2)", "x[:-1]"),
            ("unsorted", "g[order], h[order]", "g, h"),
            ("repeats", "x[:-1] < x[1:]", "x[:-1] <= x[1:]"),
            ("count_for_h", "h[order]", "np.ones(len(x))"),
        ],
        "grow": [
            ("sides_swapped", "cut, left, right", "cut, right, left"),
            ("too_deep", "depth - 1", "depth"),
            ("every_column", "X.shape[1] if", "1 if"),
            ("until_it_stops", "initial=0", ""),
            ("no_gamma", "saving >= gamma", "True"),
            ("pruned_early", " or left.split or right.split", ""),
        ],
        "boost": [("no_rate", "rate * ", ""), ("stale", "f = f + ", "_ = f + ")],
    },
    "stacking": {
        "k_folds": [
            (
                "swapped",
                "np.setdiff1d(rows, held_out), held_out",
                "held_out, np.delete(rows, held_out)",
            ),
            ("not_removed", "np.setdiff1d(rows, held_out)", "rows"),
            ("remainder", "array_split", "split"),
        ],
        "member_scores": [
            ("saw_the_row", "fit(X[others], y[others])", "refitted"),
            ("fitted_on_fold", "[others]", "[held_out]"),
            ("fold_order", ": out_of_fold}", ": out_of_fold[np.hstack([h for _, h in folds])]}"),
            ("refit", "refitted = fit(X, y)", "refitted = fit(X[folds[-1][0]], y[folds[-1][0]])"),
        ],
        "fit_stack": [
            ("leak", "if leak", "if True"),
            ("transposed", "np.column_stack", "np.array"),
            ("leak_switch", "if leak", "if False"),
            ("every_table", "in members[0]", "in ('train', 'out_of_fold')"),
        ],
    },
    "isle": {
        "row_draws": [
            ("zero_or_one", "replace=False", "replace=True"),
            ("no_eta", "eta * ", ""),
            ("two_rows", "max(2,", "max(1,"),
            ("same_rows", "rng.choice", "np.random.default_rng(seed).choice"),
        ],
        "grow_trees": [
            ("from_zero", "y.mean()", "0.0"),
            ("no_nu", "nu * ", ""),
            ("stale", "nu * ", "0 * "),
            ("all_rows", ", sample_weight=counts", ""),
        ],
        "tree_outputs": [("transposed", "np.column_stack", "np.array")],
        "plain_weights": [
            ("always_mean", "nu or ", ""),
            ("zero_weights", " or 1 / n_trees", ""),
            ("summed", " / n_trees", ""),
        ],
        "weigh_trees": [
            ("not_scaled_back", "weights / s", "weights"),
            ("not_scaled", "y.std() or 1.0", "1.0"),
        ],
    },
}
every_workbook = pytest.mark.parametrize("name", WORKBOOKS)
every_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def cells_of(name, language, is_solved):
    book = nbformat.reads(workbook(name, language, is_solved), as_version=4)
    nbformat.validate(book)
    return book.cells


def words_of(name, language="en"):
    return Text(language, "workbooks/shared", f"workbooks/{name}")


def solutions_of(name):
    return {address.rpartition(".")[2]: code_at(address) for address in book_of(name)["write"]}


class Notebook:
    """A kernel's stand-in, in which every cell but the checks and the comparison has been run."""

    def __init__(self, name, language="en", is_solved=True):
        self.names = {"__name__": "__main__"}
        cells = [c.source for c in cells_of(name, language, is_solved) if c.cell_type == "code"]
        *others, self.last = (cell for cell in cells if not cell.startswith("check("))
        for cell in others:
            self.run(cell)

    def run(self, cell):
        file = f"cell {hash(cell)}"
        linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
        with contextlib.redirect_stdout(io.StringIO()) as output, patch.object(plt, "show"):
            exec(compile(cell, file, "exec"), self.names)
        return output.getvalue().strip()

    def check(self, function):
        return self.run(f"check({function!r})")


def edited(code, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


@every_workbook
@every_language
def test_the_solution_passes_every_check_and_agrees_with_the_library(name, language):
    notebook, text = Notebook(name, language), words_of(name, language)
    assert name in outline.LESSONS and 3 <= len(solutions_of(name)) <= 6
    for function in solutions_of(name):
        assert notebook.check(function).endswith(text("check.passed", name=function))
    *figures, verdict = notebook.run(notebook.last).splitlines()
    lines = len(plt.gca().lines)
    plt.close("all")
    assert figures and lines == 2
    assert verdict.startswith(text("check.agrees", gap="|").partition("|")[0])


@every_workbook
@every_language
def test_the_empty_workbook_says_what_to_do_at_every_check(name, language):
    notebook, text = Notebook(name, language, is_solved=False), words_of(name, language)
    for function in solutions_of(name):
        assert notebook.check(function) == text("check.empty", name=function)
    names = ", ".join(solutions_of(name))
    assert notebook.run(notebook.last) == text("check.unfinished", names=names)


@every_workbook
def test_the_solution_runs_under_the_empty_workbooks_imports_but_is_not_in_it(name):
    notebook, cells = Notebook(name, is_solved=False), cells_of(name, "en", False)
    whole = "\n".join(cell.source for cell in cells)
    assert "ensemble_core" not in whole
    for function, code in solutions_of(name).items():
        notebook.run(code)
        assert "✗" not in notebook.check(function)
        body = re.split(r"-> .*:\n", code, maxsplit=1)[1].splitlines()
        assert [line for line in body if len(line.strip()) > 30 and line.strip() in whole] == []


@every_workbook
def test_each_usual_slip_is_named_and_no_other(name):
    notebook, solutions = Notebook(name), solutions_of(name)
    slips = words_of(name).group("slip")
    assert list(SLIPS[name]) == list(solutions)
    assert {slip for made in SLIPS[name].values() for slip, *_ in made} == set(slips)
    for function, made in SLIPS[name].items():
        for slip, *edits in made:
            notebook.run(edited(solutions[function], edits))
            said = notebook.check(function)
            assert [key for key in slips if slips[key] in said] == [slip], said
        notebook.run(solutions[function])


@every_workbook
def test_no_function_is_blamed_for_an_earlier_ones_slip(name):
    notebook, solutions, text = Notebook(name), solutions_of(name), words_of(name)
    functions = list(solutions)
    for place, function in enumerate(functions):
        notebook.run(edited(solutions[function], SLIPS[name][function][0][1:]))
        for later in functions[place + 1 :]:
            assert notebook.check(later).splitlines()[-1] in (
                text("check.passed", name=later),
                text("check.earlier", name=later, earlier=function),
            )
        notebook.run(solutions[function])


@every_language
@pytest.mark.parametrize(
    ("body", "key"),
    [
        ("return weights[10]", "error.Exception"),
        ("return wieghts", "error.NameError"),
        ("return reweight(weights, agreement, alpha)", "error.RecursionError"),
        ("weights = weights * 2", "form"),
        ("return 'weights', 'Z'", "on_paper"),
        ("return np.ones((2, 3, 4))", "on_paper"),
    ],
)
def test_a_broken_function_gets_advice_and_no_traceback(body, key, language):
    notebook = Notebook("adaboost", language)
    notebook.run(f"def reweight(weights, agreement, alpha):\n    {body}")
    said = notebook.check("reweight")
    assert said.startswith("✗") and said.endswith(words_of("adaboost", language)(f"check.{key}"))
    assert (body in said) == key.startswith("error")
    assert len(said.splitlines()) <= 4


def test_a_missing_function_a_missing_return_and_an_overwritten_argument_are_named():
    notebook, text = Notebook("gbdt"), words_of("gbdt")
    notebook.run("del start")
    assert notebook.check("start") == text("check.missing", name="start")
    notebook.run("def start(y):\n    y.mean()")
    assert notebook.check("start") == text("check.nothing", call="start(y)")
    notebook.run("def negative_gradient(y, f):\n    y -= f\n    return y")
    changed = text("check.changed", call="negative_gradient(y, f)", name="y")
    assert notebook.check("negative_gradient") == changed


def test_a_learners_own_style_and_variables_do_no_harm():
    notebook = Notebook("gbdt")
    listed = ["    for _ in", "    rounds = []\n    for _ in", "np.zeros(leaves.max() + 1)", "{}"]
    listed += ["values[leaves]", "np.array([values[leaf] for leaf in leaves])"]
    listed += [
        "yield Round(",
        "rounds.append(Round(",
        "values, f)",
        "values, f))\n    return rounds",
    ]
    notebook.run(edited(solutions_of("gbdt")["gradient_boosting"], listed))
    notebook.run("X = y = fit_tree = None")
    assert "✗" not in notebook.check("gradient_boosting")


def test_the_comparison_shows_a_difference_and_survives_an_error():
    notebook, text = Notebook("stacking"), words_of("stacking")
    differs = text("check.differs", gap="|").partition("|")[0]
    assert differs in notebook.run(edited(notebook.last, ["leak=False", "leak=True"]))
    plt.close("all")
    assert text("check.larger") in notebook.run(edited(notebook.last, ["n_folds=5", "n_folds=0"]))


@every_language
def test_only_a_lesson_with_a_workbook_offers_one_and_in_its_language(language):
    def offered(slug):
        page = SimpleNamespace(slug=slug, text=Text(language), row=contextlib.nullcontext)
        return downloads(lambda: offer_workbook(page))[1]

    files = offered("tree")
    assert not offered("voting") and list(files) == ["_workbook.ipynb", "_solution.ipynb"]
    for write, is_solved in zip(files.values(), (False, True), strict=True):
        whole = "\n".join(cell.source for cell in nbformat.reads(write(), as_version=4).cells)
        assert page_passages(language, "workbooks/tree")["intro"] in whole
        assert (solutions_of("tree")["grow"] in whole) == is_solved


@pytest.mark.slow
@every_workbook
def test_the_solution_runs_in_a_kernel(name, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    book = nbformat.reads(workbook(name, "ja", is_solved=True), as_version=4)
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "✗" not in printed and "ライブラリと一致しました" in printed
    assert any("image/png" in output.get("data", {}) for output in outputs)
