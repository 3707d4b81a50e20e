"""Stacking: out-of-fold predictions, and what leaks without them."""

import numpy as np

from ensemble_core.settings import LINEAR_PENALTIES, STEPS
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.course.lesson import Lesson
from pages.lessons.stacking.experiment import (
    DEFAULTS,
    FOLDS,
    FOREST_SIZES,
    THIRD,
    USUAL_FOREST,
    boosted_scores,
    first_trees,
    forest_scores,
    library_stacks,
    linear_scores,
    member_accuracies,
    neighbour_scores,
    says_class_one,
    shown_rows,
    stack,
    stack_figures,
    svm_scores,
)
from pages.lessons.stacking.fold_table import Step, fold_table
from pages.ui.drawing import plane_data
from pages.ui.stage import Panel, stage

THIRDS = ("neighbour", "forest")
CLEAR_GROWTH = 1.0  # in a weight
CLEAR_GAP = 1.0  # in points of accuracy on the fresh rows
TARGET_MEMORY = 10.0
TARGET_COST = 2.0


def points(accuracy: float, other: float) -> float:
    """The difference of two accuracies as they are printed, so that a learner can check it."""
    return round(100 * (round(accuracy, 3) - round(other, 3)), 1)


def written_term(weight: float, output: float) -> str:
    factor = f"{output:z.3f}"
    return rf"&\quad {weight:+z.3f} \times {f'({factor})' if '-' in factor else factor} \\"


lesson = Lesson(__file__)
text = lesson.text
guess_place = lesson.place()
with lesson.row():
    third = lesson.controls.choice("third", THIRDS, "neighbour", label_visibility="collapsed")
    has_boosted = lesson.controls.switch("boosted", True)
    leak = lesson.controls.switch("leak")
has_forest = third == "forest"
has_trees = has_forest or has_boosted
settings = lesson.sliders(
    DEFAULTS,
    unused=[
        *(() if has_boosted else ("learning_rate",)),
        *(() if has_trees else ("n_estimators", "num_leaves")),
    ],
    steps={"n_estimators": FOREST_SIZES, "reg_lambda": LINEAR_PENALTIES},
)

data = plane_data(lesson, settings)
members = [lesson.run(linear_scores, data, settings.reg_lambda), lesson.run(svm_scores, data)]
if has_forest:
    forest = lesson.run(forest_scores, data, settings.num_leaves, settings.seed)
    members.append(lesson.run(first_trees, forest, settings.n_estimators))
else:
    members.append(lesson.run(neighbour_scores, data))
if has_boosted:
    members.append(
        lesson.run(
            boosted_scores,
            data,
            settings.n_estimators,
            settings.learning_rate,
            settings.num_leaves,
            settings.seed,
        )
    )
names = [text(f"member.{name}") for name in ("linear", "svm", third, "boosted")[: len(members)]]
honest = lesson.run(stack, data, *members, leak=False)
leaky = lesson.run(stack, data, *members, leak=True)
chosen, mode = (leaky, "leaky") if leak else (honest, "honest")
cost = points(1 - honest.errors["fresh"], 1 - leaky.errors["fresh"])
alone = member_accuracies(data, *members)
seen = alone["train"][THIRD]
unseen = alone["out_of_fold"][THIRD]

growth = leaky.weights - honest.weights
gainer = int(growth.argmax())
with guess_place:
    lesson.guess(
        ("linear", "svm", "third", "boosted")[gainer]
        if growth[gainer] >= CLEAR_GROWTH
        else "nobody",
        third=names[THIRD],
        before=honest.weights[gainer],
        after=leaky.weights[gainer],
        seen=seen,
        unseen=unseen,
        clear=CLEAR_GROWTH,
    )


def roles(role: str, held_out: int | None = None) -> list[str]:
    return [text("role.predict" if k == held_out else role, fold=k + 1) for k in range(FOLDS)]


if leak:
    steps = [Step(text("step.leak"), roles("role.both"), FOLDS)]
else:
    steps = [
        Step(text("step.fold", fold=k + 1), roles("role.learn", k), filled=k + 1, outlined=k)
        for k in range(FOLDS)
    ]
    steps.append(Step(text("step.refit"), roles("role.learn"), FOLDS))
left, right = lesson.columns(3, 2)
with left:
    rows = shown_rows(data, members[THIRD])
    scores = chosen.table[rows]
    header = [*names, text("true_class")]
    picture = fold_table(
        scores, says_class_one(scores), data.train.y[rows], header, steps, text("step")
    )
    lesson.chart(picture, f"table_{mode}", shown=rows.size, rows=len(chosen.table), folds=FOLDS)
with right:
    bars = {Series(text("mode.honest"), VIOLET): honest.weights}
    if leak:
        bars[Series(text("mode.leaky"), GOLD)] = leaky.weights
    lesson.chart(
        bar_chart(names, bars, Axis(text("weight"), zero=True), ".2f"),
        f"weights_{mode}",
        third=names[THIRD],
        before=honest.weights[THIRD],
        after=leaky.weights[THIRD],
    )
    lesson.figures(stack_figures(chosen))

lesson.heading("boundary")
lesson.say("members")
panels = [Panel(honest.surface(names), text("mode.honest"))]
if leak:
    panels.append(Panel(leaky.surface(names), text("mode.leaky")))
stage(lesson, data, panels)
if leak:
    effect = "hurts" if cost >= CLEAR_GAP else "helps" if cost <= -CLEAR_GAP else "hides"
    if effect == "hurts" and points(honest.errors["train"], leaky.errors["train"]) >= CLEAR_GAP:
        effect = "overfits"
    lesson.caption(
        f"leak_{effect}", honest=1 - honest.errors["fresh"], leaky=1 - leaky.errors["fresh"]
    )
else:
    lesson.caption("stage_honest")

together = {name: f"**{1 - error:.3f}**" for name, error in chosen.errors.items()}
lesson.table(
    {"model": [*names, f"**{text(f'stack.{mode}')}**"]}
    | {name: [*(f"{a:.3f}" for a in alone[name]), together.get(name, "–")] for name in alone}
)
lead = points(1 - chosen.errors["fresh"], alone["fresh"].max())
standing = "ahead" if lead >= CLEAR_GAP else "behind" if lead <= -CLEAR_GAP else "level"
lesson.say(f"standing.{standing}", best=names[alone["fresh"].argmax()], points=abs(lead))
lesson.say("training_score", best=1 - (data.best_error or 0.0))

lesson.heading("formula")
lesson.say("formula")
lesson.refresher("log_odds")
outputs = chosen.test_scores[0]
score = chosen.intercept + chosen.weights @ outputs
lesson.say(
    "formula.numbers",
    intercept=chosen.intercept,
    terms="\n".join(map(written_term, chosen.weights, outputs)),
    score=score,
    minus=-score,
    probability=chosen.test_probabilities[0],
)
lesson.aside("weights")

lesson.heading("agreement")
if not has_trees or lesson.controls.switch("check"):
    weights, probabilities = lesson.run(library_stacks, data, settings, third, has_boosted)[leak]
    lesson.say(f"agreement.{mode}", gap=np.abs(probabilities - chosen.test_probabilities).max())
    lesson.table(
        {
            "member": names,
            "ours": [f"{weight:z.4f}" for weight in chosen.weights],
            "library": [f"{weight:z.4f}" for weight in weights],
        }
    )
else:
    lesson.caption("agreement.on_request")

lesson.break_it(
    {"noisy": "boundary", "hidden": "boundary"},
    noisy={"noise": 0.5, "leak": True},
    hidden={"third": "forest", "boosted": False, "n_estimators": USUAL_FOREST, "leak": True},
)
memory = points(seen, unseen)
remedies = {
    "leaves": settings.num_leaves is not None,
    "noise": settings.noise < max(STEPS["noise"]),
    "trees": settings.n_estimators > 1,
}
remedy = next((name for name, is_left in remedies.items() if is_left), "sample")
lesson.challenge(
    {
        "forest": has_forest,
        "leak": leak,
        "memory": has_forest and memory >= TARGET_MEMORY,
        "cost": has_forest and leak and cost >= TARGET_COST,
    },
    {"memory": remedy, "cost": remedy},
    least_memory=TARGET_MEMORY,
    memory=f"{memory:z.1f}" if has_forest else "–",
    target=TARGET_COST,
    cost=f"{cost:z.1f}" if has_forest and leak else "–",
)
lesson.close("stacking", LEAK=leak, third=third, has_boosted=has_boosted)
