"""Answer a problem on its page."""

from pages.course.problem import problem
from tests.app.visiting import rerun


def reply(app, kind, given):
    """Text is typed, and a number is an option's position."""
    fields = app.text_input if isinstance(given, str) else app.radio
    next(f for f in fields if f.key.startswith(f"problem-{kind}.")).set_value(given)
    next(b for b in app.button if b.label == "Check" and f"-{kind}." in b.key).click()
    return rerun(app)


def right_reply(step):
    return step.options.index(step.answer) if step.options else str(step.rounded)


def solve(app, kind, seed):
    for step in problem(kind, seed).steps:
        reply(app, kind, right_reply(step))
    return app
