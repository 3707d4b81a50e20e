"""The files that go to the browser, for Streamlit's components."""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

HERE = Path(__file__).parent
IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.M)
EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.M)


@cache
def asset(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


@cache
def script(folder: str, entry: str) -> str:
    """A JavaScript module and those that it imports as one text, since a component takes one.

    Each module keeps its own scope, inside a function that returns its exports. They may import
    only names, from the same folder, and never in a circle.
    """
    sources: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        sources[name] = asset(f"{folder}/{name}.js")
        needs[name] = [other for _, other in IMPORT.findall(sources[name])]
        waiting += [other for other in needs[name] if other not in sources]
    parts = []
    for name in TopologicalSorter(needs).static_order():
        exported = ", ".join(each for _, each in EXPORT.findall(sources[name]))
        code = EXPORT.sub(r"\1", IMPORT.sub(r"const \1 = \2_js;", sources[name]))
        if name != entry:
            code = f"const {name}_js = (() => {{\n{code}return {{ {exported} }};\n}})();"
        parts.append(code)
    return "\n".join(parts)
