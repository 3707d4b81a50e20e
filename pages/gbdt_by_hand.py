"""GBDT on six rows: the learner is the booster."""

import numpy as np

from ensemble_core.algorithms.xgboost_gain import best_weight
from ensemble_core.libraries import can_load
from pages.charts.palette import GOLD, GREY, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, split_series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.gbdt_by_hand.experiment import (
    CUTS,
    DEFAULTS,
    LEAF_STEPS,
    SIX_X,
    START_STEPS,
    Move,
    best_move,
    cut_errors,
    cuts_and_leaves,
    dumped_stump,
    first_stump,
    library_scores,
    machine_figures,
    machine_run,
    mean_move,
    on_slider,
    play,
    six_targets,
    stump_figures,
    turn_figures,
)
from pages.lessons.gbdt_by_hand.moves import MOST_MOVES, parse_moves, write_moves
from pages.lessons.gbdt_by_hand.sticks import EDGES, sticks
from pages.lessons.gbdt_by_hand.working import (
    cells,
    cut_values,
    game_table,
    leaf_values,
    rounded,
    stump_values,
)
from pages.ui.dragging import Handle, draggable_chart

TARGET_ERROR = 4.5
TARGET_ROUNDS = 2
WINNING_CUTS = ({3.5, 4.5}, {3.5, 5.5})
LISTED_ROUNDS = 5
PRINTED = 5e-4  # a smaller difference does not show
STEPS = {
    "n_estimators": (1, 2, 3, 5, 7, 11, 15, 20, 30, 50),
    "num_leaves": (2, 4, 8),  # a tree is grown by depth
    "reg_lambda": (0.0, 0.3, 1.0, 2.0, 3.0, 5.0, 10.0),
}

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(DEFAULTS, steps=STEPS)
rate = settings.learning_rate
reg_lambda = settings.reg_lambda
y = lesson.run(six_targets, settings.noise, settings.seed)
mean = float(y.mean())
machine = lesson.run(machine_run, y, settings.n_estimators, rate, settings.num_leaves)
moves: tuple[Move, ...] = lesson.link.read("moves", (), parse_moves, write_moves)

output = round(cuts_and_leaves(machine.trees[0])[1][0], 3)
answer = "negative" if output < 0 else "positive" if output > 0 else "zero"
lesson.guess(answer, **rounded(y=y[0], start=mean, output=output))

data_side, tree_side = lesson.columns(2, 3)
with data_side:
    start = controls.steps("start", START_STEPS, 5.0, disabled=bool(moves))
with tree_side, lesson.row():
    cut = controls.steps("cut", CUTS, 2.5)
    move = Move(cut, *(controls.steps(leaf, LEAF_STEPS, 0.0) for leaf in ("left", "right")))
game = play(y, start, moves, rate)
trial = play(y, start, (*moves, move), rate)
f = game.scores[-1]
residuals = game.residuals
tried = trial.moves[-1]
errors = cut_errors(residuals)
means = mean_move(residuals, cut)
best = best_move(residuals)
this_round = len(moves) + 1


def way_to(goal: float, value: float) -> str:
    return "there" if abs(goal - value) < PRINTED else "raise" if value < goal else "lower"


with data_side:
    now = Series(text("line.now"), GREY)
    after = Series(text("line.after"), TEAL, DASHED)
    picture = sticks("y", y, f, {now: f, after: trial.scores[-1]}, (0, 15))
    lesson.chart(picture, "fit.played" if moves else f"fit.{way_to(mean, f[0])}", rounds=len(moves))
with tree_side:
    levels = {now: np.zeros(len(y)), Series(text("line.tree"), VIOLET): tried.outputs()}
    picture = sticks(text("residual"), residuals, levels[now], levels, (-8, 8), cut)
    ways = {"left": way_to(means.left, tried.left), "right": way_to(means.right, tried.right)}
    advice = next((f"{leaf}.{way}" for leaf, way in ways.items() if way != "there"), "done")
    caption = "tree.best" if errors[cut] < errors[best.cut] + 1e-9 else "tree.beatable"
    written = dict(zip(CUTS, cells(errors.values()), strict=True))
    handle = Handle("cut", cut, text("least_error"), written, EDGES)
    advice = text(f"advice.{advice}")
    draggable_chart(lesson, picture, handle, caption, round=this_round, advice=advice)

with lesson.row():
    played = {"moves": write_moves((*moves, move)), "left": 0, "right": 0}
    controls.button("play", played, type="primary", disabled=len(moves) >= MOST_MOVES)
    best_start = start if moves else on_slider(START_STEPS, mean)
    shown = best_move(play(y, best_start, moves, rate).residuals)
    leaves = {leaf: on_slider(LEAF_STEPS, getattr(shown, leaf)) for leaf in ("left", "right")}
    controls.button("show_me", {"start": best_start, "cut": shown.cut, **leaves})
    controls.button("undo", {"moves": write_moves(moves[:-1])}, disabled=not moves)
    controls.button("restart", {"moves": ""}, disabled=not moves)
lesson.figures(turn_figures(game, trial))
game_table(trial)
lesson.caption("table_note", round=this_round, before=len(moves), rate=rate)
used = (game.scores[0][0], tried.left, tried.right)
if not np.allclose(used, (start, move.left, move.right), rtol=0, atol=PRINTED):
    lesson.caption("exact_mean")
if trial.error > game.error + PRINTED:
    lesson.notice("worse")
elif moves and np.allclose(f, game.scores[-2], rtol=0, atol=1e-12) and game.error > PRINTED:
    lesson.notice("no_step", round=len(moves))
if len(moves) >= MOST_MOVES:
    lesson.notice("full", most=MOST_MOVES)

lesson.heading("formula")
lesson.say("formula.start", **rounded(total=y.sum(), mean=mean))
if abs(game.scores[0][0] - mean) > PRINTED:
    lesson.say("formula.own_start", start=start)
lesson.say("formula.residual", **rounded(y=y[-1], f=f[-1], r=residuals[-1]))
lesson.say("formula.leaves", **leaf_values(game, cut))
lesson.say("formula.cut", **cut_values(game, cut))
marks = ["✓" if error < errors[best.cut] + 1e-9 else "" for error in errors.values()]
lesson.table({"cut": CUTS, "cut_error": list(written.values()), "least": marks})
lesson.refresher("sum")
step = rounded(f=f[-1], leaf=means.right, after=f[-1] + rate * means.right)
lesson.say("formula.update", rate=rate, round=this_round, **step)
lesson.derive("mean")

lesson.heading("machine")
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

lesson.heading("xgboost")
stump = lesson.run(first_stump, y, reg_lambda)
lesson.say("xgboost.rows")
columns = {"x": SIX_X, "y": y, "start": machine.scores[0], "g": stump.g, "h": stump.h}
lesson.table({name: cells(values) for name, values in columns.items()})
lesson.say("xgboost.leaves", **stump_values(stump, reg_lambda))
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
lesson.figures(stump_figures(stump))
lesson.say("xgboost.gain")

lesson.heading("agreement")
ours = machine.scores[-1]
theirs = lesson.run(library_scores, y, settings.n_estimators, rate, settings.num_leaves)
is_same = np.allclose(ours, theirs, rtol=0, atol=PRINTED)
lesson.say("agreement.same" if is_same else "agreement.parted", rounds=settings.n_estimators)
lesson.table({"x": cells(SIX_X), "ours": cells(ours), "sklearn": cells(theirs)})
if can_load("xgboost"):
    ours = np.array([stump.cut, *rate * stump.weights, 2 * stump.gain])
    theirs = lesson.run(dumped_stump, y, rate, reg_lambda)
    lesson.say("agreement.dump" if stump.cut == theirs[0] else "agreement.dump_parted")
    names = [text(f"dump.{name}") for name in ("cut", "left", "right", "gain")]
    lesson.table({"what": names, "ours": cells(ours), "xgboost": cells(theirs)})
else:
    lesson.notice("openmp_missing", library="xgboost")

lesson.break_it(
    {"memorise": "machine"},
    predict_y={"start": 7, "cut": 3.5, "left": 3, "right": 11, "learning_rate": 1},
    backwards={"start": 7, "cut": 3.5, "left": 4, "right": -4},
    memorise={"noise": 0.5, "n_estimators": 20, "learning_rate": 1, "num_leaves": 4},
)
lesson.challenge(
    {
        "noise": settings.noise == 0,
        "rounds": len(moves) == TARGET_ROUNDS,
        "error": round(game.error, 2) <= TARGET_ERROR,
    },
    {
        "rounds": "rounds.more" if len(moves) < TARGET_ROUNDS else "rounds.fewer",
        "error": "error.leaves" if {m.cut for m in moves} in WINNING_CUTS else "error.cuts",
    },
    target=TARGET_ERROR,
    most=TARGET_ROUNDS,
    error=game.error,
    rounds=len(moves),
)
lesson.close(
    "residual_boosting",
    "regression_tree",
    TARGETS=y.tolist(),
    START=float(game.scores[0][0]),
    CUT=cut,
    LEFT=tried.left,
    RIGHT=tried.right,
    played=game.moves,
)
