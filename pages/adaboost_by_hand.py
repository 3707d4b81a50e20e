"""AdaBoost on ten points: the learner is the weak learner."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.adaboost import best_alpha
from pages.charts.heatmap import heatmap
from pages.charts.palette import GREY, TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.adaboost_by_hand.experiment import (
    ALPHA_LIMIT,
    ALPHA_STEPS,
    CUTS,
    DEFAULTS,
    LEAF_STEPS,
    Game,
    Move,
    best_move,
    errors_by_cut,
    game_figures,
    library_rounds,
    lowest_point,
    machine_game,
    normaliser_at,
    play,
    ten_labels,
    turn_figures,
)
from pages.lessons.adaboost_by_hand.moves import MOST_MOVES, parse_moves, write_moves
from pages.lessons.adaboost_by_hand.ten_points import ten_points
from pages.lessons.adaboost_by_hand.vote import condition, score_table, signed, written_terms
from pages.ui.dragging import Handle, draggable_chart

TARGET_MARGIN = 0.3
TARGET_ROUNDS = 3
PRINTED_ALPHA = 5e-5  # a smaller difference in α does not show
SIDES = {"left": 1, "right": -1}
STEPS = {"noise": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5), "num_leaves": LEAF_STEPS}

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(DEFAULTS, unused=["reg_lambda"], steps=STEPS)
rate = settings.learning_rate
y = lesson.run(ten_labels, settings.noise, settings.seed)
machine = lesson.run(machine_game, y, settings)
opening = lesson.run(machine_game, y, replace(settings, n_estimators=3, num_leaves=2))
moves: tuple[Move, ...] = lesson.link.read("moves", (), parse_moves, write_moves)
game = lesson.run(play, y, moves, rate)

first = opening.turns[0]
share = first.new_weights[first.is_wrong].sum()
answer = "half" if np.isclose(share, 0.5) else "less" if share < 0.5 else "more"
lesson.guess(answer, wrong=first.is_wrong.sum(), share=share, rate=rate)

left, right = lesson.columns(3, 2)
with left, lesson.row():
    cut = controls.steps("cut", CUTS, 3.5)
    side = controls.choice("side", list(SIDES), "left")
with right:
    alpha = controls.steps("alpha", ALPHA_STEPS, 0.0)
move = Move(cut, SIDES[side], alpha)
trial = lesson.run(play, y, (*moves, move), rate)
turn = trial.turns[-1]
best = best_move(game, rate)
least_error = play(y, (*moves, best), rate).turns[-1].error
lowest = lowest_point(turn.error)
is_on_slider = abs(lowest) < ALPHA_LIMIT
off_slider = "beyond" if 0 < turn.is_wrong.sum() < len(y) else "endless"

with left:
    picture = ten_points(y, turn.weights, turn.is_wrong, cut, move.left, "×")
    is_best = np.isclose(turn.error, least_error)
    verdict = "best" if is_best else "reversed" if turn.error > 0.5 + 1e-9 else "beatable"
    errors = errors_by_cut(game, move.left)
    handle = Handle("cut", cut, text("figure.error"), errors, (-0.5, len(y) - 0.5))
    caption = f"stump.{verdict}"
    draggable_chart(lesson, picture, handle, caption, round=len(trial.turns), error=turn.error)
with right:
    alphas = np.linspace(-2, 2, 81)
    picture = xy_chart(
        Axis("α", domain=(-2, 2)),
        Axis("Z", domain=(0, 3 if turn.normaliser <= 3 else 8)),
        {Series("Z", GREY): (alphas, normaliser_at(alphas, turn.error))},
        markers={text("your_alpha"): (turn.move.alpha, turn.normaliser)},
        height=215,
    )
    slope = "lowest" if turn.move.alpha == lowest else "raise" if alpha < lowest else "lower"
    shape = "coin" if np.isclose(turn.error, 0.5) else slope if is_on_slider else off_slider
    lesson.chart(picture, f"curve.{shape}")

with lesson.row():
    played = {"moves": write_moves((*moves, move)), "alpha": 0}
    controls.button("play", played, type="primary", disabled=len(moves) >= MOST_MOVES)
    shown = {"cut": best.cut, "side": "left" if best.left > 0 else "right", "alpha": best.alpha}
    controls.button("show_me", shown)
    controls.button("undo", {"moves": write_moves(moves[:-1])}, disabled=not moves)
    controls.button("restart", {"moves": ""}, disabled=not moves)
lesson.figures(turn_figures(trial))
if abs(turn.move.alpha - alpha) > PRINTED_ALPHA:
    lesson.caption("exact_alpha", step=alpha, alpha=turn.move.alpha)
if game.turns and abs(game.moves[-1].alpha) < PRINTED_ALPHA:
    lesson.notice("no_say", round=len(moves))


def rounds_table(game: Game, last: int) -> None:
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


lesson.heading("your_rounds")
weights = [np.full(len(y), 1 / len(y)), *(t.new_weights for t in game.turns)]
rows = [text("start"), *(str(number) for number in range(1, len(weights)))]
picture = heatmap(weights, rows, list("0123456789"), text("after_round"), "x", ".3f", row_height=28)
if game.turns:
    last = game.turns[-1]
    caption = "weights.tied" if last.ties else "weights.played"
    lesson.chart(picture, caption, rounds=len(moves), mistakes=last.mistakes, ties=last.ties)
    rounds_table(game, MOST_MOVES)
    lesson.caption("margin_note")
else:
    lesson.chart(picture, "weights.empty")

lesson.heading("formula")
lesson.say("formula.error", error=turn.error, wrong=turn.is_wrong.sum())
lesson.say(
    "formula.normaliser",
    error=turn.error,
    alpha=turn.move.alpha,
    minus_alpha=-turn.move.alpha,
    normaliser=turn.normaliser,
)
if abs(turn.move.alpha) < PRINTED_ALPHA:
    lesson.caption("formula.unmoved")
lesson.refresher("exp_ln")
example = int(turn.is_wrong.argmax())
agreement = -1 if turn.is_wrong[example] else 1
lesson.say(
    "formula.update",
    point=example,
    agreement=agreement,
    weight=turn.weights[example],
    power=-turn.move.alpha * agreement,
    normaliser=turn.normaliser,
    new=turn.new_weights[example],
)
if is_on_slider:
    lesson.say("formula.alpha", error=turn.error, alpha=best_alpha(turn.error))
else:
    lesson.say(f"formula.{off_slider}")
lesson.refresher("slope")
lesson.derive("alpha")

lesson.heading("vote")
lesson.say("formula.vote")
with lesson.row():
    point = controls.steps("point", range(len(y)), 4)
    is_mine = controls.choice("voters", ["machine", "mine"], "machine") == "mine"
if is_mine and not moves:
    lesson.notice("vote.unplayed")
vote = game if is_mine and moves else opening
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
    outcome = "right" if score * y[point] > 0 else "wrong" if score else "tied"
    lesson.say(f"vote.{outcome}", answer=int(np.sign(score)))
with right:
    lesson.table(score_table(vote))
    lesson.caption("vote.all")

lesson.heading("machine", is_optional=True)
lesson.say("machine")
if not game.turns:
    lesson.say("margin_note")
lesson.figures(game_figures(machine))
left, right = lesson.columns()
with left:
    rounds_table(machine, 5)
with right:
    curve = (np.arange(1, len(machine.turns) + 1), [t.least_margin for t in machine.turns])
    picture = xy_chart(
        Axis(text("table.round"), "d", is_rounds=True),
        Axis(text("table.least_margin")),
        {Series(text("table.least_margin"), TEAL): curve},
        y_rules={"": 0},
        height=220,
    )
    solved = next((n for n, t in enumerate(machine.turns, start=1) if not t.mistakes), None)
    lesson.chart(picture, "margin.solved" if solved else "margin.unsolved", round=solved)
if not machine.turns[-1].is_wrong.any():
    lesson.notice("machine.perfect", rounds=len(machine.turns))
elif len(machine.turns) < settings.n_estimators:
    lesson.notice("machine.chance", rounds=len(machine.turns))

lesson.heading("agreement", is_optional=True)
ours = [m.alpha for m in opening.moves]
theirs = lesson.run(library_rounds, y, len(ours), rate)
ours = ours[: len(theirs)]
lesson.table(
    {
        "round": range(1, len(ours) + 1),
        "alpha": [f"{value:.4f}" for value in ours],
        "doubled": [f"{2 * value:.4f}" for value in ours],
        "library": [f"{value:.4f}" for value in theirs],
    }
)
lesson.say("agreement.same" if np.allclose(2 * np.array(ours), theirs) else "agreement.parted")

lesson.break_it(
    overshoot={"cut": 2.5, "side": "left", "alpha": 2},
    backwards={"cut": 2.5, "side": "right", "alpha": -0.42},
    repeat={"moves": "2.5L0.42", "cut": 2.5, "side": "left"},
)
margin = round(game.turns[-1].least_margin, 3) if game.turns else 0.0
changes = {place for place, step in zip(CUTS, np.diff(y), strict=True) if step}
lesson.challenge(
    {
        "noise": settings.noise == 0,
        "rounds": len(moves) == TARGET_ROUNDS,
        "right": bool(game.turns) and not game.turns[-1].mistakes,
        "margin": margin >= TARGET_MARGIN,
    },
    {
        "rounds": "rounds.more" if len(moves) < TARGET_ROUNDS else "rounds.fewer",
        "right": "right.says" if {m.cut for m in moves} == changes else "right.cuts",
    },
    target=TARGET_MARGIN,
    most=TARGET_ROUNDS,
    margin=margin,
    rounds=len(moves),
)
lesson.close(
    "adaboost",
    LABELS=y.astype(int).tolist(),
    CUT=cut,
    LEFT=move.left,
    ALPHA=float(turn.move.alpha),
    played=game.moves,
)
