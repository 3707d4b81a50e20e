"""The playground: any method on any data."""

from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ensemble_core.data.datasets import SOURCES
from ensemble_core.data.drawn import DRAWN, LEAST_POINTS
from ensemble_core.ensembles.trials import (
    Trial,
    decimal_places,
    has_large_gap,
    trial_figures,
    try_method,
)
from ensemble_core.libraries import can_load
from ensemble_core.methods import METHODS, MODEL_SLIDERS, Method
from ensemble_core.settings import Settings
from pages.course.course_map import course_map, way_in
from pages.lessons.home.canvas import lesson_links, painting_of, shape_buttons, why_unfit
from pages.lessons.home.pins import Pin, pin_board
from pages.own_table.sources import choose_data
from pages.ui.downloads import offer_script
from pages.ui.page import Page
from pages.ui.pictures.flows import flows
from pages.ui.results import show_blank, show_side_by_side, show_trial

MOST_QUICK_TREES = 200  # with more, a fit can take many seconds

page = Page(__file__)
controls = page.controls
text = page.text
if not page.is_focused:
    way_in(page)
introduction = page.place(key="introduction")

options: dict[str, Any] = {}
with page.row(key="menus"):
    usual = "lightgbm" if can_load("lightgbm") else "gbdt"
    name = controls.menu("method", list(METHODS), usual, resets=MODEL_SLIDERS, width=220)
    source = choose_data(page, [*SOURCES, DRAWN], "customers", width=260)
    method = METHODS[name]
    table = source.name
    for option, (values, usual_value, needs_classes) in method.options.items():
        if needs_classes and not source.n_classes:
            continue
        if isinstance(usual_value, str):
            options[option] = controls.choice(option, values, usual_value)
        else:
            options[option] = controls.steps(option, values, usual_value, width=180)
    scores = page.place(key="scores")

notes = {s: text(f"note.{name}.{s}") for s in MODEL_SLIDERS if f"note.{name}.{s}" in text}
settings = page.sliders(
    replace(method.reference(source.n_classes), noise=source.usual_noise),
    unused=method.unused,
    steps=method.steps,
    notes=notes | source.notes,
)
with page.place():  # so that a notice never moves the stage, which would lose a stroke
    painting = painting_of(page) if table == DRAWN else None
    data = source.dataset(settings)
    source.explain(data)
lacking = why_unfit(page.drawing) if painting else None
on_a_plane = data.n_classes == 2 == len(data.columns)
picture = page.place()
with introduction:
    page.say("welcome.drawn" if painting else "introduction", least=LEAST_POINTS)
if not painting:
    page.say("welcome.trees" if on_a_plane and method.has_rounds else "welcome.any")
rival = "none"
with page.row():
    if on_a_plane:
        others = {other: text(f"method.{other}") for other in ("none", *METHODS) if other != name}
        rival = controls.menu("versus", list(others), rival, format_func=others.get, width=220)
    if painting:
        shape_buttons(page)
results = page.place()

downloads = None
if not page.is_focused:
    page.heading("families")
    page.picture(flows(text, ["bagging", "boosting", "stacking"]), "families")
    page.heading("about")
    page.say(f"about.{name}")
    if data.n_classes > 2 and method.is_one_against_rest:
        page.say("about.one_against_rest")
    page.say(f"about.{table}")
    page.say("about.splits", train=len(data.train.y), test=len(data.test.y))
    if data.fresh:
        page.say("about.fresh", fresh=len(data.fresh.y))
    if painting and not lacking:
        lesson_links(page)
    downloads = page.place()
    page.heading("course")
    course_map(page)


def tried(method: Method, settings: Settings, **options: Any) -> Trial:
    page.require(method.library)
    fitted_at = settings.rounded_up() if method.nested else settings
    try:
        if fitted_at.n_estimators > MOST_QUICK_TREES:
            return page.run_long(partial(try_method, data, method.fit, fitted_at, **options))
        return page.run(try_method, data, method.fit, fitted_at, **options)
    except ValueError:  # such as AdaBoost, when its first tree is worse than chance
        give_up("cannot_fit")


def give_up(why: str) -> NoReturn:
    if painting:
        show_blank(page, data, painting)
    page.stop(why, least=LEAST_POINTS)


# Last, so that the browser works through the rest of the page during the fit.
with picture:
    if lacking:
        give_up(f"drawn.{lacking}")
    trial = tried(method, settings, **options)
    rounds = settings.n_estimators
    if rival == "none":
        show_trial(page, data, trial, rounds, painting)
    else:
        its_own = METHODS[rival].beside(settings, method, data.n_classes)
        both = {name: trial, rival: tried(METHODS[rival], its_own)}
        titled = {text(f"method.{each}"): both[each] for each in both}
        show_side_by_side(page, data, titled, max(rounds, its_own.n_estimators), painting)
with results if painting else scores:  # above a drawing, new scores would move it under the pen
    figures = page.figures(trial_figures(data, trial, rounds))
with results:
    page.figures_note(trial.rounds[trial.row_for(rounds)] if trial.surface else 1, figures)
    if has_large_gap(data, trial, rounds):
        page.say("large_gap")
    if method.nested and trial.rounds[-1] < rounds:
        page.notice("stopped_early", rounds=trial.rounds[-1])
    pin_board(page, Pin(name, table, settings, options, method.unused, figures))
if downloads:
    with downloads:
        offer_script(
            page,
            **source.for_script(settings),
            **{option.upper(): value for option, value in options.items()},
            builder=method.fit.for_target(data.n_classes).builder,
            decimals=decimal_places(figures),
            is_plane=trial.surface is not None,
        )
page.finish()
