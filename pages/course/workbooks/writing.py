"""A lesson's workbook.toml, its words and the algorithms -> a workbook, or its solution."""

import ast
import tomllib
from pathlib import Path
from pprint import pformat
from textwrap import dedent, indent
from typing import Any

from pages.ui.downloads.quoting import IMPORT, algorithm_file, defined_in, names_in, syntax_tree
from pages.ui.downloads.writing import INSTALL, Cell, notebook_file, packages_for, used_imports
from pages.ui.text import Text

HERE = Path(__file__).parent
LESSONS = HERE.parents[1] / "lessons"
WORKBOOKS = sorted(path.parent.name for path in LESSONS.glob("*/workbook.toml"))
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # for Jupyter, and for Colab


def book_of(slug: str) -> dict[str, Any]:
    return tomllib.loads((LESSONS / slug / "workbook.toml").read_text(encoding="utf-8"))


def code_at(address: str) -> str:
    """`file.name` in the algorithms. `file.Class.name` gives a method as a plain function."""
    file, *owner, name = address.split(".")
    source = algorithm_file(file)
    if not owner:
        return defined_in(source)[name]
    classes = {
        node.name: node for node in syntax_tree(source).body if isinstance(node, ast.ClassDef)
    }
    return dedent(defined_in(source, classes[owner[0]].body)[name]).replace("(self, ", "(", 1)


def stub(code: str, prompt: str) -> str:
    """The signature alone. The words say what the types would, in the learner's language."""
    function = syntax_tree(code).body[0]
    assert isinstance(function, ast.FunctionDef)
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(function.args)}):\n    ...  # {prompt}"


def checker_cell(table: str, cases: dict[str, Any], text: Text) -> str:
    words = {k: v for k, v in text.passages.items() if k.startswith(("check.", "slip.", "row."))}
    values = {"table": table, "cases": cases, "words": words}
    passed = "".join(f"{k}={pformat(v, width=200, sort_dicts=False)},\n" for k, v in values.items())
    source = (HERE / "checker.py").read_text(encoding="utf-8")
    made = f"check = Checker(\n    globals(),\n{indent(passed, '    ')})"
    return f"# @title {text('checker')}\n{source}\n\n{made}"


def workbook(slug: str, language: str, is_solved: bool) -> str:
    from nbformat import v4  # here, because it would slow every start

    book = book_of(slug)
    text = Text(language, "workbooks/shared", f"workbooks/{slug}")
    solutions = {address.rpartition(".")[2]: code_at(address) for address in book["write"]}
    bodies = {n: c if is_solved else stub(c, text("write_here")) for n, c in solutions.items()}
    table = IMPORT.sub("", book["table"]).strip()
    given = "\n\n\n".join([*map(code_at, book["given"]), table])
    compare = f"{book['compare'].strip()}\n\n\ncheck.finish(compare)"

    files = {address.partition(".")[0] for address in book["given"] + book["write"]}
    lines = IMPORT.findall("".join([book["table"], *map(algorithm_file, files)]))
    # The solution's imports in both, so that a function pasted from it runs.
    imports = used_imports(lines, names_in("\n".join([given, *solutions.values(), compare])))
    cases = {name: book["cases"][name] for name in solutions}

    say = v4.new_markdown_cell
    run = v4.new_code_cell
    kind = "solution" if is_solved else "workbook"
    opening = [f"# {text(f'title.{kind}', name=text('title'))}", text("intro"), text(f"how.{kind}")]
    install = INSTALL.format(packages=packages_for([Cell("", f"{imports}\n")]))
    cells = [
        say("\n\n".join(opening)),
        run(install),
        run(checker_cell(f"{imports}\n{table}", cases, text), metadata=FOLDED),
        say(f"## {text('heading.given')}\n\n{text('given')}"),
        run(f"{imports}\n\n\n{given}"),
    ]
    for number, (name, body) in enumerate(bodies.items(), start=1):
        words = f"## {number}. `{name}`\n\n{text(f'write.{name}')}"
        cells += [say(words), run(body), run(f'check("{name}")')]
    closing = [f"## {text('heading.compare')}", text("compare"), text("settings")]
    return notebook_file([*cells, say("\n\n".join(closing)), run(compare)])
