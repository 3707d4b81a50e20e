"""The learner's own table: read it, check it, compare the methods on it, and use one."""

from ensemble_core.tables.preparing import OWN
from pages.lessons.your_data.example import example_file
from pages.own_table.comparison import comparison, comparison_sliders
from pages.own_table.intake import intake
from pages.own_table.preview import preview
from pages.own_table.sources import DataChoice
from pages.own_table.stages import COMPARE, Stages
from pages.own_table.uploads import own_table
from pages.ui.navigation import link_to

page = Stages(__file__, first=("load", "preview"), reading=("guide",), also="compare")
page.begin(can_arrive_midway=own_table().draft is not None)
text = page.text
names, places = (text(f"example.{part}").split(", ") for part in ("columns", "places"))
intake(page, lambda: example_file(text("example.title"), names, places))

upload = own_table().draft
source = DataChoice(page, OWN) if upload and upload.cases else None
sliders = comparison_sliders(page, source)
if not upload:
    page.needs("load")
    if page.link.stored.get("run") == "1" and page.shows("load"):
        page.notice("own.absent_here")
elif page.shows("preview"):
    page.heading("preview")
    preview(page, upload)
elif not source:
    page.needs("preview")

if source:
    if page.shows(COMPARE):
        page.heading(COMPARE)
    comparison(page, source, sliders)
    if page.shows("predict"):
        page.heading("elsewhere")
        with page.row():
            for slug in ("home", "forest", "isle", "rules"):
                link_to(slug, query_params={"data": OWN}, icon=":material/arrow_forward:")
        source.explain()

if page.shows("guide"):
    page.heading("guide")
    page.say("guide")
page.finish()
