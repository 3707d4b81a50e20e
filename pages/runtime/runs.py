"""One page's calls into the core, through the cache. A call's key is a description of it."""

import time
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial
from inspect import isfunction
from typing import Any, ParamSpec, TypeVar

from pages.runtime import cache

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
PRIVATE = "<private>"  # in the key of whatever comes from a learner's file


class Runs:
    def __init__(self) -> None:
        self.misses, self._asked_at = 0, time.monotonic()
        self._made: dict[int, tuple[str, Any]] = {}  # holding the result keeps its id unique

    def run(
        self,
        function: Callable[Arguments, Result],
        *args: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Result:
        """Arguments are plain values, top-level functions, or whole results of earlier runs."""
        key = self.key(function, *args, **options)
        remembered = cache.private if PRIVATE in key else cache.shared
        result: Result = remembered(key, partial(function, *args, **options), self._count_miss)
        if not any(result is given for given in (*args, *options.values())):
            # An argument that comes back keeps its key, which would otherwise differ on a miss.
            self._made[id(result)] = key, result
        return result

    def take_private(self, value: Any, *what: Any) -> None:
        """Let runs take this value, which `what` identifies. Their results are never shared."""
        self._made[id(value)] = f"{PRIVATE}{what!r}", value

    def let_others_in(self) -> None:
        """Between the pieces of a long experiment, go to the back of the queue for fits."""
        self._asked_at = time.monotonic()

    def key(self, function: Callable[..., Any], *args: Any, **options: Any) -> str:
        given = self._described([*args, *options.items()])
        return f"{function.__name__}({given}) from {function.__module__}"

    def _described(self, value: Any) -> str:
        is_plain = value is None or type(value) in (bool, int, float, str)
        if is_plain or (type(value) is tuple and not value):
            return repr(value)
        if id(value) in self._made:
            return self._made[id(value)][0]
        if isfunction(value) and value.__qualname__.isidentifier():
            return f"{value.__module__}.{value.__name__}"
        if type(value) in (tuple, list):
            return f"[{', '.join(map(self._described, value))}]"
        if is_dataclass(value):
            parts = [getattr(value, field.name) for field in fields(value)]
            return type(value).__name__ + self._described(parts)
        raise TypeError(f"A {type(value).__name__} is not plain, and is no earlier run's result.")

    def _count_miss(self) -> float:
        self.misses += 1
        return self._asked_at
