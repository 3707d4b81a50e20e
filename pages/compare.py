"""Which method to use: all of them on the same folds."""

from dataclasses import replace

from ensemble_core.data.datasets import SOURCES
from ensemble_core.data.dependent import DEPENDENT
from pages.lessons.compare.turns import take_turns
from pages.own_table.comparison import comparison, comparison_sliders, random_claim
from pages.own_table.sources import choose_data
from pages.own_table.stages import COMPARE, Stages

page = Stages(__file__, first=("cross_validation", "splitting"), reading=("guide", "method"))
page.begin()
if page.shows("cross_validation"):
    take_turns(page)
if page.shows("splitting"):
    page.heading("splitting")
    page.say("splitting")
    page.presets({name: {"data": name} for name in DEPENDENT}, dict.fromkeys(DEPENDENT, COMPARE))

if is_comparing := page.shows(COMPARE):
    page.heading(COMPARE)
    page.say("welcome")
with page.row(), page.controls.shown_if(is_comparing):
    source = choose_data(page, [*SOURCES, *DEPENDENT], "customers", ["noise", "split"], width=320)
    if dependent := DEPENDENT.get(source.name):
        right = dependent.right_split
        source = replace(source, split=page.controls.choice("split", [right, "random"], right))
source.explain()
sliders = comparison_sliders(page, source)
if dependent and is_comparing:
    page.say(f"about.{source.name}")
    random_claim(page, replace(source, split=right).cases(sliders.noise))
comparison(page, source, sliders)

if page.shows("guide"):
    page.heading("guide")
    page.say("guide")
if page.shows("method"):
    page.heading("method")
    page.say("how")
page.finish()
