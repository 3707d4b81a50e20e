"""Imports run one way: pages -> pages.ui -> pages.charts -> experiments -> the rest of the core."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FORBIDDEN = {
    "ensemble_core/*.py": ("streamlit", "altair", "pages", "ensemble_core.experiments"),
    "ensemble_core/*/*.py": ("streamlit", "altair", "pages"),
    "pages/charts/*.py": ("streamlit", "pages.ui"),
    "pages/*.py": ("altair", "sklearn", "xgboost", "lightgbm"),
    "pages/lessons/*/growth.py": ("altair", "sklearn", "xgboost", "lightgbm"),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("pattern", FORBIDDEN)
def test_imports_run_one_way(pattern):
    found = [(path.name, name) for path in ROOT.glob(pattern) for name in imports(path)]
    assert found
    assert [pair for pair in found if pair[1].startswith(FORBIDDEN[pattern])] == []
