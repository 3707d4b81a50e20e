"""Imports run one way. Each place may import only the ones listed before it."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CORE = "algorithms problems arrays digits settings launch data tables ensembles libraries methods"
PAGES = "runtime charts course.outline ui course own_table lessons"
LAYERS = [
    *(f"ensemble_core.{name}" for name in [*CORE.split(), "experiments"]),
    *(f"pages.{name}" for name in PAGES.split()),
    "pages",
]
APART = ("ensemble_core.algorithms", "ensemble_core.experiments", "pages.lessons")
FORBIDDEN = {
    "ensemble_core": ("streamlit", "altair"),
    "pages.charts": ("streamlit",),
    "pages.lessons": ("sklearn", "xgboost", "lightgbm"),
}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for top in ("ensemble_core", "pages")
    for path in sorted((ROOT / top).rglob("*.py"))
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_within(module, place):
    return f"{module}.".startswith(f"{place}.")


def layer_of(module):
    return max((layer for layer in LAYERS if is_within(module, layer)), key=len, default=None)


def faults(module):
    own = layer_of(module)
    banned = [name for place in FORBIDDEN if is_within(module, place) for name in FORBIDDEN[place]]
    if own == "pages":  # a page holds no model code and no chart encoding
        banned += ["altair", "sklearn", "xgboost", "lightgbm"]
    for name in imports(MODULES[module]):
        layer = layer_of(name)
        is_upward = layer and LAYERS.index(layer) > LAYERS.index(own)
        is_sibling = own in APART and layer == own and name.split(".")[2] != module.split(".")[2]
        if is_upward or is_sibling or name.partition(".")[0] in banned:
            yield f"{module} imports {name}"


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    modules = [module for module in MODULES if layer_of(module) == layer]
    assert modules
    assert [fault for module in modules for fault in faults(module)] == []


def test_every_file_has_a_layer():
    assert [module for module in MODULES if not layer_of(module)] == ["ensemble_core.__init__"]
