"""The lab of the lesson on tuning: any trial, a log of them all, and one look at the test rows."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.data.churn import CHURN, churn
from ensemble_core.data.folds import Cases
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.libraries.tuned_lightgbm import PATIENCE, tuning_folds
from ensemble_core.settings import Tuning
from pages.charts.palette import GOLD
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.tuning.experiment import (
    DEFAULTS,
    LEAF_ROWS,
    MAPS,
    SHARES,
    TARGET_TRIALS,
    Trial,
    can_judge,
    cells_of,
    inner_cases,
    library_defaults,
    run_trial,
    target_loss,
    usual_leaf_rows,
)
from pages.lessons.tuning.handing_over import described, offer_to_keep, trials_as_parquet
from pages.lessons.tuning.judging import judge, last_judged
from pages.lessons.tuning.logbook import MOST_LOGGED, Logbook
from pages.lessons.tuning.pictures import by_round
from pages.lessons.tuning.trial_log import Trials
from pages.lessons.tuning.trial_map import trial_map
from pages.own_table.sources import DataChoice, choose_data
from pages.ui.picking import clickable_chart

SHOWN_TRIALS = 5
Log = dict[Tuning, Trial]


class Chosen(NamedTuple):
    source: DataChoice
    cases: Cases
    tuning: Tuning
    logbook: Logbook
    progress: Any  # a place in the first screen, where a progress bar pushes no picture down


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    with lesson.row():
        resets = ("noise", "trials", "looks")
        source = choose_data(lesson, [CHURN, "friedman"], CHURN, resets, width=220)
        own_sliders = lesson.place()
    settings = lesson.sliders(replace(DEFAULTS, noise=source.usual_noise), notes=source.notes)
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
        progress = lesson.place()
    return Chosen(source, cases, tuning, Logbook(lesson, source.upload), progress)


def show(lesson: Story, chosen: Chosen) -> None:
    source, cases, tuning, logbook, progress = chosen
    trials = Trials(lesson, cases, is_generated=not source.upload)
    with progress:
        trial = trials.current(tuning)
    if trial is None:
        lesson.stop("paused")
    with progress:
        log = trials.log(logbook, tuning)
    ranked = sorted(log, key=lambda each: log[each].loss)
    best = ranked[0]

    left, right = lesson.columns()
    with left:
        show_curve(lesson, cases, trial)
    with right:
        show_grid(lesson, chosen, log, best)
    lesson.figures(trial.figures() | {"trials": str(len(log)), "best": f"{log[best].loss:.4f}"})
    if source.name == CHURN:
        lesson.caption("subscribers")
    source.explain()
    lesson.say("procedure")
    lesson.aside("mean_loss", patience=PATIENCE, **trial.working())

    lesson.heading("log")
    show_log(lesson, logbook, log, ranked[:SHOWN_TRIALS])

    lesson.heading("judge")
    judge(lesson, cases, trials, logbook, best)
    lesson.say("perspective")
    if source.upload:
        offer_to_keep(lesson, source.upload, best)

    kept = {"data": source.name, **logbook.in_link()}  # a preset is one more trial on this table
    lesson.break_it(
        cut_short={"learning_rate": 0.01, "n_estimators": 20, **kept},
        hasty={"learning_rate": 1.0, "num_leaves": 64, "min_rows": 5, **kept},
    )
    challenge(lesson, chosen, log, best)


def show_curve(lesson: Story, cases: Cases, trial: Trial) -> None:
    text = lesson.text
    picture = xy_chart(
        Axis(text("axis.rounds"), "d", is_rounds=True),
        Axis(text("figure.loss")),
        {Series(text("validation"), GOLD): by_round(trial.curve)},
        markers={text("best_round"): (trial.rounds, trial.loss)},
        height=260,
    )
    ran = {"rounds": trial.rounds, "ran": len(trial.curve), "patience": PATIENCE}
    lesson.chart(picture, f"curve.{trial.ending}", **ran)
    lesson.caption("loss.classes" if cases.class_names else "loss.number", folds=len(trial.folds))


def show_grid(lesson: Story, chosen: Chosen, log: Log, best: Tuning) -> None:
    tuning, logbook = chosen.tuning, chosen.logbook
    canvas = lesson.place()
    with lesson.row():
        name = lesson.controls.choice("map", list(MAPS), "size", label_visibility="collapsed")
        cells = cells_of(name, tuning)
        tried = sum(cell in log for cell in cells)
        # A cell that is already logged moves to the end, or a full log could drop it.
        others = [each for each in logbook.get("trials") if each not in cells]
        logbook.button("fill", "trials", [*others, *cells], disabled=tried == len(cells))
        lesson.controls.button("best", asdict(best), disabled=best == tuning)
    with canvas:
        titles = {setting: lesson.text(f"control.{setting}") for setting in MAPS[name]}
        picture = trial_map(cells, titles, {each: log[each].loss for each in log}, tuning)
        clickable_chart(lesson, picture, lambda cell: asdict(cells[cell["at"]]))
        lesson.caption("map", tried=tried, cells=len(cells))


def show_log(lesson: Story, logbook: Logbook, log: Log, leaders: list[Tuning]) -> None:
    lesson.say("log", shown=SHOWN_TRIALS, most=MOST_LOGGED)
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


def challenge(lesson: Story, chosen: Chosen, log: Log, best: Tuning) -> None:
    source, _, tuning, logbook, _ = chosen
    noise = USUAL_NOISE if source.upload else tuning.noise
    subscribers = lesson.run(inner_cases, lesson.run(churn, noise, tuning.seed), tuning.seed)
    assert subscribers
    start = replace(DEFAULTS, noise=0.0, seed=tuning.seed)
    rivals = (start, replace(start, num_leaves=2))
    target = target_loss(*(lesson.run(run_trial, subscribers, each) for each in rivals))
    is_churn = source.name == CHURN
    spent = logbook.spent_looks(tuning)
    lesson.challenge(
        {
            "loss": is_churn and round(log[best].loss, 4) <= target,
            "few": len(log) <= TARGET_TRIALS,
            "look": spent == [best],
        },
        {"loss": "loss" if is_churn else "data", "look": "look.spent" if spent else "look"},
        target=target,
        most=TARGET_TRIALS,
        trials=len(log),
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    source, cases, tuning, logbook, _ = chosen
    return {
        "MIN_ROWS": tuning.min_rows,
        "ROW_SHARE": tuning.row_share,
        "COLUMN_SHARE": tuning.column_share,
        "INNER_TEST": last_judged(logbook, tuning) == tuning,
        "data": source.name,
        "n_classes": len(cases.class_names),
        "untuned": library_defaults(tuning),
        "categories": np.flatnonzero(cases.features.dtypes != "float64").tolist(),
        "n_folds": len(lesson.run(tuning_folds, cases, tuning.seed)),
        "can_judge": can_judge(cases),
        "parquet": partial(trials_as_parquet, cases, tuning.seed) if source.upload else None,
    }


LAB = Lab(set_up, show, script_values, algorithms=("early_stopping", "paired_gain"))
