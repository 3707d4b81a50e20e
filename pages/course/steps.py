"""What a lesson in steps is made of. docs/lessons.md shows them in use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pages.ui.link import as_text


@dataclass(frozen=True)
class Slider:
    """If it is named as one of the five, it is that one."""

    values: Sequence[Any]
    start: Any = ...  # the first value, unless it is given
    written: Callable[[Any], str] = as_text
    printed: Any = ...  # on the whole page: by default `start`, or else the last value

    @property
    def first(self) -> Any:
        return self.values[0] if self.start is ... else self.start

    @property
    def on_paper(self) -> Any:
        return next(each for each in (self.printed, self.start, self.values[-1]) if each is not ...)


class Choice(Slider):
    """A few options side by side, labelled `<name>.<option>`."""


class Presses(Slider):
    """A button, `button.<name>`, for the next value. `button.<name>.all` goes to the last."""


@dataclass(frozen=True)
class Step:
    name: str
    # Gets the lesson and each control's value. Draws the picture, and returns the words' values.
    show: Callable[..., Mapping[str, Any] | None] | None
    controls: Mapping[str, Slider] = field(default_factory=dict)
    problem: str = ""
    is_optional: bool = False


def step(**controls: Slider) -> Callable[[Callable[..., Any]], Step]:
    """Makes a function a step of the same name."""
    return lambda show: Step(show.__name__, show, controls)


def problem_step(kind: str, name: str = "work_it_out") -> Step:
    return Step(name, None, problem=kind)


def side_step(step: Step) -> Step:
    """Next passes it by."""
    return replace(step, is_optional=True)


@dataclass(frozen=True)
class Lab:
    """The lesson's dashboard. `set_up` also runs beside the code, which opens on those settings."""

    set_up: Callable[[Any], Any]  # shows the sliders and the controls, and returns their values
    show: Callable[[Any, Any], None]  # the pictures, the presets and the challenge
    script_values: Callable[[Any, Any], Mapping[str, Any]]
    algorithms: Sequence[str]  # the files to list
