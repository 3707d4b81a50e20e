"""The playground beside a plain page of the same model: python -m tests.benchmarks.playground"""

from playwright.sync_api import sync_playwright

from tests.benchmarks.moves import open_timed, serving_plain_page, time_slider
from tests.browser.driving import LAPTOP, launch, serving

METHODS = ("tree", "bagging", "pasting", "forest", "adaboost", "gbdt", "xgboost", "lightgbm")


def main():
    print("| Method | Plain page, ms | New value | Revisited value |\n|---|---|---|---|")
    with serving() as ours, serving_plain_page() as plain, sync_playwright() as playwright:
        tab = launch(playwright).new_page(viewport=LAPTOP)
        for method in METHODS:
            open_timed(tab, f"{plain.url}/?method={method}")
            baseline = time_slider(tab, "noise", moves=5).new
            open_timed(tab, f"{ours.url}/?method={method}")
            cells = [f"{ms:.0f} ({ms / baseline:.2f})" for ms in time_slider(tab, "noise", moves=5)]
            print(f"| {method} | {baseline:.0f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
