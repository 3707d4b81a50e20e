"""XGBoost: choose a split by its gain, then read the same numbers in the library's trees."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.xgboost_gain import best_weight, loss_saved
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.palette import BLUE, GOLD, GREY, INK, ORANGE, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, DOTTED, Series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.xgboost_gain.experiment import (
    COMPARED_TREES,
    DEFAULTS,
    GAMMAS,
    LEAF_STEPS,
    LOSSES,
    THRESHOLDS,
    TOLERANCE,
    decimal_places,
    exact_run,
    first_saving,
    full_model,
    full_model_figures,
    gains_on_slider,
    gaps_to_dump,
    leaf_curves,
    leaf_rows,
    one_split,
    root_curves,
    shows_rounding,
    split_figures,
    split_numbers,
    way_to_accuracy,
    work_out,
)
from pages.lessons.xgboost_gain.rows import cut_picture, show_sums
from pages.lessons.xgboost_gain.waterline import waterline_chart
from pages.ui.dragging import Handle, draggable_chart
from pages.ui.drawing import plane_data
from pages.ui.results import error_curves
from pages.ui.stage import Panel, stage

GUESS_COLUMN = 1
EDGE_ROWS = 10
DRAWN_DEPTH = 3
TARGET_SPLITS = 100
TARGET_ACCURACY = 0.9

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(DEFAULTS, steps={"num_leaves": LEAF_STEPS})
lesson.require("xgboost")
n = settings.n_estimators
reg_lambda = settings.reg_lambda
data = plane_data(lesson, settings)
names = lesson.column_names(data)

m = len(data.train.y)
edge, half = (first_saving(data, GUESS_COLUMN, rows, reg_lambda) for rows in (EDGE_ROWS, m // 2))
better = "edge" if edge > half else "middle" if half > edge else "level"
lesson.guess(better, rows=m, few=EDGE_ROWS, name=names[GUESS_COLUMN], edge=edge, middle=half)

left, middle, right = lesson.columns(4, 3, 3)
with left:
    column = controls.choice("column", (0, 1), 1, format_func=names.__getitem__)
with middle:
    threshold = controls.steps("threshold", THRESHOLDS, 0.8)
with right:
    gamma = controls.steps("gamma", GAMMAS, 0.0)
pictures = lesson.place()
left, right = lesson.columns()
with left:
    loss = controls.choice("loss", LOSSES, "log")
with right:
    round_ = controls.rounds("tree", n) if n > 1 else 1

run = lesson.run(exact_run, data, settings.rounded_up(), gamma, loss)
stump = one_split(column, threshold)
curves = root_curves(data, run, round_)
mine = work_out(stump, data.train, run, round_)
saving = mine.saving[0]
highest = max(savings.max() for _, savings in curves)
with pictures:
    left, right = lesson.columns()
    with left:
        picture = cut_picture(lesson, data, column, threshold, mine.weight[1:])
        by_step = gains_on_slider(data, run, round_, column, gamma)
        window = window_of(data)
        ends = window.low[column], window.high[column]
        handle = Handle(
            "threshold", threshold, text("figure.my_gain"), by_step, ends, "y" if column else "x"
        )
        draggable_chart(lesson, picture, handle, "cut", left=mine.rows[1], right=mine.rows[2])
    with right:
        styles = (Series(names[0], GREY, DASHED), Series(names[1], INK))
        picture = waterline_chart(
            Axis(text("control.threshold")),
            Axis(text("saving"), zero=True),
            dict(zip(styles, curves, strict=True)),
            {"γ": gamma},
            {text("my_split"): (threshold, saving)},
        )
        sunk = "flooded" if highest > 0 else "barren"
        verdict = sunk if highest <= gamma else "dry" if saving > gamma else "under"
        lesson.chart(picture, f"curve.{verdict}", saving=saving, gamma=gamma, round=round_)
lesson.figures(split_figures(data, run, round_, column, threshold, gamma))

lesson.heading("rows")
lesson.say(f"rows.{loss}", round=round_)
for leaf, side, place in zip((1, 2), "LR", lesson.columns(), strict=True):
    with place:
        show_sums(lesson, data, leaf_rows(data, run, round_, stump, leaf), side, loss)

lesson.heading("leaf")
lesson.say("objective")
leaf = 1 if controls.choice("side", ("left", "right"), "right") == "left" else 2
saved = loss_saved(mine.G, mine.H, reg_lambda)
looks = {
    "true": Series(text("loss_curve.true"), INK),
    "tangent": Series(text("loss_curve.tangent"), GREY, DOTTED),
    "parabola": Series(text("loss_curve.parabola"), GOLD, DASHED),
    "penalised": Series(text("loss_curve.penalised"), VIOLET),
}
shapes = leaf_curves(data, run, round_, stump, leaf)
picture = xy_chart(
    Axis(text("weight")),
    Axis(text("loss_change")),
    {looks[name]: shape for name, shape in shapes.items()},
    markers={"w*": (mine.weight[leaf], -saved[leaf])},
)
lesson.chart(
    picture,
    f"leaf.{loss}" if mine.rows[leaf] else "leaf.empty",
    side=text("side.left" if leaf == 1 else "side.right"),
    rows=mine.rows[leaf],
    free=best_weight(mine.G[leaf], mine.H[leaf], 0),
    weight=mine.weight[leaf],
    reg_lambda=reg_lambda,
)
lesson.refresher("sum")
lesson.derive("objective")
lesson.derive("weight")

lesson.heading("formula")
lesson.say("formula")
lesson.derive("gain")
if mine.rows.all():
    numbers = split_numbers(mine, reg_lambda, gamma)
    lesson.say("formula.numbers", round=round_, reg_lambda=reg_lambda, gamma=gamma, **numbers)
    lesson.aside("objective", **numbers)
else:
    lesson.say("formula.empty", gamma=gamma, gain=-gamma)

lesson.heading("tree")
lesson.say("tree")
if n > 1:
    with lesson.row():
        controls.button("earlier", {"tree": round_ - 1}, disabled=round_ == 1)
        controls.button("later", {"tree": round_ + 1}, disabled=round_ == n)
        controls.button("last", {"tree": n}, disabled=round_ == n)
theirs = run.dumps[round_ - 1]
tree = theirs.tree
ours = work_out(tree, data.train, run, round_)
lines = []
kinds = []
for node, is_leaf in enumerate(tree.is_leaf):
    G = f"G = {ours.G[node]:z.4g}"
    H = f"H = {ours.H[node]:.4g}"
    weight = ours.weight[node]
    if is_leaf:
        lines.append([f"w* = {weight:z.4g}", G, H])
        kinds.append(Series("+", ORANGE) if weight > 0 else Series("-", BLUE))
    else:
        gains = text("node_gain", gain=ours.saving[node] - gamma, dump=theirs.gain[node])
        lines.append(
            [f"{names[tree.column[node]]} < {tree.threshold[node]:z.2f}", f"{G}, {H}", gains]
        )
        kinds.append(Series("", GREY))
picture = tree_diagram(
    tree,
    lines,
    kinds,
    max_depth=DRAWN_DEPTH,
    branches=(text("yes"), text("no")),
    folded=lambda leaves: text("folded", leaves=leaves),
)
state = (
    "lone"
    if theirs.n_leaves == 1
    else "full"
    if theirs.n_leaves == settings.num_leaves
    else "short"
)
lesson.chart(picture, f"nodes.{state}", round=round_, leaves=theirs.n_leaves)
if np.any(~tree.is_leaf & (ours.saving < gamma)):
    lesson.caption("nodes.rescued")

lesson.heading("agreement")
lesson.say("agreement", gamma=gamma, doubled=2 * gamma)
if theirs.n_leaves > 1:
    lesson.say("agreement.root", round=round_, name=names[tree.column[0]], cut=tree.threshold[0])
    root = {
        "paper": ours.saving[0] - gamma,
        "converted": 2 * ours.saving[0],
        "dump": theirs.gain[0],
    }
    places = decimal_places(ours.saving[0])
    lesson.table({name: [f"{gain:z.{places}f}"] for name, gain in root.items()})

lesson.heading("rounding", is_optional=True)
shown = int(tree.is_leaf.argmax())
lesson.say(
    "agreement.leaf",
    rate=settings.learning_rate,
    weight=ours.weight[shown],
    ours=settings.learning_rate * ours.weight[shown],
    theirs=tree.value[shown],
)
if shows_rounding(ours, theirs, settings.learning_rate):
    lesson.say("agreement.rounding")
lesson.say("agreement.trees", trees=COMPARED_TREES)
usual_length = replace(settings, n_estimators=DEFAULTS.n_estimators)
gaps = {name: lesson.run(gaps_to_dump, data, usual_length, gamma, name) for name in LOSSES}
written = {
    name: [f"{size:.1g}" for size in (gap.cover, gap.leaf, gap.gain)] for name, gap in gaps.items()
}
lesson.table({"field": ["`cover`", "`leaf`", "`gain`"], **written})
is_close = max(gap.largest for gap in gaps.values()) < TOLERANCE
lesson.caption("agreement.close" if is_close else "agreement.apart", tolerance=TOLERANCE)

lesson.heading("model")
lesson.say("model")
lesson.aside("model")
sampling = controls.switch("sampling", True)
model = lesson.run(full_model, data, settings.rounded_up(), gamma, sampling)
stage(lesson, data, [Panel(model.surface)], n, error_curves(lesson, data, model.errors))
lesson.caption("trial.stage")
figures = lesson.figures(full_model_figures(model, n))
lesson.figures_note(n, figures)

lesson.heading("grown", is_optional=True)
leaves = model.leaves[:n]
picture = xy_chart(
    Axis(text("stage.round"), "d", is_rounds=True),
    Axis(text("leaves_grown"), "d", zero=True),
    {Series(text("leaves_grown"), VIOLET): (np.arange(1, n + 1), leaves)},
    y_rules={text("leaf_limit"): settings.num_leaves} if settings.num_leaves else None,
    height=190,
    stepped=True,
)
reached = "reached" if leaves.max() == settings.num_leaves else "unreached"
lesson.chart(picture, f"grown.{reached}", mean=leaves.mean(), most=leaves.max())

lesson.break_it(
    {"unpenalised": "model", "squeeze": "leaf"},
    flood={"gamma": GAMMAS[-1]},
    unpenalised={"reg_lambda": 0, "learning_rate": 1, "num_leaves": None, "noise": 0.5},
    squeeze={"reg_lambda": 100, "threshold": 1.0},
)
splits = int(figures["splits"])
accuracy = float(figures["fresh_accuracy"])
lesson.challenge(
    {
        "noise": settings.noise == DEFAULTS.noise,
        "trees": n >= DEFAULTS.n_estimators,
        "price": gamma > 0,
        "splits": splits <= TARGET_SPLITS,
        "accuracy": accuracy >= TARGET_ACCURACY,
    },
    {"accuracy": f"accuracy.{way_to_accuracy(settings, gamma, splits)}"},
    noise=DEFAULTS.noise,
    rounds=DEFAULTS.n_estimators,
    trees=n,
    gamma=gamma,
    most=TARGET_SPLITS,
    target=TARGET_ACCURACY,
    splits=splits,
    accuracy=accuracy,
)
lesson.close(
    "xgboost_gain",
    "losses",
    GAMMA=gamma,
    COLUMN=column,
    THRESHOLD=threshold,
    ROUND=round_,
    loss=loss,
    sampling=sampling,
)
