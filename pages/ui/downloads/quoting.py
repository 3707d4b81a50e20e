"""Puts our own code into a download, so that the download runs what the app runs."""

import ast
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from symtable import symtable
from threading import Lock
from typing import NamedTuple

IMPORT = re.compile(r"^(?:import|from) [\w.]+.*\n", re.M)
OUR_IMPORT = re.compile(r"^from ((?:ensemble_core|pages)\.[\w.]+) import (.*)\n", re.M)
PARSING = Lock()  # on some releases of Python 3.11, two parses at once can raise SystemError


class Module(NamedTuple):
    imports: dict[str, str]  # for each name that it imports, a line that imports only that name
    definitions: dict[str, str]  # the code of each name that it defines, in the file's order


def with_definitions(code: str) -> str:
    """Replace each import of our own code with its definitions, and all that those need."""
    quoted: dict[str, str] = {}  # each name so far, and its module

    def quote(match: re.Match[str]) -> str:
        module = match[1]
        imports, definitions = module_named(module)
        needed = match[2].split(", ")
        lines = []
        for name in needed:  # the list grows as we go
            if name in imports:
                lines.append(imports[name])
            else:
                used = names_in(definitions[name]) & {*imports, *definitions}
                needed += sorted(used - set(needed))
        above = OUR_IMPORT.sub(quote, "".join(lines))
        new = [name for name in definitions if name in needed and quoted.get(name) != module]
        if clashes := quoted.keys() & set(new):
            raise ValueError(f"Two of our modules would define {clashes} in one script.")
        quoted.update(dict.fromkeys(new, module))
        return above + "".join(spaced(definitions[name]) for name in new)

    return re.sub(r"\n{4,}", "\n\n\n", OUR_IMPORT.sub(quote, code))


def spaced(definition: str) -> str:
    """Constants stand together. A function or a class has two blank lines on each side."""
    is_block = re.search(r"^(def|class) ", definition, re.M)
    return f"\n\n{definition}\n\n\n" if is_block else f"{definition}\n"


@cache
def module_named(name: str) -> Module:
    source = source_of(name)
    imports = {}
    for node in syntax_tree(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                imports[alias.asname or alias.name] = f"{start}import {ast.unparse(alias)}\n"
    return Module(imports, defined_in(source))


def source_of(module: str) -> str:
    spec = find_spec(module)
    assert spec and spec.origin
    return Path(spec.origin).read_text(encoding="utf-8")


def algorithm_file(name: str) -> str:
    return source_of(f"ensemble_core.algorithms.{name}")


def syntax_tree(code: str) -> ast.Module:
    with PARSING:
        return ast.parse(code)  # noqa: TID251


def names_in(code: str) -> set[str]:
    """The global names that the code reads. A function's own variables are not among them."""
    with PARSING:
        scopes = [symtable(code, "<download>", "exec")]
    for scope in scopes:  # the list grows as we go
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols())
    return {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}


def defined_in(source: str, nodes: Iterable[ast.stmt] | None = None) -> dict[str, str]:
    """The code of each definition among these nodes, or else at the top level, by its name."""
    lines = source.splitlines()
    found = {}
    for node in nodes or syntax_tree(source).body:
        own = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
        if defined := getattr(own, "name", None) or getattr(own, "id", None):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
            while lines[first - 1].startswith("#"):  # a comment above it comes along
                first -= 1
            found[defined] = "\n".join(lines[first : node.end_lineno])
    return found
