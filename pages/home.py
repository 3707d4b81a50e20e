"""The playground: any method on any data."""

from dataclasses import replace
from typing import Any

from ensemble_core.data.datasets import SOURCES
from ensemble_core.ensembles.trials import decimal_places, has_large_gap, trial_figures, try_method
from ensemble_core.methods import METHODS
from ensemble_core.settings import BUDGETS, USUAL_BUDGET, USUAL_ETA
from pages.course.course_map import course_map, way_in
from pages.lessons.home.pins import Pin, pin_board
from pages.own_table.sources import choose_data
from pages.ui.downloads import offer_script
from pages.ui.page import Page
from pages.ui.results import show_trial

MODEL_SLIDERS = ("n_estimators", "learning_rate", "num_leaves", "reg_lambda")

page = Page(__file__)
controls, text = page.controls, page.text
if not page.is_focused:
    way_in(page)
    page.say("welcome")

options: dict[str, Any] = {}
with page.row():
    name = controls.menu("method", list(METHODS), "forest", resets=MODEL_SLIDERS, width=260)
    source = choose_data(page, list(SOURCES), "customers", width=300)
    method, table = METHODS[name], source.name
    if name == "voting" and source.n_classes:
        options["vote"] = controls.choice("vote", ["hard", "soft"], "hard")
    if name == "isle":
        options["eta"] = controls.steps(
            "eta", [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0], USUAL_ETA, width=180
        )
        options["columns"] = controls.choice("columns", ["all", "sqrt"], "all")
    if name == "rules":
        options["budget"] = controls.steps("budget", BUDGETS, USUAL_BUDGET, width=180)

notes = {s: text(f"note.{name}.{s}") for s in MODEL_SLIDERS if f"note.{name}.{s}" in text}
settings = page.sliders(
    replace(method.reference(source.n_classes), noise=source.usual_noise),
    unused=method.unused,
    steps=method.steps,
    notes=notes | source.notes,
)
data = source.dataset(settings)
source.explain(data)
results = page.place()

if not page.is_focused:
    page.heading("about")
    page.say(f"about.{name}")
    if data.n_classes > 2 and name in ("isle", "rules"):
        page.say("about.one_against_rest")
    page.say(f"about.{table}")
    page.say("about.splits", train=len(data.train.y), test=len(data.test.y))
    if data.fresh:
        page.say("about.fresh", fresh=len(data.fresh.y))
    downloads = page.place()
    page.heading("course")
    course_map(page)

# Last, so that the browser works through the rest of the page during the fit.
fitted_at = settings.rounded_up() if method.nested else settings
with results:
    page.require(method.library)
    try:
        trial = page.run(try_method, data, method.fit, fitted_at, **options)
    except ValueError:  # such as AdaBoost, when its first tree is worse than chance
        page.stop("cannot_fit")
    figures = page.figures(trial_figures(data, trial, settings.n_estimators))
    scrubbed = trial.rounds[trial.row_for(settings.n_estimators)] if trial.surface else 1
    page.figures_note(scrubbed, figures)
    show_trial(page, data, trial, settings.n_estimators)
    if has_large_gap(data, trial, settings.n_estimators):
        page.say("large_gap")
    if method.nested and trial.rounds[-1] < settings.n_estimators:
        page.notice("stopped_early", rounds=trial.rounds[-1])
    pin_board(page, Pin(name, table, settings, options, method.unused, figures))
if not page.is_focused:
    with downloads:
        offer_script(
            page,
            **source.for_script(settings),
            **{option.upper(): value for option, value in options.items()},
            method=name,
            vote=options.get("vote", "hard"),
            decimals=decimal_places(figures),
            is_plane=trial.surface is not None,
            is_small=not data.n_classes and data.train.y.std() < 1,
        )
page.finish()
