"""The notice that a learner's work is waiting for a worker."""

from collections.abc import Callable
from typing import Any


def waiting_notice(container: Any, words: str) -> Callable[[bool], None]:
    """Returns the function that shows or hides it."""
    notice = container.container(key="waiting").empty()
    is_shown = False

    def show(is_waiting: bool) -> None:
        nonlocal is_shown
        if is_waiting and not is_shown:
            notice.info(words, icon=":material/hourglass_top:")
        elif is_shown and not is_waiting:
            notice.empty()
        is_shown = is_waiting

    return show
