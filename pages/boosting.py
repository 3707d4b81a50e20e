"""In sequence or side by side. One experiment is open at a time, and only that one is fitted."""

from dataclasses import replace

import numpy as np

from ensemble_core.data.datasets import customers
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.methods import METHODS
from pages.charts.palette import GOLD, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.boosting.experiment import (
    DEFAULTS,
    PATIENCE,
    STOPPING_DEFAULTS,
    VALIDATION_SHARE,
    WORKED_ROUNDS,
    contender,
    fresh_losses,
    held_out_losses,
    library_stop,
    race_figures,
    rate_figures,
    stopping_figures,
    worked_sum,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

CLEAR_GAIN = 0.02  # in accuracy
LARGE_GAIN = 0.06
SLOWDOWN = 4
SAME_TRACK = 0.03  # a gap in log-loss
TARGET_GAP = 2.0  # in points of accuracy
TARGET_GAIN = 0.5
TARGET_LEAVES = 32
ENOUGH_TREES = 50

lesson = Lesson(__file__)
text = lesson.text

opening = lesson.run(customers, DEFAULTS.noise, DEFAULTS.seed)
stumps = lesson.run(contender, METHODS["bagging"].fit, opening, DEFAULTS)
one = stumps.accuracy(1)
many = stumps.accuracy(DEFAULTS.n_estimators)
gain = "none" if many - one < CLEAR_GAIN else "some" if many - one < LARGE_GAIN else "large"
lesson.guess(gain, one=one, many=many, trees=DEFAULTS.n_estimators)

experiment = lesson.controls.menu(
    "experiment", ("race", "rate", "stop"), "race", ("learning_rate", "num_leaves"), width=320
)
defaults = STOPPING_DEFAULTS if experiment == "stop" else DEFAULTS
settings = lesson.sliders(defaults, unused=["reg_lambda"])
n = settings.n_estimators
rate = settings.learning_rate
fitted = settings.rounded_up()
data = plane_data(lesson, settings)
rounds = np.arange(1, n + 1)
round_axis = Axis(text("stage.round"), "d", is_rounds=True)
gap = averaging = None  # bagging runs only in the race

if experiment == "race":
    # Bagging has no rate, so a move of that slider must not refit it.
    rateless = replace(fitted, learning_rate=DEFAULTS.learning_rate)
    bagging = lesson.run(contender, METHODS["bagging"].fit, data, rateless)
    adaboost = lesson.run(contender, METHODS["adaboost"].fit, data, fitted)
    gbdt = lesson.run(contender, METHODS["gbdt"].fit, data, fitted)
    runs = {
        Series(text("method.bagging"), GOLD, DASHED): bagging,
        Series(text("method.adaboost"), VIOLET, DASH_DOT): adaboost,
        Series(text("method.gbdt"), TEAL): gbdt,
    }
    panels = [Panel(run.surface, series.label) for series, run in runs.items()]
    curves = {series: run.errors["fresh"] for series, run in runs.items()}
    stage(lesson, data, panels, n, curves | error_curves(lesson, data, {}), from_start=True)
    lesson.caption("race.stage", rows=len(data.splits["fresh"].y))
    if adaboost.rounds(n) < n:
        lesson.notice("race.ended", rounds=adaboost.rounds(n))
    lesson.say("race.methods")
    lesson.caption("race.result")
    lesson.figures_note(n, lesson.figures(race_figures(bagging, adaboost, gbdt, n)))
    lead = max(adaboost.accuracy(n), gbdt.accuracy(n)) - bagging.accuracy(n)
    lesson.say("race.ahead" if lead >= CLEAR_GAIN else "race.level")
    lesson.say("race.why")
    lesson.aside(
        "test_rows",
        rows=len(data.test.y),
        bagging=bagging.accuracy(n, "test"),
        adaboost=adaboost.accuracy(n, "test"),
        gbdt=gbdt.accuracy(n, "test"),
    )
    gap = round(100 * (1 - bagging.accuracy(n) - (data.best_error or 0)), 2)
    averaging = round(100 * (bagging.accuracy(n) - bagging.accuracy(1)), 2)

elif experiment == "rate":
    lesson.caption("rate.intro", slowdown=SLOWDOWN)
    fast = lesson.run(fresh_losses, data, fitted)
    slow = lesson.run(fresh_losses, data, replace(fitted, learning_rate=rate / SLOWDOWN))
    fast_series = Series(text("rate.fast"), TEAL)
    slow_series = Series(text("rate.slow", slowdown=SLOWDOWN), INK, DASHED)
    loss_axis = Axis(text("axis.fresh_loss"), zero=True)
    left, right = lesson.columns()
    with left:
        lines = {fast_series: (rounds, fast[:n]), slow_series: (rounds, slow[:n])}
        lesson.chart(
            xy_chart(round_axis, loss_axis, lines),
            "rate.by_round",
            fast=rate,
            slow=rate / SLOWDOWN,
            fast_best=fast[:n].argmin() + 1,
            slow_best=slow[:n].argmin() + 1,
            trees=n,
        )
    with right:
        walked = {
            fast_series: (rate * rounds, fast[:n]),
            slow_series: (rate / SLOWDOWN * rounds, slow[:n]),
        }
        picture = xy_chart(Axis(text("axis.distance"), is_rounds=True), loss_axis, walked)
        steps = n // SLOWDOWN
        if steps:
            losses = fast[steps - 1], slow[SLOWDOWN * steps - 1]
            lesson.chart(
                picture,
                "rate.same" if abs(losses[0] - losses[1]) < SAME_TRACK else "rate.apart",
                steps=steps,
                small_steps=SLOWDOWN * steps,
                fast=losses[0],
                slow=losses[1],
            )
        else:
            lesson.chart(picture, "rate.short", slowdown=SLOWDOWN)
    lesson.figures(rate_figures(fast, slow, n))
    lesson.caption("log_loss")
    lesson.say("rate.why")

else:
    lesson.caption("stop.intro", share=VALIDATION_SHARE)
    held = lesson.run(held_out_losses, data, fitted)
    stop = lesson.run(library_stop, data, fitted)
    lines = {
        split_series(text, "train"): (rounds, held["train"][:n]),
        Series(text("validation"), GOLD, DASH_DOT): (rounds, held["validation"][:n]),
        split_series(text, "fresh"): (rounds, held["fresh"][:n]),
    }
    rule = {text("stop.rule" if stop <= n else "stop.budget"): min(stop, n)}
    lesson.chart(
        xy_chart(round_axis, Axis(text("axis.loss"), zero=True), lines, x_rules=rule),
        "stop.stopped" if stop <= n else "stop.running",
        stop=stop,
        best=held["fresh"][:n].argmin() + 1,
        trees=n,
    )
    lesson.figures(stopping_figures(held, n, stop))
    lesson.caption("log_loss")
    lesson.say("stop.how")
    lesson.aside("patience", patience=PATIENCE)

lesson.heading("formula")
lesson.say("formula")
lesson.say("formula.score")
lesson.refresher("log_odds")
lesson.derive("sigmoid")
worked = lesson.run(worked_sum, data, replace(settings, n_estimators=WORKED_ROUNDS))
lesson.say(
    "formula.numbers",
    rounds=WORKED_ROUNDS,
    share=data.train.y.mean(),
    start=worked.start,
    rate=rate,
    corrections=worked.corrections,
    score=worked.by_hand[-1],
    minus=-worked.by_hand[-1],
    probability=worked.probability,
)
lesson.say("tuning")

lesson.heading("agreement")
lesson.say("agreement")
lesson.table(
    {
        "round": range(1, WORKED_ROUNDS + 1),
        "by_hand": [f"{score:z.4f}" for score in worked.by_hand],
        "library": [f"{score:z.4f}" for score in worked.library],
    }
)

lesson.break_it(
    deep={"experiment": "race", "num_leaves": None, "round": DEFAULTS.n_estimators},
    timid={"experiment": "race", "learning_rate": 0.01, "n_estimators": 30, "round": 30},
    reckless={"experiment": "stop", "learning_rate": 1, "noise": 0.4},
)
leaves = settings.num_leaves or np.inf
if leaves < TARGET_LEAVES:
    advice = "larger_trees"
else:
    advice = "more_trees" if n < ENOUGH_TREES else "other_data"
lesson.challenge(
    {
        "race": experiment == "race",
        "noise": settings.noise >= USUAL_NOISE,
        "leaves": leaves <= TARGET_LEAVES,
        "gap": gap is not None and gap <= TARGET_GAP,
        "gain": averaging is not None and averaging >= TARGET_GAIN,
    },
    {"gap": advice, "gain": advice if n > 1 else "more_trees"},
    noise=USUAL_NOISE,
    leaves=TARGET_LEAVES,
    target_gap=TARGET_GAP,
    target_gain=TARGET_GAIN,
    gap="–" if gap is None else f"{gap:z.2f}",
    gain="–" if averaging is None else f"{averaging:z.2f}",
)
lesson.close(
    "shrinkage",
    SLOWDOWN=SLOWDOWN,
    PATIENCE=PATIENCE,
    VALIDATION_SHARE=VALIDATION_SHARE,
    experiment=experiment,
)
