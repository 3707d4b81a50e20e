"""Which method to use: all of them on the same folds."""

from dataclasses import replace

from ensemble_core.data.datasets import SOURCES
from ensemble_core.data.dependent import DEPENDENT
from pages.own_table.comparison import comparison, comparison_sliders, random_claim
from pages.own_table.sources import choose_data
from pages.ui.page import Page

page = Page(__file__)
page.say("welcome")
with page.row():
    source = choose_data(page, [*SOURCES, *DEPENDENT], "customers", ["noise", "split"], width=320)
    if dependent := DEPENDENT.get(source.name):
        right = dependent.right_split
        source = replace(source, split=page.controls.choice("split", [right, "random"], right))
source.explain()
sliders = comparison_sliders(page, source)
if dependent:
    page.say(f"about.{source.name}")
    random_claim(page, replace(source, split=right).cases(sliders.noise))
comparison(page, source, sliders)

page.heading("splitting")
page.say("splitting")
page.presets({name: {"data": name} for name in DEPENDENT})
page.heading("guide")
page.say("guide")
page.heading("method")
page.say("how")
page.finish()
