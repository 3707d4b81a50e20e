"""LightGBM: spend a leaf budget, work its three savings, then see the whole model."""

from dataclasses import replace

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.datasets import customers
from ensemble_core.experiments.lightgbm_bins import (
    BIN_STEPS,
    bin_figures,
    bin_sums,
    edge_gains,
    library_binned_gain,
    search_edges,
)
from ensemble_core.experiments.lightgbm_bundles import (
    CLASH_COUNTS,
    SHOP_COUNTS,
    bundle,
    bundle_figures,
    library_bundle_gap,
    lost_cells,
    shop_table,
    unbundle,
)
from ensemble_core.experiments.lightgbm_goss import (
    GOSS_DRAWS,
    OTHER_SHARES,
    TOP_SHARES,
    goss_draws,
    goss_figures,
    goss_weights,
    library_goss,
    warm_probabilities,
    warm_up,
)
from ensemble_core.experiments.lightgbm_growth import (
    Offers,
    budget_figures,
    leaf_wise,
    legal_splits,
    level_wise,
    library_order,
    offered_cuts,
    usual_edges,
)
from ensemble_core.experiments.lightgbm_leaves import (
    DEFAULTS,
    MIN_ROW_STEPS,
    USUAL_MIN_ROWS,
    GrownModel,
    grow_model,
    grown_figures,
)
from ensemble_core.surfaces import window_of
from pages.charts.bin_bars import bin_bars
from pages.charts.cell_grid import cell_grid
from pages.charts.class_regions import class_regions
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, DOTTED, Series, class_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.xy import xy_chart
from pages.ui.lesson import Lesson
from pages.ui.results import show_trial

GUESSED_BUDGET = 64
COMPARED_SPLITS = 7
DRAWN_DEPTH = 6
CLEAR_GAIN = 0.005  # the least difference that shows in two decimals

lesson = Lesson(__file__)
controls, text = lesson.controls, lesson.text
settings = lesson.sliders(DEFAULTS)
lesson.require("lightgbm")
n, penalty, seed = settings.n_estimators, settings.reg_lambda, settings.seed
data = lesson.run(customers, settings.noise, seed)
n_rows = len(data.train.y)
budget = settings.num_leaves or n_rows
names, classes = lesson.column_names(data), class_series(lesson.class_names(data))
wanted = controls.indices("splits", 2 * n_rows)

grown = len(lesson.run(library_order, data, GUESSED_BUDGET, penalty, USUAL_MIN_ROWS)) + 1
fate = "all" if grown == GUESSED_BUDGET else "most" if grown > GUESSED_BUDGET / 2 else "few"
lesson.guess(fate, budget=GUESSED_BUDGET, grown=grown, rows=n_rows, least=USUAL_MIN_ROWS)


def min_rows_slider() -> int:
    return controls.steps("min_rows", MIN_ROW_STEPS, USUAL_MIN_ROWS, width=280)


def first_tree(min_rows: int) -> Offers:
    return lesson.run(offered_cuts, data, lesson.run(usual_edges, data), penalty, min_rows)


def whole_model(min_rows: int) -> GrownModel:
    return lesson.run(grow_model, data, settings.rounded_up(), min_rows)


def spend_the_budget(min_rows: int) -> None:
    offers, window = first_tree(min_rows), window_of(data)
    mine = legal_splits(offers, wanted, budget)
    by_level, by_leaf = level_wise(offers, budget), leaf_wise(offers, budget)
    leaves = offers.leaves(mine)
    state = "spent" if len(leaves) == budget else "open" if offers.open_leaves(mine) else "stuck"

    left, right = lesson.columns()
    with left:
        regions = offers.tree.bounds(window.low, window.high)[leaves]
        answers = (offers.tree.value[leaves] > 0).astype(int)
        numbers = [str(leaf + 1) for leaf in leaves]
        picture = class_regions(names, classes, regions, answers, data.train, names=numbers)
        lesson.chart(picture, "regions")
    with right:
        lesson.say(f"budget.{state}", leaves=len(leaves), budget=budget)
        with lesson.row():
            for leaf in offers.open_leaves(mine):
                controls.button(
                    f"split.{leaf}",
                    {"splits": [*mine, leaf]},
                    label=text("split", leaf=leaf + 1, gain=offers.gains[leaf]),
                    type="primary",
                    disabled=state == "spent",
                )
        for reason in ("pure", "small", "no_gain"):
            if stopped := [str(leaf + 1) for leaf in leaves if offers.stops[leaf] == reason]:
                lesson.caption(f"stopped.{reason}", leaves=", ".join(stopped), least=min_rows)
        with lesson.row():
            controls.button("undo", {"splits": mine[:-1]}, disabled=not mine)
            controls.button("by_level", {"splits": by_level}, disabled=mine == by_level)
            controls.button("by_leaf", {"splits": by_leaf}, disabled=mine == by_leaf)
        lesson.figures(budget_figures, offers, wanted, budget)

    left, right = lesson.columns()
    with left:
        lesson.say("two_orders")
        with_shapes = controls.switch("shapes")
    with right:
        race(offers, mine, by_level, by_leaf)
    if with_shapes:
        left, right = lesson.columns()
        with left:
            lesson.chart(shape(offers, by_level), "shape.level")
        with right:
            lesson.chart(shape(offers, by_leaf), "shape.leaf")

    lesson.heading("formula")
    lesson.say("leaves.formula")
    if by_leaf:
        node = mine[-1] if mine else 0
        (GL, HL, _), (GR, HR, _), (G, H, _) = offers.sums[
            [offers.tree.left[node], offers.tree.right[node], node]
        ]
        sums = {"GL": GL, "HL": HL, "GR": GR, "HR": HR, "G": G, "H": H}
        lesson.say("leaves.numbers", leaf=node + 1, lam=penalty, gain=offers.gains[node], **sums)

    lesson.heading("agreement")
    ours, theirs = offers.gains[by_leaf], lesson.run(library_order, data, budget, penalty, min_rows)
    is_same = len(ours) == len(theirs) and np.allclose(ours, theirs, atol=1e-3)
    shown = min(len(ours), len(theirs), COMPARED_SPLITS)
    verdict = "none" if not by_leaf else "same" if is_same else "tied"
    lesson.say(f"leaves.agreement.{verdict}", splits=len(ours), shown=shown)
    if shown:
        lesson.table(
            {
                "index": range(shown),
                "leaf": [node + 1 for node in by_leaf[:shown]],
                "ours": [f"{gain:.2f}" for gain in ours[:shown]],
                "library": [f"{gain:.2f}" for gain in theirs[:shown]],
            }
        )


def race(offers: Offers, mine: list[int], by_level: list[int], by_leaf: list[int]) -> None:
    def curve(splits: list[int]) -> tuple[Ints, Floats]:
        # Against level-wise growth, because the first split's gain would dwarf every difference.
        ahead = offers.totals(splits) - offers.totals(by_level[: len(splits)])
        return np.arange(1, len(ahead) + 1), ahead

    picture = xy_chart(
        Axis(text("leaves"), "d"),
        Axis(text("total_gain"), zero=True),
        {
            Series(text("level_wise"), GOLD, DASHED): curve(by_level),
            Series(text("leaf_wise"), VIOLET): curve(by_leaf),
            Series(text("you"), INK, DOTTED): curve(mine),
        },
        markers={text("you"): (len(mine) + 1, curve(mine)[1][-1])},
        height=250,
    )
    lead = offers.totals(by_leaf)[-1] - offers.totals(by_level)[-1]
    winner = "tie" if abs(lead) < CLEAR_GAIN else "leaf" if lead > 0 else "level"
    winner = "exhausted" if len(by_leaf) + 1 < budget else winner
    lesson.chart(picture, f"race.{winner}", leaves=len(by_leaf) + 1, lead=abs(lead))


def shape(offers: Offers, splits: list[int]) -> Picture:
    lines = [
        [str(node + 1), *([f"+{gain:.1f}"] if node in splits else [])]
        for node, gain in enumerate(offers.gains)
    ]
    kinds = [
        Series("", GREY) if node in splits else classes[int(weight > 0)]
        for node, weight in enumerate(offers.tree.value)
    ]
    return tree_diagram(offers.grown(splits), lines, kinds, max_depth=DRAWN_DEPTH)


def search_bins(column: int, max_bin: int) -> None:
    binned = lesson.run(search_edges, data, column, max_bin, penalty)
    exact = lesson.run(search_edges, data, column, None, penalty)
    x, cut = data.train.X[:, column], binned.edges[binned.best]
    left, right = lesson.columns()
    with left:
        edges, axis = np.r_[x.min(), binned.edges, x.max()], Axis(text("bin_sum"), zero=True)
        signs = (classes[0], classes[1])
        picture = bin_bars(Axis(names[column]), axis, edges, binned.sums[0], signs, cut)
        lesson.chart(picture, "bins.histogram", rows=n_rows, bins=len(edges) - 1)
    with right:
        picture = xy_chart(
            Axis(names[column]),
            Axis(text("gain"), zero=True),
            {Series(text("exact"), GREY, opacity=0.6): (exact.edges, exact.gains)},
            {Series(text("edges"), INK): (binned.edges, binned.gains)},
            x_rules={text("best_edge"): cut},
        )
        lesson.chart(picture, "bins.gains", share=binned.gain / exact.gain)
    lesson.figures(bin_figures, binned, exact)
    lesson.say("bins.why")

    lesson.heading("formula")
    (GL, HL, _), (G, H, _) = binned.sums[:, : binned.best + 1].sum(axis=1), binned.sums.sum(axis=1)
    sums = {"GL": GL, "HL": HL, "GR": G - GL, "HR": H - HL}
    lesson.say("bins.formula", k=binned.best + 1, gain=binned.gain, **sums)
    lesson.heading("agreement")
    theirs = lesson.run(library_binned_gain, data, column, max_bin, penalty)
    lesson.say("bins.agreement", max_bin=max_bin, ours=binned.gain, theirs=theirs)


def sample_rows(a: float, b: float, min_rows: int) -> None:
    if a + b > 1:
        lesson.notice("goss.too_many", a=a, b=b, rest=1 - a)
        lesson.heading("formula")
        lesson.say("goss.formula")
        return
    first = warm_up(settings.learning_rate)
    p = lesson.run(warm_probabilities, data, replace(settings, n_estimators=first), min_rows)
    draws = lesson.run(goss_draws, data, p, a, b, seed)
    is_top, is_kept = draws.top, draws.weights > 0
    weight, X = draws.weights.max(), data.train.X
    left, right = lesson.columns()
    with left:
        groups = {
            Series(text("dropped"), GREY, shape="cross"): ~is_kept,
            Series(text("top"), VIOLET): is_top,
            Series(text("drawn"), GOLD, shape="square"): is_kept & ~is_top,
        }
        points = {series: (X[rows, 0], X[rows, 1]) for series, rows in groups.items()}
        picture = xy_chart(Axis(names[0]), Axis(names[1]), points=points, height=300)
        counts = {"top": is_top.sum(), "drawn": (is_kept & ~is_top).sum()}
        lesson.chart(picture, "goss.rows", trees=first, weight=weight, **counts)
    with right:
        tries = np.arange(1, GOSS_DRAWS + 1)
        picture = xy_chart(
            Axis(text("draw"), "d"),
            Axis(text("responders_sum"), zero=True),
            {
                Series(text("weighted"), GOLD, opacity=0.8): (tries, draws.weighted_sums),
                Series(text("plain"), TEAL, DOTTED): (tries, draws.plain_sums),
                Series(text("figure.true_sum"), INK, DASHED): (tries[[0, -1]], draws.true_sum),
            },
            height=300,
        )
        lesson.chart(picture, "goss.sums" if weight > 1 else "goss.all_kept", draws=GOSS_DRAWS)
    lesson.figures(goss_figures, draws)

    lesson.heading("formula")
    lesson.say("goss.formula")
    lesson.say(
        "goss.numbers",
        a=a,
        b=b,
        weight=(1 - a) / b,
        estimate=draws.weighted_sums[0],
        true=draws.true_sum,
    )
    lesson.heading("agreement")
    sampled = lesson.run(library_goss, data, settings.rounded_up(), min_rows, a, b)
    if sampled.sampled_rows is None:
        lesson.say("goss.no_tree", first=first)
        return
    lesson.say(
        "goss.agreement", first=first, rows=n_rows, theirs=sampled.sampled_rows, ours=is_kept.sum()
    )
    plain = whole_model(min_rows).trial
    errors = {"on": sampled.fresh_errors[n], "off": plain.errors["fresh"][plain.row_for(n)]}
    accuracies = {name: 1 - error for name, error in errors.items()}
    lesson.say("goss.accuracy" if n > first else "goss.not_yet", trees=n, **accuracies)


def fold_columns(n_shops: int, clashes: int) -> None:
    table = lesson.run(shop_table, n_shops, clashes, seed)
    codes, lost = bundle(table), lost_cells(table)
    shops = [chr(ord("A") + shop) for shop in range(n_shops)]
    kinds = [Series("0", "transparent"), Series(text("kept"), TEAL), Series(text("lost"), GOLD)]
    left, right = lesson.columns()
    with left:
        folded = [Series(text("one_hot"), TEAL), Series(text("folded"), VIOLET)]
        picture = cell_grid(
            np.c_[table, np.full(len(table), 2)],
            [kinds[0], *folded],
            text("customer"),
            text("shop"),
            np.c_[table, codes].astype(str),
            outlined_column=n_shops,
            height=320,
            column_names=[*shops, text("folded")],
        )
        lesson.chart(picture, "bundle.packed", shops=n_shops)
    with right:
        back = unbundle(codes, n_shops)
        picture = cell_grid(
            back + 2 * lost,
            kinds,
            text("customer"),
            text("shop"),
            back.astype(str),
            height=320,
            column_names=shops,
        )
        lesson.chart(picture, "bundle.clash" if lost.any() else "bundle.exact", lost=lost.sum())
    lesson.figures(bundle_figures, table)
    lesson.say("bundle.why")

    lesson.heading("formula")
    lesson.say("bundle.formula", shop=shops[codes[0] - 1], offset=codes[0] - 1, code=codes[0])
    lesson.heading("agreement")
    gap = lesson.run(library_bundle_gap, n_shops, clashes, seed, n_rows)
    lesson.say("bundle.agreement", rows=n_rows, gap=gap)


with lesson.row():
    experiment = controls.choice("experiment", ("leaves", "bins", "goss", "bundle"), "leaves")
    if experiment in ("leaves", "goss"):
        min_rows = min_rows_slider()

if experiment == "leaves":
    spend_the_budget(min_rows)
else:
    lesson.say(f"{experiment}.intro")
    left, right = lesson.columns()
    if experiment == "bins":
        with left:
            column = controls.choice("column", (0, 1), 1, format_func=names.__getitem__)
        with right:
            max_bin = controls.steps("max_bin", BIN_STEPS, 8)
        search_bins(column, max_bin)
    elif experiment == "goss":
        with left:
            a = controls.steps("top_rate", TOP_SHARES, 0.2)
        with right:
            b = controls.steps("other_rate", OTHER_SHARES, 0.1)
        sample_rows(a, b, min_rows)
    else:
        with left:
            n_shops = controls.steps("shops", SHOP_COUNTS, 4)
        with right:
            clashes = controls.steps("clashes", CLASH_COUNTS, 0)
        fold_columns(n_shops, clashes)

lesson.heading("model")
lesson.say("model")
if experiment in ("bins", "bundle"):
    min_rows = min_rows_slider()
model = whole_model(min_rows)
show_trial(lesson, data, model.trial, n)
lesson.figures(grown_figures, data, model, n)
sizes = model.leaves[:n]
if len(sizes) < n:
    lesson.notice("stopped_early", trees=len(sizes))
picture = xy_chart(
    Axis(text("stage.round"), "d"),
    Axis(
        text("leaves"), "d", domain=(0, 1.25 * budget) if settings.num_leaves else None, zero=True
    ),
    points={Series(text("leaves"), VIOLET): (np.arange(1, len(sizes) + 1), sizes)},
    y_rules={"num_leaves": budget} if settings.num_leaves else None,
    height=200,
)
full = int((sizes == budget).sum())
key = "grown.limited" if full else "grown.free"
lesson.chart(picture, key, full=full, trees=len(sizes), most=sizes.max(), least=min_rows)
if sizes.max() * min_rows > n_rows and sizes.max() > 1:
    lesson.caption("grown.estimated", most=sizes.max(), least=min_rows, rows=n_rows)

lesson.break_it(
    {"idle": "model", "memorise": "model"},
    idle={"num_leaves": 64},
    memorise={"noise": 0.5, "num_leaves": 64, "min_rows": 2, "learning_rate": 1},
    two_bins={"experiment": "bins", "max_bin": 2},
    few_rows={"experiment": "goss", "top_rate": 0.05, "other_rate": 0.05, "min_rows": 2},
    clash={"experiment": "bundle", "clashes": 3},
)
offers = first_tree(min_rows)
yours = offers.totals(legal_splits(offers, wanted, budget))[-1]
greedy = offers.totals(leaf_wise(offers, budget))[-1]
lesson.challenge(
    yours > greedy + CLEAR_GAIN, yours=yours, greedy=greedy, leaves=DEFAULTS.num_leaves
)
lesson.close(leaf_wise, level_wise, bin_sums, edge_gains, goss_weights, bundle, unbundle)
