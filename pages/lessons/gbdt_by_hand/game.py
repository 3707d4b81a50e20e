"""The lab's game: the learner chooses the start, and then each round's cut and leaves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.digits import rounded
from ensemble_core.settings import Settings
from pages.charts.palette import GREY, TEAL, VIOLET
from pages.charts.series import DASHED, Series
from pages.charts.sticks import EDGES, SMALL, Cut, sticks
from pages.course.story import Story
from pages.lessons.gbdt_by_hand import working
from pages.lessons.gbdt_by_hand.experiment import (
    START_STEPS,
    Game,
    Move,
    best_move,
    mean_move,
    on_slider,
    on_sliders,
    play,
    turn_figures,
)
from pages.lessons.gbdt_by_hand.moves import MOST_MOVES, write_moves
from pages.lessons.gbdt_by_hand.working import PRINTED
from pages.ui.dragging import Handle, draggable_chart


class Turn(NamedTuple):
    settings: Settings
    start: float  # these three as the sliders and the link hold them
    moves: tuple[Move, ...]
    move: Move
    game: Game  # the rounds that have been played
    trial: Game  # and the one that is being tried
    sides: Sequence[Any]  # where its sliders stand, so that on a phone each picture follows its own

    @property
    def round(self) -> int:
        return len(self.moves) + 1


def show_game(lesson: Story, turn: Turn) -> None:
    data_side, tree_side = turn.sides
    with data_side:
        show_predictions(lesson, turn)
    with tree_side:
        show_tree(lesson, turn)
    with lesson.row():
        show_buttons(lesson, turn)
    lesson.figures(turn_figures(turn.game, turn.trial))
    working.game_table(turn.trial)
    rate = turn.settings.learning_rate
    lesson.caption("table_note", round=turn.round, before=len(turn.moves), rate=rate)
    show_notices(lesson, turn)


def show_predictions(lesson: Story, turn: Turn) -> None:
    text = lesson.text
    y, f = turn.game.y, turn.game.scores[-1]
    levels = {
        Series(text("line.now"), GREY): f,
        Series(text("line.after"), TEAL, DASHED): turn.trial.scores[-1],
    }
    state = "played" if turn.moves else working.way_to(y.mean(), f[0])
    picture = sticks(text, "spending", y, levels, height=SMALL)
    lesson.chart(picture, f"fit.{state}", rounds=len(turn.moves))


def show_tree(lesson: Story, turn: Turn) -> None:
    text = lesson.text
    residuals = turn.game.residuals
    tried = turn.trial.moves[-1]
    levels = {
        Series(text("line.now"), GREY): np.zeros(len(residuals)),
        Series(text("line.tree"), VIOLET): tried.outputs(),
    }
    draggable_chart(
        lesson,
        sticks(text, "residual", residuals, levels, [Cut(tried.cut)], SMALL),
        Handle("cut", tried.cut, text("least_error"), working.written_errors(residuals), EDGES),
        "tree.best" if working.is_best_cut(residuals, tried.cut) else "tree.beatable",
        round=turn.round,
        advice=text(working.leaf_advice(tried, mean_move(residuals, tried.cut))),
    )


def show_buttons(lesson: Story, turn: Turn) -> None:
    button = lesson.controls.button
    moves, y = turn.moves, turn.game.y
    played = {"moves": write_moves((*moves, turn.move)), "left": 0, "right": 0}
    button("play", played, type="primary", disabled=len(moves) >= MOST_MOVES)
    start = turn.start if moves else on_slider(START_STEPS, y.mean())
    best = on_sliders(best_move(play(y, start, moves, turn.settings.learning_rate).residuals))
    button("show_me", {"start": start, **vars(best)})
    button("undo", {"moves": write_moves(moves[:-1])}, disabled=not moves)
    button("restart", {"moves": ""}, disabled=not moves)


def show_notices(lesson: Story, turn: Turn) -> None:
    game, tried = turn.game, turn.trial.moves[-1]
    used = game.scores[0][0], tried.left, tried.right
    if not np.allclose(used, (turn.start, turn.move.left, turn.move.right), rtol=0, atol=PRINTED):
        lesson.caption("exact_mean")
    has_stalled = turn.moves and np.allclose(game.scores[-2], game.scores[-1], rtol=0, atol=1e-12)
    if turn.trial.error > game.error + PRINTED:
        lesson.notice("worse")
    elif has_stalled and game.error > PRINTED:
        lesson.notice("no_step", round=len(turn.moves))
    if len(turn.moves) >= MOST_MOVES:
        lesson.notice("full", most=MOST_MOVES)


def show_working(lesson: Story, turn: Turn) -> None:
    """This round on paper, with the learner's own numbers."""
    game, cut, rate = turn.game, turn.move.cut, turn.settings.learning_rate
    y, f, residuals = game.y, game.scores[-1], game.residuals
    left, right = lesson.columns()
    with left:
        lesson.say("working.start", **rounded(total=y.sum(), mean=y.mean()))
        if abs(game.scores[0][0] - y.mean()) > PRINTED:
            lesson.say("working.own_start", start=turn.start)
        lesson.say("working.residual", **rounded(y=y[-1], f=f[-1], r=residuals[-1]))
        lesson.say("working.leaves", **working.leaf_values(game, cut))
    with right:
        lesson.say("working.cut", **working.cut_values(game, cut))
        errors = working.written_errors(residuals)
        marks = ["✓" * working.is_best_cut(residuals, each) for each in errors]
        lesson.table({"cut": list(errors), "cut_error": list(errors.values()), "least": marks})
        leaf = mean_move(residuals, cut).right
        step = rounded(f=f[-1], leaf=leaf, after=f[-1] + rate * leaf)
        lesson.say("working.update", rate=rate, round=turn.round, **step)
    lesson.refresher("sum")
