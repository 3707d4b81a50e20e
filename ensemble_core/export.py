"""Write a page's calls as a stand-alone script, from the very source that ran.

The script holds each definition of this package that the calls reach, and no other. For that
to work, modules here import each other as `from ensemble_core.x import name`.
"""

import ast
import importlib
import inspect
import symtable
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from ensemble_core.recipe import Call


@dataclass(frozen=True)
class Definition:
    source: str
    uses: tuple[str, ...]


@dataclass(frozen=True)
class Import:
    module: str  # empty for a plain `import name`
    name: str
    alias: str | None = None


def script(printed: Sequence[Call], title: str) -> str:
    """A program that prints what each of these calls returns: a dict of named figures."""
    definitions, steps = program(printed)
    needs = f"The settings are at the end. Needs: pip install {packages_for(printed)}"
    main = "\n    ".join(['if __name__ == "__main__":', *steps])
    return f'"""{title}\n\n{needs}\n"""\n\n{definitions}\n\n\n{main}\n'


def packages_for(printed: Sequence[Call]) -> str:
    packages = "numpy pandas scipy scikit-learn xgboost lightgbm"
    reads_file = any(call.is_private for call in printed)
    return packages + " chardet python-calamine" * reads_file


def program(printed: Sequence[Call]) -> tuple[str, list[str]]:
    """The imports and definitions, and the lines that make and print the figures."""
    gathered = Gathered()
    variables: dict[Call, str] = {}
    steps: list[str] = []

    def write(call: Call) -> str:
        for part in call.parts():
            if not isinstance(part, Call):
                gathered.add(part.__module__, part.__name__)
        return call.source(variable_for)

    def variable_for(call: Call) -> str:
        if call not in variables:
            source = write(call)
            kind = getattr(inspect.signature(call.function).return_annotation, "__name__", "result")
            variables[call] = f"{kind.lower()}_{len(variables) + 1}"
            steps.append(f"{variables[call]} = {source}")
        return variables[call]

    for call in printed:
        source = write(call)
        steps += [f"for name, value in {source}.items():", '    print(f"{name}: {value}")']

    return "\n\n\n".join([gathered.import_lines(), *gathered.sources]), steps


class Gathered:
    """Definitions in an order that runs: each after those that it uses."""

    def __init__(self) -> None:
        self.sources: list[str] = []
        self._meanings: dict[str, Definition | Import] = {}

    def add(self, module: str, name: str) -> None:
        found = top_level(module).get(name)
        if isinstance(found, Import) and found.module.startswith("ensemble_core"):
            self.add(found.module, found.name)
        elif found is not None and self._meanings.get(name) != found:
            if name in self._meanings:
                raise ValueError(f"{name} in {module} would clash with another {name} in a script.")
            self._meanings[name] = found
            if isinstance(found, Definition):
                for used in found.uses:
                    self.add(module, used)
                if found.source not in self.sources:
                    self.sources.append(found.source)

    def import_lines(self) -> str:
        names = defaultdict(list)
        for found in self._meanings.values():
            if isinstance(found, Import):
                names[found.module].append(found.name + f" as {found.alias}" * bool(found.alias))
        plain = [f"import {name}" for name in sorted(names.pop("", []))]
        rest = [f"from {module} import {', '.join(sorted(names[module]))}" for module in names]
        return "\n".join(plain + sorted(rest))


@cache
def top_level(module: str) -> dict[str, Definition | Import]:
    """What each top-level name of a module stands for."""
    source = inspect.getsource(importlib.import_module(module))
    lines = source.splitlines()
    found: dict[str, Definition | Import] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "module", "")
            found |= {a.asname or a.name: Import(origin, a.name, a.asname) for a in node.names}
            continue
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        while first > 1 and lines[first - 2].startswith("#"):
            first -= 1
        text = "\n".join(lines[first - 1 : node.end_lineno])
        scope = symtable.symtable(text, module, "exec")
        definition = Definition(text, tuple(dict.fromkeys(globals_read(scope))))
        found |= {s.get_name(): definition for s in scope.get_symbols() if s.is_assigned()}
    return found


def globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced())
    for inner in scope.get_children():
        yield from globals_read(inner)
