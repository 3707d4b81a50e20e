"""The main steps of the lesson on gradient boosting."""

from typing import Any

import numpy as np
from scipy.special import expit, logit

from ensemble_core.algorithms.losses import AbsoluteLoss, LogLoss, SquaredLoss
from ensemble_core.data.datasets import built_in
from ensemble_core.data.recipes import Rows
from ensemble_core.data.twelve import LETTERS, ON_A_PLANE
from ensemble_core.ensembles.scores import error_of
from pages.charts.palette import GREY, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Choice, Presses, Slider, step
from pages.course.story import Story
from pages.lessons.gbdt.charts import (
    Valley,
    fit_chart,
    model_series,
    residual_chart,
    staircase,
    target_chart,
    valley_chart,
    wave_chart,
)
from pages.lessons.gbdt.experiment import (
    DEFAULTS,
    FAR,
    OUTLIER_ROW,
    PROBED_BUDGETS,
    Descent,
    descent,
    distance_from_wave,
    first_rounds,
    outlier_pull,
    true_wave,
    wave_with_outlier,
    worked_row,
)
from pages.lessons.gbdt.story_experiment import ON_TWELVE, WINDOW, sales_curves, twelve_chances
from pages.ui.pictures.cards import class_legend
from pages.ui.pictures.wall import Dots, Tile, large_tile

Said = dict[str, Any]
USUAL = DEFAULTS["curve"]
ROUNDS = USUAL.n_estimators
SQUARED_VALLEY = Valley(SquaredLoss(), y=5, ends=(0, 10))
LOG_VALLEY = Valley(LogLoss(), y=1, ends=(-4, 4))
FOLLOWED = 0  # one of the twelve customers
LEAF_RESIDUALS = np.array([20, -2, 3])
NON_RESPONDER_CHANCE = 0.27


def boosted_wave(lesson: Story, lift: int, loss: str) -> tuple[Rows, Descent]:
    rows = lesson.run(wave_with_outlier, USUAL.noise, USUAL.seed, lift)
    return rows, lesson.run(descent, rows, loss, USUAL)


@step(n_estimators=Slider((*range(1, 11), 15, 20, ROUNDS), start=1, printed=10))
def curve(lesson: Story, n_estimators: int) -> None:
    rows, run = boosted_wave(lesson, 0, "squared_error")
    fit = run.scores[n_estimators]
    lesson.chart(
        residual_chart(lesson.text, rows, fit),
        "curve.chart",
        trees=n_estimators,
        move=np.abs(run.added[n_estimators - 1]).mean(),
        rmse=float(error_of(fit, rows.y, n_classes=0)),
    )


@step(prediction=Slider(range(1, 10), start=2))
def formula(lesson: Story, prediction: int) -> Said:
    text, y = lesson.text, SQUARED_VALLEY.y
    target = SQUARED_VALLEY.target(prediction)
    axes = text("axis.prediction"), text("axis.squared_loss")
    side = "low" if target > 0 else "high" if target < 0 else "exact"
    picture = valley_chart(text, SQUARED_VALLEY, prediction, *axes)
    lesson.chart(picture, f"formula.{side}", y=y, f=prediction, slope=-target, target=target)
    lesson.refresher("slope")
    lesson.derive("residual")
    return {"y": y}


@step(outlier=Slider(range(2, FAR + 1), start=FAR))
def outlier(lesson: Story, outlier: int) -> Said:
    rows, run = boosted_wave(lesson, outlier, "squared_error")
    fit = run.scores[ROUNDS]
    if lesson.is_revealed:
        gap = abs(fit - true_wave(rows.X[:, 0]))[OUTLIER_ROW]
        lesson.chart(fit_chart(lesson.text, rows, fit), "outlier.chart", lift=outlier, gap=gap)
    else:
        lesson.chart(fit_chart(lesson.text, rows, None), "outlier.hidden")
    far = lesson.run(wave_with_outlier, USUAL.noise, USUAL.seed, FAR)
    pull = lesson.run(outlier_pull, far, "squared_error")
    return {"far": FAR, "rounds": ROUNDS, "others": len(rows.y) - 1, "pull": pull}


@step(loss=Choice(("squared_error", "absolute_error"), start="absolute_error"))
def losses(lesson: Story, loss: str) -> None:
    text = lesson.text
    shown = loss if lesson.is_revealed else "squared_error"
    rows, run = boosted_wave(lesson, FAR, shown)
    targets = target_chart(text, rows.X[:, 0], run.targets[0], height=150)
    lesson.chart(targets, f"losses.{shown}", target=run.targets[0, OUTLIER_ROW])
    fit = fit_chart(text, rows, run.scores[ROUNDS], height=230)
    lesson.chart(fit, "losses.fit", rounds=ROUNDS, distance=distance_from_wave(rows, run, ROUNDS))
    if lesson.is_revealed:
        lesson.aside("huber")


@step(score=Slider(range(-5, 6), start=1))
def sigmoid(lesson: Story, score: int) -> Said:
    text = lesson.text
    scores = np.linspace(-6, 6, 97)
    p = float(expit(score))
    picture = xy_chart(
        Axis(text("axis.score"), domain=(-6, 6)),
        Axis(text("axis.chance"), ".0%", domain=(0, 1.08)),
        {Series(text("axis.chance"), TEAL): (scores, expit(scores))},
        y_rules={text("even_chance"): 0.5},
        markers={f"{p:.1%}": (score, p)},
        height=290,
    )
    lesson.chart(picture, "sigmoid.chart", score=score, p=p)
    lesson.refresher("exp_ln")
    lesson.derive("sigmoid")
    return {"minus_score": -score, "p": p}


@step(n_estimators=Slider(range(1, ON_TWELVE.n_estimators + 1)))
def classes(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    chances = lesson.run(twelve_chances)
    tile = Tile(
        text("tile.rounds", rounds=n_estimators),
        2 * chances.plane[n_estimators - 1] - 1,
        Dots(*ON_A_PLANE, names=LETTERS),
    )
    picture = large_tile(WINDOW, tile, [text("twelve.visits"), text("twelve.days")])
    p = round(float(chances.customers[n_estimators - 1, FOLLOWED]), 3)  # as it is printed
    said = {"letter": LETTERS[FOLLOWED], "p": p, "q": 1 - p, "score": logit(p)}
    lesson.picture(picture + class_legend(text), "classes.chart", **said)
    lesson.refresher("log_odds")
    return said


@step(score=Slider(range(-3, 4), start=-1))
def log_loss(lesson: Story, score: int) -> None:
    text = lesson.text
    picture = valley_chart(text, LOG_VALLEY, score, text("axis.score"), text("axis.log_loss"))
    p, r = expit(score), LOG_VALLEY.target(score)
    lesson.chart(picture, "log_loss.chart", f=score, p=p, loss=-np.log(p), r=r)
    lesson.last_line("no_response", -NON_RESPONDER_CHANCE, 2, p=NON_RESPONDER_CHANCE)
    lesson.derive("log_loss")


@step(line=Presses(range(1, 5)))
def algorithm(lesson: Story, line: int) -> None:
    """Round 1 under absolute loss, where a leaf's value is plainly not its mean target."""
    text, loss = lesson.text, "absolute_error"
    rows, run = boosted_wave(lesson, FAR, loss)
    x, start = rows.X[:, 0], run.scores[0]
    if line == 1:
        picture = target_chart(text, x, run.targets[0], height=320)
    else:
        title, points, name, steps = {
            2: ("key.target", run.targets[0], "key.fitted_tree", run.tree_outputs[0]),
            3: ("key.residual", rows.y - start, "key.leaves", run.added[0] / USUAL.learning_rate),
            4: ("axis.y", rows.y, "key.after", run.scores[1]),
        }[line]
        lines = {Series(text(name), TEAL): staircase(x, steps)}
        if line == 4:
            lines[Series(text("key.before"), VIOLET, DASHED)] = (x, start)
        picture = wave_chart(text, x, points, text(title), lines, height=320)
    lesson.chart(picture, f"algorithm.{line}", rate=USUAL.learning_rate)
    median = AbsoluteLoss().best_step(LEAF_RESIDUALS, np.zeros(len(LEAF_RESIDUALS)))
    lesson.last_line("leaf", median, 0, residuals=LEAF_RESIDUALS, ordered=np.sort(LEAF_RESIDUALS))
    lesson.aside("losses")
    check = lesson.run(worked_row, rows, OUTLIER_ROW, loss, first_rounds(USUAL))
    lesson.agreement(check.gap < 1e-9, "algorithm.agreement", rounds=len(check.ours), gap=check.gap)


@step(budget=Slider(PROBED_BUDGETS[::10], start=PROBED_BUDGETS[-1]))
def sales(lesson: Story, budget: int) -> Said:
    text = lesson.text
    data = lesson.run(built_in, "sales", USUAL.noise, USUAL.seed)
    spent, boosted, line = lesson.run(sales_curves, data)
    budgets, at = np.array(PROBED_BUDGETS), PROBED_BUDGETS.index(budget)
    low, high = round(spent.min()), round(spent.max())
    if lesson.is_revealed:
        lines = {
            model_series(text, "boosted"): (budgets, boosted),
            model_series(text, "line"): (budgets, line),
        }
        caption = "sales.inside" if low <= budget <= high else "sales.outside"
    else:
        seen = (low <= budgets) & (budgets <= high)
        lines = {model_series(text, "boosted"): (budgets[seen], boosted[seen])}
        caption = "sales.hidden"
    picture = xy_chart(
        Axis(text("axis.advertising"), domain=(0, PROBED_BUDGETS[-1] + 10)),
        Axis(text("axis.sales"), domain=(0, 1600)),
        lines,
        {Series(text("key.months"), f"{GREY}66"): (spent, data.train.y)},  # pale, under the lines
        x_rules={text("probe"): budget},
        markers={f"{boosted[at]:.0f}": (budget, boosted[at])} if lesson.is_revealed else None,
        height=380,
    )
    lesson.chart(picture, caption, budget=budget, boosted=boosted[at], line=line[at])
    return {"low": low, "high": high, "far": PROBED_BUDGETS[-1], "flat": boosted[-1]}
