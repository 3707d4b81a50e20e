"""The steps of the lesson on boosting."""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import customers
from ensemble_core.data.twelve import LETTERS
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.palette import GOLD, GREEN, GREY, INK, TEAL
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, SOLID, Series, split_series
from pages.charts.waterfall import waterfall
from pages.charts.xy import xy_chart
from pages.course.steps import Choice, Slider, step
from pages.course.story import Story
from pages.lessons.boosting.experiment import DEFAULTS, PATIENCE, VALIDATION_SHARE, worked_sum
from pages.lessons.boosting.pictures import plane, schedule, small_plane, timetable, two_by_two
from pages.lessons.boosting.story_experiment import (
    BEST_CUT,
    N_STUMPS,
    NOISY,
    RACE,
    SIZES,
    attentive_stump,
    best_round,
    cut_at,
    fresh_curve,
    held_out_curves,
    small_rounds,
    standings,
)
from pages.ui.pictures import legend, swatch, together
from pages.ui.pictures.cards import class_legend
from pages.ui.pictures.flows import flows
from pages.ui.pictures.wall import Dots, Tile, wall
from pages.ui.text import markdown_table

Said = dict[str, Any]
CUTS = tuple(visits + 0.5 for visits in range(1, 9))
MOST_TIMES = 5  # what AdaBoost gives the first stump's misses
TIMED_TREES = 8
CORES = (1, 2, 4)
RATES = (0.03, 0.06, 0.1, 0.2, 0.5, 1.0)
SMALL_RATE = 0.1
ROUNDS = np.arange(1, NOISY.n_estimators + 1)
ERROR_RANGE = (0.1, 0.25)  # up to the error of always saying fifty-fifty


def named(lesson: Story, missed: Ints) -> str:
    """Two or more customers, as a sentence lists them."""
    *others, last = (LETTERS[each] for each in missed)
    listed = reduce(lambda a, b: lesson.text("names.more", a=a, b=b), others)
    return lesson.text("names.last", a=listed, b=last)


@step(cut=Slider(CUTS, start=3.5, printed=BEST_CUT))
def stump(lesson: Story, cut: float) -> None:
    model = cut_at(cut)
    lesson.picture(
        plane(lesson.text, lesson.text("tile.cut", cut=cut), model),
        "stump.best" if cut == BEST_CUT else "stump.other",
        wrong=len(model.missed),
        who=named(lesson, model.missed),
    )


@step(times=Slider(range(1, MOST_TIMES + 1), start=MOST_TIMES))
def second_stump(lesson: Story, times: int) -> Said:
    text = lesson.text
    first = cut_at(BEST_CUT).missed
    counts, model = lesson.run(attentive_stump, times)
    who = {"first": named(lesson, first), "second": named(lesson, model.missed)}
    if lesson.is_revealed:
        state = "same" if np.array_equal(model.missed, first) else "moved"
        picture = plane(text, text("tile.second"), model, counts)
    else:
        state = "hidden"
        picture = plane(text, text("tile.second"), None, counts)
    lesson.picture(picture, f"second_stump.{state}", times=times, **who)
    return {"most": MOST_TIMES, "first": who["first"]}


@step(n_estimators=Slider(range(1, N_STUMPS + 1), start=N_STUMPS))
def three_stumps(lesson: Story, n_estimators: int) -> None:
    text = lesson.text
    rounds = lesson.run(small_rounds)[:n_estimators]
    planes = [
        small_plane(
            text("tile.stump", number=k, wrong=len(each.stump.missed)), each.stump, each.counts
        )
        for k, each in enumerate(rounds, start=1)
    ]
    planes += [
        small_plane(text("tile.later", number=k + 1), None) for k in range(n_estimators, N_STUMPS)
    ]
    vote = rounds[-1].vote
    if lesson.is_revealed:
        planes.append(small_plane(text("tile.vote", wrong=len(vote.missed)), vote, is_main=True))
    else:
        planes.append(small_plane(text("tile.vote", wrong="?"), None, is_main=True))
    caption = f"three_stumps.{n_estimators if lesson.is_revealed else 'hidden'}"
    lesson.picture(two_by_two(text, planes), caption)


def show_both(lesson: Story, trees: int, leaves: int, caption: str) -> Said:
    """Bagging beside boosting, on the larger shop."""
    text = lesson.text
    data = lesson.run(customers, RACE.noise)
    settings = replace(RACE, num_leaves=leaves)
    dots = Dots(*data.train)
    tiles = []
    said: Said = {"rows": len(data.train.y), "trees": SIZES[-1]}
    for name, method in (("bagging", "bagging"), ("boosting", "adaboost")):
        run = lesson.run(standings, method, data, settings)
        tile = Tile(text(f"flow.{name}.title"), None, dots, "?")
        if lesson.is_revealed:
            note = text("tile.accuracy", share=run[trees].accuracy)
            tile = tile._replace(scores=run[trees].regions, note=note)
        tiles.append(tile)
        said |= {f"{name}_first": run[1].accuracy, f"{name}_last": run[SIZES[-1]].accuracy}
    picture = wall(window_of(data), tiles, across=2) + class_legend(text)
    lesson.picture(picture, caption, fresh=len(data.splits["fresh"].y), leaves=leaves)
    return said


@step(n_estimators=Slider(SIZES, start=SIZES[-1]))
def race(lesson: Story, n_estimators: int) -> Said:
    return show_both(lesson, n_estimators, 2, "race")


@step(num_leaves=Slider((2, 4, 8, 16, 32)))
def tree_size(lesson: Story, num_leaves: int) -> Said:
    return show_both(lesson, SIZES[-1], num_leaves, "tree_size")


@step()
def algorithm(lesson: Story) -> None:
    lesson.picture(flows(lesson.text, ["boosting", "bagging"]), "algorithm")


@step(cores=Choice(CORES, start=CORES[-1]))
def parallel(lesson: Story, cores: int) -> Said:
    text = lesson.text
    bagged = schedule(TIMED_TREES, at_once=cores)
    boosted = schedule(TIMED_TREES, at_once=1)
    seconds = {"bagging": np.count_nonzero(bagged[0]), "boosting": np.count_nonzero(boosted[0])}
    title = text("timed.boosting", seconds=seconds["boosting"] if lesson.is_revealed else "?")
    picture = together(
        timetable(text, text("timed.bagging", seconds=seconds["bagging"]), bagged, cores),
        timetable(text, title, boosted * lesson.is_revealed, cores),
        legend(swatch(GREEN, text("timed.legend"))),
    )
    lesson.picture(picture, "parallel" if lesson.is_revealed else "parallel.hidden")
    if lesson.is_revealed:
        lesson.aside("parallel")
    return {"trees": TIMED_TREES, "most": CORES[-1]}


def curve_at(lesson: Story, rate: float) -> Floats:
    data = lesson.run(customers, NOISY.noise)
    return lesson.run(fresh_curve, data, replace(NOISY, learning_rate=rate))


@step(learning_rate=Slider(RATES, start=SMALL_RATE))
def small_steps(lesson: Story, learning_rate: float) -> Said:
    text = lesson.text
    whole = curve_at(lesson, 1.0)
    lines = {Series(text("whole_steps"), GREY, DASHED): (ROUNDS, whole)}
    shown = whole
    if lesson.is_revealed:
        shown = curve_at(lesson, learning_rate)
        lines[Series(text("rate.fast"), TEAL)] = (ROUNDS, shown)
    picture = xy_chart(
        Axis(text("stage.round"), "d"),
        Axis(text("axis.fresh_error"), domain=ERROR_RANGE),
        lines,
        x_rules={text("lowest"): best_round(shown)},
        markers={"": (best_round(shown), shown.min())},
        height=340,
    )
    caption = "small_steps" if lesson.is_revealed else "small_steps.hidden"
    lesson.chart(picture, caption, rate=learning_rate, best=best_round(shown), error=shown.min())
    lesson.aside("measure", leaves=NOISY.num_leaves)
    small = curve_at(lesson, SMALL_RATE)
    return {
        "small": SMALL_RATE,
        "small_error": small.min(),
        "small_best": best_round(small),
        "whole_error": whole.min(),
        "whole_best": best_round(whole),
    }


@step(against=Choice(("rounds", "product"), printed="product"))
def distance(lesson: Story, against: str) -> None:
    text = lesson.text
    looks = {0.2: (GOLD, DASH_DOT), 0.1: (TEAL, SOLID), 0.05: (INK, DASHED)}
    lines = {
        Series(text("at_rate", rate=rate), *look): (
            ROUNDS * (rate if against == "product" else 1),
            curve_at(lesson, rate),
        )
        for rate, look in looks.items()
    }
    error_axis = Axis(text("axis.fresh_error"), domain=ERROR_RANGE)
    picture = xy_chart(Axis(text(f"against.{against}")), error_axis, lines, height=340)
    lesson.chart(picture, f"distance.{against}")


@step(learning_rate=Slider((0.1, 0.2, 0.3, 0.5, 1.0), start=0.5))
def formula(lesson: Story, learning_rate: float) -> Said:
    text = lesson.text
    data = lesson.run(customers, DEFAULTS.noise)
    worked = lesson.run(worked_sum, data, replace(DEFAULTS, learning_rate=learning_rate))
    answers = worked.corrections.round(2)  # as printed, so that a calculator gives the same sum
    score = worked.start + learning_rate * answers.sum()
    labels = [
        text("bar.start", score=worked.start),
        *(
            text("bar.tree", number=k, rate=learning_rate, answer=answer)
            for k, answer in enumerate(answers, start=1)
        ),
        text("bar.total", score=score),
    ]
    axis = Axis(text("axis.score"), domain=(-0.2, 1.4))
    picture = waterfall(labels, [worked.start, *(learning_rate * answers)], axis)
    values = {"start": worked.start, "rate": learning_rate, "answers": answers, "score": score}
    lesson.chart(picture, "formula.chart", **values)
    lesson.last_line("next_score", 0.5 + 0.1 * -2, 1)
    lesson.aside("probability", minus=-score, probability=expit(score))
    rows = enumerate(zip(worked.by_hand, worked.library, strict=True), start=1)
    header = [text(f"table.{name}") for name in ("round", "by_hand", "library")]
    table = markdown_table([header, *((k, f"{a:z.4f}", f"{b:z.4f}") for k, (a, b) in rows)])
    lesson.agreement(np.allclose(worked.by_hand, worked.library), "agreement", table=table)
    return values


@step(n_estimators=Slider(SIZES[1:], start=SIZES[-1]))
def stop(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    errors = lesson.run(held_out_curves, lesson.run(customers, NOISY.noise), NOISY)
    curves = {split_series(text, "fresh"): errors["fresh"]}
    kept = best_round(errors["validation"][:n_estimators])
    rules = {}
    caption = "stop.hidden"
    if lesson.is_revealed:
        curves[Series(text("validation"), GOLD, DASH_DOT)] = errors["validation"]
        curves[split_series(text, "train")] = errors["train"]
        rules = {text("lowest.validation"): kept}
        caption = "stop.falling" if n_estimators - kept < PATIENCE else "stop.turned"
    picture = xy_chart(
        Axis(text("stage.round"), "d", domain=(0, SIZES[-1])),
        Axis(text("axis.squared_error"), domain=(0, ERROR_RANGE[1])),
        {each: (ROUNDS[:n_estimators], curve[:n_estimators]) for each, curve in curves.items()},
        x_rules=rules,
        height=340,
    )
    fresh = {"stopped": errors["fresh"][kept - 1], "unstopped": errors["fresh"][n_estimators - 1]}
    lesson.chart(picture, caption, kept=kept, trees=n_estimators, **fresh)
    lesson.aside("choosing")
    return {"share": VALIDATION_SHARE, "last": errors["train"][-1]}
