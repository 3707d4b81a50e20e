"""Below the game: a move's sums, the vote, the library's weights, and AdaBoost's own game."""

import numpy as np

from ensemble_core.algorithms.adaboost import best_alpha
from ensemble_core.arrays import Floats
from ensemble_core.settings import Settings
from pages.charts.palette import TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.story import Story
from pages.lessons.adaboost_by_hand.experiment import (
    PRINTED_ALPHA,
    Game,
    Turn,
    game_figures,
    library_rounds,
    machine_game,
)
from pages.lessons.adaboost_by_hand.vote import condition, score_table, signed, written_terms

MACHINE_ROWS = 5


def rounds_table(lesson: Story, game: Game, last: int) -> None:
    numbered = list(enumerate(game.turns, start=1))[-last:]
    lesson.table(
        {
            "round": [number for number, _ in numbered],
            "stump": [condition(t.move) for _, t in numbered],
            "error": [f"{t.error:.4f}" for _, t in numbered],
            "alpha": [f"{t.move.alpha:z.4f}" for _, t in numbered],
            "mistakes": [t.mistakes for _, t in numbered],
            "least_margin": [f"{t.least_margin:z.3f}" for _, t in numbered],
        }
    )


def show_sums(lesson: Story, turn: Turn, rate: float) -> None:
    alpha = turn.move.alpha
    lesson.say("formula.error", error=turn.error, wrong=turn.is_wrong.sum())
    if reason := turn.why_no_lowest_point:
        lesson.say(f"formula.{reason}")
    else:
        best = best_alpha(turn.error)
        lesson.say("formula.alpha", error=turn.error, alpha=best)
        if rate < 1:
            lesson.say("formula.shrunk", rate=rate, best=best, alpha=rate * best)
    numbers = {"alpha": alpha, "minus_alpha": -alpha, "normaliser": turn.normaliser}
    lesson.say("formula.normaliser", error=turn.error, **numbers)
    if abs(alpha) < PRINTED_ALPHA:
        lesson.caption("formula.unmoved")
    example = int(turn.is_wrong.argmax())
    agreement = -1 if turn.is_wrong[example] else 1
    lesson.say(
        "formula.update",
        point=example,
        agreement=agreement,
        weight=turn.weights[example],
        power=-alpha * agreement,
        normaliser=turn.normaliser,
        new=turn.new_weights[example],
    )


def show_vote(lesson: Story, game: Game, opening: Game) -> None:
    lesson.say("formula.vote")
    with lesson.row():
        point = lesson.controls.steps("point", range(len(game.y)), 4)
        is_mine = lesson.controls.choice("voters", ["machine", "mine"], "machine") == "mine"
    if is_mine and not game.turns:
        lesson.notice("vote.unplayed")
    vote = game if is_mine and game.turns else opening
    left, right = lesson.columns()
    with left:
        lesson.table(
            {
                "round": range(1, len(vote.moves) + 1),
                "stump": [condition(m) for m in vote.moves],
                "alpha": [f"{m.alpha:z.4f}" for m in vote.moves],
                "answer": [signed(m.answers()[point]) for m in vote.moves],
            }
        )
        score = vote.scores[point]
        lesson.say("vote.point", point=point, terms=written_terms(vote, point), score=score)
        outcome = "right" if score * game.y[point] > 0 else "wrong" if score else "tied"
        lesson.say(f"vote.{outcome}", answer=int(np.sign(score)))
    with right:
        lesson.table(score_table(vote))
        lesson.caption("vote.all")


def show_library(lesson: Story, y: Floats, opening: Game, rate: float) -> None:
    theirs = lesson.run(library_rounds, y, len(opening.moves), rate)
    ours = np.array([move.alpha for move in opening.moves[: len(theirs)]])
    lesson.table(
        {
            "round": range(1, len(ours) + 1),
            "alpha": [f"{value:.4f}" for value in ours],
            "doubled": [f"{2 * value:.4f}" for value in ours],
            "library": [f"{value:.4f}" for value in theirs],
        }
    )
    lesson.say("agreement.same" if np.allclose(2 * ours, theirs) else "agreement.parted")


def show_machine(lesson: Story, y: Floats, game: Game, settings: Settings) -> None:
    text = lesson.text
    machine = lesson.run(machine_game, y, settings)
    turns = machine.turns
    lesson.say("machine")
    if not game.turns:  # otherwise it stands under the learner's own table
        lesson.say("margin_note")
    lesson.figures(game_figures(machine))
    left, right = lesson.columns()
    with left:
        rounds_table(lesson, machine, MACHINE_ROWS)
    with right:
        curve = (np.arange(1, len(turns) + 1), [t.least_margin for t in turns])
        picture = xy_chart(
            Axis(text("table.round"), "d", is_rounds=True),
            Axis(text("table.least_margin")),
            {Series(text("table.least_margin"), TEAL): curve},
            y_rules={"": 0},
            height=220,
        )
        solved = next((n for n, t in enumerate(turns, start=1) if not t.mistakes), None)
        lesson.chart(picture, "margin.solved" if solved else "margin.unsolved", round=solved)
    if not turns[-1].is_wrong.any():
        lesson.notice("machine.perfect", rounds=len(turns))
    elif len(turns) < settings.n_estimators:
        lesson.notice("machine.chance", rounds=len(turns))
