"""What the reader has to say, as codes and values that a page puts into its own language."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Remark(NamedTuple):
    """Something that was changed, left out or assumed."""

    code: str
    values: dict[str, Any]


class TableError(ValueError):
    """The file cannot be used as it is."""

    def __init__(self, code: str, **values: Any) -> None:
        super().__init__(f"{code} {values}" if values else code)
        self.code = code
        self.values = values


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:6]) + (f" … (+{len(names) - 6})" if len(names) > 6 else "")
