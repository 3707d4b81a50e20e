"""Tuning LightGBM by a procedure, and judging the gain on rows that no trial saw."""

from dataclasses import asdict, replace
from functools import partial

import numpy as np

from ensemble_core.data.churn import CHURN, churn
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.libraries.tuned_lightgbm import PATIENCE, loss_by_round
from ensemble_core.settings import Tuning
from pages.charts.palette import GOLD, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.tuning.experiment import (
    DEFAULTS,
    LEAF_ROWS,
    LEAST_BLOCKS,
    LEAST_ROWS,
    MAPS,
    SHARES,
    SMALL_VALIDATION,
    TARGET_TRIALS,
    blocks_of,
    can_judge,
    cells_of,
    inner_cases,
    is_quick,
    library_defaults,
    optimism,
    run_trial,
    share_kept,
    target_loss,
    usual_leaf_rows,
)
from pages.lessons.tuning.handing_over import described, offer_to_keep, trials_as_parquet
from pages.lessons.tuning.logbook import MOST_LOGGED, Logbook
from pages.lessons.tuning.trial_log import Trials, is_comparable
from pages.lessons.tuning.trial_map import trial_map
from pages.own_table.intervals import interval_chart
from pages.own_table.sources import choose_data
from pages.ui.picking import clickable_chart

SHOWN_TRIALS = 5

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
opening = lesson.place()
top = lesson.place()
with top, lesson.row():
    source = choose_data(
        lesson, [CHURN, "friedman"], CHURN, ("noise", "trials", "looks"), width=220
    )
    own_sliders = lesson.place()
settings = lesson.sliders(replace(DEFAULTS, noise=source.usual_noise), notes=source.notes)
lesson.require("lightgbm")
cases = lesson.run(inner_cases, source.cases(settings.noise, settings.seed), settings.seed)
if cases is None:
    lesson.stop("too_small")
with own_sliders, lesson.row():
    tuning = replace(
        Tuning(**asdict(settings)),
        min_rows=controls.steps("min_rows", LEAF_ROWS, usual_leaf_rows(cases), width=160),
        row_share=controls.steps("row_share", SHARES, 1.0, width=110),
        column_share=controls.steps("column_share", SHARES, 1.0, width=110),
    )
    progress = lesson.place()  # in the first screen, where it pushes no picture down

trials = Trials(lesson, cases, is_generated=not source.upload)
logbook = Logbook(lesson, source.upload)
looks = logbook.get("looks")
with progress:
    trial = trials.current(tuning)
if trial is None:
    lesson.stop("paused")
with progress:
    log = trials.log(logbook, tuning)
ranked = sorted(log, key=lambda each: log[each].loss)
best = ranked[0]
n_classes = len(cases.class_names)
with opening:
    outcome = text("outcome", rounds=trial.rounds, most=tuning.n_estimators)
    lesson.guess(share_kept(trial, tuning), most=tuning.n_estimators, outcome=outcome)

kind = "classes" if n_classes else "number"
validation = Series(text("validation"), GOLD)
left, right = lesson.columns()
with left:
    picture = xy_chart(
        Axis(text("axis.rounds"), "d", is_rounds=True),
        Axis(text("figure.loss")),
        {validation: (np.arange(1, len(trial.curve) + 1), trial.curve)},
        markers={text("best_round"): (trial.rounds, trial.loss)},
        height=260,
    )
    ran = {"rounds": trial.rounds, "ran": len(trial.curve), "patience": PATIENCE}
    lesson.chart(picture, f"curve.{trial.ending}", **ran)
    lesson.caption(f"loss.{kind}", folds=len(trial.folds))
    if source.name == CHURN:
        lesson.caption("subscribers")
with right:
    canvas = lesson.place()
    with lesson.row():
        name = controls.choice("map", list(MAPS), "size", label_visibility="collapsed")
        cells = cells_of(name, tuning)
        tried = sum(cell in log for cell in cells)
        # A cell that is already logged moves to the end, or a full log could drop it.
        others = [each for each in logbook.get("trials") if each not in cells]
        logbook.button("fill", "trials", [*others, *cells], disabled=tried == len(cells))
        controls.button("best", asdict(best), disabled=best == tuning)
    with canvas:
        titles = {setting: text(f"control.{setting}") for setting in MAPS[name]}
        picture = trial_map(cells, titles, {each: log[each].loss for each in log}, tuning)
        clickable_chart(lesson, picture, lambda cell: asdict(cells[cell["at"]]))
        lesson.caption("map", tried=tried, cells=len(cells))
lesson.figures(trial.figures() | {"trials": str(len(log)), "best": f"{log[best].loss:.4f}"})
source.explain()
lesson.say("procedure", patience=PATIENCE)

lesson.heading("log")
lesson.say("log", shown=SHOWN_TRIALS, most=MOST_LOGGED)
leaders = ranked[:SHOWN_TRIALS]
lesson.table(
    {
        "loss": [f"{log[each].loss:.4f}" for each in leaders],
        "rounds": [log[each].rounds for each in leaders],
        "settings": [described(lesson, each) for each in leaders],
    }
)
logbook.button("clear", "trials", [], disabled=len(log) == 1)
lesson.aside("names")
lesson.aside("native")

lesson.heading("flattery")
lesson.say("flattery", rows=SMALL_VALIDATION)
usual_noise = USUAL_NOISE if source.upload else settings.noise
picked = lesson.run(optimism, usual_noise, settings.seed)
lines = {
    replace(validation, dash=(3, 3)): (picked.trials, picked.validation),
    split_series(text, "fresh"): (picked.trials, picked.fresh),
}
picture = xy_chart(Axis(text("figure.trials"), "d"), Axis(text("axis.winner")), lines, height=240)
gaps = picked.fresh - picked.validation
lesson.chart(picture, "flattery.chart", two=gaps[1], most=picked.trials[-1], gap=gaps[-1])

lesson.heading("verdict")
blocks = blocks_of(cases)
gains = None
# A new sample of an invented table has new rows. A learner's table has only the one inner test.
spent = [each for each in looks if source.upload or each.seed == tuning.seed]
looked = spent[-1] if spent and is_comparable(spent[-1], tuning) else None
lesson.say("verdict", rows=len(blocks))
if can_judge(cases):
    again = [*(each for each in looks if each != best), best]
    logbook.button("look", "looks", again, disabled=looked == best, type="primary")
    gains = trials.gains(looked) if looked else None
else:
    lesson.notice("verdict.too_few", rows=LEAST_ROWS, blocks=LEAST_BLOCKS)
if looked and gains:
    gain = gains["defaults"]
    mark = Series(text("interval"), VIOLET)
    lesson.say(f"verdict.{gain.verdict}")
    lesson.figures(gain.figures())
    rows = [(text(f"over.{rival}"), g.mean, *g.ends, mark) for rival, g in gains.items()]
    lesson.chart(
        interval_chart(rows, [mark], Axis(text("figure.gain"))),
        "verdict.chart",
        settings=described(lesson, looked),
        beyond=text(f"beyond.{gains['stopped'].verdict}"),
    )
    lesson.caption(f"blocks.{cases.split}", blocks=len(set(blocks)))
    if len(spent) > 1:
        lesson.notice("verdict.spent", looks=len(spent))
lesson.say("perspective")
if source.upload:
    offer_to_keep(lesson, source.upload, best)

lesson.heading("formula")
lesson.say(
    "formula",
    rounds=trial.rounds,
    terms=r" \\ &\quad + ".join(f"{loss:.4f}" for loss in trial.folds),
    total=trial.folds.round(4).sum(),
    folds=len(trial.folds),
    loss=trial.loss,
    patience=PATIENCE,
)
rate = tuning.learning_rate
lesson.say("formula.rate", rate=rate, rounds=trial.rounds, half=rate / 2, more=2 * trial.rounds)
lesson.say("formula.gain")
if gains:
    gain = gains["defaults"]
    t = round(gain.t, 2)
    error = round(gain.error, 4)
    lesson.say("formula.interval", t=t, error=error, reach=t * error, mean=gain.mean)

lesson.heading("agreement")
example = lesson.run(inner_cases, lesson.run(churn, usual_noise, settings.seed), settings.seed)
assert example
start = replace(DEFAULTS, noise=0.0, seed=settings.seed)
# The library's run shows no progress, so it is made only where it is known to be quick.
is_slow = source.upload or not is_quick(tuning)
checked = (example, start) if is_slow else (cases, trials.fitted(tuning))
ours = lesson.run(run_trial, *checked)
theirs = lesson.run(loss_by_round, *checked)
lesson.say("agreement.example" if is_slow else "agreement")
lesson.table(
    {
        "by": [text("by.hand"), "`lightgbm.cv`"],
        "rounds": [ours.rounds, len(theirs)],
        "loss": [f"{ours.loss:.6f}", f"{theirs[-1]:.6f}"],
    }
)

kept = {"data": source.name, **logbook.in_link()}  # a preset is one more trial on the same table
lesson.break_it(
    cut_short={"learning_rate": 0.01, "n_estimators": 20, **kept},
    hasty={"learning_rate": 1.0, "num_leaves": 64, "min_rows": 5, **kept},
)
rivals = (lesson.run(run_trial, example, each) for each in (start, replace(start, num_leaves=2)))
target = target_loss(*rivals)
is_churn = source.name == CHURN
lesson.challenge(
    {
        "data": is_churn,
        "loss": is_churn and round(log[best].loss, 4) <= target,
        "few": len(log) <= TARGET_TRIALS,
        "look": spent == [best],
    },
    {"look": "look.spent" if spent else "look"},
    target=target,
    most=TARGET_TRIALS,
    trials=len(log),
)
lesson.close(
    "early_stopping",
    "paired_gain",
    MIN_ROWS=tuning.min_rows,
    ROW_SHARE=tuning.row_share,
    COLUMN_SHARE=tuning.column_share,
    INNER_TEST=looked == tuning,
    data=source.name,
    n_classes=n_classes,
    untuned=library_defaults(tuning),
    categories=np.flatnonzero(cases.features.dtypes != "float64").tolist(),
    n_folds=len(trial.folds),
    can_judge=can_judge(cases),
    parquet=partial(trials_as_parquet, cases, settings.seed) if source.upload else None,
)
