"""The main steps of the lesson on LightGBM."""

from typing import Any

import numpy as np

from ensemble_core.algorithms import leaf_wise as growth
from ensemble_core.arrays import Bools
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.palette import GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series, class_series
from pages.course.steps import Choice, Presses, Slider, step
from pages.course.story import Story
from pages.lessons.lightgbm_leaves.bin_charts import binned_search
from pages.lessons.lightgbm_leaves.bins_experiment import BIN_STEPS, search_edges
from pages.lessons.lightgbm_leaves.growth_experiment import Offers
from pages.lessons.lightgbm_leaves.model_experiment import DEFAULTS, USUAL_MIN_ROWS
from pages.lessons.lightgbm_leaves.pictures import Grown, gain_trees, timeline
from pages.lessons.lightgbm_leaves.shop import INTEREST, shop, shop_tree
from pages.lessons.lightgbm_leaves.story_experiment import (
    FEW_VISITS,
    SHORT_RUN,
    VISITS,
    duration,
    gain_with_blanks,
    goes_left,
    is_blank,
    library_side,
    mapped_lightgbm,
    schedule,
    twelve_gradients,
    twelve_weights,
    whole_gain,
)
from pages.ui.pictures.cards import Card, Pile, class_legend, piles
from pages.ui.pictures.wall import Dots, Tile, wall

Said = dict[str, Any]
ORDERS = {"level_wise": growth.level_wise, "leaf_wise": growth.leaf_wise}
SIDES = ("left", "right")
RACE_LEAVES = 8
MANY_LEAVES = 64
FEW_LEAVES = 4
ALGORITHM_LEAVES = 7
SHOP_NOISE = 0.4  # enough for many customers to be exceptions
TINY_LEAF = 2  # rows
GUESSED_BINS = 32
ASKED_SHARES = (0.4, 0.3)
CORES = (1, 2, 4, 6)


@step(leaf=Choice(("neither", *SIDES), printed="left"))
def one_leaf(lesson: Story, leaf: str) -> Said:
    offers = shop_tree(lesson)
    leaves = dict(zip(SIDES, offers.children(0), strict=True))
    splits = [0, leaves[leaf]] if leaf in leaves else [0]
    rows = int(offers.sums[0, 2])
    title = lesson.text("tree.first", rows=rows)
    tree = Grown(title, splits, tally(lesson, offers, splits))
    gains = {side: whole_gain(offers, [node]) for side, node in leaves.items()}
    totals = {"root": whole_gain(offers, [0]), "total": whole_gain(offers, splits)}
    picture = gain_trees(lesson.text, offers, [tree], depth=2)
    lesson.picture(picture, f"one_leaf.{leaf}", **gains, **totals)
    return {"rows": rows}


def tally(lesson: Story, offers: Offers, splits: list[int]) -> str:
    return lesson.text("tree.tally", leaves=len(splits) + 1, gain=whole_gain(offers, splits))


def both_orders(lesson: Story, offers: Offers, num_leaves: int, says_why: bool = False) -> str:
    """While a guess is awaited, both trees stop at their first split."""
    trees = []
    for name, grow in ORDERS.items():
        splits = offers.order(grow, num_leaves if lesson.is_revealed else 2)
        trees.append(Grown(lesson.text(name), splits, tally(lesson, offers, splits)))
    return gain_trees(lesson.text, offers, trees, says_why=says_why)


def gains_at(offers: Offers, num_leaves: int) -> dict[str, int]:
    return {
        name: whole_gain(offers, offers.order(grow, num_leaves)) for name, grow in ORDERS.items()
    }


@step(num_leaves=Slider(range(2, RACE_LEAVES + 1), start=RACE_LEAVES))
def leaf_wise(lesson: Story, num_leaves: int) -> Said:
    offers = shop_tree(lesson)
    gains = gains_at(offers, num_leaves)
    lead = gains["leaf_wise"] - gains["level_wise"]
    caption = f"leaf_wise.{'ahead' if lead else 'same'}" if lesson.is_revealed else "orders.hidden"
    lesson.picture(both_orders(lesson, offers, num_leaves), caption, leaves=num_leaves, lead=lead)
    return {"most": RACE_LEAVES, **gains_at(offers, RACE_LEAVES)}


@step(num_leaves=Slider((4, 6, 8, 16, 32, MANY_LEAVES), start=MANY_LEAVES))
def stopping(lesson: Story, num_leaves: int) -> Said:
    offers = shop_tree(lesson)
    grown = len(offers.order(growth.leaf_wise, MANY_LEAVES)) + 1
    caption = "stopping.limit" if num_leaves < grown else "stopping.out"
    lesson.picture(
        both_orders(lesson, offers, num_leaves, says_why=True),
        caption if lesson.is_revealed else "orders.hidden",
        leaves=num_leaves,
        grown=grown,
    )
    rows = int(offers.sums[0, 2])
    return {"most": MANY_LEAVES, "grown": grown, "least": USUAL_MIN_ROWS, "rows": rows}


@step(num_leaves=Slider((2, FEW_LEAVES, 8, 16, 32, MANY_LEAVES), start=MANY_LEAVES))
def too_many(lesson: Story, num_leaves: int) -> Said:
    text = lesson.text
    data = shop(lesson, SHOP_NOISE)
    models = {
        leaves: lesson.run(mapped_lightgbm, data, leaves, TINY_LEAF)
        for leaves in (FEW_LEAVES, num_leaves, MANY_LEAVES)
    }
    tiles = []
    for leaves in (FEW_LEAVES, num_leaves):
        scores, train, fresh = models[leaves]
        note = text("tile.accuracies", train=train, fresh=fresh)
        tiles.append(Tile(text("tile.leaves", leaves=leaves), scores, Dots(*data.train), note))
    if not lesson.is_revealed:
        tiles[1] = tiles[1]._replace(scores=None, note="?")
    lesson.picture(wall(window_of(data), tiles, across=2) + class_legend(text), "too_many")
    return {
        "trees": SHORT_RUN.n_estimators,
        "least": TINY_LEAF,
        "few": FEW_LEAVES,
        "most": MANY_LEAVES,
        "small": models[FEW_LEAVES].fresh,
        "large": models[MANY_LEAVES].fresh,
    }


@step(max_bin=Slider(BIN_STEPS, start=GUESSED_BINS))
def bins(lesson: Story, max_bin: int) -> Said:
    text = lesson.text
    data = shop(lesson)
    exact, binned, guessed = (
        lesson.run(search_edges, data, INTEREST, most, DEFAULTS.reg_lambda)
        for most in (None, max_bin, GUESSED_BINS)
    )
    searches = {Series(text("exact"), GREY): exact, Series(text("edges"), VIOLET): binned}
    picture = binned_search(
        Axis(lesson.column_names(data)[INTEREST]),
        text("gain"),
        (data.train.X[:, INTEREST], data.train.y),
        class_series(lesson.class_names(data)),
        searches,
        lesson.is_revealed,
    )
    caption = "bins.chart" if lesson.is_revealed else "bins.hidden"
    counts = {"tried": len(binned.edges), "all": len(exact.edges)}
    lesson.chart(picture, caption, share=binned.gain / exact.gain, **counts)
    lesson.aside("bins")
    return {"all": counts["all"], "guessed": len(guessed.edges), "kept": guessed.gain / exact.gain}


@step(cores=Slider(CORES, start=4))
def parallel(lesson: Story, cores: int) -> None:
    shown = cores if lesson.is_revealed else 1
    jobs = schedule(shown)
    busy = len({job.core for job in jobs})
    state = "alone" if shown == 1 else "idle" if busy < shown else "shared"
    picture = timeline(lesson.text, jobs, cores, max(CORES))
    lesson.picture(picture, f"parallel.{state}", cores=shown, time=duration(jobs), alone=len(jobs))
    if lesson.is_revealed:
        lesson.aside("parallel")


@step(side=Choice(SIDES), blank=Choice(("responders", "others")))
def missing(lesson: Story, side: str, blank: str) -> None:
    lesson.require("lightgbm")
    text = lesson.text
    blanks, left = is_blank(blank), goes_left(blank, side)

    def cards(chosen: Bools) -> list[Card]:
        return [
            Card(each, note="NaN", is_ringed=True)
            if blanks[each]
            else Card(each, note=f"{VISITS[each]:.0f}")
            for each in np.flatnonzero(chosen).tolist()
        ]

    is_placed = ~blanks | lesson.is_revealed
    both = [
        Pile(text("pile.left", most=FEW_VISITS), cards(left & is_placed), places=9),
        Pile(text("pile.right", least=FEW_VISITS + 1), cards(~left & is_placed), places=9),
    ]
    if not lesson.is_revealed:
        both = [pile._replace(places=0) for pile in both]
        waiting = Pile(text("pile.blank"), cards(blanks))
        lesson.picture(piles(text, [*both, waiting]), "missing.hidden")
        return
    gains = {each: gain_with_blanks(blank, each) for each in SIDES}
    best = max(gains, key=gains.__getitem__)
    caption = "missing.best" if side == best else "missing.worse"
    better = text(f"side.{best}").lower()
    lesson.picture(piles(text, both, side_by_side=True), caption, best=better, **gains)
    theirs, gain = lesson.run(library_side, blank)
    is_same = theirs == best and np.isclose(gain, gains[best], atol=1e-3)
    lesson.agreement(is_same, "missing.agreement", side=text(f"side.{theirs}"), gain=gain)
    lesson.aside("missing")


@step(splits=Presses(range(1, ALGORITHM_LEAVES), start=3))
def algorithm(lesson: Story, splits: int) -> None:
    offers = shop_tree(lesson)
    order = offers.order(growth.leaf_wise, ALGORITHM_LEAVES)
    made = order[:splits]
    upcoming = order[splits] if splits < len(order) else None
    title = lesson.text("tile.leaves", leaves=ALGORITHM_LEAVES)
    tree = Grown(title, made, tally(lesson, offers, made), upcoming)
    caption = "algorithm.done" if upcoming is None else "algorithm.next"
    lesson.picture(gain_trees(lesson.text, offers, [tree]), caption)


@step(draw=Presses(range(5), printed=1))
def goss(lesson: Story, draw: int) -> Said:
    lesson.require("lightgbm")
    text = lesson.text
    sizes = lesson.run(twelve_gradients)
    weights = twelve_weights(sizes, draw)
    ranked = np.argsort(-sizes, kind="stable")
    top = [Card(each, note=f"{sizes[each]:.2f}") for each in ranked if weights[each] == 1]
    rest = [Card(each, note=f"{sizes[each]:.2f}") for each in ranked if weights[each] != 1]
    if draw:
        weight = f"×{weights.max():g}"
        rest = [
            card._replace(note=weight, is_ringed=True)
            if weights[card.customer]
            else card._replace(note="", is_faded=True)
            for card in rest
        ]
    both = [Pile(text("pile.top"), top), Pile(text("pile.rest"), rest)]
    counts = {
        "top": len(top),
        "rest": len(rest),
        "drawn": np.sum(weights > 1),
        "weight": weights.max(),
    }
    caption = "goss.drawn" if draw else "goss.ranked"
    lesson.picture(piles(text, both), caption, used=np.count_nonzero(weights), **counts)
    a, b = ASKED_SHARES
    lesson.last_line("goss", (1 - a) / b, 0, a=a, b=b)
    return counts
