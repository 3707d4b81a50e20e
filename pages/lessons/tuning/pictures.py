"""Pictures that the story and the lab share, and the bar that shows where the rows went."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ensemble_core.data.folds import Cases
from pages.charts.palette import GOLD, GREY, PURPLE, VIOLET
from pages.charts.picture import Axis, Picture
from pages.charts.series import Series
from pages.charts.xy import xy_chart
from pages.lessons.tuning.experiment import Gain, Trial
from pages.own_table.intervals import interval_chart
from pages.ui.pictures import legend, swatch
from pages.ui.text import Text

HEIGHT = 340
LOSSES = (0.28, 0.34)  # the story's curves share one scale, so that they can be compared


def by_round(losses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(1, len(losses) + 1), losses


def trial_curves(
    text: Text,
    trials: Mapping[Series, Trial],
    most_rounds: int,
    x_rules: Mapping[str, float] | None = None,
) -> Picture:
    """Each trial's validation loss. The last one's best round is marked."""
    *_, last = trials.values()
    return xy_chart(
        Axis(text("axis.rounds"), "d", domain=(0, most_rounds)),
        Axis(text("figure.loss"), ".2f", domain=LOSSES),
        {series: by_round(trial.curve) for series, trial in trials.items()},
        x_rules=x_rules,
        markers={text("best_at", rounds=last.rounds): (last.rounds, last.loss)},
        height=HEIGHT,
    )


def gain_chart(
    text: Text,
    gains: Mapping[str, Gain],
    domain: tuple[float, float] | None = None,
    height: int | None = None,
) -> Picture:
    """Each gain with its interval, by its label."""
    mark = Series(text("interval"), VIOLET)
    rows = [(label, gain.mean, *gain.ends, mark) for label, gain in gains.items()]
    picture = interval_chart(rows, [mark], Axis(text("axis.gain"), domain=domain))
    return replace(picture, spec=picture.spec | {"height": height}) if height else picture


def rows_bar(text: Text, cases: Cases, is_opened: bool) -> str:
    """The rows that the trials used, beside those that none of them saw."""
    used, unseen = (len(rows) for rows in cases.final_fold)
    colour = PURPLE if is_opened else GREY
    parts = "".join(
        f'<div style="flex: {size}; padding: 1.6rem 0.2rem; border: 1.5px {line} {own}; '
        f'border-radius: 0.6rem; background: {own}33; text-align: center; font-weight: 650">'
        f"{text('people', count=size)}</div>"
        for size, own, line in (
            (used, GOLD, "solid"),
            (unseen, colour, "solid" if is_opened else "dashed"),
        )
    )
    names = legend(swatch(GOLD, text("rows.used")), swatch(colour, text("rows.unseen")))
    return f'<div style="display: flex; gap: 0.3rem">{parts}</div>{names}'
