"""The lab's verdict: the best trial against the defaults, on rows that no trial saw."""

from ensemble_core.data.folds import Cases
from ensemble_core.settings import Tuning
from pages.course.story import Story
from pages.lessons.tuning.experiment import LEAST_BLOCKS, LEAST_ROWS, blocks_of, can_judge
from pages.lessons.tuning.handing_over import described
from pages.lessons.tuning.logbook import Logbook
from pages.lessons.tuning.pictures import gain_chart
from pages.lessons.tuning.trial_log import Trials, is_comparable


def last_judged(logbook: Logbook, tuning: Tuning) -> Tuning | None:
    """The trial of the latest look, if that was on this sample."""
    spent = logbook.spent_looks(tuning)
    return spent[-1] if spent and is_comparable(spent[-1], tuning) else None


def judge(lesson: Story, cases: Cases, trials: Trials, logbook: Logbook, best: Tuning) -> None:
    text = lesson.text
    blocks = blocks_of(cases)
    lesson.say("judge", rows=len(blocks))
    if not can_judge(cases):
        lesson.notice("verdict.too_few", rows=LEAST_ROWS, blocks=LEAST_BLOCKS)
        return
    judged = last_judged(logbook, best)
    again = [*(each for each in logbook.get("looks") if each != best), best]
    logbook.button("look", "looks", again, disabled=judged == best, type="primary")
    if not judged or not (gains := trials.gains(judged)):
        return
    gain = gains["defaults"]
    lesson.say(f"verdict.{gain.verdict}")
    lesson.figures(gain.figures())
    lesson.chart(
        gain_chart(text, {text(f"over.{rival}"): each for rival, each in gains.items()}),
        "verdict.chart",
        settings=described(lesson, judged),
        beyond=text(f"beyond.{gains['stopped'].verdict}"),
    )
    lesson.caption(f"blocks.{cases.split}", blocks=len(set(blocks)))
    if (looks := len(logbook.spent_looks(best))) > 1:
        lesson.notice("verdict.spent", looks=looks)
    lesson.aside("reach", **gain.working())
