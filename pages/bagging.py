"""Bagging, pasting and the out-of-bag error."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.out_of_bag import left_out_chance
from ensemble_core.settings import STEPS, Settings
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.bagging.experiment import (
    BAG_SIZES,
    bagged,
    bagging_figures,
    library_oob_score,
    one_tree_error,
)
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

SHOWN_ROWS = 10
SHOWN_TREES = 15
GUESS_TREES = 15
CLEAR_GAP = 0.005
CHALLENGE_TREES = 30
CHALLENGE_BAG = 0.2
STEADY_TREES = 120  # more hardly change the vote
TARGET_LEAD = 4.0  # in points of accuracy on the fresh rows

lesson = Lesson(__file__)
text = lesson.text
controls = lesson.controls
settings = lesson.sliders(Settings(), unused=["learning_rate", "reg_lambda"])
n = settings.n_estimators
shown = min(n, SHOWN_TREES)

guess_place = lesson.place()
with lesson.row():
    sampling = controls.choice("sampling", ["bagging", "pasting"], "bagging")
    bag_size = controls.steps("bag", BAG_SIZES, 0.8, format_func="{:.0%}".format, width=180)
    tree = controls.steps("tree", range(1, shown + 1), min(3, n), width=160) if n > 1 else 1
    row = controls.steps("row", range(1, SHOWN_ROWS + 1), 4, width=160)
puts_back = sampling == "bagging"

data = plane_data(lesson, settings)
m = len(data.train.y)
run = lesson.run(bagged, data, settings.rounded_up(), puts_back, bag_size)

all_rows = lesson.run(bagged, data, replace(settings, n_estimators=GUESS_TREES), False, 1.0)
with_bags, with_all = (1 - vote.errors["fresh"][GUESS_TREES - 1] for vote in (run, all_rows))
change = with_all - with_bags
with guess_place:
    outcome = "same" if abs(change) < CLEAR_GAP else "better" if change > 0 else "worse"
    lesson.guess(outcome, trees=GUESS_TREES, with_bags=with_bags, with_all=with_all)

left, right = lesson.columns(3, 2)
with left:
    counts, mistakes = (table[:shown, :SHOWN_ROWS].T for table in (run.counts, run.mistakes()))
    picture = cell_grid(
        (counts == 0) + mistakes,
        [Series(text("drawn"), GREY), Series(text("right"), TEAL), Series(text("wrong"), GOLD)],
        text("grid_rows", shown=SHOWN_ROWS, rows=m),
        text("grid_trees"),
        notes=np.where(counts > 0, counts.astype(str), np.where(mistakes, "×", "")),
        outlined_row=row - 1,
        outlined_column=tree - 1,
    )
    distinct = np.count_nonzero(run.counts[tree - 1])
    lesson.chart(picture, "bag", tree=tree, draws=run.draws, distinct=distinct, out=m - distinct)
    jury = run.jury_probabilities(row - 1, n)
    if len(jury):
        lesson.caption("jury", row=row, size=len(jury), trees=n)
    else:
        lesson.caption("no_jury", row=row)
with right:
    draws = np.arange(0, m + 1, 10)
    measured = run.left_out_shares(n).mean()
    picture = xy_chart(
        Axis(text("bag_axis"), ".0%"),
        Axis(text("left_out_axis"), ".0%", domain=(0, 1)),
        {
            Series(text("put_back"), INK): (draws / m, left_out_chance(m, draws, True)),
            Series(text("kept_out"), GREY, DASHED): (draws / m, left_out_chance(m, draws, False)),
        },
        markers={f"{measured:.1%}": (run.draws / m, measured)},
    )
    lesson.chart(picture, "left_out", share=measured, unused=run.unused_rows(n))

lesson.heading("out_of_bag")
lesson.say("out_of_bag")
curves = error_curves(lesson, data, {"fresh": run.errors["fresh"]})
if run.has_juries:
    lone = run.lone_juror_error(n)
    curves = {
        Series(text("oob"), VIOLET, DASHED): run.oob_errors,
        Series(text("lone_juror"), GOLD): np.array([lone]),
        **curves,
    }
stage(lesson, data, [Panel(run.surface, weights=run.counts / run.draws)], n, curves)
lesson.caption("stage")
one_tree = lesson.run(one_tree_error, data, replace(settings, n_estimators=1))
lesson.figures_note(n, lesson.figures(bagging_figures(run, n, one_tree)))
fresh_error = run.errors["fresh"][n - 1]
if not run.has_juries:
    lesson.notice("nothing_left_out")
else:
    if run.coverage(n) < 1:
        lesson.notice("uncovered", share=run.coverage(n))
    lesson.say("estimate", oob=run.oob_errors[n - 1], fresh=fresh_error, lone=lone)
    lesson.aside("luck", rows=m)

lesson.heading("formula")
lesson.say("formula")
if len(jury):
    lesson.say("formula.row", row=row, total=jury.sum(), size=len(jury), probability=jury.mean())
lesson.say(
    f"formula.{sampling}",
    rows=m,
    draws=run.draws,
    chance=float(left_out_chance(m, run.draws, puts_back)),
    measured=measured,
)
lesson.say("formula.full_bag", rows=m, chance=float(left_out_chance(m, m, True)))
lesson.refresher("exp_ln")
lesson.derive("one_over_e")

lesson.heading("agreement")
enough = run.trees_to_cover()
if puts_back and enough:
    theirs = lesson.run(library_oob_score, data, replace(settings, n_estimators=enough), bag_size)
    ours = 1 - run.oob_errors[enough - 1]
    lesson.say("agreement", trees=enough)
    lesson.table({"trees": [enough], "ours": [f"{ours:.4f}"], "library": [f"{theirs:.4f}"]})
    lesson.aside("uncovered")
else:
    lesson.say("agreement.pasting")

lesson.break_it(
    {"clones": "out_of_bag", "stumps": "out_of_bag"},
    clones={"sampling": "pasting", "bag": 1.0},
    stumps={"num_leaves": 2},
    few={"n_estimators": 2},
)
# From the accuracies as the figures print them.
lead = round(100 * (round(one_tree, 3) - round(fresh_error, 3)), 1)
has_most_noise = settings.noise == max(STEPS["noise"])
remedy = "noise" if not has_most_noise else "trees" if n < STEADY_TREES else "bag"
lesson.challenge(
    {
        "leaves": settings.num_leaves is None,
        "trees": n >= CHALLENGE_TREES,
        "bag": bag_size <= CHALLENGE_BAG,
        "lead": lead >= TARGET_LEAD,
    },
    {"lead": f"lead.{remedy}"},
    trees=CHALLENGE_TREES,
    bag=CHALLENGE_BAG,
    target=TARGET_LEAD,
    lead=lead,
)
lesson.close("bagging", "out_of_bag", BAG_SIZE=bag_size, REPLACE=puts_back)
