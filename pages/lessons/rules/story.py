"""The steps of the lesson on rule ensembles."""

from typing import Any

import numpy as np

from ensemble_core.by_hand.rules import RULE_DEFAULTS, rule_path
from ensemble_core.data.datasets import built_in, customers
from ensemble_core.data.twelve import LETTERS, ON_A_PLANE
from ensemble_core.settings import RULE_STEPS
from pages.charts.bars import bar_chart
from pages.charts.palette import GREY, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series
from pages.charts.waterfall import waterfall
from pages.charts.xy import xy_chart
from pages.course.steps import Choice, Presses, Slider, step
from pages.course.story import Story
from pages.lessons.rules.cost_chart import show_cost
from pages.lessons.rules.experiment import (
    FEW_TERMS,
    boosting_error,
    error_on,
    errors_by_size,
    node_tour,
)
from pages.lessons.rules.pictures import (
    cards_in_two_rows,
    lifted_path,
    ones_and_zeros,
    rule_on_the_plane,
    rule_words,
    tree_with_path,
)
from pages.lessons.rules.story_experiment import (
    N_TREES,
    PENALTIES,
    SEED,
    SLOPED_COLUMN,
    first_tree,
    slope_fits,
    small_ensemble,
)
from pages.ui.pictures import together
from pages.ui.pictures.cards import MARKS, Card, class_legend
from pages.ui.pictures.flows import chain
from pages.ui.rule_words import plain_number

Said = dict[str, Any]
M = len(LETTERS)
PATHS = (4, 2, 3, 5, 1, 0)  # the first tree's nodes: its leaves, and then the two above them
SUM_PENALTY = 0.1
ASKED_COUNTS = (1, 6, 11)


@step(number=Presses(range(len(PATHS)), start=0))
def path(lesson: Story, number: int) -> None:
    text = lesson.text
    tour = lesson.run(first_tree)
    picked = PATHS[number]
    holds = tour.paths[picked](ON_A_PLANE.X)
    cards = [Card(each, is_faded=not holds[each]) for each in range(M)]
    parts = tree_with_path(text, tour, picked), lifted_path(text, tour, picked)
    no, yes = np.bincount(ON_A_PLANE.y[holds], minlength=2)
    caption = "path.leaf" if tour.tree.is_leaf[tour.nodes[picked]] else "path.inner"
    lesson.picture(together(*parts, cards_in_two_rows(text, cards)), caption, yes=yes, no=no)


@step(number=Presses(range(len(PATHS)), start=0))
def support(lesson: Story, number: int) -> None:
    tour = lesson.run(first_tree)
    rule = tour.paths[PATHS[number]]
    count = tour.counts[PATHS[number]]
    picture = rule_on_the_plane(lesson.text, rule) + class_legend(lesson.text)
    lesson.picture(picture, "support", count=count, support=count / M)


@step(n_estimators=Slider(range(1, N_TREES + 1)))
def candidates(lesson: Story, n_estimators: int) -> None:
    run = lesson.run(small_ensemble)
    count = run.distinct[n_estimators - 1]
    is_more = n_estimators == 1 or count > run.distinct[n_estimators - 2]
    lesson.picture(
        ones_and_zeros(lesson.text, run.rules[:count], run.holds) + class_legend(lesson.text),
        "candidates" if is_more else "candidates.same",
        trees=n_estimators,
        nodes=run.nodes[n_estimators - 1],
        count=count,
    )


@step(reg_lambda=Slider(PENALTIES, start=SUM_PENALTY))
def budget(lesson: Story, reg_lambda: float) -> Said:
    run = lesson.run(small_ensemble)
    _, weights = run.fits[reg_lambda]
    kept = np.count_nonzero(weights)
    state = "hidden" if not lesson.is_revealed else "some" if kept else "none"
    table = ones_and_zeros(
        lesson.text, run.rules, run.holds, weights if lesson.is_revealed else None
    )
    values = {"kept": kept, "count": len(run.rules), "right": run.right(reg_lambda)}
    lesson.picture(table + class_legend(lesson.text), f"budget.{state}", **values)
    enough = min(np.count_nonzero(run.fits[p][1]) for p in PENALTIES if run.right(p) == M)
    return {"count": len(run.rules), "enough": enough}


@step(customer=Slider(range(M), start=0, written=LETTERS.__getitem__))
def receipt(lesson: Story, customer: int) -> Said:
    text = lesson.text
    run = lesson.run(small_ensemble)
    intercept, weights = run.fits[SUM_PENALTY]
    kept = np.flatnonzero(weights)
    amounts = weights[kept] * run.holds[customer, kept]
    score = run.scores(SUM_PENALTY)[customer]
    labels = [text("receipt.start", amount=plain_number(intercept))]
    for k, amount in zip(kept, amounts, strict=True):
        values = {"rule": rule_words(text, run.rules[k]), "amount": plain_number(amount, sign=True)}
        labels.append(text("sum.holds" if amount else "sum.fails", **values))
    labels.append(text("sum.total", amount=plain_number(score)))
    axis = Axis(text("axis.score", positive=text("class.customers.1")), domain=(-1, 1))
    cards = [Card(each, is_faded=each != customer, is_ringed=each == customer) for each in range(M)]
    lesson.picture(cards_in_two_rows(text, cards), "sum.cards", letter=LETTERS[customer])
    label = int(score > 0)
    lesson.chart(
        waterfall(labels, [intercept, *amounts], axis),
        "sum" if amounts.any() else "sum.no_rule",
        amounts=[intercept, *amounts[amounts != 0]],
        score=score,
        predicted=f"{MARKS[label]} {text(f'class.customers.{label}')}",
    )
    return {"kept": len(kept), "penalty": SUM_PENALTY}


@step(rules=Slider((1, 2, 3, 5, 8), start=2))
def lines(lesson: Story, rules: int) -> None:
    text = lesson.text
    sales = lesson.run(built_in, "sales")
    fits = lesson.run(slope_fits, sales, rules)
    looks = {
        "stairs": Series(text("line.stairs"), VIOLET),
        "line": Series(text("line.line"), TEAL, DASHED),
    }
    x = sales.train.X[:, sales.columns.index(SLOPED_COLUMN)]
    picture = xy_chart(
        Axis(text("axis.last_month")),
        Axis(text("axis.sales")),
        {series: (fits.x, fits.curves[name]) for name, series in looks.items()},
        {Series(text("split.train"), GREY): (x, sales.train.y)},
        height=380,
    )
    lesson.chart(picture, "lines", **fits.errors)


@step()
def algorithm(lesson: Story) -> None:
    kinds = {"grow": "member", "rules": "data", "lines": "data", "lasso": "errors", "sum": "end"}
    boxes = [(lesson.text(f"chain.{name}"), kind) for name, kind in kinds.items()]
    lesson.picture(chain(boxes), "algorithm")
    lesson.aside("fitting")


@step(num_leaves=Slider(RULE_STEPS["num_leaves"][:4], start=4))
def agreement(lesson: Story, num_leaves: int) -> Said:
    text = lesson.text
    data = lesson.run(customers)
    tour = lesson.run(node_tour, data, num_leaves, SEED)
    names = [text("node.name", number=k + 1) for k in range(len(tour.nodes))]
    counts = {
        Series(text("count.ours"), VIOLET): tour.counts,
        Series(text("count.library"), TEAL): tour.library_counts,
    }
    same = np.sum(tour.counts == tour.library_counts)
    picture = bar_chart(names, counts, Axis(text("axis.customers"), "d"), "d")
    lesson.chart(picture, "agreement.chart", same=same, nodes=len(names))
    lesson.agreement(same == len(names), "agreement")
    return {"rows": len(data.train.y)}


def spread(count: Any) -> Any:
    """The standard deviation of a rule that holds for so many of the twelve."""
    return np.sqrt(count / M * (1 - count / M))


@step(count=Slider(range(M + 1), start=6))
def formula(lesson: Story, count: int) -> None:
    text = lesson.text
    axes = Axis(text("control.count"), "d", (0, M)), Axis(text("axis.importance"), domain=(0, 0.6))
    if not lesson.is_revealed:
        asked = {text("asked", count=each): each for each in ASKED_COUNTS}
        # Invisible, since a chart needs some data to draw both of its axes.
        nothing = {Series("", GREY, opacity=0): ([0, M], [0, 0])}
        lesson.chart(xy_chart(*axes, nothing, x_rules=asked, height=300), "importance.hidden")
        return
    counts = np.linspace(0, M, 121)
    picture = xy_chart(
        *axes,
        {Series(text("table.importance"), VIOLET): (counts, spread(counts))},
        markers={f"{spread(count):.2f}": (count, spread(count))},
        height=300,
    )
    lesson.chart(picture, "importance", count=count, importance=spread(count))
    lesson.last_line("importance", 3 * np.sqrt(0.2 * 0.8), 1)


@step(
    budget=Slider((1, 2, 3, 5, 10, 20, 30, 50), start=FEW_TERMS),
    data=Choice(("friedman", "sales"), start="friedman"),
)
def cost(lesson: Story, budget: int, data: str) -> Said:
    table = lesson.run(built_in, data)
    fitted = lesson.run(rule_path, table, RULE_DEFAULTS)
    yardstick = lesson.run(boosting_error, table, SEED)
    last = fitted.last_step(budget)
    here = (fitted.sizes[last], error_on(table.splits["fresh"], fitted, last))
    curve = lesson.run(errors_by_size, table, fitted)
    show_cost(lesson, table, curve, yardstick, here if lesson.is_revealed else None, 340)
    # The guess is about one set-up, wherever the controls have gone since.
    asked = lesson.run(built_in, "friedman")
    asked_path = lesson.run(rule_path, asked, RULE_DEFAULTS)
    return {
        "few": FEW_TERMS,
        "ours": error_on(asked.splits["fresh"], asked_path, asked_path.last_step(FEW_TERMS)),
        "theirs": lesson.run(boosting_error, asked, SEED),
    }
