"""Cross-validation, a turn at a time, on the table and the folds that the comparison opens with."""

import numpy as np

from ensemble_core.data.folds import FOLDS, folds_of
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.ensembles.fold_scores import split_score
from pages.own_table.contenders import DEFAULTS, entry
from pages.own_table.sources import DataChoice
from pages.own_table.stages import Stages
from pages.ui.pictures.folds import folds


def take_turns(page: Stages) -> None:
    text = page.text
    cases = DataChoice(page, "customers").cases(USUAL_NOISE)
    splits = page.run(folds_of, cases, DEFAULTS.seed)
    one_tree = entry("tree", DEFAULTS, 2)
    taken = 1 + page.controls.index("turn", FOLDS)
    scored = (page.run(split_score, cases, *one_tree, splits, at) for at in range(taken))
    scores = [round(each.score, 3) for each in scored]

    page.heading("cross_validation")
    words, picture = page.columns(5, 7)
    with words:
        page.say("cross_validation", rows=int((~cases.is_test).sum()), folds=FOLDS)
    with picture:
        markup = folds(text, [f"{score:.3f}" for score in scores], FOLDS)
        if taken < FOLDS:
            page.picture(markup, "turns.one", score=scores[-1])
            page.controls.button("turn", {"turn": taken})
        else:
            page.picture(
                markup, "turns.all", low=min(scores), high=max(scores), mean=np.mean(scores)
            )
            page.controls.button("turn", {"turn": 0}, label=text("button.start_again"))
