"""Frames a second while a handle is dragged to and fro. The target is 55."""

import math

from tests.browser.dragging import PLACES, Mouse, centre, messages, open_place
from tests.browser.driving import serving

MOVES, MOVES_IN_A_SWING = 240, 40
COUNT = """() => {
  const began = performance.now();
  let frames = 0;
  const count = () => (frames++, requestAnimationFrame(count));
  requestAnimationFrame(count);
  window.frameRate = () => (1000 * frames) / (performance.now() - began);
}"""


def drag(tab):
    print("| Handle | Frames a second | Messages before release |\n|---|---|---|")
    sent, mouse = messages(tab), Mouse(tab)
    with serving() as server:
        for name, place in PLACES.items():
            grip = open_place(tab, server.url, place).locator(".grip")
            (x, y), (dx, dy) = centre(grip), place.travel
            mouse.press(x, y)
            sent.clear()
            tab.evaluate(COUNT)
            for move in range(MOVES):
                swing = math.sin(math.tau * move / MOVES_IN_A_SWING)
                mouse.move(x + swing * dx, y + swing * dy)
            print(f"| {name} | {tab.evaluate('frameRate()'):.0f} | {len(sent)} |", flush=True)
            mouse.release()
