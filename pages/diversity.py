"""Why a crowd wins: members must be better than chance, and wrong in different places."""

import numpy as np

from ensemble_core.algorithms.jury import exactly_right
from pages.charts.cell_grid import cell_grid
from pages.charts.palette import GOLD, GREY, INK, TEAL, VIOLET
from pages.charts.picture import Axis
from pages.charts.series import DASH_DOT, DASHED, DOTTED, Series
from pages.charts.xy import xy_chart
from pages.course.lesson import Lesson
from pages.lessons.diversity.experiment import (
    CASES,
    CORRELATIONS,
    CROWD_LEAVES,
    CROWD_SIZES,
    CURVE_X,
    DEFAULTS,
    KEPT_SAMPLES,
    LARGEST_CROWD,
    PROBE,
    SAMPLE_ROWS,
    SAMPLES,
    SKILLS,
    averaging,
    averaging_figures,
    jury_answers,
    jury_figures,
    library_curves,
    library_majority,
    majority_is_right,
    odd_juries,
    outlook_of,
    true_curve,
)

SHOWN_MEMBERS = 15
POOR_SKILL = 0.4
TARGET_ACCURACY = 0.8
MOST_SKILL = 0.6
ROWS_SEEN = {"half": SAMPLE_ROWS // 2, "all": SAMPLE_ROWS}

lesson = Lesson(__file__)
controls = lesson.controls
text = lesson.text
settings = lesson.sliders(
    DEFAULTS,
    unused=["learning_rate", "reg_lambda"],
    steps={"n_estimators": CROWD_SIZES, "num_leaves": CROWD_LEAVES},
)
size = settings.n_estimators
shown = min(size, SHOWN_MEMBERS)

poor = lesson.run(odd_juries, POOR_SKILL, 0.0)[LARGEST_CROWD]
fate = "same" if np.isclose(poor, POOR_SKILL) else "better" if poor > POOR_SKILL else "worse"
lesson.guess(fate, size=LARGEST_CROWD, skill=POOR_SKILL, majority=poor)

left, right = lesson.columns()
with left:
    skill = controls.steps("skill", SKILLS, 0.6)
with right:
    correlation = controls.steps("correlation", CORRELATIONS, 0.0)
accuracies = lesson.run(odd_juries, skill, correlation)
independent = lesson.run(odd_juries, skill, 0.0)
is_right = lesson.run(jury_answers, skill, correlation, settings.seed)[:size]
is_won = majority_is_right(is_right)

left, right = lesson.columns()
with left:
    kinds = [
        Series(text("right"), GREY),
        Series(text("outvoted"), TEAL),
        Series(text("lost"), GOLD),
    ]
    cells = np.where(is_right, 0, np.where(is_won, 1, 2))[:shown]
    marks = np.array(["", "·", "×"])[cells]
    picture = cell_grid(cells, kinds, text("juror"), text("case"), marks, height=260)
    extent = "whole" if shown == size else "part"
    lesson.chart(picture, f"grid.{extent}", won=is_won.sum(), cases=CASES, shown=shown, size=size)
with right:
    sizes = list(accuracies)
    picture = xy_chart(
        Axis(text("jurors"), "d", domain=(1, LARGEST_CROWD), scale="log"),
        Axis(text("figure.majority"), ".0%", domain=(0, 1)),
        {
            Series(text("independent"), GREY, DASHED): (sizes, list(independent.values())),
            Series(text("this_jury"), VIOLET): (sizes, list(accuracies.values())),
        },
        markers={f"K = {size}": (size, accuracies[size])},
        height=260,
    )
    lesson.chart(
        picture,
        f"jury.{outlook_of(accuracies, independent)}",
        skill=skill,
        size=LARGEST_CROWD,
        majority=accuracies[LARGEST_CROWD],
        independent=independent[LARGEST_CROWD],
    )
lesson.figures(jury_figures(accuracies, size))
lesson.caption("jury")

lesson.heading("formula")
lesson.say(
    "formula.jury",
    p=skill,
    q=1 - skill,
    three=exactly_right(3, 3, skill),
    two=exactly_right(2, 3, skill),
    majority=independent[3],
)
lesson.aside(
    "any_jury",
    size=size,
    independent=independent[size],
    correlation=correlation,
    majority=accuracies[size],
)

lesson.heading("curves")
lesson.say("curves", rows=SAMPLE_ROWS, samples=SAMPLES)
lesson.refresher("variance")
with lesson.row():
    view = controls.choice("view", ["trees", "samples"], "trees")
    seen = controls.choice("seen", list(ROWS_SEEN), "half")
inputs = (settings.noise, settings.num_leaves, ROWS_SEEN[seen], settings.seed)
run = lesson.run(averaging, *inputs)
bias = run.squared_bias
variance = run.variance

left, right = lesson.columns()
with left:
    if view == "trees":
        trees = run.members[:shown]
        averages = run.averages[0, size - 1]
    else:
        trees = run.averages[:, 0]
        averages = run.averages[:, size - 1]
    picture = xy_chart(
        Axis("x", domain=(0, 1)),
        Axis("y", domain=(-2.2, 2.2)),
        lines={
            Series(text("trees"), GREY, opacity=0.35): (CURVE_X, trees),
            Series(text("average"), VIOLET, opacity=1 if view == "trees" else 0.6): (
                CURVE_X,
                averages,
            ),
            Series(text("truth"), INK, DOTTED): (CURVE_X, true_curve(CURVE_X)),
        },
        points={Series(text("sample"), GREY): (run.x, run.y)} if view == "trees" else None,
        height=320,
    )
    is_lone = view == "trees" and (size == 1 or seen == "all")
    caption = "curves.lone" if is_lone else f"curves.{view}"
    lesson.chart(picture, caption, shown=shown, size=size, kept=KEPT_SAMPLES)
with right:
    counts = np.arange(1, LARGEST_CROWD + 1)
    picture = xy_chart(
        Axis(text("axis.trees"), "d", is_rounds=True, domain=(1, LARGEST_CROWD), scale="log"),
        Axis(text("squared_error"), zero=True),
        {
            Series(text("total"), INK): (counts, bias + variance),
            Series(text("figure.variance"), VIOLET, DASHED): (counts, variance),
            Series(text("figure.squared_bias"), GOLD, DASH_DOT): (counts, bias),
        },
        x_rules={f"K = {size}": size},
        height=320,
    )
    remainder = "bias" if bias[-1] > variance[-1] else "variance"
    lesson.chart(
        picture,
        "parts.clones" if seen == "all" else f"parts.{remainder}",
        size=LARGEST_CROWD,
        first=variance[0],
        last=variance[-1],
    )
lesson.figures(averaging_figures(run, size))
lesson.aside(
    "parts",
    bias=bias[size - 1],
    variance=variance[size - 1],
    error=bias[size - 1] + variance[size - 1],
)

lesson.heading("sum")
lesson.say("formula.sum")
answers = run.members[:size, PROBE]
terms = f"{answers[0]:z.3f}" + (rf" + \cdots {answers[-1]:+z.3f}" if size > 1 else "")
lesson.say(
    "formula.sum_numbers",
    x=CURVE_X[PROBE],
    size=size,
    terms=terms,
    total=answers.sum(),
    mean=answers.mean(),
)
lesson.aside("vote_as_sum")

lesson.heading("agreement")
lesson.say("agreement")
their_majority = lesson.run(library_majority, size, skill, correlation)
their_average = lesson.run(library_curves, *inputs)[:size, PROBE].mean()
lesson.table(
    {
        "quantity": [text("figure.majority"), f"f({CURVE_X[PROBE]:g})"],
        "ours": [f"{accuracies[size]:.6f}", f"{answers.mean():z.6f}"],
        "library": [f"{their_majority:.6f}", f"{their_average:z.6f}"],
    }
)

lesson.break_it(
    {"stumps": "curves"},
    clones={"correlation": 1, "seen": "all", "n_estimators": LARGEST_CROWD},
    poor={"skill": POOR_SKILL, "n_estimators": LARGEST_CROWD},
    stumps={"num_leaves": 2, "n_estimators": LARGEST_CROWD, "view": "samples"},
)
if accuracies[LARGEST_CROWD] >= TARGET_ACCURACY:
    obstacle = "size"
else:
    obstacle = "skill" if skill < MOST_SKILL else "correlation"
lesson.challenge(
    {
        "correlated": correlation > 0,
        "modest": skill <= MOST_SKILL,
        "majority": round(accuracies[size], 3) >= TARGET_ACCURACY,  # as it is shown
    },
    {"majority": f"majority.{obstacle}"},
    target=TARGET_ACCURACY,
    most=MOST_SKILL,
    skill=skill,
    correlation=correlation,
    now=accuracies[size],
    size=LARGEST_CROWD,
    largest=accuracies[LARGEST_CROWD],
)
lesson.close(
    "jury", "bias_variance", SKILL=skill, CORRELATION=correlation, ROWS_SEEN=ROWS_SEEN[seen]
)
