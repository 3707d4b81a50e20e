"""The steps of the lesson on AdaBoost by hand. The learner plays the textbook's three rounds."""

from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.algorithms.adaboost import best_alpha
from pages.charts.palette import GOLD, GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, Series
from pages.charts.xy import xy_chart
from pages.course.steps import Choice, Slider, step
from pages.course.story import Story
from pages.lessons.adaboost_by_hand import pictures
from pages.lessons.adaboost_by_hand.experiment import (
    CUTS,
    Game,
    Move,
    errors_by_cut,
    meant_alpha,
    normaliser_at,
    normaliser_parts,
)
from pages.lessons.adaboost_by_hand.moves import SIDES
from pages.lessons.adaboost_by_hand.story_experiment import (
    library_on_the_textbook,
    shared_out,
    textbook_game,
)
from pages.lessons.adaboost_by_hand.ten_points import ENDS, Look, ten_points
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.pictures import together
from pages.ui.pictures.cards import MARKS

Said = dict[str, Any]
ROUNDS = range(1, 4)
SHARES = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55)
ERRORS = tuple(twentieths / 20 for twentieths in range(1, 20))
ALPHAS = (0.0, 0.1, 0.2, 0.3, 0.42, 0.5, 0.6, 0.7, 0.8, 1.0, 1.2)  # 0.42 means the formula's value
STAGES = ("before", "multiplied", "divided")
WORKED_POINT = 4


def try_stump(lesson: Story, number: int, stump: Move, caption: str) -> None:
    """The learner's stump in this round, which they can drag. The first round counts its misses."""
    text = lesson.text
    game = lesson.run(textbook_game)
    so_far = Game(game.y, game.turns[: number - 1])
    is_missed = stump.answers() != game.y
    error = so_far.weights[is_missed].sum()
    is_best = np.isclose(error, game.turns[number - 1].error)
    look = Look(
        text("feature_axis"),
        tuple(text(f"class.customers.{label}") for label in (0, 1)),
        tuple(text(f"answers.{label}") for label in (0, 1)),
        is_large=True,
        shows_weights=number > 1,
    )
    picture = ten_points(game.y, so_far.weights, stump, look)
    caption = f"{caption}.{'best' if is_best else 'beatable'}"
    numbers = {"missed": is_missed.sum(), "error": error}
    label = text("weighted_error" if number > 1 else "axis.error_rate")
    figures = errors_by_cut(so_far, stump.left, ".3f" if number > 1 else ".0%")
    handle = Handle("threshold", stump.cut, label, figures, ENDS)
    draggable_chart(lesson, picture, handle, caption, **numbers)


@step(threshold=Slider(CUTS, start=4.5, printed=2.5))
def first_stump(lesson: Story, threshold: float) -> None:
    try_stump(lesson, 1, Move(threshold, SIDES["left"], 0.0), "first_stump")


@step(share=Slider(SHARES, written="{:.0%}".format, printed=0.5))
def reweight(lesson: Story, share: float) -> Said:
    text = lesson.text
    game = lesson.run(textbook_game)
    first = game.turns[0]
    weights = shared_out(first.is_wrong, share)
    points = pictures.weighted_row(text("row.weights"), game.y, weights, first.move)
    picture = together(
        pictures.stacked(text, points, is_tall=True), pictures.shares(text, weights, first.is_wrong)
    )
    state = "under" if share < 0.5 else "half" if share == 0.5 else "over"
    lesson.picture(picture, f"reweight.{state}", share=share)
    return {"cut": first.move.cut}


@step(threshold=Slider(CUTS, start=2.5, printed=8.5))
def second_stump(lesson: Story, threshold: float) -> None:
    try_stump(lesson, 2, Move(threshold, SIDES["left"], 0.0), "second_stump")


@step(threshold=Slider(CUTS, start=8.5, printed=5.5), facing=Choice(tuple(SIDES), printed="right"))
def third_stump(lesson: Story, threshold: float, facing: str) -> Said:
    text = lesson.text
    game = lesson.run(textbook_game)
    _, second, third = game.turns
    if lesson.is_revealed:
        try_stump(lesson, 3, Move(threshold, SIDES[facing], 0.0), "third_stump")
    else:
        points = pictures.weighted_row(text("row.weights"), game.y, third.weights)
        lesson.picture(pictures.stacked(text, points, is_tall=True), "third_stump.hidden")
    return {
        "cut": second.move.cut,
        "earlier": second.is_wrong.sum(),
        "missed": third.is_wrong.sum(),
    }


@step(error=Slider(ERRORS, start=0.5))
def classifier_weight(lesson: Story, error: float) -> None:
    text = lesson.text
    turns = lesson.run(textbook_game).turns
    yours = {str(n): (t.error, t.move.alpha) for n, t in zip(ROUNDS, turns, strict=True)}
    errors = np.linspace(ERRORS[0], ERRORS[-1], 91)
    rule = {
        Series(text("classifier_weight"), VIOLET): (errors, [best_alpha(each) for each in errors])
    }
    alpha = best_alpha(error)
    picture = xy_chart(
        Axis(text("weighted_error"), domain=(0, 1)),
        Axis(text("classifier_weight"), domain=(-1.6, 1.6)),
        rule if lesson.is_revealed else None,
        x_rules={f"{error:.2f} → {alpha:z.2f}": error} if lesson.is_revealed else None,
        markers=yours,
        height=310,
    )
    state = "better" if error < 0.5 else "coin" if error == 0.5 else "worse"
    lesson.chart(
        picture,
        f"classifier_weight.{state if lesson.is_revealed else 'hidden'}",
        error=error,
        alpha=alpha,
        errors=[t.error for t in turns],
        alphas=[t.move.alpha for t in turns],
    )


@step(n_estimators=Slider(ROUNDS, start=ROUNDS[-1]))
def vote(lesson: Story, n_estimators: int) -> Said:
    text = lesson.text
    game = lesson.run(textbook_game)
    # As printed, so that each column adds up by hand.
    stumps = [replace(move, alpha=round(move.alpha, 2)) for move in game.moves[:n_estimators]]
    votes = np.array([stump.alpha * stump.answers() for stump in stumps])
    scores = votes.sum(axis=0) * lesson.is_revealed
    rows = [
        pictures.votes_row(text("stump", number=number), stump)
        for number, stump in enumerate(stumps, start=1)
    ]
    state = "hidden" if not lesson.is_revealed else "one" if n_estimators == 1 else "several"
    lesson.picture(
        pictures.stacked(text, *rows, pictures.scores_row(text("row.scores"), game.y, scores)),
        f"vote.{state}",
        point=WORKED_POINT,
        terms=votes[:, WORKED_POINT],
        score=scores[WORKED_POINT],
        mark=MARKS[int(scores[WORKED_POINT] > 0)],
        missed=game.turns[n_estimators - 1].mistakes,
    )
    return {"fewest": min(turn.is_wrong.sum() for turn in game.turns)}


@step(n_estimators=Slider(ROUNDS, start=ROUNDS[-1]))
def algorithm(lesson: Story, n_estimators: int) -> None:
    text = lesson.text
    game = lesson.run(textbook_game)
    turns = game.turns[:n_estimators]
    rows = []
    for number, turn in enumerate(turns, start=1):
        title = text("row.round", number=number, error=turn.error, alpha=turn.move.alpha)
        rows.append(pictures.weighted_row(title, game.y, turn.weights, turn.move))
    numbers = {"number": n_estimators, "error": turns[-1].error, "alpha": turns[-1].move.alpha}
    lesson.picture(pictures.stacked(text, *rows), "algorithm", **numbers)
    lesson.last_line("alpha", best_alpha(0.2), 3)
    lesson.refresher("exp_ln")


@step(stage=Choice(STAGES, printed=STAGES[-1]))
def update(lesson: Story, stage: str) -> None:
    text = lesson.text
    game = lesson.run(textbook_game)
    first = game.turns[0]
    all_weights = (first.weights, first.new_weights * first.normaliser, first.new_weights)
    rows = [
        pictures.weighted_row(text(f"row.{name}", total=weights.sum()), game.y, weights, first.move)
        for name, weights in zip(STAGES, all_weights, strict=True)
    ]
    alpha = first.move.alpha
    lesson.picture(
        pictures.stacked(text, *rows[: STAGES.index(stage) + 1]),
        f"update.{stage}",
        alpha=alpha,
        up=np.exp(alpha),
        down=np.exp(-alpha),
        normaliser=first.normaliser,
        raised=all_weights[1].max(),
        new=first.new_weights.max(),
    )
    lesson.last_line("weight", 0.2 * 2 / 0.8, 2)


@step(tried=Slider(ALPHAS, printed=0.42))
def formula(lesson: Story, tried: float) -> Said:
    text = lesson.text
    game = lesson.run(textbook_game)
    first = game.turns[0]
    alpha = meant_alpha(tried, first.error, rate=1.0)
    alphas = np.linspace(ALPHAS[0], ALPHAS[-1], 61)
    right, missed = normaliser_parts(alphas, first.error)
    curves = {
        Series("Z", INK): (alphas, right + missed),
        Series(text("part.missed"), GOLD, DASHED): (alphas, missed),
        Series(text("part.right"), GREY, DASH_DOT): (alphas, right),
    }
    normaliser = float(normaliser_at(np.array(alpha), first.error))
    picture = xy_chart(
        Axis(text("figure.alpha"), domain=(ALPHAS[0], ALPHAS[-1])),
        Axis(text("weight_axis"), domain=(0.2, 1.3)),
        curves if lesson.is_revealed else None,
        markers={f"Z = {normaliser:.4f}": (alpha, normaliser)},
        height=330,
    )
    best = first.move.alpha
    state = "lowest" if np.isclose(alpha, best) else "raise" if alpha < best else "lower"
    parts = normaliser_parts(np.array(alpha), first.error)
    caption = f"normaliser.{state if lesson.is_revealed else 'hidden'}"
    lesson.chart(picture, caption, right=parts[0], missed=parts[1], alpha=alpha)
    if lesson.is_revealed:
        lesson.derive("alpha")
        lesson.refresher("slope")
        ours = np.array([move.alpha for move in game.moves])
        theirs = lesson.run(library_on_the_textbook)
        lesson.agreement(np.allclose(2 * ours, theirs), "agreement", ours=ours, theirs=theirs)
    return {"error": first.error}


@step(learning_rate=Slider((0.1, 0.2, 0.3, 0.5, 0.7, 1.0), start=0.5))
def small_steps(lesson: Story, learning_rate: float) -> None:
    text = lesson.text
    full = lesson.run(textbook_game).turns[0]
    game = lesson.run(textbook_game, 1, learning_rate)
    (turn,) = game.turns
    points = pictures.weighted_row(text("row.after_first"), game.y, turn.new_weights, turn.move)
    bar = pictures.shares(text, turn.new_weights, turn.is_wrong)
    lesson.picture(
        together(pictures.stacked(text, points, is_tall=True), bar),
        "small_steps",
        rate=learning_rate,
        full=full.move.alpha,
        alpha=turn.move.alpha,
        share=turn.new_weights[turn.is_wrong].sum(),
    )
