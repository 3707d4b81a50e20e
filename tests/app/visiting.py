"""Open pages in Streamlit's AppTest, as a link would."""

import json
from html import unescape
from pathlib import Path
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from ensemble_core.settings import STEPS
from pages.runtime import cache
from pages.ui.link import as_text
from pages.ui.memory import Memory
from pages.ui.site_map import entry_of
from tests.app.calculator import falsehoods

ROOT = Path(__file__).parents[2]


def opening(slug, parameters):
    """A lesson opens on its lab, and a page of stages whole. `at=None` leaves `at` out."""
    usual = {"lesson": "lab", "comparison": "all"}.get(entry_of(slug).kind)
    given = {"at": usual} | parameters
    return {name: str(value) for name, value in given.items() if (name, value) != ("at", None)}


def visit(slug, lang="en", **parameters):
    app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=180)
    app.session_state["memory"] = Memory(telling=1)  # as if a browser had sent an empty record
    app.switch_page(str(ROOT / "pages" / f"{slug}.py"))
    app.query_params.update(opening(slug, parameters), lang=lang)
    return rerun(app)


def rerun(app):
    app.run()
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace])
    shown = "\n\n".join([words(app), *(metric.value for metric in app.metric)])
    assert not (found := falsehoods(shown)), "\n".join([str(dict(app.query_params)), *found])
    return app


def go_to(app, slug, **parameters):
    app.switch_page(str(ROOT / "pages" / f"{slug}.py"))
    app.query_params.clear()
    app.query_params.update(opening(slug, parameters))
    return rerun(app)


def click(app, label):
    next(button for button in app.button if button.label == label).click()
    return rerun(app)


def control(app, name):
    """The widget of a link parameter, or of a question such as "guess" or "quiz.copies"."""
    if name in STEPS:
        return live_sliders(app)[name]
    kinds = (app.select_slider, app.selectbox, app.toggle, app.radio, app.get("button_group"))
    widgets = (widget for kind in kinds for widget in kind if widget.key)
    return next(w for w in widgets if w.key.split(".")[1:-1] == name.split("."))


def play(app, *moves):
    """Each move is a button's label, or a dict of controls and their new values."""
    for move in moves:
        if isinstance(move, str):
            click(app, move)
        for name, value in {} if isinstance(move, str) else move.items():
            control(app, name).set_value(value)
            rerun(app)
    return app


def stages(app):
    return [c for c in app.get("bidi_component") if c.proto.component_name == "stage"]


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def words(app):
    kinds = (app.markdown, app.caption, app.info, app.success, app.warning)
    notes = [unescape(each["note"]) for sent in sent_to(app, "sliders") for each in sent["sliders"]]
    return "\n".join([*notes, *(element.value for kind in kinds for element in kind)])


def sent_to(app, component):
    """The data that each of our components of this name was given."""
    found = (c.proto for c in app.get("bidi_component") if c.proto.component_name == component)
    return [json.loads(proto.json) for proto in found]


def pictures(app):
    """The markup of each picture that is neither a chart nor the stage."""
    return [sent["markup"] for sent in sent_to(app, "picture")]


class OneOfTheFive:
    """Stands in for the browser, since AppTest cannot work a component."""

    def __init__(self, app, place, sent):
        self.app, self.name, self.options = app, sent["name"], sent["shown"]
        self.slug, self.prefix = place.split(".", 1)
        self.at = sent["at"]
        self.value = json.loads(sent["values"][self.at].replace("none", "null"))

    def set_value(self, value):
        self.app.session_state[f"link.{self.slug}"][self.prefix + self.name] = as_text(value)


def live_sliders(app):
    """Those of the five that are enabled, by name."""
    return {
        slider["name"]: OneOfTheFive(app, sent["place"], slider)
        for sent in sent_to(app, "sliders")
        for slider in sent["sliders"]
        if slider["values"]
    }


def computed_during(action):
    """The keys of the runs that missed the cache."""
    missed, shared = [], cache.shared

    def spy(key, compute):
        return shared(key, lambda: missed.append(key) or compute())

    with patch.object(cache, "shared", spy):
        action()
    return missed
