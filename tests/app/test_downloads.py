"""Every lesson's script and notebook, at the links that its file in tests/claims gives."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from pages.ui.downloads.writing import algorithm_file
from tests.app.downloading import (
    assert_each_setting_changes_the_output,
    assert_is_written_to_be_read,
    assert_prints_the_pages_figures,
    downloads,
    printed_by,
)
from tests.app.test_course import every_lesson, every_live_page
from tests.app.test_truth import claims
from tests.app.visiting import ROOT, visit, words

ALGORITHMS = [path.stem for path in sorted((ROOT / "ensemble_core/algorithms").glob("[a-z]*.py"))]


@every_lesson
def test_the_script_prints_the_pages_figures_and_follows_each_setting(slug):
    for link in claims(slug).SCRIPTS:
        app, files = downloads(lambda link=link: visit(slug, **link))
        source = files[".py"]()
        assert_is_written_to_be_read(source)
        assert "<<" not in files[".ipynb"]()
        printed = assert_prints_the_pages_figures(app, slug, source)
        assert_each_setting_changes_the_output(source, printed, claims(slug).EDITS)


@pytest.mark.slow
@every_live_page
def test_the_notebook_runs_prints_what_the_script_does_and_draws(slug, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    _, files = downloads(lambda: visit(slug, "ja"))
    book = nbformat.reads(files[".ipynb"](), as_version=4)
    nbformat.validate(book)
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    lines = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert dict(line.split(": ", 1) for line in lines.splitlines()) == printed_by(files[".py"]())


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_listed_algorithm_runs_as_it_stands(name):
    assert "ensemble_core" not in algorithm_file(name)
    exec(algorithm_file(name), {"__name__": "__main__"})


@pytest.mark.slow
def test_a_script_runs_beside_its_downloaded_algorithms(tmp_path):
    app, files = downloads(lambda: visit("rules"))
    assert "`ensemble_lab_algorithms.py`" in words(app)
    (tmp_path / "ensemble_lab_algorithms.py").write_text(files["_algorithms.py"](), "utf-8")
    (tmp_path / "ensemble_lab_rules.py").write_text(files[".py"](), "utf-8")
    printed = subprocess.check_output(
        [sys.executable, tmp_path / "ensemble_lab_rules.py"], text=True
    )
    assert dict(line.split(": ") for line in printed.splitlines()) == printed_by(files[".py"]())
