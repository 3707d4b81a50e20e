"""The lab of the lesson on AdaBoost by hand: the whole game, with any stump and any α."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.settings import Settings
from pages.charts.heatmap import heatmap
from pages.charts.palette import GREY
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.adaboost_by_hand import lab_details
from pages.lessons.adaboost_by_hand.experiment import (
    ALPHA_LIMIT,
    ALPHA_STEPS,
    CUTS,
    DEFAULTS,
    LEAF_STEPS,
    PRINTED_ALPHA,
    Game,
    Move,
    best_move,
    errors_by_cut,
    lowest_point,
    machine_game,
    normaliser_at,
    play,
    ten_labels,
    turn_figures,
)
from pages.lessons.adaboost_by_hand.moves import MOST_MOVES, SIDES, parse_moves, write_moves
from pages.lessons.adaboost_by_hand.ten_points import ENDS, Look, ten_points
from pages.ui.dragging import Handle, draggable_chart

TARGET_MARGIN = 0.3
TARGET_ROUNDS = 3
STEPS = {"noise": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5), "num_leaves": LEAF_STEPS}


class Chosen(NamedTuple):
    settings: Settings
    y: Floats
    moves: tuple[Move, ...]  # those played, and then the one being tried, with the slider's α
    game: Game  # as played
    trial: Game  # with the move that is being tried
    columns: Sequence[Any]  # each picture goes under its own controls


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    settings = lesson.sliders(DEFAULTS, unused=["reg_lambda"], steps=STEPS)
    y = lesson.run(ten_labels, settings.noise, settings.seed)
    played: tuple[Move, ...] = lesson.link.read("moves", (), parse_moves, write_moves)
    left, right = columns = lesson.columns(3, 2)
    with left, lesson.row():
        cut = controls.steps("cut", CUTS, 3.5)
        side = controls.choice("side", list(SIDES), "left")
    with right:
        alpha = controls.steps("alpha", ALPHA_STEPS, 0.0)
    moves = (*played, Move(cut, SIDES[side], alpha))
    game, trial = (lesson.run(play, y, each, settings.learning_rate) for each in (played, moves))
    return Chosen(settings, y, moves, game, trial, columns)


def show(lesson: Story, chosen: Chosen) -> None:
    settings, y, _, game, trial, (left, right) = chosen
    rate = settings.learning_rate
    best = best_move(game, rate)
    with left:
        show_stump(lesson, chosen, best)
    with right:
        show_normaliser(lesson, trial)
    show_buttons(lesson, chosen.moves, best)
    lesson.figures(turn_figures(trial))
    explain_alpha(lesson, chosen)

    lesson.heading("your_rounds")
    show_weights(lesson, game)

    lesson.heading("closer")
    opening = lesson.run(machine_game, y, replace(settings, n_estimators=3, num_leaves=2))
    view = lesson.controls.choice(
        "view", ["vote", "sums", "library"], "vote", label_visibility="collapsed"
    )
    if view == "vote":
        lab_details.show_vote(lesson, game, opening)
    elif view == "sums":
        lab_details.show_sums(lesson, trial.turns[-1], rate)
    else:
        lab_details.show_library(lesson, y, opening, rate)

    lesson.heading("machine", is_optional=True)
    lab_details.show_machine(lesson, y, game, settings)

    lesson.break_it(
        overshoot={"cut": 2.5, "side": "left", "alpha": 2},
        backwards={"cut": 2.5, "side": "right", "alpha": -0.42},
        repeat={"moves": "2.5L0.42", "cut": 2.5, "side": "left"},
    )
    challenge(lesson, game, settings.noise)


def show_stump(lesson: Story, chosen: Chosen, best: Move) -> None:
    game = chosen.game
    turn = chosen.trial.turns[-1]
    is_best = np.isclose(turn.error, game.weights[best.answers() != game.y].sum())
    verdict = "best" if is_best else "reversed" if turn.error > 0.5 + 1e-9 else "beatable"
    errors = errors_by_cut(game, turn.move.left)
    draggable_chart(
        lesson,
        ten_points(game.y, turn.weights, turn.move, Look()),
        Handle("cut", turn.move.cut, lesson.text("figure.error"), errors, ENDS),
        f"stump.{verdict}",
        round=len(chosen.moves),
        error=turn.error,
    )


def show_normaliser(lesson: Story, trial: Game) -> None:
    turn = trial.turns[-1]
    alpha = turn.move.alpha
    alphas = np.linspace(-ALPHA_LIMIT, ALPHA_LIMIT, 81)
    picture = xy_chart(
        Axis("α", domain=(-ALPHA_LIMIT, ALPHA_LIMIT)),
        Axis("Z", domain=(0, 3 if turn.normaliser <= 3 else 8)),
        {Series("Z", GREY): (alphas, normaliser_at(alphas, turn.error))},
        markers={lesson.text("your_alpha"): (alpha, turn.normaliser)},
        height=215,
    )
    lowest = lowest_point(turn.error)
    slope = "lowest" if alpha == lowest else "raise" if alpha < lowest else "lower"
    shape = "coin" if np.isclose(turn.error, 0.5) else turn.why_no_lowest_point or slope
    lesson.chart(picture, f"curve.{shape}")


def show_buttons(lesson: Story, moves: Sequence[Move], best: Move) -> None:
    button = lesson.controls.button
    played = moves[:-1]
    with lesson.row():
        is_over = len(played) >= MOST_MOVES
        button("play", {"moves": write_moves(moves), "alpha": 0}, type="primary", disabled=is_over)
        side = "left" if best.left > 0 else "right"
        button("show_me", {"cut": best.cut, "side": side, "alpha": best.alpha})
        button("undo", {"moves": write_moves(played[:-1])}, disabled=not played)
        button("restart", {"moves": ""}, disabled=not played)


def explain_alpha(lesson: Story, chosen: Chosen) -> None:
    """Say so where the α in use is not the slider's, or where a round had none."""
    turn = chosen.trial.turns[-1]
    on_slider = chosen.moves[-1].alpha
    lowest = lowest_point(turn.error)
    if abs(turn.move.alpha - on_slider) > PRINTED_ALPHA:
        lesson.caption(
            "exact_alpha" if turn.move.alpha == lowest else "exact_alpha.shrunk",
            step=on_slider,
            alpha=turn.move.alpha,
            rate=chosen.settings.learning_rate,
            lowest=lowest,
        )
    if chosen.game.turns and abs(chosen.game.moves[-1].alpha) < PRINTED_ALPHA:
        lesson.notice("no_vote", round=len(chosen.game.turns))


def show_weights(lesson: Story, game: Game) -> None:
    text = lesson.text
    weights = [np.full(len(game.y), 1 / len(game.y)), *(t.new_weights for t in game.turns)]
    rows = [text("start"), *(str(number) for number in range(1, len(weights)))]
    points = [str(x) for x in range(len(game.y))]
    picture = heatmap(weights, rows, points, text("after_round"), "x", ".3f", row_height=28)
    if not game.turns:
        lesson.chart(picture, "weights.empty")
        return
    last = game.turns[-1]
    caption = "weights.tied" if last.ties else "weights.played"
    lesson.chart(picture, caption, rounds=len(game.turns), mistakes=last.mistakes, ties=last.ties)
    lab_details.rounds_table(lesson, game, MOST_MOVES)
    lesson.caption("margin_note")


def challenge(lesson: Story, game: Game, noise: float) -> None:
    rounds = len(game.turns)
    margin = round(game.turns[-1].least_margin, 3) if rounds else 0.0
    changes = {cut for cut, change in zip(CUTS, np.diff(game.y), strict=True) if change}
    if margin > 0:
        remedy = "narrow"
    else:
        remedy = "votes" if {move.cut for move in game.moves} == changes else "cuts"
    lesson.challenge(
        {"noise": noise == 0, "rounds": rounds == TARGET_ROUNDS, "margin": margin >= TARGET_MARGIN},
        {
            "rounds": "rounds.more" if rounds < TARGET_ROUNDS else "rounds.fewer",
            "margin": f"margin.{remedy}",
        },
        target=TARGET_MARGIN,
        most=TARGET_ROUNDS,
        margin=margin,
        rounds=rounds,
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    tried = chosen.trial.moves[-1]
    return {
        "LABELS": chosen.y.astype(int).tolist(),
        "CUT": tried.cut,
        "LEFT": tried.left,
        "ALPHA": float(tried.alpha),
        "played": chosen.game.moves,
    }


LAB = Lab(set_up, show, script_values, algorithms=("adaboost",))
