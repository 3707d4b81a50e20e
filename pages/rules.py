"""Rule ensembles: a model that can be read."""

from dataclasses import replace

import numpy as np

from ensemble_core.algorithms.rules import yes_no_columns
from ensemble_core.by_hand.rules import HELD_OUT_SHARE, RULE_DEFAULTS, rule_path
from ensemble_core.data.datasets import SOURCES
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.rule_ensemble import PATH_PENALTIES
from ensemble_core.ensembles.terms import Rule
from ensemble_core.ensembles.trials import decimal_places
from ensemble_core.settings import BUDGETS, RULE_STEPS
from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASHED, Series, class_series, split_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.waterfall import waterfall
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.rules.experiment import (
    FEW_TERMS,
    best_short_list,
    boosting_error,
    error_on,
    errors_by_size,
    judging_split,
    node_tour,
    rule_figures,
    verdict,
)
from pages.lessons.rules.rule_region import rule_region
from pages.lessons.rules.rule_table import rule_table
from pages.own_table.sources import at_most_two_classes, choose_data
from pages.ui.literal import literal_text
from pages.ui.results import error_axis
from pages.ui.rule_words import RuleWords, plain_number

RECEIPT_LINES = 7
RECEIPT_ROWS = 30
STRAIGHT_TABLE = "sales"  # where the hints lead, so no other table is left to suggest

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
opening = lesson.place()
beside_menu = lesson.columns(2, 3)
with beside_menu[0]:
    source = choose_data(lesson, list(SOURCES), "customers", resets=["noise", "node", "row"])
settings = lesson.sliders(
    replace(RULE_DEFAULTS, noise=source.usual_noise),
    steps=RULE_STEPS,
    notes=source.notes,
)

data = at_most_two_classes(lesson, source.dataset(settings))
source.explain(data)
path = lesson.run(rule_path, data, replace(settings, reg_lambda=0.0))
yardstick = lesson.run(boosting_error, data, settings.seed)
tour = lesson.run(node_tour, data, settings.num_leaves, settings.seed)
X = data.train.X
split = judging_split(data)
names = lesson.column_names(data)
classes = lesson.class_names(data)
words = RuleWords(text, names, yes_no_columns(X))
kind = "classes" if data.n_classes else "number"
rows = text(f"rows.{split}")


def written(error: float) -> str:
    return text(f"error.{kind}", error=error)


with opening:
    few = error_on(data.splits[split], path, path.last_step(FEW_TERMS))
    lesson.guess(
        verdict(few, yardstick),
        few=FEW_TERMS,
        rows=rows,
        ours=written(few),
        theirs=written(yardstick),
    )

# A node is a sentence and a region.
if not tour.nodes:
    lesson.stop("no_split")
numbers = range(1, len(tour.nodes) + 1)
with beside_menu[1]:
    picked = controls.choice("node", numbers, min(3, len(numbers)), format_func=str) - 1
rule = tour.rules[picked]
way = tour.way_to(picked)
literal_text(text("node.sentence", number=picked + 1, rule=words.sentence(rule)))
left, right = lesson.columns()
with left:
    lines = {0: [text("root")]} | {
        node: [text("node.name", number=number), *words.symbols(steps.conditions[-1])]
        for number, node, steps in zip(numbers, tour.nodes, tour.paths, strict=True)
    }
    shades = [Series("way", VIOLET) if n in way else Series("off", GREY) for n in sorted(lines)]
    picture = tree_diagram(tour.tree, [lines[n] for n in sorted(lines)], shades, way[-1:])
    lesson.chart(picture, "tree" if rule == tour.paths[picked] else "tree.shortened")
with right:
    points = class_series(classes) or [Series(text("split.train"), VIOLET)]
    lesson.chart(
        rule_region(data, rule, [*names, text("target")], points),
        "region" if len(rule.columns) <= 2 else "region.deep",
        count=tour.counts[picked],
        rows=len(X),
        support=tour.counts[picked] / len(X),
    )

# The lasso keeps a few.
lesson.heading("budget")
lesson.say("budget.intro", trees=settings.n_estimators)
budget = controls.steps("budget", BUDGETS, 10, width=420)
step = path.step_for(budget, settings.reg_lambda)
model = path.model(step)
penalty = PATH_PENALTIES[step]
size = len(model.terms)
error = error_on(data.splits[split], path, step)
figures = lesson.figures(rule_figures(data, path, budget, settings.reg_lambda))
if settings.reg_lambda:
    chooser = "slider" if penalty == settings.reg_lambda else "budget"
else:
    chooser = "held_out"
lesson.say(f"penalty.{chooser}", penalty=penalty, share=HELD_OUT_SHARE, budget=budget)
supports = [float(term(X).mean()) if isinstance(term, Rule) else None for term in model.terms]
if size:
    rule_table(model, supports, words)
    lesson.caption("terms")
else:
    lesson.notice(f"no_terms.{chooser}")

curve = lesson.run(errors_by_size, data, path)
picture = xy_chart(
    Axis(text("figure.terms"), "d"),
    error_axis(lesson, data),
    {
        replace(split_series(text, split), label=text("ours")): (list(curve), list(curve.values())),
        Series(text("method.gbdt"), INK, DASHED): ([0, max(curve)], [yardstick] * 2),
    },
    markers={"": (size, error)},
    height=260,
)
lesson.chart(
    picture,
    f"cost.{verdict(error, yardstick)}",
    rows=rows,
    ours=written(error),
    theirs=written(yardstick),
)

# One row's receipt.
lesson.heading("receipt")
lesson.say(f"receipt.{kind}")
row = controls.steps("row", range(1, min(RECEIPT_ROWS, len(data.test.y)) + 1), 1, width=420) - 1
x = data.test.X[row : row + 1]
actual = data.test.y[row]
amounts = model.receipt(x)[0]
score = model.score(x)[0]
paying = np.argsort(-np.abs(amounts), kind="stable")[: np.count_nonzero(amounts)]
listed = paying[:RECEIPT_LINES]
rest = paying[RECEIPT_LINES:]
items = [
    (text("receipt.term", number=k + 1, term=words.brief(model.terms[k])), amounts[k])
    for k in listed
]
if len(rest):
    items.append((text("receipt.rest", count=len(rest)), amounts[rest].sum()))
decimals = 3 if data.n_classes else max(0, decimals_for(data.train.y.std()) + 1)


def shown(amount: float, sign: bool = False) -> str:
    return plain_number(round(amount, decimals), sign=sign)


used = dict.fromkeys(column for term in model.terms for column in term.columns)
facts = [words.fact(column, x[0, column]) for column in used]
if data.n_classes:
    outcome = text("outcome", predicted=classes[int(score > 0)], actual=classes[actual])
    axis = Axis(text("axis.score", positive=classes[1]), zero=True)
else:
    outcome = text("outcome", predicted=shown(score), actual=shown(actual))
    axis = Axis(text("axis.predicted"))
literal_text(f"{' / '.join(facts)}\n{outcome}".strip())
labels = [
    text("receipt.start", amount=shown(model.intercept)),
    *(text("receipt.item", amount=shown(amount, sign=True), name=name) for name, amount in items),
    text("receipt.total", amount=shown(score)),
]
picture = waterfall(labels, [model.intercept, *(amount for _, amount in items)], axis)
lesson.chart(picture, "receipt", paying=len(paying), size=size)

lesson.heading("formula")
lesson.say("formula")
is_rule = np.array([support is not None for support in supports], dtype=bool)
lesson.say(
    "formula.numbers",
    start=f"{model.intercept:z.{decimals}f}",
    rules=f"{amounts[is_rule].sum():+z.{decimals}f}",
    lines=f"{amounts[~is_rule].sum():+z.{decimals}f}",
    score=f"{score:z.{decimals}f}",
)
lesson.say("formula.importance")
if is_rule.any():
    k = int(is_rule.argmax())
    lesson.say(
        "formula.importance.numbers",
        number=k + 1,
        weight=abs(model.weights[k]),
        count=np.count_nonzero(model.terms[k](X)),
        rows=len(X),
        importance=model.importances[k],
    )
lesson.aside("fitting")

lesson.heading("agreement", is_optional=True)
lesson.say("agreement", same=np.sum(tour.counts == tour.library_counts), nodes=len(numbers))
lesson.table({"node": numbers, "ours": list(tour.counts), "library": list(tour.library_counts)})

lesson.break_it(
    dict.fromkeys(["terse", "stumps", "silent"], "budget"),
    terse={"data": "friedman", "budget": 3},
    stumps={"data": "xor", "num_leaves": 2, "budget": 30},
    silent={"reg_lambda": 1},
)
set_up = {"fresh": split == "fresh", "noise": settings.noise <= source.usual_noise}
least_error, best_penalty = lesson.run(best_short_list, data, path)
is_in_reach = verdict(least_error, yardstick) == "better"
lesson.challenge(
    set_up | {"short": size <= FEW_TERMS, "better": verdict(error, yardstick) == "better"},
    {"better": "better.list" if is_in_reach else "better.data"},
    is_in_reach or source.name != STRAIGHT_TABLE or not all(set_up.values()),
    few=FEW_TERMS,
    size=size,
    noise=source.usual_noise,
    penalty=best_penalty,
    ours=written(error),
    theirs=written(yardstick),
)
lesson.close(
    "rules",
    "isle",
    "lasso",
    **source.for_script(settings),
    BUDGET=budget,
    CLASS=data.singled_out,
    decimals=decimal_places(figures)["test"],
)
