"""Each slider beside the plain forest page: python -m tests.benchmarks.sliders [slug ...]"""

import sys

from playwright.sync_api import sync_playwright

from ensemble_core.settings import STEPS
from pages.ui.course import COURSE
from tests.benchmarks.moves import open_timed, serving_plain_page, time_slider
from tests.browser.driving import LAPTOP, launch, serving, slider


def main():
    slugs = sys.argv[1:] or [entry.slug for entry in COURSE]
    with serving() as ours, serving_plain_page() as plain, sync_playwright() as playwright:
        tab = launch(playwright).new_page(viewport=LAPTOP)
        open_timed(tab, plain.url)
        baseline = time_slider(tab, "noise").new
        print(f"Plain forest page: {baseline:.0f} ms. Ratios to it, new / revisited:\n")
        print(f"| Page | {' | '.join(STEPS)} |\n{'|---' * (len(STEPS) + 1)}|")
        for slug in slugs:
            open_timed(tab, f"{ours.url}/{slug if slug != 'home' else ''}")
            cells = [
                " / ".join(f"{ms / baseline:.2f}" for ms in time_slider(tab, name, moves=2))
                if slider(tab, name).count()
                else "–"
                for name in STEPS
            ]
            print(f"| {slug} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
