"""The learner's own table: read it, check it, and compare the methods on it."""

from ensemble_core.experiments.your_data import example_file
from ensemble_core.problems import OWN
from pages.ui import uploads
from pages.ui.comparison import comparison, comparison_sliders
from pages.ui.navigation import link_to
from pages.ui.page import Page
from pages.ui.preview import Preview, intake
from pages.ui.sources import DataChoice

page = Page(__file__, also="compare")
text = page.text
page.say("welcome")
names, regions = (text(f"example.{part}").split(", ") for part in ("columns", "regions"))
intake(text, lambda: example_file(text("example.title"), names, regions))

source = None
if upload := uploads.draft():
    page.heading("preview")
    if Preview(text, upload).show():
        source = DataChoice(page, OWN)
sliders = comparison_sliders(page, source)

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
