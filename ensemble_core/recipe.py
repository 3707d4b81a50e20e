"""A record of the calls that a page made, which can be written back as Python."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cached_property
from inspect import isfunction
from typing import Any


@dataclass(frozen=True, eq=False)
class Call:
    """function(*args, **options), where an argument may be an earlier Call."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    options: Mapping[str, Any]
    private_digest: str = ""  # of a learner's file, if this call is the one that reads it

    @cached_property
    def is_private(self) -> bool:
        """Whether a learner's file went into the result."""
        earlier = (part for part in self.parts() if isinstance(part, Call))
        return bool(self.private_digest) or any(call.is_private for call in earlier)

    def source(self, write_call: Callable[["Call"], str]) -> str:
        parts = [written(arg, write_call) for arg in self.args]
        parts += [f"{name}={written(arg, write_call)}" for name, arg in self.options.items()]
        return f"{self.function.__name__}({', '.join(parts)})"

    def key(self) -> str:
        """Text that is equal for two calls only if they compute the same thing."""
        modules = [part.__module__ for part in self.parts() if isfunction(part)]
        return f"{self.source(Call.key)} from {modules}{self.private_digest}"

    def parts(self) -> Iterator[Any]:
        """Every function, class and earlier call that the source mentions."""
        yield self.function
        yield from mentioned((*self.args, *self.options.values()))


class Recipe:
    """Remembers which call made each result, so that results can be passed to later calls."""

    def __init__(self) -> None:
        self._made: dict[int, tuple[Call, Any]] = {}  # holding the result keeps its id unique
        self.printed: list[Call] = []

    def call(self, function: Callable[..., Any], *args: Any, **options: Any) -> Call:
        traced = {name: self._origin(arg) for name, arg in options.items()}
        return Call(function, tuple(self._origin(arg) for arg in args), traced)

    def remember(self, call: Call, result: Any) -> None:
        if not is_literal(result):
            self._made[id(result)] = (call, result)

    def _origin(self, value: Any) -> Any:
        if id(value) in self._made:
            return self._made[id(value)][0]
        return [self._origin(item) for item in value] if type(value) is list else value


def is_literal(value: Any) -> bool:
    return value is None or type(value) in (bool, int, float, str)


def written(value: Any, write_call: Callable[[Call], str]) -> str:
    """Python source for an argument."""
    if is_literal(value):
        return repr(value)
    if isinstance(value, Call):
        return write_call(value)
    if isfunction(value) and value.__qualname__.isidentifier():
        return value.__name__
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if type(value) in (tuple, list):
        items = ", ".join(written(item, write_call) for item in value)
        return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
    if is_dataclass(value):
        parts = (f"{f.name}={written(getattr(value, f.name), write_call)}" for f in fields(value))
        return f"{type(value).__name__}({', '.join(parts)})"
    raise TypeError(
        f"A {type(value).__name__} cannot be written into a script. Pass plain Python values, "
        "top-level functions, or the whole result of an earlier run."
    )


def mentioned(value: Any) -> Iterator[Any]:
    if isinstance(value, Call) or isfunction(value):
        yield value
    elif isinstance(value, Enum):
        yield type(value)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from mentioned(item)
    elif is_dataclass(value):
        yield type(value)
        yield from mentioned([getattr(value, f.name) for f in fields(value)])
