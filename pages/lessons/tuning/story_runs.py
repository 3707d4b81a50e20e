"""The story's fits, through the cache. They read no log and spend no look at anyone's rows."""

from dataclasses import replace
from functools import partial

from ensemble_core.arrays import Floats
from ensemble_core.settings import Tuning
from pages.lessons.tuning.experiment import Trial, inner_test_losses, run_trial
from pages.lessons.tuning.story_experiment import STAGES, best_by_stage, story_cases
from pages.ui.page import Page


def trial_of(page: Page, tuning: Tuning) -> Trial:
    return page.run(run_trial, page.run(story_cases), tuning)


def winners(page: Page, n_stages: int = len(STAGES)) -> list[Tuning]:
    return best_by_stage(partial(trial_of, page), n_stages)


def losses_on_test(page: Page, tuning: Tuning, stops_early: bool = True) -> Floats:
    if stops_early:
        tuning = replace(tuning, n_estimators=trial_of(page, tuning).rounds)
    return page.run(inner_test_losses, page.run(story_cases), tuning)
