"""Running the comparison on request, a fold at a time, with progress and a way to stop."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from ensemble_core.boosters import can_load
from ensemble_core.experiments.compare import (
    BASELINES,
    CONTENDERS,
    DEFAULTS,
    SPLITS,
    Scored,
    cross_validation,
    entry,
    metric_of,
    score_figures,
    split_score,
)
from ensemble_core.methods import METHODS
from ensemble_core.problems import Problem
from ensemble_core.settings import LINEAR_PENALTIES, Settings
from pages.ui.findings import Findings, score_table
from pages.ui.page import Page
from pages.ui.sources import DataChoice


@dataclass
class Progress:
    """What has finished for one table and one set of sliders."""

    key: str
    is_running: bool = False
    results: dict[str, list[Scored]] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)


def comparison_sliders(page: Page, source: DataChoice | None) -> Settings:
    return page.sliders(
        replace(DEFAULTS, noise=source.usual_noise if source else 0.0),
        steps={"reg_lambda": LINEAR_PENALTIES},
        notes=source.notes if source else {},
    )


def comparison(page: Page, source: DataChoice, sliders: Settings) -> None:
    text, problem = page.text, source.problem(sliders.noise)
    if source.usual_noise:  # the generator has added it already
        sliders = replace(sliders, noise=0.0)
    chosen = page.controls.several(
        "methods", CONTENDERS, CONTENDERS, format_func=method_namer(page)
    )
    excuses = {name: why for name in chosen if (why := excuse(page, name, problem))}
    names = [*BASELINES, *(name for name in chosen if name not in excuses)]
    progress = progress_for(page, page.recipe.call(split_score, problem, sliders).key())
    waiting = [name for name in names if name not in (*progress.results, *progress.failed)]

    with page.row():
        bet = page.controls.menu(
            "bet", ["none", *names[1:]], "none", format_func=method_namer(page), width=260
        )
        is_running = progress.is_running and bool(waiting)
        label = text("button.resume" if progress.results and waiting else "button.compare")
        start = {"on_click": setattr, "args": (progress, "is_running", True), "type": "primary"}
        buttons = st.empty()
    status, board = st.empty(), st.empty()
    if is_running:
        buttons.button(
            text("button.stop"), "stop", on_click=setattr, args=(progress, "is_running", False)
        )
        for name in waiting:
            show_board(page, board, problem, progress, names)
            run_method(page, problem, sliders, name, progress, status, names)
    progress.is_running, waiting = False, [] if is_running else waiting
    buttons.button(label, "compare", disabled=not waiting, **start)  # type: ignore[arg-type]
    page.link.set(run=bool(progress.results))
    page.link.read("run", False, "1".__eq__)
    state = "waiting" if not progress.results else "stopped" if waiting else "done"
    status.caption(text(f"status.{state}", splits=SPLITS, rows=int((~problem.is_test).sum())))

    results = show_board(page, board, problem, progress, names)
    excuses |= {name: text("excuse.failed") for name in progress.failed}
    for name, why in excuses.items():
        st.caption(f"{text(f'method.{name}')}: {why}")
    if len(results) >= len(BASELINES):
        for name, splits in results.items():  # the same folds, as one call in the script
            fit, settings = entry(name, sliders, source.n_classes)
            page.recipe.remember(page.recipe.call(cross_validation, problem, fit, settings), splits)
        page.recipe.printed.append(
            page.recipe.call(score_figures, tuple(results), [*results.values()])
        )
        Findings(page, problem, sliders, results).show(bet)


def method_namer(page: Page) -> Any:
    return lambda name: page.text(f"method.{name}")


def excuse(page: Page, name: str, problem: Problem) -> str | None:
    method = METHODS[name]
    if len(problem.class_names) > 2 and not method.many_classes:
        return page.text("excuse.many_classes")
    if method.library and not can_load(method.library):
        return page.text("openmp_missing", library=method.library)
    return None


def progress_for(page: Page, key: str) -> Progress:
    """A link with run=1 starts the comparison. After that, only the button does."""
    progress: Progress | None = st.session_state.get(f"progress.{page.slug}")
    if progress is None or progress.key != key:
        progress = st.session_state[f"progress.{page.slug}"] = Progress(key)
    progress.is_running |= page.link.has_just_arrived and page.link.stored.get("run") == "1"
    return progress


def run_method(
    page: Page,
    problem: Problem,
    sliders: Settings,
    name: str,
    progress: Progress,
    status: Any,
    names: list[str],
) -> None:
    fit, settings = entry(name, sliders, len(problem.class_names))
    label, splits = page.text("status.running", method=page.text(f"method.{name}")), []
    for split in range(SPLITS):
        # Streamlit notices a press of Stop at this call.
        status.progress((names.index(name) + split / SPLITS) / len(names), label)
        page.let_others_in()
        try:
            splits.append(page.run(split_score, problem, fit, settings, split))
        except ValueError:  # such as AdaBoost, when its first tree is worse than chance
            progress.failed.append(name)
            return
    progress.results[name] = splits


def show_board(
    page: Page, place: Any, problem: Problem, progress: Progress, names: list[str]
) -> dict[str, list[Scored]]:
    results = {name: progress.results[name] for name in names if name in progress.results}
    if results:  # the notebook gets the final table, not each one on the way
        with place:
            page.table(score_table(page.text, metric_of(problem), results), not progress.is_running)
    return results
