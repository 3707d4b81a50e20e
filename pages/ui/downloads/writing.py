"""A template and a page's settings -> a script or a notebook.

A template is Python in cells. Each begins with `# %% key`, and the notebook puts the passage with
that key before it. Imports may stand anywhere at the margin: those that are used move to the top,
and one of our own code is replaced by that code (see quoting.py).
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from sys import stdlib_module_names
from textwrap import wrap
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ensemble_core.data.datasets import FRESH_ROWS, FRESH_SEED_OFFSET, SOURCES
from ensemble_core.libraries.tuned_lightgbm import tuned_parameters
from ensemble_core.settings import arguments_for
from pages.ui.downloads.quoting import IMPORT, names_in, with_definitions
from pages.ui.text import Text

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader([HERE, HERE.parents[1] / "lessons", HERE.parents[1] / "own_table"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["repr"] = repr  # which keeps a learner's text inside its string
INSTALL = """import importlib.util, subprocess, sys

for module, package in {packages}.items():
    if not importlib.util.find_spec(module):
        subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", package])"""


class Cell(NamedTuple):
    words: str  # a text key, or nothing
    code: str


def used_imports(lines: Iterable[str], used: set[str]) -> str:
    plain = set()
    named = defaultdict(set)
    for line in lines:
        module, _, names = line.strip().removeprefix("from ").partition("import ")
        kept = {name for name in names.split(", ") if name.split()[-1] in used}
        if module:
            named[module].update(kept)
        else:
            plain.update(kept)
    froms = (
        f"from {module}import {some.rstrip(',')}"
        for module in sorted(named)
        for some in wrap(", ".join(sorted(named[module])), 88 - len(module))
    )
    return "\n".join([*(f"import {name}" for name in sorted(plain)), *froms])


def import_of(function: Callable[..., Any]) -> str:
    return f"from {function.__module__} import {function.__name__}"


def call_of(builder: Callable[..., Any], values: Mapping[str, Any], **facts: Any) -> str:
    """The code that calls a builder. It gets these facts, and the script's constants by name."""
    offered = {name.lower(): name for name in values if name.isupper()} | facts
    given = [f"{name}={code}" for name, code in arguments_for(builder, offered).items()]
    if len(in_a_line := ", ".join(given)) < 50:
        return f"{builder.__name__}({in_a_line})"
    return f"{builder.__name__}(\n" + "".join(f"    {each},\n" for each in given) + ")"


def written_cells(template: str, values: Mapping[str, Any]) -> list[Cell]:
    helpers = {
        "import_of": import_of,
        "call_of": lambda builder, **facts: call_of(builder, values, **facts),
        "tuned_parameters": tuned_parameters,
        "sources": SOURCES,
        "fresh_rows": FRESH_ROWS,
        "fresh_seed": f"SEED + {FRESH_SEED_OFFSET:_}",
    }
    code = TEMPLATES.get_template(template).render(**helpers, **values)
    return cells_of(with_definitions(code), values)


def cells_of(code: str, values: Mapping[str, Any]) -> list[Cell]:
    """The first cell holds the imports, and each setting that the others use."""
    imports = IMPORT.findall(code)
    body = re.sub(r"\n{4,}", "\n\n\n", IMPORT.sub("", code))
    used = names_in(body)
    settings = [f"{name} = {values[name]!r}" for name in values if name.isupper() and name in used]
    head = Cell("cell.settings", used_imports(imports, used) + "\n\n" + "\n".join(settings))
    _, *parts = re.split(r"^# %% ?(\S*)\n", body, flags=re.M)
    return [head, *map(Cell, parts[::2], (part.strip() for part in parts[1::2]))]


def packages_for(cells: list[Cell]) -> dict[str, str]:
    """By the name under which each is imported."""
    code = "\n".join(cell.code for cell in cells)
    modules = set(re.findall(r"^ *(?:from (?=[\w.]+ import )|import )(\w+)", code, re.M))
    modules |= {"pyarrow"} if "read_parquet" in code else set()
    return {m: m.replace("sklearn", "scikit-learn") for m in sorted(modules - stdlib_module_names)}


def versions_of(cells: list[Cell]) -> str:
    """Those that this server runs. It does not need matplotlib, which only draws."""
    packages = {m: name for m, name in packages_for(cells).items() if m != "matplotlib"}
    return ", ".join(f"{name} {import_module(m).__version__}" for m, name in packages.items())


def script(cells: list[Cell], slug: str, table_file: str | None) -> str:
    opening = [
        f"Ensemble Lab: {slug}. Change a setting, and run it again.\n",
        f"Needs: pip install {' '.join(packages_for(cells).values())}",
        *([f"Download beside it: {table_file}."] if table_file else []),
        *wrap(f"The page's figures were made with {versions_of(cells)}.", 100),
        "Other versions may give slightly different ones.",
    ]
    parts = ['"""' + "\n".join(opening) + '\n"""', *(cell.code for cell in cells)]
    return parts[0] + "\n\n" + "\n\n\n".join(parts[1:]) + "\n"


def notebook(cells: list[Cell], text: Text, table_file: str | None) -> str:
    from nbformat import v4  # here, because it would slow every start

    needs = f"{text('script_note.own', file=table_file)}\n\n" if table_file else ""
    versions = text("cell.versions", versions=versions_of(cells))
    made = [
        v4.new_markdown_cell(f"# {text('title')}\n\n{needs}{text('cell.install')}\n\n{versions}"),
        v4.new_code_cell(INSTALL.format(packages=packages_for(cells))),
    ]
    for words, code in cells:
        made += [v4.new_markdown_cell(text(words))] if words else []
        made.append(v4.new_code_cell(code))
    made += [v4.new_markdown_cell(text("summary"))] if "summary" in text else []
    return notebook_file(made)


def notebook_file(cells: list[Any]) -> str:
    from nbformat import v4, writes

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))
