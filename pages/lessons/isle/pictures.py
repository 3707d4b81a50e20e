"""A wall on which some trees are lit."""

from collections.abc import Sequence
from pathlib import Path

from ensemble_core.ensembles.surfaces import Window
from pages.ui.pictures.wall import Tile, wall

STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"


def lit_trees(window: Window, trees: Sequence[Tile], together: Tile) -> str:
    """A tree that is not faded is lit. The style sheet puts `together` in the middle."""
    return f'{STYLE}<div class="lit">{wall(window, [together, *trees], across=6)}</div>'
