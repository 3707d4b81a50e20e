"""Pictures as markup: a wall on which some trees are lit, and a method as a chain of boxes."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from ensemble_core.ensembles.surfaces import Window
from pages.ui.pictures.flows import HEAD, arrow, box
from pages.ui.pictures.wall import Tile, wall

STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"
# The chain, in its own units.
WIDTH = 320
BOX = 250
ROW = 58


def lit_trees(window: Window, trees: Sequence[Tile], together: Tile) -> str:
    """A tree that is not faded is lit. The style sheet puts `together` in the middle."""
    return f'{STYLE}<div class="lit">{wall(window, [together, *trees], across=6)}</div>'


def chain(boxes: Sequence[tuple[str, str]], repeat: str = "", repeated: int = 0) -> str:
    """Each box is its words and one of a flow diagram's kinds. The first `repeated` are a loop."""
    x = WIDTH / 2
    ys = [20 + ROW * at for at in range(len(boxes))]
    parts = [box(x, y, BOX, *each) for y, each in zip(ys, boxes, strict=True)]
    parts += [arrow(x, y, x, y + ROW) for y in ys[:-1]]
    if repeated:
        edge = x + BOX / 2
        last = ys[repeated - 1]
        way_back = f"M{edge} {last}h16V{ys[0]}h-14"
        turned = f"translate({edge + 21} {(ys[0] + last) / 2}) rotate(90)"
        parts.append(f'<path class="arrow" fill="none" d="{way_back}" marker-end="url(#head)"/>')
        parts.append(f'<text transform="{turned}">{escape(repeat)}</text>')
    return (
        '<div class="flows"><div class="flow" style="max-width: 27rem">'
        f'<svg viewBox="0 0 {WIDTH} {ys[-1] + 20}"><defs>{HEAD}</defs>{"".join(parts)}</svg>'
        "</div></div>"
    )
