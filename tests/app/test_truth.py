"""Every lesson against its file in tests/claims. Each run's equations are checked in `rerun`."""

from pages.ui.text import Text
from tests.app.calculator import worked
from tests.app.every_page import claims, ends, every_lesson
from tests.app.visiting import live_sliders, play, rerun, visit, words


def conditions(app):
    """Whether each of the challenge's conditions is shown as met."""
    (listing,) = [part.value for part in app.markdown if part.value.startswith("- :")]
    return [":material/check_circle:" in line for line in listing.splitlines()]


@every_lesson
def test_each_break_it_passage_is_true_at_its_own_settings(slug):
    app = visit(slug)
    keys = {b.key.rpartition(".")[2]: b.key for b in app.button if ".preset." in b.key}
    assert set(keys) == set(claims(slug).BREAKS)
    for name, key in keys.items():
        app.button(key).click()
        claims(slug).BREAKS[name](rerun(app))
        assert not app.success, f"{name} wins the challenge"


@every_lesson
def test_the_challenge_is_won_from_the_defaults(slug):
    app = visit(slug)
    assert not app.success and not all(conditions(app))
    assert play(app, *claims(slug).WIN).success and all(conditions(app))


@every_lesson
def test_each_condition_can_stand_in_the_way_and_then_gives_the_hint(slug):
    names = [
        key.removeprefix("need.") for key in Text("en", slug).passages if key.startswith("need.")
    ]
    assert names == list(claims(slug).MISSES) and len(names) <= 3
    hints = []
    for place, links in enumerate(claims(slug).MISSES.values()):
        for link in links if isinstance(links, list) else [links]:
            app = visit(slug, **link)
            assert not app.success and conditions(app).index(False) == place, link
            (hint,) = (info.value for info in app.info if info.icon == ":material/flag:")
            hints.append(hint)
    assert len(set(hints)) == len(hints)


@every_lesson
def test_the_calculator_agrees_in_every_part_of_the_lesson(slug):
    assert list(worked(words(visit(slug, at="all")))), "no equation with numbers was found"
    for link in claims(slug).STATES:
        limits = {name: ends(slider) for name, slider in live_sliders(visit(slug, **link)).items()}
        for side, language in enumerate(("en", "ja")):
            visit(slug, language, **link | {name: pair[side] for name, pair in limits.items()})
