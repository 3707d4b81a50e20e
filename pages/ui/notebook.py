"""A page as a Jupyter notebook: its code, then its headings, words and first pictures."""

import json
from collections.abc import Callable, Sequence

from ensemble_core.export import packages_for, program
from ensemble_core.recipe import Call
from pages.charts.picture import Picture
from pages.ui.text import Text

MOST_PICTURES = 3
WIDTH = 640
# Straight to the renderer: Altair's schema refuses some settings that Vega accepts.
DRAW = """import json

import altair as alt

display(alt.renderers.get()(json.loads({spec})), raw=True)"""
Shown = str | Callable[[], Picture]  # Markdown, or a picture that is made only if it is wanted


def notebook(text: Text, printed: Sequence[Call], shown: Sequence[Shown]) -> str:
    from nbformat import v4, writes  # here, because it would slow every start

    definitions, steps = program(printed)
    opening = text("notebook.opening", packages=f"{packages_for(printed)} altair")
    cells = [
        v4.new_markdown_cell(f"# {text('title')}\n\n{opening}"),
        v4.new_code_cell(definitions, metadata={"jupyter": {"source_hidden": True}}),
        v4.new_markdown_cell(text("notebook.settings")),
        v4.new_code_cell("\n".join(steps)),
        v4.new_markdown_cell(text("notebook.record")),
    ]
    pictures = 0
    for part in shown:
        if isinstance(part, str):
            cells.append(v4.new_markdown_cell(part))
        elif (pictures := pictures + 1) <= MOST_PICTURES:
            hidden = {"jupyter": {"source_hidden": True}}
            cells.append(v4.new_code_cell(drawing_code(part()), metadata=hidden))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))


def drawing_code(picture: Picture) -> str:
    data = {
        name: json.loads(frame.to_json(orient="records")) for name, frame in picture.data.items()
    }
    spec = json.dumps(picture.spec | {"datasets": data, "width": WIDTH}, ensure_ascii=False)
    # repr() keeps a learner's column names inside the string.
    return DRAW.format(spec=repr(spec))
