"""Open pages in Streamlit's AppTest, as a link would."""

from pathlib import Path
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from ensemble_core.settings import STEPS
from pages.runtime import cache
from pages.ui.memory import Memory
from tests.app.calculator import falsehoods

ROOT = Path(__file__).parents[2]


def visit(slug, lang="en", **parameters):
    app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=180)
    app.session_state["memory"] = Memory(telling=1)  # as if a browser had sent an empty record
    app.switch_page(str(ROOT / "pages" / f"{slug}.py"))
    app.query_params.update({name: str(value) for name, value in parameters.items()}, lang=lang)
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
    app.query_params.update({name: str(value) for name, value in parameters.items()})
    return rerun(app)


def click(app, label):
    next(button for button in app.button if button.label == label).click()
    return rerun(app)


def control(app, name):
    """The widget of a link parameter, or of a question such as "guess" or "quiz.copies"."""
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
    return "\n".join(element.value for kind in kinds for element in kind)


def live_sliders(app):
    """Those of the five that are enabled, by name."""
    named = {
        slider.key.split(".")[1]: slider for slider in app.select_slider if not slider.disabled
    }
    return {name: slider for name, slider in named.items() if name in STEPS}


def computed_during(action):
    """The keys of the runs that missed the cache."""
    missed, shared = [], cache.shared

    def spy(key, compute):
        return shared(key, lambda: missed.append(key) or compute())

    with patch.object(cache, "shared", spy):
        action()
    return missed
