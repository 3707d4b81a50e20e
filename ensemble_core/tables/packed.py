"""Rows of text cells, packed. A Python string for each cell would take ten times the file."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

import pandas as pd
import pyarrow as pa
from pyarrow.compute import list_element, split_pattern

JOINT = "\x00"
BATCH_ROWS = 10_000


def packed(cells: list[str]) -> str:
    """Only a workbook can hold the joint in a cell, where it stands for nothing."""
    line = JOINT.join(cells)
    return line if line.count(JOINT) < len(cells) else packed([c.replace(JOINT, "") for c in cells])


class PackedRows(Mapping[int, list[str]]):
    """Each row's cells, by its number in the file."""

    def __init__(self, lines: dict[int, str]) -> None:
        self.lines = lines

    def __getitem__(self, number: int) -> list[str]:
        return self.lines[number].split(JOINT)

    def __iter__(self) -> Iterator[int]:
        return iter(self.lines)

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, is_kept: Callable[[int], bool]) -> "PackedRows":
        if all(map(is_kept, self)):
            return self
        return PackedRows({number: line for number, line in self.lines.items() if is_kept(number)})

    def lengths(self) -> Iterator[int]:
        return (line.count(JOINT) + 1 for line in self.lines.values())

    def columns(self, width: int) -> Callable[[int], pd.Series]:
        """A way to get the cells at any place below `width`. A short row ends in blanks."""
        pairs = zip(self.lines.values(), self.lengths(), strict=True)
        padded = (line + JOINT * (width - length) for line, length in pairs)
        batches = iter(lambda: list(islice(padded, BATCH_ROWS)), [])
        cells = pa.chunked_array([split_pattern(batch, JOINT) for batch in batches])
        return lambda at: pd.Series(list_element(cells, at), dtype="str")
