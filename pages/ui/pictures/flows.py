"""How each family of methods goes from the data to its answer. The words are `flow.*`."""

from collections.abc import Sequence
from html import escape

from pages.ui.text import Text

WIDTH = 260
COLUMNS = (46, 130, 214)  # of the three members
# The four rows of a diagram.
TOP = 20
UPPER = 92
LOWER = 166
BOTTOM = 250
# A chain of boxes, in its own units.
CHAIN_WIDTH = 320
CHAIN_BOX = 250
CHAIN_ROW = 58
HEAD = '<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" '
HEAD += 'orient="auto"><path d="M0 0L8 4L0 8z"/></marker>'


def flows(text: Text, methods: Sequence[str]) -> str:
    """Any of "voting", "bagging", "forest", "boosting" and "stacking", side by side."""
    drawn = ""
    for method in methods:
        parts = in_sequence(text) if method == "boosting" else side_by_side(text, method)
        note = escape(text(f"flow.{method}.note"))
        drawn += (
            f'<div class="flow"><p class="title">{text(f"flow.{method}.title")}</p>'
            f'<svg viewBox="0 0 {WIDTH} 272" role="img" aria-label="{note}"><defs>{HEAD}</defs>'
            f'{parts}</svg><p class="note" aria-hidden="true">{note}</p></div>'
        )
    return f'<div class="flows">{drawn}</div>'


def chain(boxes: Sequence[tuple[str, str]], repeat: str = "", repeated: int = 0) -> str:
    """Each box is its words and one of a flow diagram's kinds. The first `repeated` are a loop."""
    x = CHAIN_WIDTH / 2
    ys = [20 + CHAIN_ROW * at for at in range(len(boxes))]
    parts = [box(x, y, CHAIN_BOX, *each) for y, each in zip(ys, boxes, strict=True)]
    parts += [arrow(x, y, x, y + CHAIN_ROW) for y in ys[:-1]]
    if repeated:
        edge = x + CHAIN_BOX / 2
        last = ys[repeated - 1]
        way_back = f"M{edge} {last}h16V{ys[0]}h-14"
        turned = f"translate({edge + 21} {(ys[0] + last) / 2}) rotate(90)"
        parts.append(f'<path class="arrow" fill="none" d="{way_back}" marker-end="url(#head)"/>')
        parts.append(f'<text transform="{turned}">{escape(repeat)}</text>')
    return (
        '<div class="flows"><div class="flow" style="max-width: 27rem">'
        f'<svg viewBox="0 0 {CHAIN_WIDTH} {ys[-1] + 20}"><defs>{HEAD}</defs>{"".join(parts)}</svg>'
        "</div></div>"
    )


def side_by_side(text: Text, method: str) -> str:
    """Bagging gives each member its own rows. The other two give all the rows to unlike members."""
    has_samples = method in ("bagging", "forest")
    parts = box(130, TOP, 150, text("flow.data"), "data")
    for number, x in enumerate(COLUMNS, start=1):
        parts += arrow(130 + (x - 130) / 3, TOP, x, UPPER) + arrow(x, UPPER, x, LOWER)
        parts += arrow(x, LOWER, 130 + (x - 130) / 3, BOTTOM)
        if has_samples:
            parts += box(x, UPPER, 78, text("flow.sample", number=number), "data")
            parts += box(x, LOWER, 78, text("flow.tree", number=number), "member")
        else:
            parts += box(x, UPPER, 78, text("flow.model", number=number), "member")
            parts += box(x, LOWER, 78, text("flow.prediction", number=number), "data")
    return parts + box(130, BOTTOM, 190, text(f"flow.{method}.end"), "end")


def in_sequence(text: Text) -> str:
    parts = box(130, TOP, 150, text("flow.data"), "data") + arrow(102, TOP, COLUMNS[0], UPPER)
    for number, x in enumerate(COLUMNS, start=1):
        parts += box(x, UPPER, 62, text("flow.tree", number=number), "member")
        parts += arrow(x, UPPER, x, BOTTOM)
    for x in (88, 172):
        parts += arrow(x - 30, UPPER, x - 12, LOWER - 8) + arrow(x + 12, LOWER - 8, x + 30, UPPER)
        parts += box(x, LOWER - 8, 68, text("flow.errors"), "errors")
    return parts + box(130, BOTTOM, 220, text("flow.boosting.end"), "end")


def box(x: float, y: float, width: float, label: str, kind: str) -> str:
    shape = f'<rect x="{x - width / 2}" y="{y - 17}" width="{width}" height="34" rx="9"/>'
    return f'<g class="{kind}">{shape}<text x="{x}" y="{y + 5}">{escape(label)}</text></g>'


def arrow(x: float, y: float, to_x: float, to_y: float) -> str:
    """From the edge of the box at one place to the edge of the box at the other."""
    edge = 19 if to_y > y else -19
    line = f"M{x:.0f} {y + edge}L{to_x:.0f} {to_y - edge}"
    return f'<path class="arrow" d="{line}" marker-end="url(#head)"/>'
