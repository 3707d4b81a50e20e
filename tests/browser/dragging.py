"""The places that have a handle, and a mouse or a finger to move it."""

from typing import NamedTuple

from tests.browser.driving import visit


class Place(NamedTuple):
    link: str
    name: str  # the link parameter
    travel: tuple[int, int]  # pixels, enough for a step or more
    printed: str  # finds where the server prints the figure, given the step


def metric(label):
    return f"[data-testid=stMetric]:has-text('{label}') [data-testid=stMetricValue]"


def last_cell(row):
    return f"tr:has(td:first-child:text-is('{row}')) td:last-child"


PLACES = {
    "tree": Place("tree?column=0", "threshold", (70, 0), metric("Your cut")),
    "tree_level": Place("tree?column=1", "threshold", (0, -50), metric("Your cut")),
    "tree_regression": Place("tree?cut=2.5", "cut", (100, 0), last_cell("Your cut")),
    "adaboost_by_hand": Place(
        "adaboost_by_hand?moves=2.5L0.42", "cut", (100, 0), metric("Weighted error e")
    ),
    "gbdt_by_hand": Place(
        "gbdt_by_hand?cut=2.5",
        "cut",
        (100, 0),
        "table:has(th .katex) tr:has(td:first-child:text-is('{step}')) td:nth-child(2)",
    ),
    "xgboost_gain": Place("xgboost_gain?gamma=1&tree=3", "threshold", (0, 50), metric("Your gain")),
    "gbdt": Place("gbdt?loss=squared_error", "outlier", (0, -100), metric("first negative")),
}


def open_place(tab, url, place):
    """The container of its chart and handle, scrolled clear of a phone's sliders."""
    visit(tab, f"{url}/{place.link}&lang=en")
    box = tab.locator(f".st-key-drag-{place.name}")
    box.locator(".grip").evaluate("(grip) => grip.scrollIntoView({ block: 'center' })")
    return box


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def messages(tab):
    """A list that gathers what the tab sends to the server. Ask for it before the visit."""
    sent = []
    tab.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


class Mouse:
    def __init__(self, tab):
        self.move, self.release, self._press = tab.mouse.move, tab.mouse.up, tab.mouse.down

    def press(self, x, y):
        self.move(x, y)
        self._press()


class Finger:
    def __init__(self, tab):
        self._session = tab.context.new_cdp_session(tab)

    def _touch(self, kind, *points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, x, y):
        self._touch("touchStart", {"x": x, "y": y})

    def move(self, x, y):
        self._touch("touchMove", {"x": x, "y": y})

    def release(self):
        self._touch("touchEnd")


def pull(pointer, start, travel, moves=8):
    """Press and move, but do not let go."""
    pointer.press(*start)
    for move in range(1, moves + 1):
        pointer.move(*(at + way * move / moves for at, way in zip(start, travel, strict=True)))
