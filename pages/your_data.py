"""The learner's own table: read it, check it, and compare the methods on it."""

from ensemble_core.tables.preparing import OWN
from pages.lessons.your_data.example import example_file
from pages.own_table.comparison import comparison, comparison_sliders
from pages.own_table.intake import intake
from pages.own_table.preview import preview
from pages.own_table.sources import DataChoice
from pages.own_table.uploads import own_table
from pages.ui.navigation import link_to
from pages.ui.page import Page

page = Page(__file__, also="compare")
text = page.text
page.say("welcome")
names, places = (text(f"example.{part}").split(", ") for part in ("columns", "places"))
intake(page, lambda: example_file(text("example.title"), names, places))

upload = own_table().draft
source = DataChoice(page, OWN) if upload and upload.cases else None
sliders = comparison_sliders(page, source)
if upload:
    page.heading("preview")
    preview(page, upload)

if source:
    page.heading("compare")
    comparison(page, source, sliders)
    page.heading("elsewhere")
    with page.row():
        for slug in ("home", "forest", "isle", "rules"):
            link_to(slug, query_params={"data": OWN}, icon=":material/arrow_forward:")
    source.explain()
elif page.link.stored.get("run") == "1" and not upload:
    page.notice("own.absent_here")

page.heading("guide")
page.say("guide")
page.finish()
