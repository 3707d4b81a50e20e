"""The lab of the lesson on rule ensembles: the whole model as a table, on any data."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.rules import yes_no_columns
from ensemble_core.arrays import Floats
from ensemble_core.by_hand.rules import HELD_OUT_SHARE, RULE_DEFAULTS, rule_path
from ensemble_core.data.datasets import SOURCES, Dataset
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.rule_ensemble import PATH_PENALTIES, RuleEnsemble, RulePath
from ensemble_core.ensembles.terms import Rule
from ensemble_core.ensembles.trials import decimal_places
from ensemble_core.settings import BUDGETS, RULE_STEPS, Settings
from pages.charts.palette import GREY, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series, class_series
from pages.charts.tree_diagram import tree_diagram
from pages.charts.waterfall import waterfall
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.rules.cost_chart import show_cost, written_error
from pages.lessons.rules.experiment import (
    FEW_TERMS,
    NodeTour,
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
from pages.own_table.sources import DataChoice, at_most_two_classes, choose_data
from pages.ui.literal import literal_text
from pages.ui.rule_words import RuleWords, plain_number

LISTED_TERMS = 7
OFFERED_ROWS = 30
STRAIGHT_TABLE = "sales"  # where the hints lead, so no other table is left to suggest


class Chosen(NamedTuple):
    source: DataChoice
    settings: Settings
    data: Dataset
    budget: int
    path: RulePath

    @property
    def step(self) -> int:
        return self.path.step_for(self.budget, self.settings.reg_lambda)

    @property
    def figures(self) -> dict[str, str]:
        return rule_figures(self.data, self.path, self.budget, self.settings.reg_lambda)


def set_up(lesson: Story) -> Chosen:
    with lesson.row():
        resets = ["noise", "node", "row"]
        source = choose_data(lesson, list(SOURCES), "customers", resets, width=270)
        settings = lesson.sliders(
            replace(RULE_DEFAULTS, noise=source.usual_noise), steps=RULE_STEPS, notes=source.notes
        )
        data = at_most_two_classes(lesson, source.dataset(settings))
        budget = lesson.controls.steps("budget", BUDGETS, 10, width=320)
    path = lesson.run(rule_path, data, replace(settings, reg_lambda=0.0))
    return Chosen(source, settings, data, budget, path)


def show(lesson: Story, chosen: Chosen) -> None:
    source, settings, data, _, path = chosen
    source.explain(data)
    tour = lesson.run(node_tour, data, settings.num_leaves, settings.seed)
    if not tour.nodes:
        lesson.stop("no_split")
    words = RuleWords(lesson.text, lesson.column_names(data), yes_no_columns(data.train.X))
    model = path.model(chosen.step)
    error = error_on(data.splits[judging_split(data)], path, chosen.step)
    yardstick = lesson.run(boosting_error, data, settings.seed)

    lesson.figures(chosen.figures)
    left, right = lesson.columns(3, 2)
    with left:
        show_terms(lesson, chosen, model, words)
    with right:
        curve = lesson.run(errors_by_size, data, path)
        show_cost(lesson, data, curve, yardstick, (len(model.terms), error), 280)
        lesson.caption("yardstick")

    lesson.heading("nodes")
    show_node(lesson, data, tour, words)
    lesson.heading("contributions")
    show_prediction(lesson, data, model, words)
    show_importance(lesson, data, model)
    lesson.break_it(
        terse={"data": "friedman", "budget": 3},
        stumps={"data": "xor", "num_leaves": 2, "budget": 30},
        silent={"reg_lambda": 1},
    )
    challenge(lesson, chosen, len(model.terms), error, yardstick)


def show_terms(lesson: Story, chosen: Chosen, model: RuleEnsemble, words: RuleWords) -> None:
    data = chosen.data
    penalty = PATH_PENALTIES[chosen.step]
    if asked := chosen.settings.reg_lambda:
        chooser = "slider" if penalty == asked else "budget"
    else:
        chooser = "held_out"
    if model.terms:
        rule_table(model, data.train.X, words, lesson.class_names(data))
        lesson.caption("terms")
    else:
        lesson.notice(f"no_terms.{chooser}")
    values = {"penalty": penalty, "share": HELD_OUT_SHARE, "budget": chosen.budget}
    lesson.caption(f"penalty.{chooser}", **values)


def show_node(lesson: Story, data: Dataset, tour: NodeTour, words: RuleWords) -> None:
    text = lesson.text
    numbers = range(1, len(tour.nodes) + 1)
    picked = lesson.controls.choice("node", numbers, min(3, len(numbers)), format_func=str) - 1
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
        points = class_series(lesson.class_names(data)) or [Series(text("split.train"), VIOLET)]
        rows = len(data.train.y)
        lesson.chart(
            rule_region(data, rule, [*words.names, text("target")], points),
            "region" if len(rule.columns) <= 2 else "region.deep",
            count=tour.counts[picked],
            rows=rows,
            support=tour.counts[picked] / rows,
        )


def show_prediction(lesson: Story, data: Dataset, model: RuleEnsemble, words: RuleWords) -> None:
    text = lesson.text
    lesson.say(f"receipt.{'classes' if data.n_classes else 'number'}")
    offered = range(1, min(OFFERED_ROWS, len(data.test.y)) + 1)
    row = lesson.controls.steps("row", offered, 1, width=420) - 1
    x, actual = data.test.X[row : row + 1], data.test.y[row]
    amounts, score = model.receipt(x)[0], model.score(x)[0]
    decimals = 3 if data.n_classes else max(0, decimals_for(data.train.y.std()) + 1)

    def shown(amount: float, sign: bool = False) -> str:
        return plain_number(round(amount, decimals), sign=sign)

    if data.n_classes:
        classes = lesson.class_names(data)
        outcome = text("outcome", predicted=classes[int(score > 0)], actual=classes[actual])
        axis = Axis(text("axis.score", positive=classes[1]), zero=True)
    else:
        outcome = text("outcome", predicted=shown(score), actual=shown(actual))
        axis = Axis(text("axis.predicted"))
    used = dict.fromkeys(column for term in model.terms for column in term.columns)
    facts = [words.fact(column, x[0, column]) for column in used]
    literal_text(f"{' / '.join(facts)}\n{outcome}".strip())

    items = largest_contributions(model, amounts, words)
    labels = [
        text("receipt.start", amount=shown(model.intercept)),
        *(text("receipt.item", amount=shown(amount, True), name=name) for name, amount in items),
        text("receipt.total", amount=shown(score)),
    ]
    picture = waterfall(labels, [model.intercept, *(amount for _, amount in items)], axis)
    lesson.chart(picture, "receipt", paying=np.count_nonzero(amounts), size=len(model.terms))

    is_rule = np.array([isinstance(term, Rule) for term in model.terms], dtype=bool)
    lesson.say("formula")
    lesson.say(
        "formula.numbers",
        start=f"{model.intercept:z.{decimals}f}",
        rules=f"{amounts[is_rule].sum():+z.{decimals}f}",
        lines=f"{amounts[~is_rule].sum():+z.{decimals}f}",
        score=f"{score:z.{decimals}f}",
    )


def largest_contributions(
    model: RuleEnsemble, amounts: Floats, words: RuleWords
) -> list[tuple[str, float]]:
    """Each with its name, and then all the others as one."""
    order = np.argsort(-np.abs(amounts), kind="stable")[: np.count_nonzero(amounts)]
    items = [
        (words.text("receipt.term", number=k + 1, term=words.brief(model.terms[k])), amounts[k])
        for k in order[:LISTED_TERMS]
    ]
    if len(rest := order[LISTED_TERMS:]):
        items.append((words.text("receipt.rest", count=len(rest)), amounts[rest].sum()))
    return items


def show_importance(lesson: Story, data: Dataset, model: RuleEnsemble) -> None:
    """Worked for the first rule in the table."""
    lesson.say("formula.importance")
    for k in [k for k, term in enumerate(model.terms) if isinstance(term, Rule)][:1]:
        lesson.say(
            "formula.importance.numbers",
            number=k + 1,
            weight=abs(model.weights[k]),
            count=np.count_nonzero(model.terms[k](data.train.X)),
            rows=len(data.train.y),
            importance=model.importances[k],
        )


def challenge(lesson: Story, chosen: Chosen, size: int, error: float, yardstick: float) -> None:
    source, settings, data, _, path = chosen
    is_fair = data.fresh is not None and settings.noise <= source.usual_noise
    least_error, best_penalty = lesson.run(best_short_list, data, path)
    is_in_reach = verdict(least_error, yardstick) == "better"
    lesson.challenge(
        {
            "fair": is_fair,
            "short": size <= FEW_TERMS,
            "better": verdict(error, yardstick) == "better",
        },
        {
            "fair": "fresh" if data.fresh is None else "noise",
            "better": "better.list" if is_in_reach else "better.data",
        },
        is_in_reach or source.name != STRAIGHT_TABLE or not is_fair,
        few=FEW_TERMS,
        size=size,
        noise=source.usual_noise,
        penalty=best_penalty,
        ours=written_error(lesson, data, error),
        theirs=written_error(lesson, data, yardstick),
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return chosen.source.for_script(chosen.settings) | {
        "BUDGET": chosen.budget,
        "CLASS": chosen.data.singled_out,
        "decimals": decimal_places(chosen.figures)["test"],
    }


LAB = Lab(set_up, show, script_values, algorithms=("rules", "isle", "lasso"))
