"""Photograph every step of a lesson: python -m tests.browser.story_shots FOLDER bagging

It goes through the lesson as a learner does, and passes each guess. It says which steps do not fit,
and puts the pictures together on sheets. `--steps` names some, and `--only ja-phone` one view.
"""

import argparse
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import LAPTOP, PHONE, launch, serving
from tests.browser.stories import misfit, steps_of

VIEWS = {
    f"{language}-{name}": (language, size)
    for name, size in (("laptop", LAPTOP), ("phone", PHONE))
    for language in ("en", "ja")
}


def make_sheets(paths, stem):
    images = [Image.open(path) for path in paths]
    width, height = images[0].size
    across, down = (2, 2) if width > height else (5, 1)
    for first in range(0, len(images), across * down):
        sheet = Image.new("RGB", ((width + 8) * across, (height + 8) * down), "gray")
        for at, image in enumerate(images[first : first + across * down]):
            sheet.paste(image, (at % across * (width + 8), at // across * (height + 8)))
        sheet.save(path := f"{stem}-{first // (across * down) + 1}.png")
        print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("slug")
    parser.add_argument("--steps", nargs="+")
    parser.add_argument("--only", nargs="+", choices=VIEWS, default=list(VIEWS))
    parser.add_argument("--dark", action="store_true")
    args = parser.parse_args()
    with serving() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for view in args.only:
            language, size = VIEWS[view]
            tab = browser.new_page(viewport=size, color_scheme="dark" if args.dark else "light")
            tab.on("pageerror", lambda error: print("page error:", error))
            (folder := args.folder / view).mkdir(parents=True, exist_ok=True)
            paths = []
            for place, name in steps_of(
                tab, f"{server.url}/{args.slug}?lang={language}", args.steps
            ):
                paths.append(folder / f"{place:02}-{name}.png")
                tab.screenshot(path=paths[-1])
                if fault := misfit(tab, is_first=place == 1):
                    print(f"{view} {name}: {fault}")
            make_sheets(paths, args.folder / f"sheet-{view}")
            tab.close()


if __name__ == "__main__":
    main()
