"""A template and a page's settings -> a script or a notebook.

A template is Python in cells. Each begins with `# %% key`, and the notebook puts the passage with
that key before it. Imports may stand anywhere at the margin: those that are used move to the top,
and one from `ensemble_core.algorithms` is replaced by the definitions that it needs. Where they
would make a script too long to read, they go to a file beside it. A notebook always holds them.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from sys import stdlib_module_names
from textwrap import wrap
from threading import Lock
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pages.ui.text import Text

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader([HERE.parents[1] / "lessons", HERE / "parts"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters["repr"] = repr  # which keeps a learner's text inside its string
IMPORT = re.compile(r"^(?:import|from) [\w.]+.*\n", re.M)
ALGORITHM = re.compile(r"^from ensemble_core\.algorithms\.(\w+) import (.*)\n", re.M)
MOST_LINES, ALGORITHMS_FILE = 130, "ensemble_lab_algorithms.py"
PARSING = Lock()  # on some releases of Python 3.11, two parses at once can raise SystemError
INSTALL = """import importlib.util, subprocess, sys

for module, package in {packages}.items():
    if not importlib.util.find_spec(module):
        subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", package])"""


class Cell(NamedTuple):
    words: str  # a text key, or nothing
    code: str


def algorithm_file(name: str) -> str:
    return files("ensemble_core.algorithms").joinpath(f"{name}.py").read_text(encoding="utf-8")


def syntax_tree(code: str) -> ast.Module:
    with PARSING:
        return ast.parse(code)  # noqa: TID251


def names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(syntax_tree(code)) if isinstance(node, ast.Name)}


def defined_in(source: str, nodes: Iterable[ast.stmt] | None = None) -> dict[str, str]:
    """The code of each definition among these nodes, or else at the top level, by its name."""
    found = {}
    for node in nodes or syntax_tree(source).body:
        own = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
        if defined := getattr(own, "name", None) or getattr(own, "id", None):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            found[defined] = "\n".join(source.splitlines()[first - 1 : node.end_lineno])
    return found


@cache
def definitions(name: str, wanted: str) -> str:
    """From one file of algorithms: its imports, these definitions, and the ones that they use."""
    source = algorithm_file(name)
    found, needed = defined_in(source), wanted.split(", ")
    for each in needed:  # the list grows as we go
        needed += [used for used in names_in(found[each]) if used in found and used not in needed]
    kept = "\n\n\n".join(code for defined, code in found.items() if defined in needed)
    return "".join(IMPORT.findall(source)) + kept + "\n\n\n"


def used_imports(lines: Iterable[str], used: set[str]) -> str:
    plain, named = set(), defaultdict(set)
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


def rendered(template: str, values: Mapping[str, Any]) -> str:
    return TEMPLATES.get_template(template).render(values)


def with_definitions(code: str) -> str:
    return ALGORITHM.sub(lambda match: definitions(match[1], match[2]), code)


def cells_of(code: str, values: Mapping[str, Any]) -> list[Cell]:
    """The first cell holds the imports, and each setting that the others use."""
    imports, body = IMPORT.findall(code), IMPORT.sub("", code)
    used = names_in(body)
    settings = [f"{name} = {values[name]!r}" for name in values if name.isupper() and name in used]
    head = Cell("cell.settings", used_imports(imports, used) + "\n\n" + "\n".join(settings))
    _, *parts = re.split(r"^# %% ?(\S*)\n", body, flags=re.M)
    return [head, *map(Cell, parts[::2], (part.strip() for part in parts[1::2]))]


def packages_for(cells: list[Cell]) -> dict[str, str]:
    """By the name under which each is imported."""
    modules = {line.split()[1].partition(".")[0] for line in IMPORT.findall(cells[0].code)}
    modules |= {"pyarrow" for cell in cells if "read_parquet" in cell.code}
    return {m: m.replace("sklearn", "scikit-learn") for m in sorted(modules - stdlib_module_names)}


def scripts(code: str, values: Mapping[str, Any], slug: str) -> dict[str, str]:
    """By file name. The prefix keeps a script from shadowing a library of the same name."""
    name, cells = f"ensemble_lab_{slug}.py", cells_of(with_definitions(code), values)
    beside, packages = [*filter(None, [values["table_file"]])], packages_for(cells).values()

    def script(cells: list[Cell]) -> str:
        needs = f"Needs: pip install {' '.join(packages)}"
        needs += f"\nDownload beside it: {' and '.join(beside)}." if beside else ""
        opening = f'"""Ensemble Lab: {slug}. Change a setting, and run it again.\n\n{needs}"""'
        return "\n\n".join([opening, *(cell.code for cell in cells)]) + "\n"

    if script(cells).count("\n") <= MOST_LINES or not ALGORITHM.search(code):
        return {name: script(cells)}
    beside.append(ALGORITHMS_FILE)
    apart = ALGORITHM.sub(rf"from {Path(ALGORITHMS_FILE).stem} import \2\n", code)
    return {ALGORITHMS_FILE: algorithms_of(code), name: script(cells_of(apart, values))}


def algorithms_of(code: str) -> str:
    written = "".join(definitions(*each) for each in ALGORITHM.findall(code))
    body = IMPORT.sub("", written).strip()
    imports = used_imports(IMPORT.findall(written), names_in(body))
    return f'"""Ensemble Lab: the algorithms that a script imports."""\n\n{imports}\n\n\n{body}\n'


def notebook(cells: list[Cell], text: Text, table_file: str | None) -> str:
    from nbformat import v4  # here, because it would slow every start

    needs = f"{text('script_note.own', file=table_file)}\n\n" if table_file else ""
    made = [
        v4.new_markdown_cell(f"# {text('title')}\n\n{needs}{text('cell.install')}"),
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
