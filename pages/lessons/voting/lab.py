"""The lab of the lesson on voting: any team, any rule, and any test point."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.voting import answer_of
from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import LINEAR_PENALTIES, Settings
from pages.charts.bars import bar_chart
from pages.charts.palette import GOLD, TEAL
from pages.charts.picture import Axis
from pages.charts.series import Series
from pages.course.steps import Lab
from pages.course.story import Story
from pages.lessons.voting.ballots import ballot_chart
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
from pages.lessons.voting.sums import weighted_terms, written_ballots, written_mean
from pages.ui.drawing import plane_data
from pages.ui.stage import Panel, Picking, stage

FIRST_POINT = 66  # at the defaults, the hard and the soft vote part ways here
WEIGHTS = (0, 1, 2, 3, 4, 5)


class Chosen(NamedTuple):
    settings: Settings
    data: Dataset
    vote: Vote


def set_up(lesson: Story) -> Chosen:
    controls = lesson.controls
    with lesson.row():
        members = controls.several("members", MEMBERS, BOOSTED_TRIO.members)
        rule = controls.choice("vote", RULES, BOOSTED_TRIO.rule)
    settings = lesson.sliders(
        DEFAULTS,
        unused=() if "boosted" in members else ("n_estimators", "learning_rate"),
        steps={"reg_lambda": LINEAR_PENALTIES},
    )
    data = plane_data(lesson, settings)
    if not members:
        lesson.stop("no_members")
    usual = dict(zip(TRIO.members, TRIO.weights, strict=True))
    with lesson.row():
        weights = tuple(
            controls.steps(f"w_{member}", WEIGHTS, usual.get(member, 1), width=108)
            for member in members
        )
    if not any(weights):
        lesson.notice("no_weight")
    return Chosen(settings, data, Vote(members, weights, rule))


def ask_everyone(lesson: Story, chosen: Chosen, num_leaves: int | None) -> Opinions:
    settings, data, _ = chosen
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


def member_names(lesson: Story, vote: Vote) -> list[str]:
    return [lesson.text(f"members.{member}") for member in vote.members]


def rule_names(lesson: Story) -> list[str]:
    return [lesson.text(f"rule.{name}") for name in RULES]


def show(lesson: Story, chosen: Chosen) -> None:
    settings, data, vote = chosen
    opinions = ask_everyone(lesson, chosen, settings.num_leaves)
    point = lesson.controls.index("point", len(data.test.y), FIRST_POINT)
    left, right = lesson.columns()
    with left:
        label = lesson.text("picked")
        picking = Picking("test", [point], lambda row: lesson.link.set(point=row), label)
        stage(lesson, data, [Panel(vote_surface(opinions, vote))], picking=picking)
    with right:
        show_ballots(lesson, chosen, opinions, point)
    figures = lesson.figures(vote_figures(data, opinions, vote))
    scores = {
        split: [f"{score:.3f}" for score in accuracies_on(data, opinions, vote, split)]
        for split in ("test", "fresh")
    }
    # Any score in the table below may pass the best possible, not only the vote's.
    lesson.figures_note(1, figures | {f"{split}_accuracy": max(scores[split]) for split in scores})
    lesson.caption("stage")
    lesson.caption("rules")

    lesson.heading("scores")
    show_ledger(lesson, chosen, opinions, scores)
    lesson.heading("sums")
    show_sums(lesson, vote, opinions, point)
    lesson.heading("agreement")
    show_agreement(lesson, chosen, opinions, point)

    # A preset returns to the first sample, and picks a point at which its failure shows.
    lesson.break_it(
        outvoted={"members": TRIO.members, "num_leaves": 2, "point": 15},
        loud={"members": ("svm", "neighbour"), "vote": "soft", "point": 141},
        tied={"members": ("linear", "tree"), "point": 39},
    )
    challenge(lesson, chosen, opinions)


def show_ballots(lesson: Story, chosen: Chosen, opinions: Opinions, point: int) -> None:
    _, data, vote = chosen
    text = lesson.text
    classes = lesson.class_names(data)
    ballots = vote.ballots(opinions["test"])[:, point]
    supports = vote.supports(opinions["test"])[:, point]
    names = member_names(lesson, vote) + rule_names(lesson)
    picture = ballot_chart(names, np.r_[ballots, supports], len(ballots), classes, text("lean"))
    support = supports[RULES.index(vote.rule)]
    truth = data.test.y[point]
    outcome = "tied" if support == 0.5 else "right" if answer_of(support) == truth else "wrong"
    lesson.chart(picture, f"point.{outcome}", rule=text(f"rule.{vote.rule}"), truth=classes[truth])
    dispute = next_dispute(opinions, vote, point)
    lesson.controls.button("dispute", {"point": dispute}, disabled=dispute is None)


def show_ledger(
    lesson: Story, chosen: Chosen, opinions: Opinions, scores: dict[str, list[str]]
) -> None:
    text = lesson.text
    names = member_names(lesson, chosen.vote)
    fresh = ledger_of(chosen.data, opinions, chosen.vote)
    lesson.say("ledger", rows=len(fresh.vote))
    left, right = lesson.columns()
    with left:
        counts = {
            Series(text("rescued"), TEAL): fresh.rescued,
            Series(text("spoiled"), GOLD): fresh.spoiled,
        }
        lesson.chart(
            bar_chart(names, counts, Axis(text("fresh_rows"), "d", zero=True), "d"),
            f"ledger.{fresh.verdict}",
            best=names[fresh.best],
            rescued=fresh.rescued[fresh.best],
            spoiled=fresh.spoiled[fresh.best],
        )
    with right:
        lesson.table({"accuracy": names + [f"**{name}**" for name in rule_names(lesson)], **scores})


def show_sums(lesson: Story, vote: Vote, opinions: Opinions, point: int) -> None:
    ballots = vote.ballots(opinions["test"])[:, point]
    hard, soft, weighted = vote.supports(opinions["test"])[:, point]
    weights = vote.counted_weights
    written = written_ballots(ballots.tolist(), weights, soft, weighted)
    lesson.say(
        "sums",
        answers=", ".join(f"{answer:d}" for answer in answer_of(ballots).tolist()),
        mode=lesson.text("tied_mode") if hard == 0.5 else int(answer_of(hard)),
        sum=" + ".join(written),
        count=len(written),
        soft=written_mean(written),
        weighted_sum=weighted_terms(written, weights),
        total=sum(weights),
        weighted=written_mean(written, weights),
    )


def show_agreement(lesson: Story, chosen: Chosen, opinions: Opinions, point: int) -> None:
    settings, data, vote = chosen
    trio = BOOSTED_TRIO if "boosted" in vote.members else TRIO
    ours = trio.supports(opinions["test"])
    theirs = lesson.run(library_supports, data, settings, trio)
    ours[0] = answer_of(ours[0])  # the library's hard vote tells only its answer
    lesson.say("agreement", third=member_names(lesson, trio)[-1], weights=list(trio.weights))
    same_answers = np.sum(answer_of(ours) == answer_of(theirs), axis=1)
    lesson.table(
        {
            "rule": rule_names(lesson),
            "ours": [f"{ours[0, point]:.0f}", *(f"{p:.3f}" for p in ours[1:, point])],
            "library": [f"{theirs[0, point]:.0f}", *(f"{p:.3f}" for p in theirs[1:, point])],
            "same": [f"{count} / {len(data.test.y)}" for count in same_answers],
        }
    )


def challenge(lesson: Story, chosen: Chosen, opinions: Opinions) -> None:
    _, data, vote = chosen
    fresh = ledger_of(data, opinions, vote)
    winners = lesson.run(winning_votes, data, opinions)
    move, target = step_towards(winners, vote.members) if winners else ("grow", "tree")
    lesson.challenge(
        {"team": len(vote.members) >= SMALLEST_TEAM, "lead": fresh.verdict == "wins"},
        {"lead": f"lead.{move}"},
        bool(winners or lesson.run(winning_votes, data, ask_everyone(lesson, chosen, None))),
        least=SMALLEST_TEAM,
        noise=DEFAULTS.noise,
        lead=fresh.lead,
        chance=fresh.chance,
        name=lesson.text(f"vote.{target}" if move == "rule" else f"members.{target}"),
        vote=fresh.vote.mean(),
        svm=ledger_of(data, opinions, Vote(("svm",), (1,))).vote.mean(),
    )


def script_values(lesson: Story, chosen: Chosen) -> dict[str, Any]:
    vote = chosen.vote
    return {"WEIGHTS": list(vote.counted_weights), "members": vote.members, "rule": vote.rule}


LAB = Lab(set_up, show, script_values, algorithms=("voting",))
