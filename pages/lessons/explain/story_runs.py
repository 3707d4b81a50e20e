"""The story's one model, through the cache. It is always of the built-in subscribers."""

from ensemble_core.data.churn import CHURN
from pages.charts.picture import Axis, Picture
from pages.lessons.explain.experiment import Explanation
from pages.lessons.explain.story_experiment import story_cases, story_explanation
from pages.lessons.explain.views import receipt_chart
from pages.ui.page import Page

STORY_LINES = 3  # features that are named; the rest share a line


def explanation(page: Page) -> Explanation:
    return page.run(story_explanation, page.run(story_cases))


def feature_names(page: Page) -> list[str]:
    return page.named_columns(CHURN, list(page.run(story_cases).features))


def contributions_of(
    page: Page, row: int, scores: tuple[float, float], n_added: int | None = None
) -> Picture:
    found = explanation(page)
    axis = Axis(page.text("axis.leaving"), domain=scores)
    cells, receipt = found.rows.iloc[row], found.receipts[row]
    names = feature_names(page)
    return receipt_chart(page.text, CHURN, names, cells, receipt, axis, 2, STORY_LINES, n_added)
