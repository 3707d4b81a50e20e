"""The playground: any method on any data."""

from dataclasses import replace
from typing import Any

from ensemble_core.datasets import SOURCES
from ensemble_core.experiments.home import trial_figures, try_method
from ensemble_core.methods import METHODS
from ensemble_core.rule_ensemble import BUDGETS, USUAL_BUDGET
from pages.ui.navigation import course_map
from pages.ui.page import Page
from pages.ui.pins import Pin, pin_board
from pages.ui.results import show_trial

MODEL_SLIDERS = ("n_estimators", "learning_rate", "num_leaves", "reg_lambda")

page = Page(__file__)
controls, text = page.controls, page.text
page.say("welcome")

options: dict[str, Any] = {}
with page.row():
    name = controls.menu("method", list(METHODS), "forest", resets=MODEL_SLIDERS, width=260)
    table = controls.menu("data", list(SOURCES), "customers", resets=["noise"], width=300)
    method, source = METHODS[name], SOURCES[table]
    if name == "voting" and source.n_classes:
        options["vote"] = controls.choice("vote", ["hard", "soft"], "hard")
    if name == "isle":
        options["eta"] = controls.steps("eta", [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0], 0.5, width=180)
        options["columns"] = controls.choice("columns", ["all", "sqrt"], "all")
    if name == "rules":
        options["budget"] = controls.steps("budget", BUDGETS, USUAL_BUDGET, width=180)

noise_kind = "generated" if source.usual_noise else "labels" if source.n_classes else "target"
notes = {s: text(f"note.{name}.{s}") for s in MODEL_SLIDERS if f"note.{name}.{s}" in text}
settings = page.sliders(
    replace(method.reference(source.n_classes), noise=source.usual_noise),
    unused=method.unused,
    steps=method.steps,
    notes=notes | {"noise": text(f"noise.{noise_kind}")},
)
page.require(method.library)
if source.n_classes > 2 and not method.many_classes:
    page.stop("two_classes_only", method=text(f"method.{name}"), classes=source.n_classes)

data = page.run(source.load, settings.noise, settings.seed)
results = page.place()

page.heading("about")
page.say(f"about.{name}")
page.say(f"about.{table}")
page.say("about.splits", train=len(data.train.y), test=len(data.test.y))
if data.fresh:
    page.say("about.fresh", fresh=len(data.fresh.y))
page.offer_script()

page.heading("course")
course_map(text)

# Last, so that the browser works through the rest of the page during the fit.
fitted_at = settings.rounded_up() if method.nested else settings
trial = page.run(try_method, data, method.fit, fitted_at, **options)
with results:
    figures = page.figures(trial_figures, data, trial, settings.n_estimators)
    show_trial(page, data, trial, settings.n_estimators)
    if method.nested and trial.rounds[-1] < settings.n_estimators:
        page.notice("stopped_early", rounds=trial.rounds[-1])
    pin_board(page, Pin(name, table, settings, method.unused, figures))
page.finish()
