"""What the tests that hold for every page have in common."""

import json
from importlib import import_module
from importlib.util import find_spec

import pytest

from pages.course.steps import Step
from pages.ui.site_map import COURSE
from tests.app.visiting import (
    pictures,
    stages,
)

every_model_page = pytest.mark.parametrize(
    "slug", [entry.slug for entry in COURSE if entry.has_models]
)


every_live_page = pytest.mark.parametrize("slug", [entry.slug for entry in COURSE if entry.is_live])


every_lesson = pytest.mark.parametrize("slug", [entry.slug for entry in COURSE if entry.is_lesson])


def ends(slider):
    """The link values of a slider's lowest and highest steps."""
    return [
        "none" if label == "no limit" else label
        for label in (slider.options[0], slider.options[-1])
    ]


def result(app):
    """The figures and pictures, which leaves out text that only repeats a setting."""
    charts = [[data.data.data for data in c.proto.datasets] for c in app.get("vega_lite_chart")]
    staged = [json.loads(c.proto.json) | {"view": None} for c in stages(app)]
    return [metric.value for metric in app.metric], charts, staged, pictures(app)


def claims(slug):
    return import_module(f"tests.claims.{slug}")


def story_steps(slug):
    """By name. A problem's step is not among them."""
    files = [f"pages.lessons.{slug}.{name}" for name in ("story", "side_steps")]
    modules = [import_module(file) for file in files if find_spec(file)]
    defined = [each for module in modules for each in vars(module).values()]
    return {each.name: each for each in defined if isinstance(each, Step)}
