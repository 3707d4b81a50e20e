"""The lab of GBDT by hand: the whole game, and then the same game played by rule."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.xgboost_gain import best_weight
from ensemble_core.arrays import Floats
from ensemble_core.data.six import SIX_X, first_stump, six_targets
from ensemble_core.settings import Settings
from pages.charts.palette import GOLD, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.gbdt_by_hand.experiment import (
    CUTS,
    DEFAULTS,
    LEAF_STEPS,
    START_STEPS,
    MachineRun,
    Move,
    cuts_and_leaves,
    is_greedy,
    library_scores,
    machine_figures,
    machine_run,
    play,
    stump_figures,
)
from pages.lessons.gbdt_by_hand.game import Turn, show_game, show_working
from pages.lessons.gbdt_by_hand.moves import parse_moves, write_moves
from pages.lessons.gbdt_by_hand.working import PRINTED, cells, stump_values

TARGET_ERROR = 4.5
TARGET_ROUNDS = 2
WINNING_CUTS = ({3.5, 4.5}, {3.5, 5.5})
LISTED_ROUNDS = 5
STEPS = {
    "n_estimators": (1, 2, 3, 5, 7, 11, 15, 20, 30, 50),
    "num_leaves": (2, 4, 8),  # a tree is grown by depth
    "reg_lambda": (0.0, 0.3, 1.0, 2.0, 3.0, 5.0, 10.0),
}


def set_up(lesson: Story) -> Turn:
    controls = lesson.controls
    settings = lesson.sliders(DEFAULTS, steps=STEPS)
    y = lesson.run(six_targets, settings.noise, settings.seed)
    moves: tuple[Move, ...] = lesson.link.read("moves", (), parse_moves, write_moves)
    data_side, tree_side = lesson.columns(2, 3)
    with data_side:
        start = controls.steps("start", START_STEPS, 5.0, disabled=bool(moves))
    with tree_side, lesson.row():
        cut = controls.steps("cut", CUTS, 2.5)
        move = Move(cut, *(controls.steps(leaf, LEAF_STEPS, 0.0) for leaf in ("left", "right")))
    game = play(y, start, moves, settings.learning_rate)
    trial = play(y, start, (*moves, move), settings.learning_rate)
    return Turn(settings, start, moves, move, game, trial, (data_side, tree_side))


def show(lesson: Story, turn: Turn) -> None:
    settings = turn.settings
    y = lesson.run(six_targets, settings.noise, settings.seed)
    show_game(lesson, turn)
    lesson.heading("working")
    show_working(lesson, turn)

    lesson.heading("machine")
    rules = settings.n_estimators, settings.learning_rate, settings.num_leaves
    machine = lesson.run(machine_run, y, *rules)
    show_machine(lesson, machine)
    lesson.heading("agreement")
    show_agreement(lesson, settings, machine.scores[-1], lesson.run(library_scores, y, *rules))
    lesson.heading("xgboost", is_optional=True)
    show_penalty(lesson, y, settings.reg_lambda)

    lesson.break_it(
        {"memorise": "machine"},
        predict_y={"start": 7, "cut": 3.5, "left": 3, "right": 11, "learning_rate": 1},
        backwards={"start": 7, "cut": 3.5, "left": 4, "right": -4},
        memorise={"noise": 0.5, "n_estimators": 20, "learning_rate": 1, "num_leaves": 4},
    )
    challenge(lesson, turn)


def show_machine(lesson: Story, machine: MachineRun) -> None:
    text = lesson.text
    lesson.say("machine", listed=LISTED_ROUNDS)
    lesson.figures(machine_figures(machine))
    trees = [cuts_and_leaves(tree) for tree in machine.trees[:LISTED_ROUNDS]]
    left, right = lesson.columns(3, 2)
    with left:
        lesson.table(
            {
                "round": [text("start"), *range(1, len(trees) + 1)],
                "cut": ["–", *(", ".join(cells(cuts)) or "–" for cuts, _ in trees)],
                "leaves": ["–", *(", ".join(cells(values)) for _, values in trees)],
                "scores": [", ".join(cells(row)) for row in machine.scores[: len(trees) + 1]],
            }
        )
    with right:
        picture = xy_chart(
            Axis(text("table.round"), "d", is_rounds=True),
            Axis(text("squared_error"), zero=True),
            {split_series(text, "train"): (np.arange(len(machine.errors)), machine.errors)},
            height=220,
        )
        caption = "errors.memorised" if machine.errors[-1] < 0.005 else "errors.falling"
        lesson.chart(picture, caption, first=machine.errors[0], last=machine.errors[-1])


def show_agreement(lesson: Story, settings: Settings, ours: Floats, theirs: Floats) -> None:
    is_same = np.allclose(ours, theirs, rtol=0, atol=PRINTED)
    lesson.say("agreement.same" if is_same else "agreement.parted", rounds=settings.n_estimators)
    lesson.table({"x": cells(SIX_X), "ours": cells(ours), "sklearn": cells(theirs)})


def show_penalty(lesson: Story, y: Floats, reg_lambda: float) -> None:
    """A first look at λ. The lesson on XGBoost explains it."""
    text = lesson.text
    stump = lesson.run(first_stump, y, reg_lambda)
    left, right = lesson.columns()
    with left:
        lesson.say("xgboost", cut=stump.cut, **stump_values(stump, reg_lambda))
        lesson.figures(stump_figures(stump))
        lesson.caption("xgboost.gain")
    with right:
        lambdas = np.linspace(0, max(STEPS["reg_lambda"]), 51)
        styles = Series(text("line.left"), VIOLET), Series(text("line.right"), GOLD, DASHED)
        picture = xy_chart(
            Axis("λ", domain=(0, lambdas[-1])),
            Axis(text("leaf_value")),
            {
                style: (lambdas, [best_weight(G, H, each) for each in lambdas])
                for style, G, H in zip(styles, stump.G, stump.H, strict=True)
            },
            x_rules={text("your_lambda"): reg_lambda},
            y_rules={"": 0},
            height=240,
        )
        kept = stump.H / (stump.H + reg_lambda)
        lesson.chart(picture, "shrunk" if reg_lambda else "unshrunk", left=kept[0], right=kept[1])


def challenge(lesson: Story, turn: Turn) -> None:
    moves, game = turn.moves, turn.game
    remedy = "more" if len(moves) < TARGET_ROUNDS else "fewer"
    lesson.challenge(
        {
            "rounds": len(moves) == TARGET_ROUNDS and not turn.settings.noise,
            # A new rate replays the moves, so copied ones could otherwise win by luck.
            "own": bool(moves) and not is_greedy(game.y, moves[0]),
            "error": round(game.error, 2) <= TARGET_ERROR,
        },
        {
            "rounds": "rounds.noise" if turn.settings.noise else f"rounds.{remedy}",
            "error": "error.leaves" if {m.cut for m in moves} in WINNING_CUTS else "error.cuts",
        },
        target=TARGET_ERROR,
        most=TARGET_ROUNDS,
        error=game.error,
        rounds=len(moves),
    )


def script_values(lesson: Story, turn: Turn) -> dict[str, Any]:
    tried = turn.trial.moves[-1]
    return {
        "TARGETS": turn.game.y.tolist(),
        "START": float(turn.game.scores[0][0]),
        "CUT": tried.cut,
        "LEFT": tried.left,
        "RIGHT": tried.right,
        "played": turn.game.moves,
    }


LAB = Lab(set_up, show, script_values, algorithms=("residual_boosting", "regression_tree"))
