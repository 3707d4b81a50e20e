"""Photograph pages: python -m tests.browser.screenshots FOLDER 'adaboost?lang=ja' ...

Each address gives one PNG for each screenful, top to bottom.
"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import LAPTOP, PHONE, launch, serving, settle, visit


def photograph(page, size, stem, first_only):
    page.screenshot(path=f"{stem}-0.png")
    print(f"{stem}-0.png")
    if first_only:
        return
    # The app scrolls inside its own frame, so a full-page shot needs a window as tall as the page.
    height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
    page.set_viewport_size({"width": size["width"], "height": height + 200})
    settle(page)
    for number, top in enumerate(range(size["height"] - 220, height, 1700), start=1):
        clip = {"x": 0, "y": top, "width": size["width"], "height": 1700}
        page.screenshot(path=f"{stem}-{number}.png", clip=clip)
        print(f"{stem}-{number}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="+")
    parser.add_argument("--phone", action="store_true")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--first", action="store_true", help="only the first screen")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    size = PHONE if args.phone else LAPTOP
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for address in args.addresses:
            page = browser.new_page(viewport=size, color_scheme="dark" if args.dark else "light")
            page.on("console", lambda m: m.type == "error" and print("console error:", m.text))
            page.on("pageerror", lambda error: print("page error:", error))
            visit(page, f"{server.url}/{address}")
            name = re.sub(r"\W+", "-", address).strip("-") + "-phone" * args.phone
            photograph(page, size, args.folder / name, args.first)
            page.close()


if __name__ == "__main__":
    main()
