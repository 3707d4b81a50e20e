"""Pictures that several steps, or a step and the lab, have in common."""

from collections.abc import Sequence

import numpy as np

from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import window_of
from pages.charts.palette import GREY, INK, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import DASHED, SPLIT_STYLES, Series
from pages.charts.xy import xy_chart
from pages.lessons.adaboost.experiment import Reweighting
from pages.lessons.adaboost.story_experiment import scores_on_plane
from pages.ui.page import Page
from pages.ui.pictures.cards import class_legend
from pages.ui.pictures.wall import Dots, Tile, large_tile
from pages.ui.text import Text

# As multiples of a dot's usual area. Below the smallest, a light customer would vanish.
AVERAGE = 1.3
SMALLEST = 0.5
LARGE_NAMES = "<style>.wall .plane text { font-size: 7.5px; translate: 0 1.2px; }</style>"


def weighted_plane(
    page: Page, data: Dataset, run: Reweighting, rounds: int, spot: Sequence[float] | None = None
) -> str:
    """The vote after so many rounds, under the customers at their weights. Round 0 has no vote."""
    text = page.text
    scores = np.tanh(scores_on_plane(run.surface, rounds)) if rounds else None
    dots = Dots(*data.train, sizes=(AVERAGE * run.times_average(rounds)).clip(min=SMALLEST))
    title = text("tile.after", rounds=rounds) if rounds else text("tile.start")
    tile = Tile(title, scores, dots, spot=spot)
    key = class_legend(text, text("legend.size"))
    return large_tile(window_of(data), tile, page.column_names(data)) + key


def round_axis(text: Text, can_play: bool) -> Axis:
    return Axis(text("stage.round"), "d", is_rounds=can_play)


def errors_and_alphas(text: Text, run: Reweighting, played: int, is_large: bool = False) -> Picture:
    rounds = np.arange(1, played + 1)
    is_perfect = not run.weighted_errors[played - 1]
    return xy_chart(
        round_axis(text, can_play=not is_large),
        Axis(text("error_and_alpha"), zero=True, domain=(0, 0.9) if is_large else None),
        {
            Series(text("weighted_error"), GREY): (rounds, run.weighted_errors[:played]),
            Series(text("alpha"), VIOLET, DASHED): (rounds, run.alphas[:played]),
        },
        x_rules={text("fixed_alpha"): played} if is_perfect else None,
        y_rules={text("coin"): 0.5},
        height=330 if is_large else 280,
    )


def loss_over_error(
    text: Text, run: Reweighting, played: int, is_large: bool = False, shows_error: bool = True
) -> Picture:
    rounds = np.arange(1, played + 1)
    curves = {Series(text("bound"), INK): (rounds, run.mean_losses[:played])}
    if shows_error:
        train = Series(text("train_error"), *SPLIT_STYLES["train"])
        curves[train] = (rounds, run.errors["train"][:played])
    y_axis = Axis(text("loss_and_error"), zero=True)
    return xy_chart(round_axis(text, not is_large), y_axis, curves, height=380 if is_large else 280)
