"""Which method to use: all of them on the same folds."""

from ensemble_core.datasets import SOURCES
from pages.ui.comparison import comparison, comparison_sliders
from pages.ui.page import Page
from pages.ui.sources import choose_data

page = Page(__file__)
page.say("welcome")
source = choose_data(page, list(SOURCES), "customers", width=300)
source.explain()
comparison(page, source, comparison_sliders(page, source))

page.heading("guide")
page.say("guide")
page.heading("method")
page.say("how")
page.finish()
