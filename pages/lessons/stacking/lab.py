"""The lab of the lesson on stacking: four members, the table fold by fold, and the leak switch."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.stacking import Scores
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import LINEAR_PENALTIES, STEPS, Settings
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.stacking.experiment import (
    DEFAULTS,
    FOLDS,
    FOREST_SIZES,
    SVM,
    THIRD,
    USUAL_FOREST,
    Stack,
    boosted_scores,
    first_trees,
    forest_scores,
    library_stacks,
    linear_scores,
    member_accuracies,
    neighbour_scores,
    points,
    says_class_one,
    shown_rows,
    stack,
    stack_figures,
    standing,
    svm_scores,
)
from pages.lessons.stacking.fold_table import Step, fold_table
from pages.ui.drawing import plane_data
from pages.ui.stage import Panel, stage

THIRDS = ("neighbour", "forest")
TARGET_MEMORY = 10.0  # in points of accuracy
TARGET_COST = 2.0


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    third: str
    has_boosted: bool
    leak: bool

    @property
    def has_forest(self) -> bool:
        return self.third == "forest"

    @property
    def mode(self) -> str:
        return "leaky" if self.leak else "honest"


class Stacks(NamedTuple):
    names: list[str]
    members: list[Scores]
    alone: dict[str, Floats]  # each member's own accuracy
    honest: Stack
    leaky: Stack
    shown: Stack  # whichever of the two the switch is on

    @property
    def cost(self) -> float:
        return points(1 - self.honest.errors["fresh"], 1 - self.leaky.errors["fresh"])


def set_up(lesson: Story) -> Chosen:
    with lesson.row():
        third = lesson.controls.choice("third", THIRDS, "neighbour", label_visibility="collapsed")
        has_boosted = lesson.controls.switch("boosted", True)
        leak = lesson.controls.switch("leak")
        settings = lesson.sliders(
            DEFAULTS,
            unused=[
                *(() if has_boosted else ("learning_rate",)),
                *(() if has_boosted or third == "forest" else ("n_estimators", "num_leaves")),
            ],
            steps={"n_estimators": FOREST_SIZES, "reg_lambda": LINEAR_PENALTIES},
        )
        data = plane_data(lesson, settings)
    return Chosen(settings, data, third, has_boosted, leak)


def fit_stacks(lesson: Story, chosen: Chosen) -> Stacks:
    settings, data, third, has_boosted, leak = chosen
    members = [lesson.run(linear_scores, data, settings.reg_lambda), lesson.run(svm_scores, data)]
    if chosen.has_forest:
        forest = lesson.run(forest_scores, data, settings.num_leaves, settings.seed)
        members.append(lesson.run(first_trees, forest, settings.n_estimators))
    else:
        members.append(lesson.run(neighbour_scores, data))
    if has_boosted:
        own = (settings.n_estimators, settings.learning_rate, settings.num_leaves, settings.seed)
        members.append(lesson.run(boosted_scores, data, *own))
    kinds = ("linear", "svm", third, "boosted")[: len(members)]
    honest = lesson.run(stack, data, *members, leak=False)
    leaky = lesson.run(stack, data, *members, leak=True)
    return Stacks(
        names=[lesson.text(f"member.{kind}") for kind in kinds],
        members=members,
        alone=member_accuracies(data, *members),
        honest=honest,
        leaky=leaky,
        shown=leaky if leak else honest,
    )


def show(lesson: Story, chosen: Chosen) -> None:
    stacks = fit_stacks(lesson, chosen)
    left, right = lesson.columns(3, 2)
    with left:
        show_table(lesson, chosen, stacks)
    with right:
        show_weights(lesson, chosen, stacks)
        show_figures(lesson, chosen.data, stacks.shown)

    lesson.heading("boundary")
    lesson.say("members")
    show_regions(lesson, chosen, stacks)
    show_accuracies(lesson, chosen, stacks)
    lesson.heading("one_row")
    show_one_row(lesson, stacks.shown)
    lesson.heading("agreement")
    show_agreement(lesson, chosen, stacks)
    lesson.break_it(
        {"noisy": "boundary", "hidden": "boundary"},
        noisy={"noise": 0.5, "leak": True},
        hidden={"third": "forest", "boosted": False, "n_estimators": USUAL_FOREST, "leak": True},
    )
    challenge(lesson, chosen, stacks)


def show_table(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    text = lesson.text

    def roles(role: str, held_out: int | None = None) -> list[str]:
        return [text("role.predict" if k == held_out else role, fold=k + 1) for k in range(FOLDS)]

    if chosen.leak:
        steps = [Step(text("fill.leak"), roles("role.both"), FOLDS)]
    else:
        steps = [
            Step(text("fill.fold", fold=k + 1), roles("role.learn", k), filled=k + 1, outlined=k)
            for k in range(FOLDS)
        ]
        steps.append(Step(text("fill.refit"), roles("role.learn"), FOLDS))
    rows = shown_rows(chosen.data, stacks.members[THIRD])
    scores = stacks.shown.table[rows]
    header = [*stacks.names, text("true_class")]
    header[SVM] = text("svm_column")
    labels = chosen.data.train.y[rows]
    picture = fold_table(scores, says_class_one(scores), labels, header, steps, text("fill"), SVM)
    lesson.chart(picture, f"table_{chosen.mode}", shown=rows.size, rows=len(stacks.shown.table))
    lesson.caption("table_key")


def show_weights(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    text = lesson.text
    bars = {Series(text("mode.honest"), VIOLET): stacks.honest.weights}
    if chosen.leak:
        bars[Series(text("mode.leaky"), GOLD)] = stacks.leaky.weights
    lesson.chart(
        bar_chart(stacks.names, bars, Axis(text("weight"), zero=True), ".2f"),
        f"weights_{chosen.mode}",
        third=stacks.names[THIRD],
        before=stacks.honest.weights[THIRD],
        after=stacks.leaky.weights[THIRD],
    )


def show_figures(lesson: Story, data: Dataset, shown: Stack) -> None:
    lesson.figures(stack_figures(shown))
    if data.best_error is not None:
        best = 1 - data.best_error
        if points(1 - min(shown.errors["test"], shown.errors["fresh"]), best) > 0:
            lesson.caption("lucky", best=best)


def show_regions(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    honest, leaky = stacks.honest, stacks.leaky
    panels = [Panel(honest.surface(stacks.names), lesson.text("mode.honest"))]
    if chosen.leak:
        panels.append(Panel(leaky.surface(stacks.names), lesson.text("mode.leaky")))
    stage(lesson, chosen.data, panels)
    if not chosen.leak:
        lesson.caption("stage_honest")
        return
    effect = {"ahead": "hurts", "level": "hides", "behind": "helps"}[standing(stacks.cost)]
    flattery = points(honest.errors["train"], leaky.errors["train"])
    if effect == "hurts" and standing(flattery) == "ahead":
        effect = "overfits"
    lesson.caption(
        f"leak_{effect}", honest=1 - honest.errors["fresh"], leaky=1 - leaky.errors["fresh"]
    )


def show_accuracies(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    names, alone = stacks.names, stacks.alone
    together = {name: f"**{1 - error:.3f}**" for name, error in stacks.shown.errors.items()}
    lesson.table(
        {"model": [*names, f"**{lesson.text(f'stack.{chosen.mode}')}**"]}
        | {name: [*(f"{a:.3f}" for a in alone[name]), together.get(name, "–")] for name in alone}
    )
    lead = points(1 - stacks.shown.errors["fresh"], alone["fresh"].max())
    lesson.say(f"standing.{standing(lead)}", best=names[alone["fresh"].argmax()], points=abs(lead))
    if chosen.data.best_error is not None:
        lesson.say("best_possible", best=1 - chosen.data.best_error)


def written_term(weight: float, output: float) -> str:
    factor = f"{output:z.3f}"
    return rf"&\quad {weight:+z.3f} \times {f'({factor})' if '-' in factor else factor} \\"


def show_one_row(lesson: Story, shown: Stack) -> None:
    # From the numbers as printed, so that a calculator gives the same.
    intercept = round(shown.intercept, 3)
    weights = shown.weights.round(3)
    outputs = shown.test_scores[0].round(3)
    score = round(intercept + weights @ outputs, 2)
    lesson.say(
        "one_row",
        intercept=intercept,
        terms="\n".join(map(written_term, weights, outputs)),
        score=score,
        minus=-score,
        probability=1 / (1 + np.exp(-score)),
    )


def show_agreement(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    settings, data, third, has_boosted, leak = chosen
    if (chosen.has_forest or has_boosted) and not lesson.controls.switch("check"):
        lesson.caption("agreement.on_request")
        return
    weights, probabilities = lesson.run(library_stacks, data, settings, third, has_boosted)[leak]
    gap = np.abs(probabilities - stacks.shown.test_probabilities).max()
    lesson.say(f"agreement.{chosen.mode}", gap=gap)
    lesson.table(
        {
            "member": stacks.names,
            "ours": [f"{weight:z.4f}" for weight in stacks.shown.weights],
            "library": [f"{weight:z.4f}" for weight in weights],
        }
    )


def challenge(lesson: Story, chosen: Chosen, stacks: Stacks) -> None:
    settings, has_forest, leak = chosen.settings, chosen.has_forest, chosen.leak
    memory = points(stacks.alone["train"][THIRD], stacks.alone["out_of_fold"][THIRD])
    remedies = {
        "leaves": settings.num_leaves is not None,
        "noise": settings.noise < max(STEPS["noise"]),
        "trees": settings.n_estimators > 1,
    }
    remedy = next((name for name, is_left in remedies.items() if is_left), "sample")
    lesson.challenge(
        {
            "set_up": has_forest and leak,
            "memory": has_forest and memory >= TARGET_MEMORY,
            "cost": has_forest and leak and stacks.cost >= TARGET_COST,
        },
        {"set_up": "leak" if has_forest else "forest", "memory": remedy, "cost": remedy},
        least_memory=TARGET_MEMORY,
        memory=f"{memory:z.1f}" if has_forest else "–",
        target=TARGET_COST,
        cost=f"{stacks.cost:z.1f}" if has_forest and leak else "–",
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    return {"LEAK": chosen.leak, "third": chosen.third, "has_boosted": chosen.has_boosted}


LAB = Lab(set_up, show, script_values, algorithms=("stacking",))
