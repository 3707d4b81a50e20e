"""Margins: why boosting overfits slowly."""

from dataclasses import replace

import numpy as np

from ensemble_core.data.datasets import customers
from ensemble_core.data.recipes import USUAL_NOISE
from pages.charts.palette import INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.margins.experiment import (
    COMPARED_ROUNDS,
    DEFAULTS,
    ROUNDING,
    fresh_gap,
    library_margins,
    margin_figures,
    margin_run,
    margin_shares,
    milestones,
    timely_stops,
    widest_vote,
    worst_row_says,
)
from pages.lessons.margins.margin_views import MarginWords, margin_views
from pages.ui.results import error_curves

SHOWN_ROWS = 5
TARGET_POINTS = 1.5  # of error rate, above the best possible
TARGET_LEAVES = 8
SMALL_STEP = 0.1  # the rate at which such trees meet the target on most samples

lesson = Lesson(__file__)
text = lesson.text
settings = lesson.sliders(DEFAULTS, unused=["reg_lambda"])

data = lesson.run(customers, settings.noise, settings.seed)
run = lesson.run(margin_run, data, settings.rounded_up())
seen = milestones(run, settings.n_estimators)
played = seen.played
fresh = run.errors["fresh"][: seen.played]
gap = fresh_gap(data, run, played)

lesson.guess(seen.timing, best=seen.best, peak=seen.peak)
words = MarginWords(
    margin=text("axis.margin"),
    share=text("axis.share"),
    least=text("least"),
    round=text("stage.round"),
    error=text("axis.error_rate"),
)
picture = margin_views(
    margin_shares(run.margins[:played]),
    seen.least,
    error_curves(lesson, data, {"train": run.errors["train"], "fresh": fresh}),
    {text("mark.all_right"): seen.all_right, text("mark.best"): seen.best},
    words,
)
lesson.chart(picture, "views")
if played < settings.n_estimators:
    lesson.notice("stop.perfect" if run.is_perfect else "stop.chance", rounds=played)
lesson.figures_note(played, lesson.figures(margin_figures(run, played)))
if seen.all_right:
    lesson.say("story.all_right", round=seen.all_right, then=seen.least[seen.all_right - 1])
else:
    lesson.say("story.never")
if fresh.min() < fresh[-1]:
    lesson.say("story.past_best", best=seen.best, lowest=fresh.min(), last=fresh[-1])
elif run.errors["train"][played - 1] == 0 and gap > TARGET_POINTS:
    lesson.say("story.memorised", last=fresh[-1], possible=data.best_error)
else:
    lesson.say("story.at_best")

lesson.heading("formula")
lesson.say("formula")
right, wrong = worst_row_says(run, played)
lesson.say("formula.numbers", rounds=played, right=right, wrong=wrong, least=seen.least[-1])
lesson.say("slowly", share=run.alphas[played - 1] / (right + wrong))
lesson.aside("ceiling")

lesson.heading("widest", is_optional=True)
lesson.say("widest")
widest = lesson.run(widest_vote, data, run, played)
rounds = np.arange(1, played + 1)
picture = xy_chart(
    Axis(words.round, "d", (1, max(played, 2)), "log"),
    Axis(words.least, zero=True),
    {
        Series(text("method.adaboost"), VIOLET): (rounds, seen.least),
        Series(text("optimum"), INK, DASHED): ([1, max(played, 2)], widest.margin),
    },
)
lesson.chart(picture, "least_by_round", falls=seen.falls, rounds=played, peak=seen.peak)
if widest.margin > 0:
    lesson.table(
        {
            "says": [text("method.adaboost"), text("programme")],
            "least": [f"{seen.least[-1]:z.3f}", f"{widest.margin:.3f}"],
            "trees": [played, widest.trees_used],
            "fresh": [f"{fresh[-1]:.2%}", f"{widest.fresh_error:.2%}"],
        }
    )
    lesson.say("widest.better" if widest.fresh_error < fresh[-1] else "widest.no_better")
else:
    lesson.notice("widest.none", margin=widest.margin)
lesson.aside("svm")
lesson.aside("paths")

lesson.heading("agreement")
staged = lesson.run(library_margins, data, replace(settings, n_estimators=COMPARED_ROUNDS))
compared = min(len(staged), played)
ours = run.margins[compared - 1]
theirs = staged[compared - 1]
lesson.say("agreement", rounds=compared, gap=np.abs(ours - theirs / 2).max())
lesson.table(
    {
        "row": range(1, SHOWN_ROWS + 1),
        "ours": [f"{value:z.4f}" for value in ours[:SHOWN_ROWS]],
        "library": [f"{value:z.4f}" for value in theirs[:SHOWN_ROWS]],
        "halved": [f"{value / 2:z.4f}" for value in theirs[:SHOWN_ROWS]],
    }
)

lesson.break_it(
    {"large": "widest"},
    noisy={"noise": 0.5},
    stumps={"num_leaves": 2, "n_estimators": 80, "step": 80},
    large={"num_leaves": 32},
)
leaves = settings.num_leaves or np.inf
rate = settings.learning_rate
stops = timely_stops(data, run, TARGET_POINTS)
if stops:
    advice = "sooner" if stops[0] < played else "later"
elif leaves > TARGET_LEAVES:
    advice = "smaller_trees"
else:
    advice = "smaller_steps" if rate > SMALL_STEP else "larger_steps"
conditions = {
    "noise": settings.noise >= USUAL_NOISE,
    "leaves": leaves >= TARGET_LEAVES,
    "early": seen.least[-1] <= ROUNDING,
    "gap": gap <= TARGET_POINTS,
}
is_last_resort = conditions["noise"] and (leaves, rate) == (TARGET_LEAVES, SMALL_STEP)
lesson.challenge(
    conditions,
    {"early": advice, "gap": advice},
    bool(stops) or not is_last_resort,
    noise=USUAL_NOISE,
    leaves=TARGET_LEAVES,
    rate=SMALL_STEP,
    rounds=len(run.trees),
    target=TARGET_POINTS,
    now=gap,
    least=seen.least[-1],
)
lesson.close("margins")
