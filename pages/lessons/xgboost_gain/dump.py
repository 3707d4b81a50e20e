"""The lab's real tree, and our own numbers beside the library's dump of it."""

from dataclasses import replace

import numpy as np
import streamlit as st

from ensemble_core.data.datasets import Dataset
from pages.course.lesson import Lesson
from pages.lessons.xgboost_gain.experiment import (
    COMPARED_TREES,
    DEFAULTS,
    LOSSES,
    TOLERANCE,
    ExactRun,
    decimal_places,
    gaps_to_dump,
    shows_rounding,
    work_out,
)
from pages.lessons.xgboost_gain.pictures import real_tree


def show_tree(lesson: Lesson, data: Dataset, run: ExactRun, round_: int, gamma: float) -> None:
    theirs = run.dumps[round_ - 1]
    ours = work_out(theirs.tree, data.train, run, round_)
    limit = run.settings.num_leaves
    if theirs.n_leaves == 1:
        state = "lone"
    else:
        state = "unlimited" if not limit else "full" if theirs.n_leaves == limit else "short"
    picture = real_tree(lesson, data, run, round_, gamma, "node_gain")
    lesson.chart(picture, f"nodes.{state}", round=round_, leaves=theirs.n_leaves)
    if np.any(~theirs.tree.is_leaf & (ours.saving < gamma)):
        lesson.caption("nodes.rescued")

    with st.expander(lesson.text("fold.gain")):
        lesson.say("dump", gamma=gamma, doubled=2 * gamma)
        if theirs.n_leaves > 1:
            name = lesson.column_names(data)[theirs.tree.column[0]]
            lesson.say("dump.root", round=round_, name=name, cut=theirs.tree.threshold[0])
            saving = ours.saving[0]
            gains = {"paper": saving - gamma, "converted": 2 * saving, "dump": theirs.gain[0]}
            lesson.table({n: [f"{gain:z.{decimal_places(saving)}f}"] for n, gain in gains.items()})
    with st.expander(lesson.text("fold.rounding")):
        rate = run.settings.learning_rate
        leaf = int(theirs.tree.is_leaf.argmax())
        weight, value = ours.weight[leaf], theirs.tree.value[leaf]
        lesson.say("dump.leaf", rate=rate, weight=weight, ours=rate * weight, theirs=value)
        if shows_rounding(ours, theirs, rate):
            lesson.say("dump.rounding")
        show_gaps(lesson, data, run, gamma)


def show_gaps(lesson: Lesson, data: Dataset, run: ExactRun, gamma: float) -> None:
    lesson.say("dump.trees", trees=COMPARED_TREES)
    settings = replace(
        run.settings, n_estimators=DEFAULTS.n_estimators
    )  # so more trees fit nothing
    gaps = {name: lesson.run(gaps_to_dump, data, settings, gamma, name) for name in LOSSES}
    written = {
        name: [f"{size:.1g}" for size in (gap.cover, gap.leaf, gap.gain)]
        for name, gap in gaps.items()
    }
    lesson.table({"field": ["`cover`", "`leaf`", "`gain`"], **written})
    is_close = max(gap.largest for gap in gaps.values()) < TOLERANCE
    lesson.caption("dump.close" if is_close else "dump.apart", tolerance=TOLERANCE)
