"""Stumps with their mistakes ringed, and a timetable of which core trains which tree."""

from collections.abc import Sequence
from html import escape

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.twelve import LETTERS, ON_A_PLANE
from pages.charts.palette import GREEN
from pages.lessons.boosting.story_experiment import WINDOW, Judged
from pages.ui.pictures.cards import class_legend
from pages.ui.pictures.wall import Dots, Tile, large_tile, placed, tile_markup
from pages.ui.text import Text

CELL = "height: 1.5rem; display: grid; place-items: center; border-radius: 0.4rem"
BUSY = f"{CELL}; border: 1.5px solid {GREEN}; background: {GREEN}2e; font-weight: 650"
IDLE = f"{CELL}; border: 1px dashed var(--line)"


def rings(customers: Ints) -> str:
    places = placed(WINDOW, ON_A_PLANE.X[customers])
    return "".join(f'<circle class="spot" cx="{x}" cy="{y}" r="7.5"/>' for x, y in places)


def plane(text: Text, title: str, model: Judged | None, counts: Floats | None = None) -> str:
    """The twelve by name, under one model. With none, the background is blank."""
    tile = Tile(title, model.regions if model else None, Dots(*ON_A_PLANE, counts, LETTERS))
    axes = [text("twelve.visits"), text("twelve.days")]
    drawn = large_tile(WINDOW, tile, axes, rings(model.missed) if model else "")
    return drawn + class_legend(text, *[text("ring")] * bool(model))


def small_plane(
    title: str, model: Judged | None, counts: Floats | None = None, is_main: bool = False
) -> str:
    if model is None:
        return tile_markup(WINDOW, Tile(title, None, is_main=is_main), title)
    tile = Tile(title, model.regions, Dots(*ON_A_PLANE, counts), is_main=is_main)
    over = f'<svg viewBox="0 0 100 100" aria-hidden="true">{rings(model.missed)}</svg>'
    return tile_markup(WINDOW, tile, title, over)


def two_by_two(text: Text, planes: Sequence[str]) -> str:
    style = "--across: 2; max-width: min(26rem, 85%); margin-inline: auto"
    grid = f'<div class="wall" style="{style}">{"".join(planes)}</div>'
    return grid + class_legend(text, text("ring"))


def schedule(trees: int, at_once: int) -> Ints:
    """The tree that each core (down) trains in each second (across), or 0 while it is idle."""
    table = np.zeros((at_once, trees), dtype=int)
    seconds, cores = np.divmod(np.arange(trees), at_once)
    table[cores, seconds] = np.arange(1, trees + 1)
    return table


def timetable(text: Text, title: str, table: Ints, cores: int) -> str:
    """Cores that the table has no row for are idle throughout."""
    seconds = range(1, table.shape[1] + 1)
    cells = [f"<span>{text('second')}</span>"]
    cells += [f'<span style="text-align: center">{second}</span>' for second in seconds]
    for core, row in enumerate(np.pad(table, ((0, cores - len(table)), (0, 0))), start=1):
        cells.append(f"<span>{text('core', number=core)}</span>")
        cells += [f'<span style="{BUSY if tree else IDLE}">{tree or ""}</span>' for tree in row]
    columns = f"3.4rem repeat({len(seconds)}, 1fr)"
    style = f"display: grid; grid-template-columns: {columns}; gap: 0.2rem; align-items: center"
    grid = f'<div style="{style}">{"".join(cells)}</div>'
    return f'<div class="pile"><p class="title">{escape(title)}</p>{grid}</div>'
