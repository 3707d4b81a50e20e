"""Hard, soft and weighted votes."""

import numpy as np

from ensemble_core.algorithms.voting import answer_of
from ensemble_core.settings import LINEAR_PENALTIES
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.course.lesson import Lesson
from pages.lessons.voting.ballots import ballot_chart, written_support
from pages.lessons.voting.experiment import (
    BOOSTED_TRIO,
    DEFAULTS,
    MEMBERS,
    RULES,
    SMALLEST_TEAM,
    TRIO,
    Opinions,
    Vote,
    accuracies_on,
    ask_boosted,
    ask_linear,
    ask_neighbour,
    ask_svm,
    ask_tree,
    gathered,
    ledger_of,
    library_supports,
    next_dispute,
    step_towards,
    vote_figures,
    vote_surface,
    winning_votes,
)
from pages.ui.drawing import plane_data
from pages.ui.stage import Panel, Picking, stage

FIRST_POINT = 66  # at the defaults, the hard and the soft vote part ways here
WEIGHTS = (0, 1, 2, 3, 4, 5)

lesson = Lesson(__file__)
text = lesson.text
controls = lesson.controls
guess_place = lesson.place()
with lesson.row():
    members = controls.several("members", MEMBERS, BOOSTED_TRIO.members)
    rule = controls.choice("vote", RULES, BOOSTED_TRIO.rule)
    button_place = lesson.place()
has_boosted = "boosted" in members
settings = lesson.sliders(
    DEFAULTS,
    unused=() if has_boosted else ("n_estimators", "learning_rate"),
    steps={"reg_lambda": LINEAR_PENALTIES},
)

data = plane_data(lesson, settings)


def ask_everyone(num_leaves: int | None) -> Opinions:
    return lesson.run(
        gathered,
        lesson.run(ask_linear, data, settings.reg_lambda),
        lesson.run(ask_svm, data),
        lesson.run(ask_tree, data, num_leaves, settings.seed),
        lesson.run(ask_neighbour, data),
        lesson.run(
            ask_boosted,
            data,
            settings.n_estimators,
            settings.learning_rate,
            num_leaves,
            settings.seed,
        ),
    )


opinions = ask_everyone(settings.num_leaves)
trio = BOOSTED_TRIO if has_boosted else TRIO
guessed = ledger_of(data, opinions, trio)
with guess_place:
    lesson.guess(
        guessed.standing,
        vote=guessed.vote.mean(),
        best=guessed.accuracies.max(),
        worst=guessed.accuracies.min(),
    )

point = controls.index("point", len(data.test.y), FIRST_POINT)
if not members:
    lesson.stop("no_members")

left, right = lesson.columns()
with right:
    ballot_place = lesson.place()
    lesson.caption("weights")
    usual = dict(zip(TRIO.members, TRIO.weights, strict=True))
    with lesson.row():
        weights = tuple(
            controls.steps(f"w_{member}", WEIGHTS, usual.get(member, 1), width=106)
            for member in members
        )
    if not any(weights):
        lesson.notice("no_weight")
vote = Vote(members, weights, rule)
with left:
    picking = Picking("test", [point], lambda row: lesson.link.set(point=row), text("picked"))
    stage(lesson, data, [Panel(vote_surface(opinions, vote))], picking=picking)
    lesson.caption("stage")
with button_place:
    dispute = next_dispute(opinions, vote, point)
    controls.button("dispute", {"point": dispute}, disabled=dispute is None)

classes = lesson.class_names(data)
member_names = [text(f"members.{member}") for member in members]
rule_names = [text(f"rule.{name}") for name in RULES]
ballots = vote.ballots(opinions["test"])[:, point]
supports = vote.supports(opinions["test"])[:, point]
with ballot_place:
    picture = ballot_chart(
        member_names + rule_names, np.r_[ballots, supports], len(members), classes, text("lean")
    )
    support = supports[RULES.index(rule)]
    truth = data.test.y[point]
    outcome = "tied" if support == 0.5 else "right" if answer_of(support) == truth else "wrong"
    lesson.chart(picture, f"point.{outcome}", rule=text(f"rule.{rule}"), truth=classes[truth])
lesson.caption("rules")

lesson.heading("formula")
written = [written_support(ballot) for ballot in ballots]
terms = zip(vote.counted_weights, written, strict=True)
lesson.say(
    "formula",
    answers=", ".join(f"{answer:d}" for answer in answer_of(ballots).tolist()),
    mode=text("tied_mode") if supports[0] == 0.5 else int(answer_of(supports[0])),
    sum=" + ".join(written),
    count=len(members),
    soft=supports[1],
    weighted_sum=" + ".join(rf"{weight} \cdot {ballot}" for weight, ballot in terms),
    total=sum(vote.counted_weights),
    weighted=supports[2],
)
lesson.aside("as_sum")

lesson.heading("ledger")
figures = lesson.figures(vote_figures(data, opinions, vote))
scores = {
    split: [f"{score:.3f}" for score in accuracies_on(data, opinions, vote, split)]
    for split in ("test", "fresh")
}
# Any score in the table below may pass the best possible, not only the vote's.
lesson.figures_note(1, figures | {f"{split}_accuracy": max(scores[split]) for split in scores})
fresh = ledger_of(data, opinions, vote)
lesson.say("ledger", rows=len(fresh.vote))
left, right = lesson.columns()
with left:
    counts = {
        Series(text("rescued"), TEAL): fresh.rescued,
        Series(text("spoiled"), GOLD): fresh.spoiled,
    }
    lesson.chart(
        bar_chart(member_names, counts, Axis(text("fresh_rows"), "d", zero=True), "d"),
        f"ledger.{fresh.verdict}",
        best=member_names[fresh.best],
        rescued=fresh.rescued[fresh.best],
        spoiled=fresh.spoiled[fresh.best],
    )
with right:
    lesson.table({"accuracy": member_names + [f"**{name}**" for name in rule_names], **scores})

lesson.heading("agreement")
ours = trio.supports(opinions["test"])
theirs = lesson.run(library_supports, data, settings, trio)
ours[0] = answer_of(ours[0])  # the library's hard vote tells only its answer
lesson.say("agreement", third=text(f"members.{trio.members[-1]}"), weights=list(trio.weights))
same_answers = np.sum(answer_of(ours) == answer_of(theirs), axis=1)
lesson.table(
    {
        "rule": rule_names,
        "ours": [f"{ours[0, point]:.0f}", *(f"{p:.3f}" for p in ours[1:, point])],
        "library": [f"{theirs[0, point]:.0f}", *(f"{p:.3f}" for p in theirs[1:, point])],
        "same": [f"{count} / {len(data.test.y)}" for count in same_answers],
    }
)

lesson.heading("preparation", is_optional=True)
lesson.say("preparation")

# A preset returns to the first sample, and picks a point at which its failure shows.
lesson.break_it(
    outvoted={"members": TRIO.members, "num_leaves": 2, "point": 15},
    loud={"members": ("svm", "neighbour"), "vote": "soft", "point": 141},
    tied={"members": ("linear", "tree"), "point": 39},
)
winners = lesson.run(winning_votes, data, opinions)
move, target = step_towards(winners, members) if winners else ("grow", "tree")
lesson.challenge(
    {"team": len(members) >= SMALLEST_TEAM, "lead": fresh.verdict == "wins"},
    {"lead": f"lead.{move}"},
    bool(winners or lesson.run(winning_votes, data, ask_everyone(None))),
    least=SMALLEST_TEAM,
    noise=DEFAULTS.noise,
    lead=fresh.lead,
    chance=fresh.chance,
    name=text(f"vote.{target}" if move == "rule" else f"members.{target}"),
    vote=fresh.vote.mean(),
    svm=ledger_of(data, opinions, Vote(("svm",), (1,))).vote.mean(),
)
lesson.close("voting", WEIGHTS=list(vote.counted_weights), members=members, rule=rule)
